"""The device's own turn: it thinks, names its cards, then shows their place."""

from birdtable.games.row import turn_over
from birdtable.games.shrubbery.news import news
from birdtable.games.shrubbery.places import as_shown, place_page
from birdtable.games.table import Playing
from birdtable.pages import Tally, Tap, Turn
from birdtable.rules import events as ev
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.pages import Actions, Place
    from birdtable.rules.plays import Play
    from birdtable.rules.shrubbery import Shrubbery
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck


class OwnTurn(Playing):
    """It waits for OK first, since the last turn's cards may still have to be turned."""

    game: "Shrubbery"
    table: "ShrubberyTable"

    def __init__(self, table: "ShrubberyTable") -> None:
        super().__init__(table)
        self.play: Play | None = None
        self.work = self._think()

    def _think(self) -> "Iterator[None]":
        from birdtable.opponent.shrubbery import choose

        for self.play in choose(self.game):  # noqa: B020
            yield

    def wants(self, deck: "StoredDeck", card: int) -> bool:
        return False

    def page(self) -> "Turn | Tally | Place":
        table, seat, stage = self.table, self.game.seat, self.entry.stage
        player, play = table.players[seat], self.play
        if not stage:
            return Turn(player, (), news(table), "")
        if self.work or not play:
            text = _("Thinking...") if self.work else _("I pass.")
            return Turn(player, (), [table.order("say", text)], "")
        if stage == "place":
            cards = as_shown(table, play.place, play.cards)
            return place_page(table, self.game.layout, cards, play.place, seat)
        places, text = turn_over(table, play.cards)
        orders = [table.order("row", text, seat)]
        return Tally(_("My play"), player, [None] * len(play.cards), places, orders)

    def actions(self) -> "Actions":
        stage = self.entry.stage
        if not stage:
            return self.offer(_("My turn"), _("Let me play"))
        if self.work:
            return self.offer(_("One moment"))
        if not self.play:
            return self.offer(_("My turn"), _("Go on"))
        if stage == "place":
            return self.offer(_("Lay them here"), _("Done"))
        named = Tap("named", self.table.name, self.game.seat, self.play.cards, ())
        return self.offer(_("Turn them over"), _("Where?"), tap=named, usual="ok")

    def ok(self) -> "Step | None":
        entry, play = self.entry, self.play
        if not entry.stage or (play and entry.stage == "cards"):
            entry.stage = "place" if entry.stage else "cards"
            return None
        return self.table.enter(ev.play(play.cards, play.place) if play else ev.event(ev.PASS))

    def undo(self) -> "Step | None":
        if not self.entry.stage:
            return super().undo()
        self.entry.stage = "cards" * (self.entry.stage == "place")
        return None
