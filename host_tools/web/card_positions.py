"""Where every card lies, worked out afresh from a shuffle and the device's events.

No card's place is remembered, so Undo, corrections and power cuts need no handling of their own.
The device is always right: a card that it took from the wrong place changes places.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from birdtable.opponent import greediest
from birdtable.rules import events as ev
from birdtable.rules.birds import Birds, find_book
from birdtable.rules.cards import BIRDS, Deck, counted_details
from birdtable.rules.game import COUNTS, Game, Refusal
from birdtable.rules.layout import cell_at
from birdtable.rules.shrubbery import Shrubbery
from host_tools.asking import Deal


class Ask(NamedTuple):
    """An ask between two people, which the device never hears of."""

    after: int  # how many events the device had
    asked: int
    category: int


class Slip(NamedTuple):
    """A turn of Shrubbery that was laid without a tap. With no cards it is a pass."""

    after: int
    player: int
    place: int
    cards: list[int]


@dataclass
class Shuffle:
    """What the device's events do not say about the cards of a game."""

    game: Mapping[str, Any]  # its header
    seed: int
    asks: list[Ask] = field(default_factory=list)
    slip: Slip | None = None
    deck: str = ""  # as --deck would name it


class Heard(NamedTuple):
    """Any ask, and what came of it."""

    asker: int
    asked: int
    category: int
    met: bool
    pile: bool  # there was one left to draw from


class Cards:
    """The hands, and the pile or tree, which is drawn from its end."""

    game: Game
    hands: list[list[int]]
    pile: list[int]

    def untapped(self) -> list[int]:
        """The device's cards that it has not been shown yet, and that so have no place."""
        game = self.game
        if game.seat == ev.NOBODY:
            return []
        return [card for card in self.hands[game.seat] if card not in game.row]

    def _shuffled(self, seed: str) -> list[int]:
        cards = [card for card in range(self.game.deck.size) if card not in self.game.missing]
        random.Random(seed).shuffle(cards)
        return cards

    def _remove(self, cards: Iterable[int]) -> None:
        for place in (self.pile, *self.hands):
            place[:] = [card for card in place if card not in cards]

    def _gather(self, hand: list[int], cards: Sequence[int]) -> None:
        """Bring `cards` into `hand`, each in exchange for one that the device knows nothing of."""
        for card in cards:
            if card in hand:
                continue
            source = next((place for place in (self.pile, *self.hands) if card in place), None)
            spare = [other for other in hand if other not in cards and other not in self.game.row]
            if source is not None:
                at = source.index(card)
                source[at : at + 1] = spare[:1]
                if spare:
                    hand.remove(spare[0])
            hand.append(card)

    def _fill(self, hand: list[int], count: int) -> None:
        """Draw up to `count` cards, or put back down to it."""
        while len(hand) < count and self.pile:
            hand.append(self.pile.pop())
        spare = [card for card in hand if card not in self.game.row]
        while len(hand) > count and spare:
            hand.remove(spare[-1])
            self.pile.append(spare.pop())


class ShrubberyCards(Cards):
    game: Shrubbery

    def __init__(self, game: Shrubbery, seed: int, events: Sequence[bytes]) -> None:
        """`events` are in the order in which they happened. `game` may have had some already."""
        self.game, self._seed = game, seed
        self.whole = True  # the rules took every event
        start = _rewound(game, events)
        self._deal()
        for event in events[start:]:
            mover = game.turn if event[1] == ev.NOBODY else event[1]
            skipped = game.skipped_for(mover) if event[0] == ev.CLAIM else []
            try:
                game.apply(event)
            except Refusal:
                self.whole = False
                break
            for player in skipped:  # they drew first
                self._fill(self.hands[player], game.hands[player])
            self._follow(ev.turn_of(event), mover)
        if game.phase == COUNTS and not self.layout.cards:
            self._play_out()

    def _deal(self) -> None:
        game = self.game
        self.layout, self.round = game.layout, len(game.rounds) + 1
        self.pile = self._shuffled(f"{self._seed} {len(game.rounds)}")
        self.hands = [[] for _ in range(game.players)]
        for hand, count in zip(self.hands, game.hands, strict=True):
            self._fill(hand, count)

    def _play_out(self) -> None:
        """In score only the device hears of no turn, so the table plays the round by itself."""
        game = self.game
        self.layout = layout = game.empty_layout()
        layout.cards[cell_at(0, 0)] = self.pile.pop()
        player = game.order[(self.round - 1) % len(game.order)]
        while self.pile:
            hand, layout.details = self.hands[player], counted_details(game.rules, player)
            if play := greediest(layout, hand, player):
                layout.lay(play.cards, play.place, layout.turned(play.cards, play.place), player)
                self._remove(play.cards)
            if not hand:
                return
            hand.append(self.pile.pop())
            player = game.after(player)

    def _follow(self, event: bytes, player: int) -> None:
        game, kind = self.game, event[0]
        if game.layout is not self.layout:  # the round has been scored, or the players changed
            if not game.over:  # the last round's shrubbery stays on the table
                self._deal()
            return
        if kind == ev.START:
            top = [self.pile.pop()] if self.pile else []
            self._gather(top, event[2:])
        elif kind in (ev.PLAY, ev.ALLOWED_PLAY):
            self._gather(self.hands[player], event[5:])
            self._remove(event[5:])
        elif kind in (ev.HAND, ev.ALLOWED_HAND):
            self._gather(self.hands[player], event[2:])
            spare = [card for card in self.hands[player] if card not in (*event[2:], *game.row)]
            self._remove(spare)
            self.pile += spare
        elif kind == ev.HOLD:
            self._gather(self.hands[game.seat], event[2:])
        for waiting in game.unscored():
            self._fill(self.hands[waiting], game.hands[waiting])


class BirdsCards(Cards):
    game: Birds

    def __init__(
        self, game: Birds, seed: int, events: Sequence[bytes], asks: Sequence[Ask]
    ) -> None:
        self.game = game
        self.deal = Deal(game, self._shuffled(str(seed)))
        self.hands, self.pile = self.deal.hands, self.deal.pile
        self.heard: list[Heard] = []
        self.unread: list[list[list[int]]] = [[] for _ in self.hands]  # books laid with no tap
        try:
            for count in range(len(events) + 1):
                for ask in asks:
                    if ask.after == count:
                        self._between_people(ask)
                if count < len(events):
                    game.apply(events[count])
                    self._follow(events[count])
        except Refusal:
            pass  # a damaged game: the device stops here too

    def open_categories(self) -> list[int]:
        """Those that can still make a book, in the order of their corner numbers."""
        game = self.game
        laid = [game.category[book[0]] for books in self.unread for book in books]
        found = [kind for kind, count in enumerate(game.unlaid) if count // 3 > laid.count(kind)]
        return sorted(found, key=lambda category: game.deck.numbers[game.example(category)])

    def category_name(self, category: int) -> str:
        model = self.game.example(category)
        return f"{self.game.deck.numbers[model]} {self.game.deck.text(model)[1]}"

    def of_category(self, player: int, model: int) -> list[int]:
        """The cards in a hand that count as `model` does."""
        category = self.game.category
        return [card for card in self.hands[player] if category[card] == category[model]]

    def _between_people(self, ask: Ask) -> None:
        asker, pile = self.deal.turn, bool(self.pile)
        if ask.asked in range(self.game.players) and len({asker, ask.asked, self.game.seat}) == 3:
            met = self.deal.ask(ask.asked, ask.category) is not None
            self.heard.append(Heard(asker, ask.asked, ask.category, met, pile))

    def _follow(self, event: bytes) -> None:
        game, kind, player = self.game, event[0], event[1]
        if kind in (ev.BOOK, ev.ALLOWED_BOOK):
            # No exchange: a book entered for the wrong player must cost that player no cards.
            for hand, books in zip(self.hands, self.unread, strict=True):
                for book in [book for book in books if {*book} & {*event[2:]}]:
                    books.remove(book)
                    hand += book
            self._remove(event[2:])
        elif kind == ev.HOLD:
            self._gather(self.hands[game.seat], event[2:])
        elif kind == ev.SCORE:
            books, hand = self.unread[player], self.hands[player]
            while len(books) > game.untapped[player]:
                hand += books.pop()
            while len(books) < game.untapped[player] and (book := find_book(game, hand)):
                books.append(book)
                self._remove(book)
        elif kind == ev.ASK:
            asked, model, card = event[2:]
            met = card != ev.NOBODY
            self.heard.append(Heard(player, asked, game.category[model], met, bool(self.pile)))
            self.deal.turn = player if met else (player + 1) % game.players
            if met:
                self._remove((card,))
                self.hands[player].append(card)
            elif player != game.seat:
                self._fill(self.hands[player], len(self.hands[player]) + 1)
        if game.seat != ev.NOBODY:
            self._fill(self.hands[game.seat], len(game.held()) + game.owed)


def deal(
    deck: Deck, shuffle: Shuffle, events: Sequence[bytes], before: Cards | None = None
) -> ShrubberyCards | BirdsCards:
    """Takes out of `shuffle` what the device's `events` have overtaken or taken back.

    `before`, an earlier deal of the same shuffle, is used up to spare replaying its old rounds.
    """
    header, slip = shuffle.game, shuffle.slip
    setup = (deck, len(header["players"]), header["first"], header["rules"])
    if deck.game == BIRDS:
        shuffle.asks = [ask for ask in shuffle.asks if ask.after <= len(events)]
        return BirdsCards(Birds(*setup), shuffle.seed, events, shuffle.asks)
    game = before.game if isinstance(before, ShrubberyCards) else Shrubbery(*setup)
    if slip and max(slip.cards, default=0) < deck.size and _is_untold(slip, events):
        cards = ShrubberyCards(game, shuffle.seed, _as_happened(events, slip))
        if cards.whole:
            return cards
    shuffle.slip = None
    return ShrubberyCards(game, shuffle.seed, _as_happened(events))


def _rewound(game: Shrubbery, events: Sequence[bytes]) -> int:
    """Take `game` back to the start of a round that `events` still have, and return that place.

    It is the last such round but one, whose cards stay on the table if it has ended the match.
    """
    pairs = zip(game.log.since(0), events, strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    start = [mark.events for mark in game.marks if mark.events <= shared][-2:][0]
    while game.log.count > start:
        game.log.pop()
    return game.rewind()


def _is_untold(slip: Slip, events: Sequence[bytes]) -> bool:
    """False once the device has any turn in its place, or follows the round no longer."""
    waiting = True  # the device still takes the next turn for that one
    for event in events[slip.after :]:
        kind, player = event[0], event[1]
        if kind == ev.TURN:
            waiting = waiting and player == slip.player
        elif kind == ev.MISSED:
            if player == slip.player:
                return False
        elif kind == ev.CLAIM:
            # Whoever it skips is taken to have passed, which is right unless they laid cards.
            if waiting and (player == slip.player or not slip.cards):
                return False
            waiting = False
        elif kind in (ev.PLAY, ev.ALLOWED_PLAY, ev.PASS):
            if waiting:
                return False
        elif kind not in (ev.HOLD, ev.CORRECT):
            return False
    return slip.after <= len(events)


def _as_happened(events: Sequence[bytes], slip: Slip | None = None) -> list[bytes]:
    """With each missed turn in its place, and each turn that changed hands given to its player."""
    entries: list[tuple[int, bytes]] = []
    for index, event in enumerate(events):
        if event[0] == ev.CLAIM and not event[2:]:
            turns = [at for at, it in enumerate(entries) if ev.turn_of(it[1])[0] in ev.TURNS]
            for at in turns[-1:]:
                entries[at] = entries[at][0], event + ev.turn_of(entries[at][1])
        else:
            ago = ev.unpack(event, 2) if event[0] == ev.MISSED else 0
            entries.insert(len(entries) - ago, (index, event))
    if slip:
        turn = ev.play(slip.cards, slip.place) if slip.cards else ev.event(ev.PASS)
        at = max((at + 1 for at, entry in enumerate(entries) if entry[0] < slip.after), default=0)
        entries.insert(at, (slip.after, ev.missed(slip.player, 0, turn)))
    found = []
    for at, (_index, event) in enumerate(entries):
        if event[0] != ev.MISSED:
            found.append(event)
            continue
        later = next((it[0] for _index, it in entries[at:] if it[0] != ev.MISSED), None)
        if later != ev.CLAIM:  # as in the rules: a token still passes those before the missed turn
            found.append(ev.event(ev.TURN, event[1]))
        found.append(ev.event(ev.CLAIM, event[1], ev.turn_of(event)))
    return found
