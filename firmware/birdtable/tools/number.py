"""Typing a score with the buttons: tens on the left, ones on the right."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from birdtable.pages import Actions, Number, Player
from birdtable.shell.mode import CLOSE, Mode, Step, offer
from birdtable.text import _

if TYPE_CHECKING:
    from birdtable.shell.app import App

_MOST = 9999
_REMEMBERED = 20  # presses that Undo can take back one by one


class Typed:
    """Left adds ten and Right one. Held, Left counts down and Right up."""

    def __init__(self, value: int = 0) -> None:
        self.value = value
        self._before: list[int] = []

    def press(self, button: str, held: bool = False) -> None:
        if held and self._before and self.value == self._before[-1] + 10:
            self.back()  # that press was the beginning of this hold
        by = 1 if button == "right" else -1 if held else 10
        self._before = self._before[-_REMEMBERED:] + [self.value]
        self.value = max(-_MOST, min(_MOST, self.value + by))

    def back(self) -> bool:
        """Take back a press. False if that leaves none."""
        if self._before:
            self.value = self._before.pop()
        return bool(self._before)


def how_to_type() -> str:
    return _("Hold Left to count down.")


class Typing(Mode):
    repeats = True

    def __init__(
        self, app: App, title: str, player: Player, points: int, done: Callable[[int], Step]
    ) -> None:
        super().__init__(app)
        self.title = title
        self.player = player
        self.start = points
        self.typed = Typed(points)
        self.done = done

    def page(self) -> Number:
        return Number(self.title, str(self.typed.value), self.player, how_to_type())

    def actions(self) -> Actions:
        return offer("", _("Score it"), "+10", "+1")

    def move(self, by: int) -> None:
        self.typed.press("right" if by > 0 else "left")

    def held(self, button: str) -> None:
        self.typed.press(button, True)

    def ok(self) -> Step:
        return self.done(self.typed.value)

    def undo(self) -> Step | None:
        if self.typed.value == self.start:
            return CLOSE
        if not self.typed.back():
            self.typed = Typed(self.start)
        return None
