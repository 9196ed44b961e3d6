"""Short tunes that play while the main loop carries on."""

from birdtable.drivers import TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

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


class Piezo:
    """`pwm` is a pwmio.PWMOut with a variable frequency, or None where no piezo is fitted."""

    def __init__(self, pwm: "Any", ticks: "Callable[[], int]") -> None:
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
