"""A record says where each card of a play lies. The rules know a play by its place."""

from collections.abc import Sequence

from birdtable.rules.game import Refusal
from birdtable.rules.layout import Layout, cell_at, step_of

_REACH = 250  # further from the first card than any deck can build


def arrange(layout: Layout, laid: Sequence[tuple[int, int, int]]) -> tuple[list[int], int]:
    """Turn (card, x, y) triples into cards in order and their place (S6)."""
    cards = [card for card, _, _ in laid]
    if not laid:
        raise Refusal("no_cards", "S5")
    if any(abs(x) > _REACH or abs(y) > _REACH for _, x, y in laid):
        raise Refusal("apart", "S5", cards)
    ordered = sorted([(cell_at(x, y), card) for card, x, y in laid])
    cells = [cell for cell, _ in ordered]
    if len(set(cells)) < len(cells) or any(cell in layout.cards for cell in cells):
        raise Refusal("cell_taken", "S6", cards)
    cards = [card for _, card in ordered]
    lines = [p for p in (cells[0] * 2, cells[0] * 2 + 1) if layout.cells(p, len(cells)) == cells]
    if not lines:
        raise Refusal("not_a_line", "S6", cards)
    # One card lies in two lines. A group will do; failing that, the longer one is meant.
    runs = [layout.run(cells[0], step_of(place), cards) for place in lines]
    ranks = [(layout.is_group(run), len(run)) for run in runs]
    return cards, lines[ranks.index(max(ranks))]
