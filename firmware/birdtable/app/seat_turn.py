"""The device's own turn in Shrubbery: it thinks, names its cards, then shows their place."""

from birdtable.app.holding import my_cards
from birdtable.app.last_turn import last_turn
from birdtable.app.table import commit, row_news
from birdtable.app.turn import Turn
from birdtable.rules import events as ev
from birdtable.seat.shrubbery import choose
from birdtable.view import BLANK, BODY, LARGE, PLAYER, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from birdtable.app.shell import App
    from birdtable.rules.plays import Play
    from birdtable.view import Row

_WAITING, _NAMING, _PLACING = range(3)


class SeatTurn(Turn):
    takes_cards = False

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.stage = _WAITING  # the last turn's cards may still have to be turned
        self.play: Play | None = None
        self.work = self._think()

    def _think(self) -> "Iterator[None]":
        for self.play in choose(self.game):  # noqa: B020
            yield
        if self.play:
            self.pending, self.places = self.play[0], [self.play[1]]

    def order(self, place: int) -> list[int]:
        return self.pending

    def changed(self) -> None:
        """The device's choice does not depend on how the map is turned."""

    def event(self) -> bytes:
        return ev.play(self.pending, self.places[0]) if self.play else ev.event(ev.PASS)

    def take_over(self) -> None:
        """For when its cards were laid otherwise than it said."""
        turn = self.app.stack[0] = Turn(self.app)
        turn.takes_row = True
        self.app.back(1)

    def view(self) -> "list[Row]":
        app = self.app
        title, color = app.label(self.player) + "'s turn", PLAYER + self.player
        if self.stage == _WAITING:
            place = row_news(app)
            body = last_turn(app, BODY - len(place)) + place
            return screen(title, body, "OK: let me play", color)
        if self.work:
            return screen(title, [BLANK] + lines("Thinking..."), "", color)
        if not self.play:
            return screen(title, [BLANK, (color | LARGE, "I pass.")], "OK: go on", color)
        if self.stage == _PLACING:
            return super().view()
        cards = my_cards(app, self.pending)
        body = lines(f"Turn over {cards}.")[: BODY - 3] + [BLANK]
        places = " ".join([word.strip(",") for word in cards.split() if word[0].isdigit()])
        if len(places) < 14:
            body.append((color | LARGE, places))
        return screen(title, body, "OK: where they go", color)

    def move(self, by: int) -> None:
        self.app.open("map", "looking")

    def ok(self) -> None:
        if self.stage == _WAITING or (self.stage == _NAMING and self.places):
            self.stage += 1
        elif not self.work:
            commit(self.app, self.event())

    def undo(self) -> None:
        if self.stage == _WAITING:
            self.app.open("undo")
        else:
            self.stage -= 1


def start(app: "App") -> SeatTurn:
    return SeatTurn(app)
