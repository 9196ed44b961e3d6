"""Spelling a name with Left, Right and OK."""

from birdtable.app.mode import Mode
from birdtable.view import BLANK, DIM, GOLD, LARGE, LONGEST_NAME, PLAIN, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.app.shell import App
    from birdtable.view import Row

_DONE = "."
LETTERS = _DONE + "ABCDEFGHIJKLMNOPQRSTUVWXYZ-"


class Spell(Mode):
    def __init__(self, app: "App", done: "Callable[[str], None]") -> None:
        super().__init__(app)
        self.done = done
        self.name = ""
        self.at = 1

    def view(self) -> "list[Row]":
        near = [LETTERS[(self.at + by) % len(LETTERS)] for by in range(-2, 3)]
        wheel = "  ".join(near[:2]) + " [" + near[2] + "] " + "  ".join(near[3:])
        body = [BLANK, (PLAIN | LARGE, self.name + "_"), BLANK, BLANK, (GOLD, "     " + wheel)]
        body += [BLANK] + lines("The dot ends the name. Undo rubs out a letter.", DIM)
        prompt = "OK: done" if LETTERS[self.at] == _DONE else "< > choose, OK: add it"
        return screen("Spell a name", body, prompt)

    def move(self, by: int) -> None:
        if len(self.name) < LONGEST_NAME:
            self.at = (self.at + by) % len(LETTERS)

    def ok(self) -> None:
        letter = LETTERS[self.at]
        if letter != _DONE:
            self.name += letter.lower() if self.name else letter
            if len(self.name) == LONGEST_NAME:
                self.at = 0
        elif self.name:
            self.done(self.name)

    def undo(self) -> None:
        if self.name:
            self.name = self.name[:-1]
        else:
            self.app.back()
