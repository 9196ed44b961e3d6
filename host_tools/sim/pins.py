"""The buttons and the piezo, as keypad and pwmio present them."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class KeyEvent:
    key_number: int = 0
    pressed: bool = True


class KeyQueue:
    def __init__(self) -> None:
        self._events: deque[tuple[int, bool]] = deque()

    def put(self, key_number: int, pressed: bool) -> None:
        self._events.append((key_number, pressed))

    def get_into(self, event: KeyEvent) -> bool:
        if not self._events:
            return False
        event.key_number, event.pressed = self._events.popleft()
        return True


class Pwm:
    """`heard` is told each tone in hertz as it starts, and 0 for silence."""

    def __init__(self, heard: Callable[[int], None]) -> None:
        self._heard = heard
        self._duty = 0
        self.frequency = 500

    @property
    def duty_cycle(self) -> int:
        return self._duty

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        if not 0 <= duty <= 0xFFFF:
            raise ValueError("duty_cycle must be 0-65535")
        self._duty = duty
        self._heard(self.frequency if duty else 0)
