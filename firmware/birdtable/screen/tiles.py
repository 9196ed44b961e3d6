"""The map's tiles: a square for each card, with the number of the seat that it faces."""

import bitmaptools
import displayio
import terminalio

from birdtable.screen.colors import COLORS
from birdtable.view import DIM, MAP_WIDTH, PLAYER, TILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SIDE = 12
_INK, _WHITE, _NOBODY = 1, 2, 3  # 1 is what the font's glyphs are drawn in


class Tiles:
    def __init__(self) -> None:
        colors = (0, 0, 0xFFFFFF, COLORS[DIM]) + COLORS[PLAYER : PLAYER + 4]
        self._palette = displayio.Palette(len(colors))
        for index, color in enumerate(colors):
            self._palette[index] = color
        self._sheet = displayio.Bitmap(_SIDE * len(TILES), _SIDE, len(colors))
        for tile in range(1, len(TILES)):
            seat = (tile - 1) % 5
            if tile > 10:
                self._square(tile, 0, _WHITE)
                self._letter(tile, TILES[tile])
                continue
            if tile > 5:
                self._square(tile, 0, _WHITE)
            self._square(tile, 1 if tile > 5 else 0, _NOBODY + seat)
            self._letter(tile, str(seat) if seat else "-")

    def row(self) -> displayio.TileGrid:
        return displayio.TileGrid(
            self._sheet,
            pixel_shader=self._palette,
            width=MAP_WIDTH,
            height=1,
            tile_width=_SIDE,
            tile_height=_SIDE,
        )

    def _square(self, tile: int, inset: int, color: int) -> None:
        left, far = tile * _SIDE, _SIDE - 1 - inset
        bitmaptools.fill_region(self._sheet, left + inset, inset, left + far, far, color)

    def _letter(self, tile: int, letter: str) -> None:
        glyph: Any = terminalio.FONT.get_glyph(ord(letter))
        left = glyph.tile_index * glyph.width
        bitmaptools.blit(
            self._sheet,
            glyph.bitmap,
            tile * _SIDE + 3,
            0,
            x1=left,
            y1=1,
            x2=left + glyph.width,
            y2=glyph.height,
            skip_source_index=0,
        )
