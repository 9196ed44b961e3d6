"""What the players press, hear and see lit: the buttons, the piezo, the backlight and the panel."""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from typing import Any

from birdtable.drivers import TICKS

NAMES = ("left", "right", "ok", "undo", "menu")

HOLD_MS = 600  # before a held Undo is Menu
_FIRST_MS, _SLOWEST_MS, _QUICKEST_MS = 450, 220, 70  # between repeats
QUIET_MS = 120_000  # Longer than most turns. Dimmed, the totals can still be read.
_ROWS, _COLUMNS, _FILL = 0x2A00, 0x2B00, 0x2C80  # how a record of the panel's bus begins
_WORTH_SENDING = 600  # Less than this is sooner sent with what follows.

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


class PanelBus:
    """Sends to the panel in the background, while the next thing to draw is made ready.

    `machine` runs the program of screen/start.py. It takes records of whole 32-bit words: a
    command, a count of bits, and those bits; or with _FILL, a count of pixels and their one color.
    They are gathered in one half of `queue`, while DMA reads the other.
    """

    def __init__(self, machine: Any, select: Any, queue: bytearray) -> None:
        self.machine, self.select, self._queue = machine, select, queue
        self._words = memoryview(queue).cast("I")
        self._sent = self._at = self._begun = 0  # DMA has it up to `_sent`; the last item's start
        self._half = self._end = len(queue) // 2
        self._selected = self._borrowed = False

    def window(self, y: int, x: int, height: int, width: int) -> None:
        """Of a panel that fills by columns."""
        bottom, right, at = y + height - 1, x + width - 1, self._begin(16)
        struct.pack_into(">8H", self._queue, at, _ROWS, 32, y, bottom, _COLUMNS, 32, x, right)

    def fill(self, y: int, x: int, height: int, width: int, color: int) -> None:
        more = height * width - 1
        struct.pack_into(
            ">12H", self._queue, self._begin(24),
            _ROWS, 32, y, y + height - 1, _COLUMNS, 32, x, x + width - 1,
            _FILL | more >> 16, more & 0xFFFF, 0xF000 | color >> 4, color << 12 & 0xFFFF,
        )  # fmt: skip
        if more > _WORTH_SENDING and not self.machine.pending:
            self.flush()

    def send(self, command: int, data: Any, size: int) -> None:
        """The first `size` bytes. If they are too many for the queue, DMA reads them where they
        are: at the start of a buffer of whole words, which must not change until `settle`.
        """
        padded, queue = size + 3 & ~3, self._queue
        fits = padded < self._half
        at = self._take(4 + padded if fits else 4)
        struct.pack_into(">I", queue, at, size << 3)
        queue[at] = command
        if fits:
            queue[at + 4 : at + 4 + size] = data[:size]
        else:
            self.flush()
            self.machine.background_write(data[:padded].cast("I"), swap=True)
            self._borrowed = True

    def settle(self) -> None:
        while self._borrowed and self.machine.writing:
            pass
        self._borrowed = False

    def flush(self) -> None:
        if self._at > self._sent:
            if self.select and not self._selected:
                self.select.value = False
            self._selected = True
            self.machine.background_write(self._words[self._sent >> 2 : self._at >> 2], swap=True)
            self._sent = self._at

    def busy(self) -> bool:
        """Once all is sent it deselects the panel, so that a stray pulse spoils only one page."""
        if self._selected or self._at > self._sent:
            if self._sent > self._begun or not self.machine.pending:  # Nothing is left half drawn.
                self.flush()
            self.settle()
            self.machine.clear_txstall()
            if self._at == self._sent and not self.machine.writing and self.machine.txstall:
                self._selected = False
                if self.select:
                    self.select.value = True
        return self._selected

    def _begin(self, size: int) -> int:
        if self._at - self._sent > _WORTH_SENDING and not self.machine.pending:
            self.flush()
        self._begun = self._take(size)
        return self._begun

    def _take(self, size: int) -> int:
        if self._at + size > self._end:
            self.flush()
            while self.machine.pending:  # The last of this half has begun, so the other is free.
                pass
            self._sent = self._at = self._end % (2 * self._half)
            self._end, self._begun = self._at + self._half, -1
        self._at += size
        return self._at - size
