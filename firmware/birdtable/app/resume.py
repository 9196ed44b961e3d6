"""Putting the journal's game on the table, whether it is new or was cut short."""

from birdtable.app import table
from birdtable.app.mode import Mode
from birdtable.rules.refusal import Refusal
from birdtable.view import BAD, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from birdtable.app.shell import App
    from birdtable.view import Row


class Resume(Mode):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.title, self.text, self.prompt = "One moment", "", "Opening the game..."
        self.damaged = None
        self.work = self._load()

    def view(self) -> "list[Row]":
        return screen(self.title, lines(self.text, BAD), self.prompt)

    def ok(self) -> None:
        if self.damaged:
            game = self.app.game = self.damaged
            self.app.store.recover(game.deck.game, game.log.count, game.winners)
            table.follow(self.app)
        else:
            self.undo()

    def undo(self) -> None:
        if not self.work:
            self.app.home()

    def _load(self) -> "Iterator[None]":
        app, header = self.app, self.app.store.game
        assert header
        deck = app.decks.get(header["game"])
        if not deck or deck.fingerprint != header["deck"]:
            self.title, self.prompt = "Another deck", "OK: back"
            self.text = (
                "This game was played with another deck. It is kept: install that deck to go on."
            )
            return
        if not app.game:
            app.names = header["players"]
            saved = app.store.saved(header["game"])
            if saved.log.count:
                yield  # so that "One moment" is drawn
            rules = app.load("rules." + header["game"])
            kind = rules.Birds if header["game"] == "birds" else rules.Shrubbery
            game = kind(deck, len(app.names), header["first"], header["rules"])
            try:
                for event in saved.log.since(0):
                    game.apply(event)
                    if game.log.count % 24 == 0:
                        yield
            except Refusal:
                saved.damaged = True
            if saved.damaged:
                self.damaged = game
                self.title, self.prompt = "Damaged game", "OK: go on from there"
                self.text = f"Only the first {game.log.count} entries of this game can be read."
                return
            app.game = game
        app.same_evening = app.same_evening or not app.game.winners
        table.follow(app)
        if app.store.cut_short and not app.game.winners:
            app.store.cut_short = False
            app.tell("Power was cut", "The last entry was not finished, and does not count.")


def start(app: "App") -> Mode:
    return Resume(app)
