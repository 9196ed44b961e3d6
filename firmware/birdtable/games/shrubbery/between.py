"""Between rounds: the standings, where a score can be corrected, and the next first card."""

from birdtable.games.shrubbery.news import news
from birdtable.games.table import Playing
from birdtable.pages import ANYBODY, Tap, Turn
from birdtable.rules import events as ev
from birdtable.rules.shrubbery import COUNTS
from birdtable.shell.mode import RETURN
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.pages import Actions
    from birdtable.rules.shrubbery import Shrubbery
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck


class BetweenRounds(Playing):
    game: "Shrubbery"
    table: "ShrubberyTable"

    def __init__(self, table: "ShrubberyTable") -> None:
        super().__init__(table)
        self.chosen: int | None = None  # among the standings

    def page(self) -> "Any":
        table, game = self.table, self.game
        if not game.rounds:
            order = table.order("say", _("Turn up the top card of the tree."))
            return Turn(table.players[game.starter], (), [order], _("Round 1"))
        orders = [table.order("deal", _("Deal again. {name} starts."), game.starter)]
        if len(game.order) < 4:
            orders = news(table) + orders
        title = _("After round {number}").format(number=len(game.rounds))
        return table.standings(title, orders, self.chosen)

    def actions(self) -> "Actions":
        game, name = self.game, self.table.name
        correct = _("Change a score") if game.rounds else ""
        if self.chosen is not None:
            return self.offer(_("Whose score is wrong?"), _("Change it"), _("Up"), _("Down"))
        if game.phase == COUNTS:
            return self.offer(_("Play the next round"), _("Count it"), correct, correct)
        tap = Tap("tree", name, ANYBODY, (), ())
        return self.offer(_("Tap the first card"), "", correct, correct, tap)

    def tap(self, deck: "StoredDeck", card: int) -> "Step":
        if self.game.phase != COUNTS:
            return self.table.enter(ev.event(ev.START, ev.NOBODY, (card,)), sound="taken")
        self.app.sound("taken")
        self.entry.cards.append(card)
        self.entry.stage = "facing"
        return RETURN

    def move(self, by: int) -> None:
        start = self.chosen if self.chosen is not None else -1 if by > 0 else 0
        self.chosen = (start + by) % len(self.game.order)

    def ok(self) -> "Step":
        if self.chosen is None:
            self.entry.stage = "facing"
            return RETURN
        from birdtable.games.shrubbery.sheet import correcting

        return correcting(self.table, len(self.game.rounds) - 1, self.game.order[self.chosen])

    def undo(self) -> "Step | None":
        return super().undo() if self.chosen is None else RETURN
