"""A play on the map, which is turned to match the seat where the device stands."""

from birdtable.pages import Map, Place
from birdtable.rules.layout import DOWN, RIGHT, step_of
from birdtable.rules.refusal import Refusal
from birdtable.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.rules.layout import Layout

_STEPS = (RIGHT, DOWN, -RIGHT, -DOWN)
_SIDES = (
    N_("{letter} goes right of {card}"),
    N_("{letter} goes below {card}"),
    N_("{letter} goes left of {card}"),
    N_("{letter} goes above {card}"),
)


def as_shown(table: "ShrubberyTable", place: int, along: list[int]) -> list[int]:
    """Cards are tapped as they will lie on the screen: left to right, or top to bottom.

    This turns that order into the rules' own, and back again.
    """
    backward = (_STEPS.index(step_of(place)) - table.app.setting("map_turn")) % 4 > 1
    return along[::-1] if backward else along


def places_for(
    table: "ShrubberyTable", layout: "Layout", player: int, near: int | None = None
) -> list[int]:
    """Where the entry's cards can go. The richest is first: it is the one most often meant."""
    entry, cards, ranked = table.entry, table.entry.cards, []
    if cards:
        for place in layout.anywhere(len(cards)) if entry.allowed else layout.openings(cards):
            try:
                turned = layout.turned(as_shown(table, place, cards), place, entry.allowed)
            except Refusal:
                continue
            if (near is None and not entry.ago) or _suits(table, layout, place, turned, near):
                ranked.append((-layout.won(turned, player), place & 1, place))
    ranked.sort()
    return [each[-1] for each in ranked]


def _suits(
    table: "ShrubberyTable", layout: "Layout", place: int, turned: list[int], near: int | None
) -> bool:
    """A missed turn cannot lie where later cards do. A lifted card must be near the play."""
    now = table.game.layout.cards
    cells = layout.cells(place, len(table.entry.cards))
    if any(cell in now for cell in cells):
        return False
    beside = [now.get(cell + step) for cell in cells for step in _STEPS]
    return near is None or near in turned or near in beside


def place_page(
    table: "ShrubberyTable", layout: "Layout", cards: list[int], place: int, player: int
) -> Place:
    """`cards` are in the order in which they are tapped."""
    quarters, entry = table.app.setting("map_turn"), table.entry
    turned = layout.turned(as_shown(table, place, cards), place, entry.allowed)
    cells = as_shown(table, place, layout.cells(place, len(cards)))
    # The caption names a neighbour in the play's own line, or the card that was lifted.
    found = None
    for at, cell in enumerate(cells):
        for side in range(4):
            step = _STEPS[(side + quarters) % 4]
            card = layout.cards.get(cell - step)
            in_line = not found and abs(step) == step_of(place)
            if card is not None and (in_line or card == entry.near):
                found = at, side, card
    assert found
    at, side, card = found
    caption = _(_SIDES[side]).format(letter=chr(65 + at % 26), card=table.deck.name(card))
    shrubbery = Map(layout.cards, layout.faces, quarters, cells, turned, cells[0])
    gain = layout.won(turned, player)
    return Place(shrubbery, table.players[player], table.birds(cards), gain, caption)
