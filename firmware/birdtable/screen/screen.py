"""Draws only the rows that changed, a piece at a time, so that the reader is polled between."""

import displayio
import terminalio
from adafruit_display_text.bitmap_label import Label

from birdtable.screen.colors import COLORS
from birdtable.view import BIG, BLANK, COLOR, INVERSE, LARGE, MAP, ROWS, TILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.view import Row

# In font pixels, which are two of the panel's each way.
_MARGIN = 2
_LETTER, _LINE = 6, 12


class Screen:
    def __init__(self, display: "Any") -> None:
        self._display = display
        self._group = displayio.Group(scale=2)
        self._labels: list[Any] = [None] * ROWS
        self._grids: list[Any] = [None] * ROWS
        self._tiles: Any = None
        self._shown: list[Row] = [BLANK] * ROWS
        self._wanted = self._shown
        self._next = ROWS  # the first row that may differ
        self._stale = True  # the panel lags behind the group
        display.root_group = self._group

    def show(self, rows: "list[Row]") -> None:
        self._wanted = rows
        self._next = 0

    def draw(self) -> bool:
        """Do one piece of work. False if the panel is up to date."""
        if self._stale:
            self._stale = False
            self._display.refresh()
            return True
        while self._next < ROWS:
            at, row = self._next, self._wanted[self._next]
            self._next += 1
            if row != self._shown[at]:
                self._set_text(at, *(BLANK if row[0] & MAP else row))
                self._set_map(at, row[1] if row[0] & MAP else "")
                self._shown[at] = row
                self._stale = True
                return True
        return False

    def _set_text(self, at: int, style: int, text: str) -> None:
        label = self._labels[at]
        # Blank cells cost as much to draw as letters do, so a label leaves out those it can.
        words = text if style & INVERSE else text.strip()
        if not words:
            if label is not None:
                label.hidden = True
            return
        if label is None:
            label = self._labels[at] = Label(terminalio.FONT, anchor_point=(0, 0))
            self._group.append(label)
        scale = 3 if style & BIG else 2 if style & LARGE else 1
        color = COLORS[style & COLOR]
        label.color = 0 if style & INVERSE else color
        label.background_color = color if style & INVERSE else None
        label.scale = scale
        label.text = words
        label.anchored_position = (_MARGIN + text.find(words) * _LETTER * scale, at * _LINE)
        label.hidden = False

    def _set_map(self, at: int, text: str) -> None:
        grid = self._grids[at]
        if not text.strip():
            if grid is not None:
                grid.hidden = True
            return
        if grid is None:
            if self._tiles is None:
                from birdtable.screen.tiles import Tiles

                self._tiles = Tiles()
            grid = self._grids[at] = self._tiles.row()
            grid.x, grid.y = _MARGIN, at * _LINE
            self._group.append(grid)
        for column, letter in enumerate(text):
            tile = TILES.index(letter)
            if grid[column] != tile:
                grid[column] = tile
        grid.hidden = False
