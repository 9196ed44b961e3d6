"""Short tunes that play while the main loop carries on."""

from birdtable.drivers.mfrc522 import TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Hertz, milliseconds, hertz, ... Yes rises and no falls, so that they differ by more than pitch.
TUNES = {
    "tap": (2637, 30, 3520, 40),
    "ok": (2093, 60, 2637, 60, 3136, 80),
    "no": (622, 140, 440, 240),
    "nothing": (880, 25),
    "undo": (2637, 60, 2093, 80),
    "round": (2093, 100, 2637, 100, 3136, 100, 4186, 200),
    "win": (2093, 120, 2637, 120, 3136, 120, 4186, 240, 3136, 120, 4186, 400),
}


class Piezo:
    """`pwm` is a pwmio.PWMOut with a variable frequency."""

    def __init__(self, pwm: "Any", ticks: "Callable[[], int]") -> None:
        self._pwm = pwm
        self._ticks = ticks
        self._tune: tuple[int, ...] = ()
        self._at = self._since = 0

    def play(self, name: str) -> None:
        self._tune = TUNES[name]
        self._note(0)

    def tick(self, now: int) -> None:
        if self._tune and (now - self._since) & TICKS >= self._tune[self._at + 1]:
            self._note(self._at + 2)

    def _note(self, at: int) -> None:
        self._at, self._since = at, self._ticks()
        if at < len(self._tune):
            self._pwm.frequency = self._tune[at]
            self._pwm.duty_cycle = 0x8000
        else:
            self._pwm.duty_cycle = 0
            self._tune = ()
