"""The map by itself: to compare with the table, or to turn until it lies as the table does."""

from birdtable.pages import Map, Place
from birdtable.shell.mode import RETURN, Mode, offer
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.pages import Actions
    from birdtable.shell.mode import Step


class Looking(Mode):
    """Left and Right go from card to card, so that any part of it can be seen."""

    passing = True
    repeats = True

    def __init__(self, table: "ShrubberyTable") -> None:
        super().__init__(table.app)
        game = table.game
        self.table = table
        self.layout = game.layout
        self.cells = sorted(self.layout.cards)
        latest = [
            at for at, cell in enumerate(self.cells) if self.layout.cards[cell] in game.played
        ]
        self.at = latest[0] if latest else len(self.cells) // 2

    def page(self) -> Place:
        layout, cell = self.layout, self.cells[self.at]
        card = layout.cards[cell]
        shrubbery = Map(layout.cards, layout.faces, self.app.setting("map_turn"), (), [card], cell)
        birds = self.table.birds([card])
        return Place(shrubbery, None, birds, None, birds[0].name)

    def actions(self) -> "Actions":
        return offer(_("The shrubbery"), _("Back"), _("Other"), _("Other"))

    def move(self, by: int) -> None:
        self.at = (self.at + by) % len(self.cells)


class Turning(Looking):
    passing = False
    repeats = False

    def actions(self) -> "Actions":
        return offer(_("Match the table"), _("Done"), _("Rotate"), _("Rotate"))

    def move(self, by: int) -> None:
        self.app.store.set("map_turn", (self.app.setting("map_turn") - by) % 4)

    def ok(self) -> "Step":
        return RETURN
