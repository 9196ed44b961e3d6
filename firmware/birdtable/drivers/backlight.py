"""The backlight: as bright as its setting, and a quarter of that once the table is quiet."""

from birdtable.drivers import TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

QUIET_MS = 120_000  # Longer than most turns. Dimmed, the totals can still be read.


class Backlight:
    """`pwm` is a pwmio.PWMOut."""

    def __init__(self, pwm: "Any") -> None:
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
