"""The self-test: screen, buttons, piezo, reader, storage."""

from birdtable import VERSION
from birdtable.pages import ANYBODY, Actions, Colors, Note, Tap
from birdtable.shell.mode import CLOSE, Mode, offer
from birdtable.text import _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.shell.app import App
    from birdtable.shell.mode import Step

_BUTTONS = ("left", "right", "ok", "undo", "menu")
_SCREEN, _PRESSING, _PIEZO, _READER, _STORAGE = range(5)
_GIVE_UP = 3  # presses of one button, so that a dead one cannot trap anybody here


class SelfTest(Mode):
    takes_menu = True
    takes_stickers = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.results: list[bool] = []
        self.pressed: list[str] = []

    def page(self) -> "Colors | Note":
        part, reader = len(self.results), self.app.reader
        if part == _SCREEN:
            return Colors(
                _("Right colors, and upright?"), (_("Red"), _("Green"), _("Blue"), _("White"))
            )
        if part == _PRESSING:
            names = (_("Left"), _("Right"), _("OK"), _("Undo"), _("Menu"))
            left = [name for name, button in zip(names, _BUTTONS) if button not in self.pressed]
            text = _("Still to press: {buttons}.").format(buttons=listed(left))
            text += "\n" + _("If one is dead, press another three times.")
        elif part == _PIEZO:
            text = _("Did you hear a tune?")
        elif part == _READER:
            text = _("The reader does not answer.") if reader.fault else _("The reader answers.")
            text += "\n" + _("Chip version {version}").format(version=f"{reader.version:02X}")
        else:
            parts = (_("Screen"), _("Buttons"), _("Piezo"), _("Reader"), _("Storage"))
            good, bad = _("{part}: works"), _("{part}: FAILED")
            lines = [
                (good if ok else bad).format(part=name) for name, ok in zip(parts, self.results)
            ]
            mood = "good" if all(self.results) else "bad"
            return Note(_("Self-test") + " " + VERSION, "\n".join(lines), mood)
        return Note(_("Self-test"), text, "")

    def actions(self) -> Actions:
        part = len(self.results)
        if part == _PRESSING:
            due = next(button for button in _BUTTONS if button not in self.pressed)
            return Actions(
                _("Press each button"), _("Test"), _("Test"), _("Test"), _("Test"), None, due
            )
        if part == _READER:
            return offer(
                _("Tap a sticker"), right=_("No good"), tap=Tap("any", "", ANYBODY, (), ())
            )
        if part > _READER:
            return offer("", _("Done"))
        return offer("", _("Yes"), _("Again") if part == _PIEZO else "", _("No"))

    def _next(self, good: bool) -> None:
        self.results.append(good)
        if len(self.results) == _PIEZO:
            self.app.speaker.play("winner")  # even with the sound off
        elif len(self.results) == _STORAGE:
            self.results.append(self.app.store.self_test())

    def sticker(self, uid: bytes) -> None:
        self.app.sound("taken")
        if len(self.results) == _READER:
            self._next(True)

    def press(self, button: str) -> "Step | None":
        part = len(self.results)
        if part == _PRESSING:
            self.pressed.append(button)
            every = all(name in self.pressed for name in _BUTTONS)
            if every or self.pressed.count(button) == _GIVE_UP:
                self._next(every)
        elif button in ("undo", "menu") or part > _READER:
            return CLOSE
        elif button == "left":
            self.app.speaker.play("winner")
        else:
            self._next(button == "ok")
        return None
