"""Pages to pixels. `start.start_screen` makes the Screen that the device is given."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.pages import View


class Screen:
    """Draws with pictures. If their art is missing or damaged, `trouble` turns true, at the start
    or later, and it draws plain text. `given` is what plain.take_over needs.
    """

    def __init__(self, renderer: "Any", *given: "Any") -> None:
        self.trouble = False
        self._renderer = renderer
        self._given = given
        self._view: Any = None
        if not renderer:
            self._fall_back()

    def show(self, view: "View") -> int:
        """Returns how many parts the page has."""
        self._view = view
        return int(self._renderer.show(view))

    def draw(self) -> bool:
        """Draws one piece. False if the panel is up to date."""
        try:
            return bool(self._renderer.draw())
        except Exception as error:  # damage raises one thing on the board and another elsewhere
            if self.trouble or isinstance(error, MemoryError):
                raise
        self._fall_back()
        return True

    def _fall_back(self) -> None:
        self.trouble, self._renderer = True, None
        drop("")
        from birdtable.screen.plain import take_over

        self._renderer = take_over(*self._given)
        if self._view:
            self._renderer.show(self._view)


def drop(module: str) -> None:
    """Frees the code of one of this package's modules, or with "" of all. A computer need not."""
    if sys.implementation.name != "cpython":
        for name in list(sys.modules):
            if name.startswith("birdtable.screen." + module):
                del sys.modules[name]
                delattr(sys.modules["birdtable.screen"], name[17:])
