"""Picks the renderer: pictures if their art is sound, and plain text if not."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from birdtable.pages import View
    from birdtable.screen.panel import Panel


class Screen:
    """`trouble` turns true when the art proves to be missing or damaged, at the start or later."""

    def __init__(
        self, panel: "Panel", open_file: "Callable[[str, str], Any]", corners: "Sequence[str]"
    ) -> None:
        self.trouble = False
        self._panel, self._open, self._corners = panel, open_file, corners
        self._view: Any = None
        self._plain: Any = None
        from birdtable.screen.opening import open_art

        try:
            art = open_art(open_file)
        except (OSError, ValueError):
            self._fall_back()
            return
        _drop("opening")
        from birdtable.screen.painter import Painter
        from birdtable.screen.pictures import Layouts
        from birdtable.screen.sheet import Sheet

        self._sheet: Any = lambda part: Sheet(art, part)
        self._layouts: Any = Layouts(corners)
        self._painter: Any = Painter(panel.send, art)
        self._check: Any = art.check(self._painter.shades)
        panel.wake(by_columns=True)
        while self._painter.draw():
            pass
        panel.light()

    def show(self, view: "View") -> int:
        """Returns how many parts the page has."""
        self._view = view
        if self._plain:
            return int(self._plain.show(view))
        sheet = self._sheet(view.part)
        self._layouts.lay_out(sheet, view)
        self._painter.show(sheet.items)
        return int(sheet.parts)

    def draw(self) -> bool:
        """Draws one piece. False if the panel is up to date; the art is then checked a little."""
        if self._plain:
            return bool(self._plain.draw())
        try:
            if self._painter.draw():
                return True
            for _ in self._check:
                break
            return False
        except MemoryError:
            raise
        except Exception:  # damaged pixels raise one thing on the board and another elsewhere
            self._fall_back()
            return True

    def _fall_back(self) -> None:
        self.trouble = True
        self._sheet = self._layouts = self._painter = self._check = None
        _drop("opening art painter pictures sheet frame choices turns cards results entry")
        from birdtable.screen.plain import Plain

        self._plain = Plain(self._panel.display(), self._open, self._corners)
        if self._view:
            self._plain.show(self._view)


def _drop(modules: str) -> None:
    """Frees their code. A computer has no need to."""
    if sys.implementation.name != "cpython":
        for name in modules.split():
            if sys.modules.pop("birdtable.screen." + name, None):
                delattr(sys.modules["birdtable.screen"], name)


def start_screen(
    panel: "Panel", open_file: "Callable[[str, str], Any]", corners: "Sequence[str]" = ()
) -> Screen:
    """`corners` names the buttons at top left, bottom left, top right and bottom right."""
    return Screen(panel, open_file, corners)
