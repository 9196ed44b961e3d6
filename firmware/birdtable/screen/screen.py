"""Draws only what changed, a piece at a time, so that the reader is polled between pieces.

displayio spends seven times as long on a pixel under a tile as on bare ground. So a row is
cut into runs that leave its blanks out, and an old run is wiped before a new one is drawn.
"""

import displayio

from birdtable.screen.colors import COLORS, palette
from birdtable.screen.letters import FIRST, HIGH, LINE, WIDE, letters
from birdtable.view import BIG, BLANK, COLOR, INVERSE, LARGE, MAP, ROWS, TILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.view import Row

    Run = tuple[int, int, str]  # column, style, text

_SHAPE = LARGE | BIG | MAP


def runs(style: int, text: str) -> "list[Run]":
    """No run takes more than about 25 ms to draw."""
    longest = 2 if style & BIG else 4 if style & LARGE else 7 if style & MAP else 16
    gap = " " if style & _SHAPE else "  "
    found = []
    at = 0
    while at < len(text):
        piece = text[at : at + longest]
        if not style & INVERSE:
            blanks = len(piece) - len(piece.lstrip())
            if blanks:
                at += blanks
                continue
            piece = piece.split(gap)[0].rstrip()
        found.append((at, style, piece))
        at += len(piece)
    return found


class Screen:
    def __init__(self, display: "Any") -> None:
        self._display = display
        self._letters = letters()
        self._tiles: Any = None
        self._palettes: dict[int, displayio.Palette] = {}
        root = displayio.Group()
        self._groups = [displayio.Group(scale=scale) for scale in (2, 4, 6)]
        for group in self._groups:
            root.append(group)
        display.root_group = root
        self._drawn: list[dict[Run, Any]] = [{} for _ in range(ROWS)]
        self._shown: list[Row | None] = [BLANK] * ROWS  # None while a row is half done
        self._wanted: list[Row] = [BLANK] * ROWS
        self._next = 0  # the first row that may differ
        self._new: list[Run] = []  # what is left to draw of that row
        display.refresh()

    def show(self, rows: "list[Row]") -> None:
        self._wanted = rows
        self._next = 0
        self._new = []

    def draw(self) -> bool:
        """Do one piece of work. False if the panel is up to date."""
        while self._next < ROWS:
            at, row = self._next, self._wanted[self._next]
            if row != self._shown[at]:
                if not self._new:
                    wanted = runs(*row)
                    self._new = [run for run in wanted if run not in self._drawn[at]]
                    self._wipe(at, wanted, self._new)
                if self._new:
                    self._put(at, self._new.pop(0))
                self._shown[at] = None if self._new else row
                return True
            self._next += 1
        return False

    def _wipe(self, at: int, wanted: "list[Run]", new: "list[Run]") -> None:
        drawn = self._drawn[at]
        spaces = [_space(run) for run in new]
        stale = [run for run in drawn if run not in wanted and _space(run) not in spaces]
        for run in stale:
            drawn[run].hidden = True  # removing would redraw one box around them all
        if stale:
            self._display.refresh()
        for run in stale:
            self._groups[_size(run[1])].remove(drawn.pop(run))

    def _put(self, at: int, run: "Run") -> None:
        column, style, text = run
        drawn = self._drawn[at]
        sheet, shader = self._sheet(style)
        for old in drawn:
            if _space(old) == _space(run):
                grid = drawn.pop(old)
                if old[1] != style:
                    grid.pixel_shader = shader
                break
        else:
            size, wide = _size(style), LINE if style & MAP else WIDE
            grid = displayio.TileGrid(
                sheet, pixel_shader=shader, width=len(text), tile_width=wide, tile_height=HIGH
            )
            grid.x, grid.y = column * wide + (1 if size else 2), at * LINE // (size + 1)
            self._groups[size].append(grid)
        for index, letter in enumerate(text):
            tile = TILES.index(letter) if style & MAP else ord(letter) - FIRST
            if grid[index] != tile:
                grid[index] = tile
        drawn[run] = grid
        self._display.refresh()

    def _sheet(self, style: int) -> "tuple[displayio.Bitmap, displayio.Palette]":
        if style & MAP:
            if self._tiles is None:
                from birdtable.screen.tiles import tiles

                self._tiles = tiles(self._letters)
            return self._tiles[0], self._tiles[1]
        style &= COLOR | INVERSE
        if style not in self._palettes:
            color = COLORS[style & COLOR]
            self._palettes[style] = palette((color, 0) if style & INVERSE else (0, color))
        return self._letters, self._palettes[style]


def _size(style: int) -> int:
    return 2 if style & BIG else 1 if style & LARGE else 0


def _space(run: "Run") -> int:
    """Equal for runs that cover the same pixels, so that one can take over the other's tiles."""
    return (run[1] & _SHAPE) << 10 | run[0] << 5 | len(run[2])
