"""The buttons. keypad scans them in the background, so a slow redraw loses no press."""

from birdtable.drivers import TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

NAMES = ("left", "right", "ok", "undo", "menu")

HOLD_MS = 600  # before a held Undo is Menu
_FIRST_MS, _SLOWEST_MS, _QUICKEST_MS = 450, 220, 70  # between repeats


class Buttons:
    """`events` is the queue of a keypad.Keys on the pins of `names`; `event` is reused for each.

    With no Menu button, a held Undo stands for it, so Undo itself counts as it is let go.
    """

    def __init__(self, events: "Any", event: "Any", names: "Sequence[str]" = NAMES) -> None:
        self._events = events
        self._event = event
        self._names = names
        self._held = ""
        self._since = self._wait = 0

    def pressed(self, now: int) -> str:
        shared = "menu" not in self._names
        while self._events.get_into(self._event):
            name = self._names[int(self._event.key_number)]
            late = shared and name == "undo"
            if self._event.pressed:
                self._held, self._since, self._wait = name, now, _FIRST_MS
                if not late:
                    return name
            elif name == self._held:
                self._held = ""
                if late:
                    return name
        if shared and self._held == "undo" and (now - self._since) & TICKS >= HOLD_MS:
            self._held = ""
            return "menu"
        return ""

    def repeated(self, now: int) -> str:
        """Left or Right again, ever sooner, while it is held."""
        held = self._held
        if (held != "left" and held != "right") or (now - self._since) & TICKS < self._wait:
            return ""
        self._since = now
        self._wait = max(_QUICKEST_MS, min(_SLOWEST_MS, self._wait * 7 // 8))
        return held
