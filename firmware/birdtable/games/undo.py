"""Taking back the last entry, after saying what it was."""

from birdtable.pages import Orders
from birdtable.rules.events import END_GAME
from birdtable.shell.mode import RETURN, Notice, offer, return_to, showing
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.table import Table
    from birdtable.pages import Actions
    from birdtable.shell.mode import Step


class _Question(Notice):
    """Undo is what people press when anything is wrong, so Left and Right offer a lesser cure."""

    def __init__(self, table: "Table") -> None:
        ended = table.game.log.last()[0] == END_GAME
        text = _("The game was ended early.") if ended else table.kind.last_entry(table)
        super().__init__(table.app, _("Take this back?"), text)
        self.table = table
        self.cure = table.kind.lesser_cure(table)

    def actions(self) -> "Actions":
        label = self.cure[0] if self.cure else ""
        return offer("", _("Take it back"), label, label)

    def move(self, by: int) -> "Step | None":
        return self.cure[1](by) if self.cure else None

    def ok(self) -> "Step":
        orders = self.table.kind.take_back(self.table)
        if not orders:
            return RETURN
        return return_to(showing(self.app, Orders(_("Put the cards back"), orders)))


def question(table: "Table") -> Notice:
    if not table.game.log.count:
        return Notice(table.app, _("Undo"), _("There is nothing to take back."))
    return _Question(table)
