"""Entering a score with the buttons: tens first, then ones."""

from birdtable.app.mode import Mode
from birdtable.view import BIG, BLANK, PLAYER, apart, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.app.shell import App
    from birdtable.view import Row

MOST = 9999


class Number(Mode):
    def __init__(self, app: "App", player: int, value: int, done: "Callable[[int], None]") -> None:
        super().__init__(app)
        self.player = player
        self.value = value
        self.done = done
        self.step = 10

    def view(self) -> "list[Row]":
        color = PLAYER + self.player
        body = [BLANK, (color | BIG, f"{self.value:>5}"), BLANK, BLANK, BLANK]
        body += lines("First get close in tens." if self.step == 10 else "Now in ones.")
        then = "OK: ones" if self.step == 10 else "OK: done"
        prompt = apart(f"<-{self.step}  +{self.step}>", then)
        return screen(self.app.label(self.player) + "'s score", body, prompt, color)

    def move(self, by: int) -> None:
        self.value = max(-MOST, min(MOST, self.value + by * self.step))

    def ok(self) -> None:
        if self.step == 10:
            self.step = 1
        else:
            self.done(self.value)

    def undo(self) -> None:
        if self.step == 1:
            self.step = 10
        else:
            self.app.back()
