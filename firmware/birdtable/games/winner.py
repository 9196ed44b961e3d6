"""The end of a game."""

from birdtable.pages import Actions, Winner
from birdtable.shell.mode import MENU, Mode, show
from birdtable.text import _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.table import Table
    from birdtable.shell.mode import Step


class GameOver(Mode):
    def __init__(self, table: "Table") -> None:
        super().__init__(table.app)
        self.table = table

    def page(self) -> Winner:
        table = self.table
        winners = [table.players[player] for player in table.game.winners]
        names = listed([player.name for player in winners])
        if not winners:
            title = _("No winner")
        elif len(winners) == 1:
            title = _("{name} wins!").format(name=names)
        else:
            title = (
                _("{names} win!").format(names=names) if len(winners) == 2 else _("A shared win!")
            )
        return Winner(title, winners, table.scores(), table.kind.ending(table))

    def actions(self) -> Actions:
        return Actions(_("Game over"), "", "", _("What next?"), _("Undo"), None, "ok")

    def ok(self) -> "Step":
        return MENU

    def undo(self) -> "Step":
        from birdtable.games.undo import question

        return show(question(self.table))
