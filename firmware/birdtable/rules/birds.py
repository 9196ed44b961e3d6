"""Game of Birds as the device follows it: books, and the asks that involve the device."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from birdtable.rules import events as ev
from birdtable.rules.cards import BIRDS, Deck, hand_size
from birdtable.rules.events import NOBODY
from birdtable.rules.game import Game, Refusal

_KINDS = (ev.BOOK, ev.ALLOWED_BOOK, ev.SCORE, ev.COUNTS_AS, ev.END_GAME)
_KINDS_SEATED = (ev.ASK, ev.HOLD, ev.PILE_EMPTY, ev.PILE_LEFT)


def categories(deck: Deck, rules: dict[str, Any]) -> bytearray:
    """Each card's category, after the misprint remedy: pairs of a card and one to count as."""
    found = bytearray(deck.columns[0])
    for card, model in rules.get("counts_as", ()):
        found[card] = deck.columns[0][model]
    return found


def check_book(category: bytearray, cards: Sequence[int]) -> None:
    """B4."""
    if len({category[card] for card in cards}) > 1:
        raise Refusal("mixed_book", "B4", cards)
    if len(cards) != 3:
        raise Refusal("book_size", "B4", cards)


class Birds(Game):
    """`first` is the dealer."""

    def __init__(self, deck: Deck, players: int, first: int, rules: dict[str, Any]) -> None:
        super().__init__(deck, players, first, rules)
        self.hand_size = hand_size(BIRDS, players, self.size)
        self.next_dealer = self.starter = (first + 1) % players  # B3
        self.rewind()

    def books_left(self) -> int:
        """B9."""
        return sum([count // 3 for count in self.unlaid]) - sum(self.untapped)

    def pile_left(self, player: int) -> int:
        """The pile as `player` comes to draw. Every turn ends in a draw (B6), heard or not."""
        turns = (self.seat - self.starter) % self.players + self._own_turns * self.players
        turns -= (self.seat - player) % self.players or self.players
        return 0 if self.pile_empty else max(0, self.size - self.hand_size * self.players - turns)

    def to_hand_over(self, model: int) -> int:
        """The device's card of that category which is quickest to reach, or NOBODY."""
        tops = [pile[-1] for pile in self.piles if pile]
        alike = [card for card in tops if self.category[card] == self.category[model]]
        return alike[0] if alike else NOBODY

    def example(self, category: int) -> int:
        """A card that stands for a category: one printed with it, if there is any."""
        cards = [card for card in range(self.deck.size) if self.category[card] == category]
        return min(cards, key=lambda card: self.deck.columns[0][card] != category)

    def rewind(self) -> int:
        self.in_force = self.rules
        self.category = categories(self.deck, self.in_force)
        self.books: list[bytes] = []  # owner, then three cards
        self.untapped = [0] * self.players  # books that were entered without their cards
        self.totals = [0] * self.players
        self.seen = bytearray(self.deck.size)
        self.row, self.piles = [], []
        self.unlaid = bytearray(max(self.deck.columns[0]) + 1)
        for card in range(self.deck.size):
            if card not in self.missing:
                self.unlaid[self.category[card]] += 1
        self.ended = False
        self.owed = 0 if self.seat == NOBODY else self.hand_size  # cards the device must take
        self.asking = False  # the device's last ask was met, so it asks again (B6)
        self.turn = self.starter  # as far as the asks that the device hears of show
        self._own_turns = 0  # the device's own turns that have ended
        self.handed = 0  # the place in its row of the card that it last handed over
        self.pile_empty = self.size <= self.hand_size * self.players
        self._settle()
        return 0

    def _do(self, event: bytes, index: int) -> None:
        kind, player, payload = event[0], event[1], event[2:]
        if kind == ev.GIVE:
            self._give(payload[0], player)
        elif kind == ev.SCORE and not self.ended:
            self._count(player, ev.points_of(event))
        elif kind not in _KINDS + _KINDS_SEATED:
            raise Refusal("unknown_event")
        elif self.over:
            raise Refusal("game_over", "B8")
        elif kind in (ev.BOOK, ev.ALLOWED_BOOK):
            self._book(player, payload, kind == ev.ALLOWED_BOOK)
        elif kind == ev.END_GAME:
            self.ended = True
        elif kind == ev.COUNTS_AS:
            self._count_as(payload[0], payload[1])
        elif kind == ev.ASK:
            self._ask(player, payload[0], self.category[payload[1]], payload[2])
        elif kind == ev.PILE_LEFT:
            if not self.pile_empty or self.seat == NOBODY:
                raise Refusal("no_draw", "B6")
            self.pile_empty = False
            self.owed = 1
        elif not self.owed:
            raise Refusal("no_draw", "B6")
        elif kind == ev.HOLD:
            self._hold(payload[0])
            self.owed -= 1
        else:
            self.pile_empty = True
            self.owed = 0
        self._settle()

    def _settle(self) -> None:
        done = any(self.totals) if self.ended else self.books_left() <= 0
        self.winners = self._leaders() if done else []  # B8

    def _book(self, player: int, cards: bytes, allowed: bool) -> None:
        self.check_cards(cards, player, allowed)
        if not allowed or len(cards) != 3:
            check_book(self.category, cards)
        self._show(cards)
        for card in cards:
            if card not in self.missing:
                self.unlaid[self.category[card]] -= 1
        self.books.append(bytes((player,)) + cards)
        self.totals[player] += 1

    def _count(self, player: int, books: int) -> None:
        """A table without stickers says how many books a player has."""
        more = books - self.totals[player]
        if more > self.books_left() or self.untapped[player] + more < 0:
            raise Refusal("too_many_books", "B8", b"", self.totals[player] + self.books_left())
        self.untapped[player] += more
        self.totals[player] = books

    def _count_as(self, card: int, model: int) -> None:
        """The misprint remedy, taken in mid-game."""
        self.check_cards((card,), -1)
        self.in_force = dict(self.in_force)
        self.in_force["counts_as"] = list(self.in_force.get("counts_as", ())) + [[card, model]]
        if card not in self.missing:
            self.unlaid[self.category[card]] -= 1
            self.unlaid[self.deck.columns[0][model]] += 1
        self.category = categories(self.deck, self.in_force)

    def _goes_on(self, card: int, other: int) -> bool:
        """A hand can grow to 30 cards, so a place for each category keeps the row short."""
        return "piles" in self.rules and self.category[card] == self.category[other]

    def _give(self, book: int, player: int) -> None:
        if book >= len(self.books):
            raise Refusal("no_such_book")
        self.totals[self.books[book][0]] -= 1
        self.totals[player] += 1
        self.books[book] = bytes((player,)) + self.books[book][1:]

    def _ask(self, asker: int, asked: int, category: int, card: int) -> None:
        if asker == asked or self.seat not in (asker, asked):
            raise Refusal("not_the_device", "B5")
        if self.owed:
            raise Refusal("draw_first", "B6")
        if card != NOBODY:
            self.check_cards((card,), asked)
            if self.category[card] != category:
                raise Refusal("wrong_category", "B6", (card,))
        if asker == self.seat:
            if card != NOBODY:
                self._hold(card)
            elif not self.pile_empty:
                self.owed = 1
        elif card != NOBODY:
            self.handed = self.place_of(card)
            self._release(card)
        elif any(self.category[held] == category for held in self.held()):
            raise Refusal("must_hand_over", "B6")
        self.asking = asker == self.seat and card != NOBODY
        self.turn = self.after(asker) if card == NOBODY else asker
        self._own_turns += asker == self.seat and card == NOBODY


def find_book(game: Birds, hand: Sequence[int]) -> list[int]:
    """Three cards of one category from `hand`, or none."""
    sets: dict[int, list[int]] = {}
    for card in hand:
        alike = sets.setdefault(game.category[card], [])
        alike.append(card)
        if len(alike) == 3:
            return alike
    return []
