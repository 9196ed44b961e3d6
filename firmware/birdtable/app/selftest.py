"""The self-test: screen, buttons, piezo, reader, storage."""

from birdtable import VERSION
from birdtable.app.mode import Mode
from birdtable.view import BAD, BLANK, GOOD, PLAIN, PLAYER, apart, bar, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.shell import App
    from birdtable.view import Row

_PARTS = ("Screen", "Buttons", "Piezo", "Reader", "Storage")
_BUTTONS = ("left", "right", "ok", "undo", "menu")
_SCREEN, _PRESSING, _PIEZO, _READER, _STORAGE = range(5)
_GIVE_UP = 3  # presses of one button, so that a dead one cannot trap anybody here


class SelfTest(Mode):
    takes_menu = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.results: list[bool] = []
        self.pressed: list[str] = []

    def view(self) -> "list[Row]":
        part, reader = len(self.results), self.app.reader
        prompt = "OK: yes          >: no"
        if part == _SCREEN:
            body = [bar("Red", BAD), bar("Green", GOOD), bar("Blue", PLAYER), bar("White", PLAIN)]
            body += [BLANK] + lines("Are the colors right, and the words upright?")
        elif part == _PRESSING:
            body = [
                (GOOD, apart(name, "works")) if name in self.pressed else (PLAIN, name)
                for name in _BUTTONS
            ]
            body += [BLANK] + lines("If one is dead, press another three times.")
            prompt = "Press each button"
        elif part == _PIEZO:
            body = lines("Did you hear a tune? Press < to hear it again.")
        elif part == _READER:
            text = "The reader does not answer." if reader.fault else "The reader answers."
            body = lines(text, BAD if reader.fault else GOOD)
            body.append((PLAIN, f"Chip version {reader.version:02X}"))
            prompt = "Tap a sticker   >: no good"
        else:
            body = [
                (GOOD, apart(name, "works")) if good else (BAD, apart(name, "FAILED"))
                for name, good in zip(_PARTS, self.results)
            ]
            body += [BLANK, (PLAIN, "Birdtable " + VERSION)]
            return screen("Self-test", body, "OK: back")
        return screen("Self-test: " + _PARTS[part], body, prompt)

    def _next(self, good: bool) -> None:
        self.results.append(good)
        if len(self.results) == _PIEZO:
            self.app.play("win")  # even with the sound off
        elif len(self.results) == _STORAGE:
            self.results.append(self.app.store.self_test())

    def sticker(self, uid: bytes) -> bool:
        if len(self.results) == _READER:
            self.app.sound("tap")
            self._next(True)
        return True

    def press(self, button: str) -> None:
        part = len(self.results)
        if part == _PRESSING:
            self.pressed.append(button)
            every = all(name in self.pressed for name in _BUTTONS)
            if every or self.pressed.count(button) > _GIVE_UP:
                self._next(every)
        elif button in ("undo", "menu") or (part > _READER and button == "ok"):
            self.app.back()
        elif button == "left" and part == _PIEZO:
            self.app.play("win")
        elif (button == "right" and part <= _READER) or (button == "ok" and part < _READER):
            self._next(button == "ok")


def start(app: "App") -> Mode:
    return SelfTest(app)
