"""What the players press, hear and see lit: the buttons, the piezo and the backlight."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from birdtable.drivers import TICKS

NAMES = ("left", "right", "ok", "undo", "menu")

HOLD_MS = 600  # before a held Undo is Menu
_FIRST_MS, _SLOWEST_MS, _QUICKEST_MS = 450, 220, 70  # between repeats
QUIET_MS = 120_000  # Longer than most turns. Dimmed, the totals can still be read.

# Hertz, milliseconds, hertz, ... and 0 hertz is a rest. Each has a shape or a rhythm of its own,
# so that they differ by more than pitch.
TUNES = {
    "taken": (2637, 30, 3520, 40),
    "saved": (2093, 60, 3136, 90),
    "refused": (440, 110, 0, 60, 440, 110),
    "group": (0, 60, 2093, 70, 2637, 70, 3136, 70, 4186, 160),
    "no_group": (0, 60, 1047, 130, 831, 130, 622, 320),
    "nothing": (880, 25),
    "undo": (2637, 60, 2093, 80),
    "round": (3136, 220, 2637, 220, 0, 60, 3136, 220, 2637, 300),
    "winner": (2093, 90, 0, 30, 2093, 90, 0, 30, 2093, 90, 2637, 240, 3136, 120, 4186, 450),
}


class Buttons:
    """The buttons. keypad scans them in the background, so a slow redraw loses no press.

    `events` is the queue of a keypad.Keys on the pins of `names`; `event` is reused for each.
    With no Menu button, a held Undo stands for it, so Undo itself counts as it is let go.
    """

    def __init__(self, events: Any, event: Any, names: Sequence[str] = NAMES) -> None:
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


class Piezo:
    """Short tunes that play while the main loop carries on.

    `pwm` is a pwmio.PWMOut with a variable frequency, or None where no piezo is fitted.
    """

    def __init__(self, pwm: Any, ticks: Callable[[], int]) -> None:
        self._pwm = pwm
        self._ticks = ticks
        self._tune: tuple[int, ...] = ()
        self._at = self._since = 0

    def play(self, name: str) -> None:
        """A tune cuts the last one short, but waits for a card's chirp."""
        if self._tune is TUNES["taken"] and name != "taken":
            self._tune += TUNES[name]
        elif self._pwm:
            self._tune = TUNES[name]
            self._note(0)

    def tick(self, now: int) -> None:
        if self._tune and (now - self._since) & TICKS >= self._tune[self._at + 1]:
            self._note(self._at + 2)

    def _note(self, at: int) -> None:
        self._at, self._since = at, self._ticks()
        if at == len(self._tune):
            self._tune = ()
        if self._tune and self._tune[at]:
            self._pwm.frequency = self._tune[at]
            self._pwm.duty_cycle = 0x8000
        else:
            self._pwm.duty_cycle = 0


class Backlight:
    """As bright as its setting, and a quarter of that once the table is quiet."""

    def __init__(self, pwm: Any) -> None:
        self._pwm = pwm
        self._since = -1
        self.dimmed = False
        self.set_level(100)

    def set_level(self, percent: int) -> None:
        """Never quite dark, since the setting could then not be found again."""
        self._level = min(max(percent, 5), 100) * 0xFFFF // 100
        self._pwm.duty_cycle = self._level // 4 if self.dimmed else self._level

    def wake(self, now: int) -> None:
        self._since = now
        if self.dimmed:
            self.dimmed = False
            self._pwm.duty_cycle = self._level

    def tick(self, now: int) -> None:
        if self._since < 0:
            self._since = now
        elif not self.dimmed and (now - self._since) & TICKS >= QUIET_MS:
            self.dimmed = True
            self._pwm.duty_cycle = self._level // 4
