"""What both games share: a log of events, undo, refusals, and the hand that the device may hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from birdtable.rules.cards import Deck
from birdtable.rules.events import NOBODY, Log

# What a round of Shrubbery is waiting for.
FIRST_CARD = "first_card"
TURNS = "turns"
HANDS = "hands"
COUNTS = "counts"  # score-only: nobody follows the play


class Refusal(Exception):
    """An illegal event. The game that raised it is unchanged.

    `why` is a short code, `rule` the rule's number, `cards` those at fault, and `number`
    a count or a player, where the code needs one.
    """

    def __init__(
        self, why: str, rule: str = "", cards: Sequence[int] = b"", number: int = 0
    ) -> None:
        super().__init__(why)
        self.why = why
        self.rule = rule
        self.cards = cards
        self.number = number


class Game:
    """`rules` holds the house rules of docs/records.md, with cards as integers."""

    def __init__(self, deck: Deck, players: int, first: int, rules: dict[str, Any]) -> None:
        self.deck = deck
        self.players = players
        self.first = first
        self.rules = rules
        self.in_force = rules  # with any that was taken up in mid-game
        self.missing = list(rules.get("missing", ()))  # thought lost, until they are played
        self.size = deck.size - len(self.missing)
        self.seat: int = rules.get("seat", NOBODY)
        self.log = Log()
        self.rounds: list[list[int]] = []
        self.totals = [0] * players
        self.winners: list[int] = []
        self.ended = False  # early; with nothing scored, nobody has won
        self.order = list(range(players))  # those at the table, going left
        self.joined: list[str] = []  # the names of players who came later (S19)
        self.seen = bytearray(deck.size)
        # The device's cards; a gap is NOBODY.
        self.row: list[int] = []
        self.piles: list[list[int]] = []  # the same cards as they lie, each pile's top one last

    @property
    def over(self) -> bool:
        return self.ended or bool(self.winners)

    def after(self, player: int) -> int:
        """The player to the left."""
        return self.order[(self.order.index(player) + 1) % len(self.order)]

    def memo(self) -> bytes:
        """What `catch_up` can use in place of the events up to the last one."""
        return b""

    def catch_up(self, log: Log, memos: dict[int, bytes]) -> Iterator[None]:
        """Take over a saved log, an event a step. At a Refusal, the game ends before that event."""
        self.log = log
        known = max([-1] + [index for index in memos if index < log.count - 1])
        for index, event in enumerate(log.since(0)):
            try:
                if index <= known:
                    self._recall(event, index, memos.get(index))
                    continue
                self._do(event, index)
            except Refusal:
                while log.count > index:
                    log.pop()
                raise
            yield

    def apply(self, event: bytes) -> None:
        """Add an event to the game, or raise Refusal and change nothing."""
        self._do(event, self.log.count)
        self.log.append(event)

    def undo(self) -> bytes:
        """Take back the last event, and return it."""
        if not self.log.count:
            raise Refusal("nothing_to_undo")
        undone = self.log.pop()
        index = self.rewind()
        for event in self.log.since(index):
            self._do(event, index)
            index += 1
        return undone

    def held(self) -> list[int]:
        return [card for card in self.row if card != NOBODY]

    def place_of(self, card: int) -> int:
        """Where one of the device's cards lies, counted from 0."""
        return next(at for at, pile in enumerate(self.piles) if card in pile)

    def check_cards(self, cards: Sequence[int], player: int, allowed: bool = False) -> None:
        """Refuse cards that `player` cannot have."""
        for at, card in enumerate(cards):
            if card in cards[:at]:
                raise Refusal("repeated", "", (card,))
            if self.seen[card]:
                raise Refusal("seen", "", (card,))
            if allowed:
                continue
            # Neither names the card: that would give the device's hand away.
            if card in self.row and player != self.seat:
                raise Refusal("in_row")
            if card not in self.row and player == self.seat:
                raise Refusal("not_in_row")

    def _hold(self, card: int) -> None:
        self.check_cards((card,), -1)
        at = self.row.index(NOBODY) if NOBODY in self.row else len(self.row)
        self.row[at : at + 1] = [card]
        piles = [pile for pile in self.piles if pile and self._goes_on(card, pile[0])]
        piles += [pile for pile in self.piles if not pile]
        if piles:
            piles[0].append(card)
        else:
            self.piles.append([card])

    def _goes_on(self, card: int, other: int) -> bool:
        """Whether the device keeps these two in one place."""
        return False

    def _release(self, card: int) -> None:
        if card in self.row:
            self.row[self.row.index(card)] = NOBODY
            self.piles[self.place_of(card)].remove(card)

    def _show(self, cards: Sequence[int]) -> None:
        for card in cards:
            self.seen[card] = 1
            self._release(card)

    def _leaders(self) -> list[int]:
        best = max([self.totals[player] for player in self.order])
        return sorted([player for player in self.order if self.totals[player] == best])

    def _recall(self, event: bytes, index: int, memo: bytes | None) -> None:
        self._do(event, index)

    def _do(self, event: bytes, index: int) -> None:
        raise NotImplementedError

    def rewind(self) -> int:
        """Go back to a state at or before the log's end; return that event's index."""
        raise NotImplementedError
