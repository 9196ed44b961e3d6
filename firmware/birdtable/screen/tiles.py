"""The map's tiles: a square for each card, with the number of the seat that it faces."""

import bitmaptools
import displayio

from birdtable.screen.colors import COLORS, palette
from birdtable.screen.letters import FIRST, HIGH, LINE, WIDE
from birdtable.view import DIM, PLAYER, TILES

_WHITE, _NOBODY = 2, 3  # 0 is the ground and 1 the letters' ink


def tiles(letters: displayio.Bitmap) -> tuple[displayio.Bitmap, displayio.Palette]:
    colors = (0, 0, 0xFFFFFF, COLORS[DIM]) + COLORS[PLAYER : PLAYER + 4]
    sheet = displayio.Bitmap(LINE * len(TILES), HIGH, len(colors))
    for tile in range(1, len(TILES)):
        left, seat = tile * LINE, (tile - 1) % 5
        bitmaptools.fill_region(sheet, left, 0, left + HIGH, HIGH, _WHITE)
        letter = TILES[tile]
        if tile <= 10:
            frame = 1 if tile > 5 else 0
            far = HIGH - frame
            bitmaptools.fill_region(sheet, left + frame, frame, left + far, far, _NOBODY + seat)
            letter = str(seat) if seat else "-"
        x = (ord(letter) - FIRST) * WIDE
        bitmaptools.blit(
            sheet, letters, left + 3, 0, x1=x, y1=0, x2=x + WIDE, y2=HIGH, skip_source_index=0
        )
    return sheet, palette(colors)
