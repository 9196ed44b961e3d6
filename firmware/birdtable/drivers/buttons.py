"""The five buttons. keypad scans them in the background, so a slow redraw loses no press."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NAMES = ("left", "right", "ok", "undo", "menu")


class Buttons:
    """`events` is the queue of a keypad.Keys on NAMES' pins; `event` is reused for each."""

    def __init__(self, events: "Any", event: "Any") -> None:
        self._events = events
        self._event = event

    def pressed(self) -> str:
        while self._events.get_into(self._event):
            if self._event.pressed:
                return NAMES[int(self._event.key_number)]
        return ""
