"""Entering a turn that nobody tapped, and what that changes among the real cards."""

from birdtable.pages import Orders
from birdtable.rules import events as ev
from birdtable.rules.missed import layout_then
from birdtable.shell.mode import RETURN, return_to, showing
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.games.table import Entry
    from birdtable.shell.mode import Step


def enter_missed_play(
    table: "ShrubberyTable", player: int, ago: int, play: bytes, then: "Entry"
) -> "Step":
    """Later turns were refereed without these cards, so they may have turned the wrong ones."""
    before = table.game.layout.faces
    turned = layout_then(table.game, ago).turned(ev.cards_of(play), ev.place_of(play), True)
    table.enter(ev.missed(player, ago, play), then)
    layout, orders = table.game.layout, []
    doubtful = [
        card
        for card in sorted(layout.cards.values())
        if layout.faces[card] != before[card] or (card in turned and before[card] != player)
    ]
    for owner in sorted({layout.faces[card] for card in doubtful}) if ago else ():
        some = [card for card in doubtful if layout.faces[card] == owner]
        if owner == ev.NOBODY:
            orders.append(table.order("turn", _("This faces nobody again:"), None, some))
        else:
            orders.append(table.order("turn", _("These should face {name}:"), owner, some))
    return return_to(showing(table.app, Orders(_("Check the cards"), orders))) if orders else RETURN
