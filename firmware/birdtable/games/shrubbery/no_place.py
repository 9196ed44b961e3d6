"""Why the tapped cards have no place."""

from birdtable.games.shrubbery.places import as_shown
from birdtable.rules.layout import step_of
from birdtable.rules.refusal import Refusal
from birdtable.shell.mode import refuse
from birdtable.text import _, listed
from birdtable.tools.refusals import rule_notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.rules.layout import Layout
    from birdtable.shell.mode import Step


def why_not(table: "ShrubberyTable", layout: "Layout", near: int | None) -> "Step":
    """About the line that comes nearest to being a group; with `near`, one through that card."""
    from birdtable.rules.wording import why_no_group

    cards, deck = table.entry.cards, table.deck
    if layout.broken(cards):
        raise Refusal("no_group", "S3", cards)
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
    names = listed([deck.name(card) for card in line if card not in cards])
    text, rule = _("They make no group with {cards}."), "S3"
    if not best[0]:
        text, rule = _("The whole line must be the group, and it has {cards} in it."), "S6"
    text = text.format(cards=names) + "\n" + why_no_group(deck, line, True, layout.details)
    app = table.app
    return refuse(app, _("No place fits"), text, _("The rule"), lambda: rule_notice(app, rule))
