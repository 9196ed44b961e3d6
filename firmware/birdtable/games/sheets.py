"""The standings, where any player's score can be opened and corrected."""

from birdtable.shell.mode import Menu, Mode, Notice, offer, show
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.table import Table
    from birdtable.pages import Actions, Standings
    from birdtable.shell.mode import Step


class Sheets(Mode):
    def __init__(self, table: "Table") -> None:
        super().__init__(table.app)
        self.table = table
        self.chosen = 0

    def page(self) -> "Standings":
        page: Standings = self.table.standings(_("Score sheets"), (), self.chosen)
        return page

    def actions(self) -> "Actions":
        return offer(_("Whose sheet?"), _("Open"), _("Up"), _("Down"))

    def move(self, by: int) -> None:
        self.chosen = (self.chosen + by) % len(self.table.scores())

    def ok(self) -> "Step":
        player = self.table.scores()[self.chosen].player
        items = self.table.kind.sheet(self.table, player.number)
        if not items:
            return show(Notice(self.app, player.name, _("Nothing has been scored yet.")))
        return show(Menu(self.app, player.name, items, len(items) - 1))
