"""Between rounds: the standings, and the next first card. Score only rests here all the time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable.games.shrubbery.news import news
from birdtable.games.table import Playing
from birdtable.pages import ANYBODY, Actions, Standings, Tap, Turn
from birdtable.rules import events as ev
from birdtable.rules.shrubbery import COUNTS
from birdtable.shell.mode import RETURN, Step
from birdtable.text import _

if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.rules.shrubbery import Shrubbery
    from birdtable.storage.decks import StoredDeck


class BetweenRounds(Playing):
    game: Shrubbery
    table: ShrubberyTable

    def page(self) -> Turn | Standings:
        table, game = self.table, self.game
        title = _("Round {number}").format(number=len(game.rounds) + 1)
        if game.begun or (game.phase == COUNTS and not game.rounds):
            return table.standings(title, ())
        if not game.rounds:
            order = table.order("say", _("Turn up the top card of the tree."))
            return Turn(table.players[game.starter], (), [order], title)
        orders = [table.order("deal", _("Deal again. {name} starts."), game.starter)]
        if len(game.order) < 4:
            orders = news(table) + orders
        return table.standings(_("After round {number}").format(number=len(game.rounds)), orders)

    def actions(self) -> Actions:
        correct = _("Change a score") if self.game.rounds else ""
        tap = Tap("tree", self.table.name, ANYBODY, (), ())
        return self.offer(_("Tap the first card"), "", correct, correct, tap)

    def tap(self, deck: StoredDeck, card: int) -> Step:
        return self.table.enter(ev.event(ev.START, ev.NOBODY, (card,)), sound="taken")

    def move(self, by: int) -> Step | None:
        from birdtable.games.shrubbery.sheet import change_a_score

        return change_a_score(self.table, by)


class Resting(BetweenRounds):
    """A card asks the referee. OK, a token or typing begins the count."""

    def actions(self) -> Actions:
        tap = Tap("any", "", ANYBODY, (), ())
        return self.offer("", _("Count the round"), "+10", "+1", tap, "ok")

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return False

    def ok(self) -> Step:
        self.entry.stage = "facing"
        return RETURN

    def move(self, by: int) -> Step:
        self.ok()
        self.table.mode().move(by)
        return RETURN

    def token(self, name: str) -> Step | None:
        if name not in [self.table.names[player] for player in self.game.order]:
            return super().token(name)
        self.ok()
        self.table.mode().token(name)
        return RETURN
