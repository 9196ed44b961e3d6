"""The shrubbery on the table: where cards lie, whom they face, and where more may go.

A cell is one integer. A place is a play's first cell and its direction, in one integer too:
the cards fill the free cells from there on, rightward or downward.
"""

from __future__ import annotations

from collections.abc import Sequence

from birdtable.rules.cards import ALL_DETAILS, FEATHERS, Deck
from birdtable.rules.events import NOBODY
from birdtable.rules.game import Refusal

RIGHT = 1
DOWN = 512


def cell_at(x: int, y: int) -> int:
    return (y + 256) * DOWN + x + 256


def position(cell: int) -> tuple[int, int]:
    return cell % DOWN - 256, cell // DOWN - 256


def step_of(place: int) -> int:
    return DOWN if place & 1 else RIGHT


class Layout:
    def __init__(
        self, deck: Deck, details: Sequence[int] = ALL_DETAILS, strict_touch: bool = False
    ) -> None:
        self.deck = deck
        self.details = details
        self.strict_touch = strict_touch
        self.cards: dict[int, int] = {}  # by cell
        self.faces = bytearray(bytes((NOBODY,)) * deck.size)  # by card

    def broken(self, cards: Sequence[int]) -> list[int]:
        return self.deck.broken(cards, self.details)

    def is_group(self, cards: Sequence[int]) -> bool:
        return len(cards) >= 3 and not self.broken(cards)

    def likeness(self, card: int) -> bytes:
        return self.deck.likeness(card, self.details)

    def first(self) -> bytes:
        """The card that began the shrubbery."""
        return bytes((self.cards[cell_at(0, 0)],))

    def cells(self, place: int, count: int) -> list[int]:
        cell, step = place >> 1, step_of(place)
        found: list[int] = []
        while len(found) < count:
            if cell not in self.cards:
                found.append(cell)
            cell += step
        return found

    def run(self, cell: int, step: int, cards: Sequence[int]) -> list[int]:
        """The unbroken line that results from laying `cards` from `cell` on."""
        table = self.cards
        while cell - step in table:
            cell -= step
        found = []
        laid = 0
        while True:
            if cell in table:
                found.append(table[cell])
            elif laid < len(cards):
                found.append(cards[laid])
                laid += 1
            else:
                return found
            cell += step

    def turned(self, cards: Sequence[int], place: int, allowed: bool = False) -> list[int]:
        """The cards that a play turns (S9), its own included. Raises Refusal if it is illegal.

        `allowed` takes the table's word for it that the play's line is a group.
        """
        step = step_of(place)
        found = self.run(place >> 1, step, cards)
        if len(found) == len(cards):
            raise Refusal("apart", "S5", cards)
        if not allowed:
            if len(found) < 3:
                raise Refusal("too_short", "S3", found)
            if self.broken(found):
                raise Refusal("no_group", self._rule_against(found, cards), found)
        across = RIGHT + DOWN - step
        table = self.cards
        for at, cell in enumerate(self.cells(place, len(cards))):
            if cell - across in table or cell + across in table:
                crossing = self.run(cell, across, cards[at : at + 1])
                if self.is_group(crossing):
                    crossing.remove(cards[at])
                    found += crossing
                elif self.strict_touch and len(crossing) >= 3 and not allowed:
                    raise Refusal("strict_touch", "S8", crossing)
        return found

    def _rule_against(self, line: list[int], cards: Sequence[int]) -> str:
        """The sheet's own rule, unless the line is refused only by one of our rulings."""
        first, last = line.index(cards[0]), line.index(cards[-1]) + 1
        for start in range(first + 1):
            for end in range(last, len(line) + 1):
                if end - start > len(cards) and self.is_group(line[start:end]):
                    return "S6"
        return "S4" if self.broken(line) == [FEATHERS] else "S3"

    def lay(self, cards: Sequence[int], place: int, turned: list[int], player: int) -> None:
        for at, cell in enumerate(self.cells(place, len(cards))):
            self.cards[cell] = cards[at]
        for card in turned:
            self.faces[card] = player

    def won(self, turned: list[int], player: int) -> int:
        """The feathers that `player` gains when these cards turn."""
        total = 0
        for card in turned:
            if self.faces[card] != player:
                total += self.deck.feathers[card]
        return total

    def facing(self, player: int) -> int:
        """The feathers on the cards that face `player`."""
        return self.deck.count_feathers(
            [card for card in self.cards.values() if self.faces[card] == player]
        )

    def places(self, cards: Sequence[int]) -> list[int]:
        """Every legal place for `cards`, lying in this order."""
        found = self.openings(cards)
        if self.strict_touch:
            found = [place for place in found if self.is_legal(cards, place)]
        return found

    def is_legal(self, cards: Sequence[int], place: int) -> bool:
        try:
            self.turned(cards, place)
        except Refusal:
            return False
        return True

    def openings(self, cards: Sequence[int]) -> list[int]:
        """The places where `cards` make a group along their line, in any order (S5, S6)."""
        table, count = self.cards, len(cards)
        rows = [self.likeness(card) for card in cards]
        first = rows[0]
        if count > 2 and self.broken(cards):
            return []
        found: list[int] = []
        for cell, card in table.items():
            mask = first[card]
            if count == 1:
                # One card needs two more in its line, and they must look alike to it.
                for step in (RIGHT, DOWN):
                    other = table.get(cell + step)
                    if other is None:
                        other = table.get(cell + step + step)
                    if other is not None and first[other] == mask:
                        self._open(cell, step, cards, found)
            elif mask == first[cards[1]]:
                for row in rows:
                    if row[card] != mask:
                        break
                else:
                    self._open(cell, RIGHT, cards, found)
                    self._open(cell, DOWN, cards, found)
        if count == 1:
            found = [place for place in found if not place & 1 or place - 1 not in found]
        found.sort()
        return found

    def anywhere(self, count: int) -> list[int]:
        """Every place where `count` cards would join a line, group or not."""
        found = []
        for cell in self.cards:
            for step in (RIGHT, DOWN):
                found += self._starts(cell, step, count)
        found.sort()
        return found

    def _starts(self, cell: int, step: int, count: int) -> list[int]:
        """The places of the runs whose first card from the table is the one at `cell`."""
        table = self.cards
        down = 1 if step == DOWN else 0
        if cell - step in table:
            return []
        after = cell + step
        while after in table:
            after += step
        found = [after * 2 + down]
        for _ in range(count):
            cell -= step
            if cell - step in table:
                break
            found.append(cell * 2 + down)
        return found

    def _open(self, cell: int, step: int, cards: Sequence[int], found: list[int]) -> None:
        for place in self._starts(cell, step, len(cards)):
            run = self.run(place >> 1, step, cards)
            # With just one card from the table, the caller has compared every pair already.
            if len(run) >= 3 and (len(run) == len(cards) + 1 or not self.broken(run)):
                found.append(place)
