"""Every play that a Shrubbery hand can make."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from birdtable.rules.game import Refusal
from birdtable.rules.layout import DOWN, RIGHT, Layout, step_of

_MOST_REORDERED = 4  # 24 orders; a longer play is tried in its rotations


class Play(NamedTuple):
    cards: list[int]  # in the order in which they lie
    place: int
    turned: list[int]


def sets(layout: Layout, hand: Sequence[int]) -> Iterator[list[int]]:
    """The sets of cards from `hand` that could share a group, the smallest first."""
    rows = [layout.likeness(card) for card in hand]
    level = [bytes((at,)) for at in range(len(hand))]
    while level:
        larger = []
        for chosen in level:
            yield [hand[at] for at in chosen]
            for at in range(chosen[-1] + 1, len(hand)):
                mask = rows[chosen[0]][hand[chosen[1] if len(chosen) > 1 else at]]
                for member in chosen:
                    if rows[member][hand[at]] != mask:
                        break
                else:
                    larger.append(chosen + bytes((at,)))
        level = larger


def plays(layout: Layout, cards: list[int]) -> Iterator[Play]:
    """The legal plays of exactly these cards, in each order that can make a difference."""
    for place in layout.openings(cards):
        for order in _orders(cards) if _crosses(layout, place, len(cards)) else (cards,):
            try:
                turned = layout.turned(order, place)
            except Refusal:
                continue
            yield Play(order, place, turned)


def greediest(layout: Layout, hand: Sequence[int], player: int) -> Play | None:
    """The play that turns the most feathers to `player`, or None if the hand has no play."""
    best = None
    for best in best_so_far(layout, hand, player):  # noqa: B007
        pass
    return best


def best_so_far(layout: Layout, hand: Sequence[int], player: int) -> Iterator[Play | None]:
    """The search behind `greediest`, in small steps."""
    best, most = None, -1
    for cards in sets(layout, hand):
        for play in plays(layout, cards):
            won = layout.won(play.turned, player)
            if won > most:
                best, most = play, won
            yield best
        yield best


def _crosses(layout: Layout, place: int, count: int) -> bool:
    """Would one of the cards lie in a crossing run of three? Only then does order matter."""
    if count > 1:
        table, across = layout.cards, RIGHT + DOWN - step_of(place)
        for cell in layout.cells(place, count):
            if cell - across in table and (cell + across in table or cell - 2 * across in table):
                return True
            if cell + across in table and cell + 2 * across in table:
                return True
    return False


def _orders(cards: list[int]) -> list[list[int]]:
    if len(cards) > _MOST_REORDERED:
        return [cards[at:] + cards[:at] for at in range(len(cards))]
    found: list[list[int]] = [[]]
    for card in cards:
        found = [old[:at] + [card] + old[at:] for old in found for at in range(len(old) + 1)]
    return found
