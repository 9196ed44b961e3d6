"""Plain English on the panel when the program cannot run. It needs no art and no library."""

import displayio
import terminalio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def notice(display: "Any", text: str) -> None:
    """What does not fit the displayio display in large letters is shown in small ones."""
    font: Any = terminalio.FONT
    wide, high = font.get_bounding_box()[:2]
    for scale in (2, 1):
        columns, rows = display.width // (wide * scale), display.height // (high * scale)
        lines = wrapped(text, columns)
        if len(lines) <= rows:
            break
    palette = displayio.Palette(2)
    palette[1] = 0xFFFFFF
    grid = displayio.TileGrid(
        font.bitmap,
        pixel_shader=palette,
        width=columns,
        height=rows,
        tile_width=wide,
        tile_height=high,
        default_tile=font.get_glyph(32).tile_index,
    )
    for row, line in enumerate(lines[:rows]):
        for column, letter in enumerate(line):
            grid[column, row] = font.get_glyph(
                ord(letter) if " " <= letter <= "~" else 63
            ).tile_index
    group = displayio.Group(scale=scale)
    group.append(grid)
    display.root_group = group
    display.refresh()


def wrapped(text: str, columns: int) -> list[str]:
    lines = []
    for rest in text.split("\n"):
        while len(rest) > columns:
            gap = rest.rfind(" ", 1, columns + 1)
            lines.append(rest[: gap if gap > 0 else columns])
            rest = rest[gap + 1 if gap > 0 else columns :]
        lines.append(rest)
    return lines
