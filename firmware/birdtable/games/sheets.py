"""The standings, where any player's score can be opened and corrected."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from birdtable.pages import Actions, Standings
from birdtable.shell.mode import Menu, Mode, Notice, Step, offer, show
from birdtable.text import _

if TYPE_CHECKING:
    from birdtable.games.table import Table


class Sheets(Mode):
    """Choosing a player on the standings. Those who have left come last."""

    def __init__(self, table: Table, title: str, pick: Callable[[int], Step]) -> None:
        super().__init__(table.app)
        gone = [player for player in range(table.game.players) if player not in table.game.order]
        self.scores = table.scores() + [table.score(player) for player in gone]
        self.target = table.target()
        self.title = title
        self.pick = pick
        self.chosen = 0

    def page(self) -> Standings:
        return Standings(self.title, self.scores, self.target, self.chosen, ())

    def actions(self) -> Actions:
        return offer(_("Whose score?"), _("Open"), _("Up"), _("Down"))

    def move(self, by: int) -> None:
        self.chosen = (self.chosen + by) % len(self.scores)

    def ok(self) -> Step:
        return self.pick(self.scores[self.chosen].player.number)


def score_sheets(table: Table) -> Step:
    def sheet(player: int) -> Step:
        items, name = table.kind.sheet(table, player), table.names[player]
        if not items:
            return show(Notice(table.app, name, _("Nothing has been scored yet.")))
        return show(Menu(table.app, name, items, len(items) - 1))

    return show(Sheets(table, _("Score sheets"), sheet))
