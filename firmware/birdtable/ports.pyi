"""What the device needs of its parts. A stub, so that it costs the board nothing."""

from typing import Protocol

from birdtable.pages import View

class Reader(Protocol):
    uid: bytes
    present: bytes | None
    busy: bool
    answers: int
    misses: int
    @property
    def fault(self) -> int: ...
    @property
    def version(self) -> int: ...
    def poll(self, now: int, /) -> int: ...
    def set_gain(self, code: int, /) -> None: ...

class Buttons(Protocol):
    def pressed(self, now: int, /) -> str: ...
    def repeated(self, now: int, /) -> str: ...

class Speaker(Protocol):
    def play(self, name: str, /) -> None: ...
    def tick(self, now: int, /) -> None: ...

class Screen(Protocol):
    @property
    def trouble(self) -> bool:
        """True once the pictures have proved to be missing or damaged."""
    def show(self, view: View, /) -> int:
        """Returns the number of parts that the page needs."""
    def draw(self) -> bool:
        """One small piece. False once the panel is up to date."""

class Backlight(Protocol):
    def wake(self, now: int, /) -> None: ...
    def tick(self, now: int, /) -> None: ...
    def set_level(self, percent: int, /) -> None: ...
