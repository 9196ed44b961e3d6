"""Pages to pixels. `start.start_screen` makes the Screen that the device is given."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from birdtable.loader import on_demand, tidy

if TYPE_CHECKING:
    from birdtable.pages import View
    from birdtable.screen import art as art
    from birdtable.screen import canvas as canvas
    from birdtable.screen import frame as frame
    from birdtable.screen import layouts as layouts
    from birdtable.screen import painter as painter
    from birdtable.screen.plain import Plain

    Renderer = painter.Pictures | Plain
    Report = Callable[[Exception], None]

__getattr__ = on_demand(__name__)  # Safe mode starts the panel, but has no picture renderer.


class Screen:
    """Draws with pictures. If their art is missing or damaged, `trouble` turns true, at the start
    or later, and it draws plain text. `given` is what plain.take_over needs.
    """

    def __init__(self, renderer: Renderer | None, report: Report, *given: Any) -> None:
        self.trouble, self._report, self._given = False, report, given
        self._view: View | None = None
        self._renderer = renderer or self._plain()

    def show(self, view: View) -> int:
        """Returns how many parts the page has."""
        self._view = view
        return self._renderer.show(view)

    def forget(self) -> None:
        """Frees what it knows of the page, at the cost of drawing the next one whole."""
        renderer: Any = self._renderer
        if not self.trouble:
            renderer.forget()

    def looks(self, deck: str, count: int) -> bytes:
        renderer: Any = self._renderer
        return b"" if self.trouble else bytes(renderer.art.looks(deck, count))

    def draw(self) -> bool:
        """Draws one piece. False if the panel is up to date."""
        try:
            return self._renderer.draw()
        except Exception as error:  # damage raises one thing on the board and another elsewhere
            if self.trouble or isinstance(error, MemoryError):
                raise
            self._report(error)
        self._renderer = None  # type: ignore[assignment]  # `del` would leave it in the heap
        tidy(thoroughly=True)  # A Pico's heap does not hold both renderers.
        self._renderer = self._plain()
        if self._view:
            self._renderer.show(self._view)
        return True

    def _plain(self) -> Plain:
        from birdtable.screen.plain import take_over  # here, since a sound drive never needs it

        self.trouble = True
        return take_over(*self._given)
