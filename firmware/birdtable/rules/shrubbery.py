"""A match of Shrubbery: turns, hands, the tree, rounds and totals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from birdtable import rules
from birdtable.rules import events as ev
from birdtable.rules.cards import SHRUBBERY, Deck, counted_details, hand_size, house_rule
from birdtable.rules.events import NOBODY
from birdtable.rules.game import COUNTS, FIRST_CARD, HANDS, TURNS, Game, Refusal
from birdtable.rules.layout import Layout, cell_at


class Report:
    """What is told about a round once it has been scored."""

    def __init__(self) -> None:
        self.sums: dict[int, tuple[int, int]] = {}  # by player: feathers facing, and in hand
        self.best = (0, NOBODY, b"")  # the best play: feathers won, player, cards


class Mark(NamedTuple):
    """How a round began, so that undo replays one round and not the match."""

    events: int  # before it
    last_starter: int
    corrected: int
    score_only: bool
    order: bytes
    opening: tuple[int, ...]
    missing: bytes


class Shrubbery(Game):
    """`first` is the youngest player, who starts the first round (S2)."""

    def __init__(self, deck: Deck, players: int, first: int, rules: dict[str, Any]) -> None:
        super().__init__(deck, players, first, rules)
        self.strict_touch: bool = house_rule(rules, "strict_touch")
        self.target: int = house_rule(rules, "target")
        self.details = counted_details(rules)
        self.score_only: bool = rules.get("score_only", False)
        self.opening = [0] * players  # what each was given on joining (S19)
        self.last_starter = first
        self.report = Report()  # of the last scored round
        self._corrected: list[tuple[int, int, int]] = []  # round, player, former points
        self.marks: list[Mark] = []
        self._new_round(0)

    def unscored(self) -> list[int]:
        """The players whose hand or count the round still needs, in seat order."""
        return [player for player in self.order if self.scores[player] is None]

    def owed(self) -> int:
        """How many of the device's cards are still to be tapped."""
        if self.seat == NOBODY or self.phase == COUNTS or self.scores[self.seat] is not None:
            return 0
        return max(0, self.hands[self.seat] - len(self.held()))

    def memo(self) -> bytes:
        """The scores of a round that the last event closed."""
        closed = self.rounds and self.marks[-1].events == self.log.count
        return b"".join([ev.pack(points) for points in self.rounds[-1]]) if closed else b""

    def sums(self, player: int) -> tuple[int, int] | None:
        """Feathers facing and in hand, for a player just scored by their cards."""
        return (self._report if self.begun else self.report).sums.get(player)

    def layout_for(self, player: int) -> Layout:
        """The shrubbery, judged from now on by that player's rule (S20)."""
        if "player_details" in self.rules:
            self.layout.details = counted_details(self.rules, player)
        return self.layout

    def skipped_for(self, player: int) -> list[int]:
        """Those who must have passed, if the next turn is this player's."""
        skipped, turn = [], self.turn
        while turn != player:
            skipped.append(turn)
            turn = self.after(turn)
        return skipped

    def empty_layout(self) -> Layout:
        return Layout(self.deck, self.details, self.strict_touch)

    def _new_round(self, index: int) -> None:
        order, opening, missing = bytes(self.order), tuple(self.opening), bytes(self.missing)
        for last in self.marks[-1:]:
            if (order, opening, missing) == (last.order, last.opening, last.missing):
                order, opening, missing = last.order, last.opening, last.missing  # saves heap
        starter, corrected = self.last_starter, len(self._corrected)
        self.marks.append(Mark(index, starter, corrected, self.score_only, order, opening, missing))
        self._deal()

    def _deal(self) -> None:
        self.layout = self.empty_layout()
        self.seen = bytearray(self.deck.size)
        self.row, self.piles = [], []
        dealt = hand_size(SHRUBBERY, self.players, self.size)
        self.hands = [dealt if player in self.order else 0 for player in range(self.players)]
        self.tree = self.size - sum(self.hands)
        self.scores: list[int | None] = [None if held else 0 for held in self.hands]
        self._report = Report()
        self.phase = COUNTS if self.score_only else FIRST_CARD
        self.begun = False
        self.mover = NOBODY  # who took the last turn
        self.taken = [0] * (self.players + 1)  # by the last play: from each player, from nobody
        self.played = b""  # the cards of the last turn
        self.skipped: list[int] = []  # those who were taken to have passed before it
        self.last_round = False
        self.flipped: list[int] = []  # the cards of the shrubbery that the last play turned
        self._settle()

    def rewind(self) -> int:
        while self.marks[-1].events > self.log.count:
            self.marks.pop()
            self.report = Report()  # it was of the round that opens again
        mark = self.marks.pop()
        self.last_starter, self.score_only = mark.last_starter, mark.score_only
        self.order, self.opening = list(mark.order), list(mark.opening)
        self.missing, self.size = list(mark.missing), self.deck.size - len(mark.missing)
        while len(self._corrected) > mark.corrected:
            number, player, points = self._corrected.pop()
            self.rounds[number][player] = points
        del self.rounds[len(self.marks) :]
        while self.players > len(self.opening):
            self.players -= 1
            self.joined.pop()
            for scores in self.rounds:
                scores.pop()
        self.ended = False
        self._new_round(mark.events)
        return mark.events

    def _settle(self) -> None:
        """Work out totals, and between rounds the winner (S17) and the starter (S15, S16)."""
        self.totals = list(self.opening)
        for scores in self.rounds:
            for player, points in enumerate(scores):
                self.totals[player] += points
        leaders = self._leaders()
        reached = self.rules.get("one_round") or self.totals[leaders[0]] >= self.target
        won = not self.begun and reached and len(leaders) == 1
        self.winners = leaders if self.rounds and (won or self.ended) else []
        if self.begun:
            return
        self.starter = self.first if self.first in self.order else self.after(self.last_starter)
        if self.rounds:
            scores = self.rounds[-1] if self.rules.get("starter") == "round" else self.totals
            left = self.order.index(self.last_starter) + 1
            order = self.order[left:] + self.order[:left]
            self.starter = min(order, key=lambda player: scores[player])
        self.turn = self.starter
        self.layout_for(self.turn)

    def _do(self, event: bytes, index: int) -> None:
        self.enter(event, index)
        if None not in self.scores:
            self._close_round([points or 0 for points in self.scores], index)
        self.layout_for(self.turn)

    def enter(self, event: bytes, index: int) -> None:
        """One event of the round, which stays open even if every score is in."""
        kind, player = event[0], event[1]
        if kind in (ev.CORRECT, ev.OPENING):
            self._correct(event)
            return
        if (
            kind not in (ev.END_GAME, ev.HOLD, ev.CLAIM, ev.LAST_ROUND)
            and not ev.START <= kind <= ev.LEAVE
        ):
            raise Refusal("unknown_event")
        if self.over:
            raise Refusal("game_over", "S17")
        if kind in (ev.JOIN, ev.LEAVE):
            rules.changes.reseat(self, event)
            self._deal()
            return
        if kind == ev.END_GAME:
            self.ended = True
            self._settle()
            return
        if kind in ev.TURNS:
            self._turn(event)
        elif kind == ev.CLAIM and event[2:]:
            self._claim(player, event[2:])
        elif kind in (ev.MISSED, ev.CLAIM):
            rules.changes.rework(self, event, index)
        elif kind == ev.LAST_ROUND:
            if self.phase == FIRST_CARD:
                self.expect(TURNS)
            self.last_round = True
            if self.phase == TURNS:
                self._end_round()
        elif kind == ev.START:
            self._start(event[2])
        elif kind in (ev.HAND, ev.ALLOWED_HAND):
            self._hand(player, event[2:], kind == ev.ALLOWED_HAND)
        elif kind in (ev.COUNT, ev.SCORE):
            self._count(event)
        elif kind == ev.HOLD:
            if not self.owed():
                raise Refusal("no_draw", "S10")
            self._hold(event[2])
        elif kind == ev.SCORE_ONLY:
            self.score_only = self.score_only or bool(event[2])
            # The map is no longer trusted, so neither is any score that came from it.
            if self.phase != COUNTS:
                self.scores = [None if p in self.order else 0 for p in range(self.players)]
                self._report.sums = {}
                self.seen = bytearray(self.deck.size)
            self.phase = COUNTS
        else:
            self.expect(TURNS)
            if kind == ev.TURN:
                self.turn = self.present(player)
            else:
                self._end_round()
        self.begun = True

    def _recall(self, event: bytes, index: int, memo: bytes | None) -> None:
        """Of a round whose scores are known, only what outlasts it needs doing."""
        if event[0] in (ev.CORRECT, ev.OPENING, ev.JOIN, ev.LEAVE, ev.SCORE_ONLY):
            self._do(event, index)
        elif event[0] > ev.LAST_ROUND:
            raise Refusal("unknown_event")
        else:
            self.begun = True
            self.last_round = self.last_round or event[0] == ev.LAST_ROUND
            if self.missing:
                self._turn_up(ev.cards_of(event))
        if memo:
            self._close_round([ev.unpack(memo, at) for at in range(0, len(memo), 2)], index)

    def _close_round(self, scores: list[int], index: int) -> None:
        self.rounds.append(scores)
        self.report = self._report
        self.last_starter, self.ended = self.starter, self.last_round
        self._new_round(index + 1)

    def _turn_up(self, cards: Sequence[int]) -> None:
        """A card that was thought lost has been in the deck all along."""
        for card in cards:
            if card in self.missing:
                self.missing.remove(card)
                self.size += 1
                self.tree += 1

    def _show(self, cards: Sequence[int]) -> None:
        self._turn_up(cards)
        super()._show(cards)

    def present(self, player: int) -> int:
        if player not in self.order:
            raise Refusal("not_at_table", "S19")
        return player

    def expect(self, phase: str) -> None:
        if self.phase != phase:
            raise Refusal("awaiting_" + self.phase, "S1" if self.phase == FIRST_CARD else "S12")

    def _start(self, card: int) -> None:
        self.expect(FIRST_CARD)
        self.check_cards((card,), -1)
        self._show((card,))
        self.layout.cards[cell_at(0, 0)] = card
        self.tree -= 1
        self.phase = TURNS
        if self.tree <= 0:
            self._end_round()

    def _claim(self, player: int, turn: bytes) -> None:
        """A turn that says whose it is, so that nobody need enter a pass."""
        self.expect(TURNS)
        skipped = self.skipped_for(self.present(player))
        if self.seat in skipped:
            raise Refusal("device_first")
        if len(skipped) >= self.tree:
            raise Refusal("ends_too_soon", "S12")
        self.tree -= len(skipped)
        try:
            self._turn(ev.event(turn[0], player, turn[2:]))
        except Refusal:
            self.tree += len(skipped)
            raise
        for other in skipped:
            self.hands[other] += 1  # S11
        self.turn, self.skipped = self.after(player), skipped

    def _turn(self, event: bytes) -> None:
        self.expect(TURNS)
        player = self.turn if event[1] == NOBODY else self.present(event[1])
        taken = [0] * (self.players + 1)
        flipped = []
        if event[0] != ev.PASS:
            cards, place, allowed = event[5:], ev.place_of(event), event[0] == ev.ALLOWED_PLAY
            self.check_cards(cards, player, allowed)
            if len(cards) > self.hands[player] and not allowed:
                raise Refusal("hand_too_small", "S5", cards, self.hands[player])
            turned = self.layout_for(player).turned(cards, place, allowed)
            for card in turned:
                owner = self.layout.faces[card]
                if owner != player:
                    taken[min(owner, self.players)] += self.deck.feathers[card]
                    if card not in cards:
                        flipped.append(card)
            if sum(taken) > self._report.best[0]:
                self._report.best = (sum(taken), player, cards)
            self.layout.lay(cards, place, turned, player)
            self._show(cards)
            left = self.hands[player] - len(cards)
            # An allowed play of more than the counted hand shows that the count was wrong.
            self.hands[player] = left if left >= 0 else 1
        self.taken, self.flipped, self.mover, self.played = taken, flipped, player, event[5:]
        self.skipped = []
        if player == self.turn:
            self.turn = self.after(player)
        went_out = not self.hands[player]
        if not went_out:  # S10, S11, S13
            self.hands[player] += 1
            self.tree -= 1
        if went_out or not self.tree:  # S12
            self._end_round()

    def _end_round(self) -> None:
        self.phase = HANDS
        for player in self.order:
            if not self.hands[player]:
                self._score(player, self.layout.facing(player), 0)

    def _hand(self, player: int, cards: bytes, allowed: bool) -> None:
        self.expect(HANDS)
        if self.scores[player] is not None:
            raise Refusal("scored_already", "S14", b"", player)
        self.check_cards(cards, player, allowed)
        if len(cards) != self.hands[player] and not allowed:
            raise Refusal("hand_size", "S14", cards, self.hands[player])
        self._show(cards)
        in_hand = self.deck.count_feathers(cards)
        self._score(player, self.layout.facing(player), in_hand)

    def _count(self, event: bytes) -> None:
        self.expect(COUNTS)
        player = event[1]
        if self.scores[player] is not None:
            raise Refusal("scored_already", "S14", b"", player)
        if event[0] == ev.SCORE:
            self.scores[player] = ev.unpack(event, 2)
            return
        cards = event[3:]
        self.check_counted(cards)
        self._show(cards)
        count = self.deck.count_feathers
        self._score(player, count(cards[: event[2]]), count(cards[event[2] :]))

    def check_counted(self, cards: bytes | list[int]) -> None:
        """Refuse a card counted twice."""
        for at, card in enumerate(cards):
            if card in cards[:at] or self.seen[card]:
                raise Refusal("counted", "S14", (card,))

    def _score(self, player: int, facing: int, in_hand: int) -> None:
        """S14."""
        self.scores[player] = facing - in_hand
        self._report.sums[player] = (facing, in_hand)

    def _correct(self, event: bytes) -> None:
        player, points = event[1], ev.unpack(event, 2)
        if player >= self.players:
            raise Refusal("not_at_table", "S19")
        if event[0] == ev.OPENING:
            self.opening[player] = points
        else:
            number = ev.unpack(event, 4)
            if not 0 <= number < len(self.rounds):
                raise Refusal("no_such_round")
            self._corrected.append((number, player, self.rounds[number][player]))
            self.rounds[number][player] = points
        self._settle()
