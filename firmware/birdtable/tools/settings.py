"""Settings. OK moves the chosen one on to its next value."""

from birdtable.games import GAMES, kind_of
from birdtable.shell.mode import Menu, item, offer
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from birdtable.pages import Actions, Choice
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Step

    Values = Sequence[tuple[Any, str]]

GAINS = ((2, "18 dB"), (3, "23 dB"), (4, "33 dB"), (5, "38 dB"), (6, "43 dB"), (7, "48 dB"))


def on_off() -> "Values":
    return (True, _("on")), (False, _("off"))


def _place(app: "App", name: str, values: "Values") -> int:
    keys, now = [value for value, _label in values], app.setting(name)
    return keys.index(now) if now in keys else 0


def next_value(app: "App", name: str, values: "Values", by: int = 1) -> None:
    app.store.set(name, values[(_place(app, name, values) + by) % len(values)][0])
    app.reader.set_gain(app.setting("gain"))


def setting(app: "App", name: str, label: str, values: "Values", note: str = "") -> "Item":
    value = values[_place(app, name, values)][1]
    return item(name, label, lambda: next_value(app, name, values), note, value)


class Settings(Menu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, _("Settings"), ())
        self.page()  # now, so that the games' code is dropped before the first screen

    def page(self) -> "Choice":
        app = self.app
        if not self.items:
            levels = [(level, f"{level} %") for level in (100, 70, 40, 20)]
            items = [
                setting(app, "sound", _("Sound"), on_off()),
                setting(app, "brightness", _("Brightness"), levels),
                setting(app, "hints", _("Hints"), on_off(), _("Shrubbery's menu then has Hint.")),
                setting(app, "gain", _("Reader gain"), GAINS, _("Try it in Stickers, Read test.")),
            ]
            self.items = items + [each for game in GAMES for each in kind_of(game).settings(app)]
        return super().page()

    def actions(self) -> "Actions":
        return offer("", _("Change"), _("Up"), _("Down"), usual="undo")

    def ok(self) -> "Step | None":
        step = super().ok()
        self.items = ()  # made again, with the new value, when it is next shown
        return step
