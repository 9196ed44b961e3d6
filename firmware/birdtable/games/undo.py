"""Taking back the last entry, after saying what it was."""

from birdtable.pages import Orders
from birdtable.rules.events import END_GAME
from birdtable.shell.mode import RETURN, Notice, return_to, showing
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.table import Table
    from birdtable.shell.mode import Step


def question(table: "Table") -> Notice:
    app, log = table.app, table.game.log
    if not log.count:
        return Notice(app, _("Undo"), _("There is nothing to take back."))

    def take_back() -> "Step":
        orders = table.kind.take_back(table)
        if not orders:
            return RETURN
        return return_to(showing(app, Orders(_("Put the cards back"), orders)))

    ended = log.last()[0] == END_GAME
    text = _("The game was ended early.") if ended else table.kind.last_entry(table)
    return Notice(app, _("Take this back?"), text, _("Take it back"), take_back)
