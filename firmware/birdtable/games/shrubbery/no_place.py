"""Why the tapped cards have no place."""

from birdtable.games.shrubbery.judging import verdict
from birdtable.games.shrubbery.places import as_shown
from birdtable.pages import Verdict
from birdtable.rules.layout import step_of
from birdtable.rules.refusal import Refusal
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.rules.layout import Layout


def why_not(table: "ShrubberyTable", layout: "Layout") -> tuple[Verdict, list[int], bool]:
    """The verdict on the cards, or on the line that comes nearest to being their group.

    With it come that line, and whether a part of it would have been a group.
    """
    line, whole = table.entry.cards, False
    if not layout.broken(line):
        line, whole = _nearest(table, layout, table.entry.near)
    page = verdict(table.deck, line, table.game.rules)
    summary = _("The whole line must be the group") if whole else page.summary
    return Verdict(page.title, False, page.birds, page.marks, summary), line, whole


def _nearest(table: "ShrubberyTable", layout: "Layout", near: int | None) -> tuple[list[int], bool]:
    """A line, through `near` if that is given; and whether part of it would make a group."""
    cards = table.entry.cards
    best, line = None, cards
    for place in layout.anywhere(len(cards)):
        run = layout.run(place >> 1, step_of(place), cards)
        if len(run) < 3 or (near is not None and near not in run):
            continue
        broken = layout.broken(run)
        if not broken:
            layout.turned(as_shown(table, place, cards), place)  # strict touch may be in the way
            continue
        # A line with one card that does suit them is most likely the one that was meant.
        suiting = [card for card in run if card not in cards and layout.is_group(cards + [card])]
        rank = (not suiting, len(broken), len(run))
        if best is None or rank < best:
            best, line = rank, run
    if best is None:
        raise Refusal("too_short", "S3", cards)
    return line, not best[0]
