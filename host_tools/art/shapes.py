"""The icons, corners and map tiles, which the fonts hold in the places of control characters."""

from functools import cache

from PIL import Image

from birdtable.screen import theme
from host_tools.art.icons import DRAWINGS
from host_tools.printing.drawing import Group, Item, Shape, oval, placed, rectangle
from host_tools.printing.lettering import fitted
from host_tools.printing.portraits import raster
from host_tools.printing.symbols import FEATHER
from host_tools.typeface import BOLD

_ON, _OFF = "#000000", "#ffffff"
_TICK = [Shape("M-7 0.5L-2.3 5.2L7-5.5", "", _ON, 3.6)]
_CROSS = [Shape("M-5.5-5.5L5.5 5.5M-5.5 5.5L5.5-5.5", "", _ON, 3.6)]
_STAR = [Shape("M0-9L2.7-3L9-2.4L4.3 1.9L5.6 8.2L0 5L-5.6 8.2L-4.3 1.9L-9-2.4L-2.7-3Z", _ON)]
_CROWN = [Shape("M-7.5 4L-9-5.5L-4-1.5L0-8L4-1.5L9-5.5L7.5 4ZM-7.5 5.3H7.5V7.5H-7.5Z", _ON)]
_UNDO = [Shape("M-3-2.5H2A4.2 4.2 0 0 1 2 6H-2", "", _ON, 2.2), Shape("M-8-2.5L-2-7.5V2.5Z", _ON)]
_DOTS = oval(-10, 0, 4) + oval(0, 0, 4)
_TRIANGLE = "M10-4.5L14.6 4H5.4Z"

# By font: the characters that an icon takes, its width, its scale, and the icon about its center.
_ICONS: dict[int, list[tuple[str, int, float, list[Item]]]] = {
    theme.SMALL: [
        (theme.LEFT_KEY, 11, 1, [Shape("M-5.5 0L5-6.5V6.5Z", _ON)]),
        (theme.RIGHT_KEY, 11, 1, [Shape("M5.5 0L-5-6.5V6.5Z", _ON)]),
        (theme.UNDO_KEY, 16, 1, list(_UNDO)),
        (theme.TICK, 19, 1, list(_TICK)),
        (theme.CROSS, 19, 1, list(_CROSS)),
        (theme.FEATHER, 17, 1, list(FEATHER)),
        (theme.BULLET, 14, 1, [Shape(oval(0, 0, 4.5), _ON)]),
        (theme.ALIKE, 32, 1, [Shape(_DOTS + oval(10, 0, 4), _ON)]),
        (theme.UNLIKE, 32, 1, [Shape(oval(-10, 0, 4) + rectangle(-4, -4, 8, 8) + _TRIANGLE, _ON)]),
        (theme.TWO_AND_ONE, 32, 1, [Shape(_DOTS + _TRIANGLE, _ON)]),
    ],
    theme.MEDIUM: [(theme.FEATHER, 21, 1.25, list(FEATHER)), (theme.STAR, 25, 1.25, list(_STAR))],
    theme.LARGE: [
        (theme.LARGE_TICK, 46, 2.55, list(_TICK)),
        (theme.LARGE_CROSS, 46, 2.7, list(_CROSS)),
        (theme.CROWN, 46, 2.4, list(_CROWN)),
    ],
}


@cache
def shapes(font: int) -> dict[str, Image.Image]:
    """Each as a picture in which white is ink."""
    high = theme.LINES[font]
    drawn: list[tuple[str, int, list[Item]]] = [
        (places, wide, [placed(items, wide / 2, high / 2, scale)])
        for places, wide, scale, items in _ICONS.get(font, [])
    ]
    if font == theme.SMALL:
        key = Shape(rectangle(0, 2, 28, 16, 5), _ON)
        drawn.append((theme.OK_KEY, 28, [key, *fitted("OK", (0, 0.4, 28, 19), BOLD, 15.5, _OFF)]))
    elif font == theme.CORNER:
        for at, place in enumerate(theme.CORNERS):
            circle = Shape(oval(5 - at % 2 * 5, 5 - at // 2 * 5, 5), _OFF)
            drawn.append((place, 5, [Shape(rectangle(0, 0, 5, 5), _ON), circle]))
    elif font == theme.ICON:
        for at, name in enumerate(DRAWINGS):
            strips = "".join(chr(theme.STRIPS * at + 1 + each) for each in range(theme.STRIPS))
            ground = Shape(rectangle(0, 0, high, high, 13), _ON)
            drawn.append((strips, high, [ground, placed(DRAWINGS[name], high / 2, high / 2)]))
    elif font in (theme.TILE, theme.LARGE_TILE):
        drawn += [(place, high, tile) for place, tile in _tiles(high).items()]
    found = {}
    for places, wide, items in drawn:
        ground = Shape(rectangle(0, 0, wide, high), _OFF)
        ink = raster(Group([ground, *items]), wide, high).convert("L").point(_ink)
        each = wide // len(places)
        for at, place in enumerate(places):
            found[place] = ink.crop((at * each, 0, (at + 1) * each, high))
    return found


def _ink(gray: int) -> int:
    return min(255, (255 - gray) * 255 // 215)  # the cards' ink is not quite black


def _tiles(size: int) -> dict[str, list[Item]]:
    """0 faces nobody, and 1 to 4 point down, left, up and right. 32 places lower is hollow."""
    tiles: dict[str, list[Item]] = {}
    edge = 1 if size == theme.MINI else 0
    filled = Shape(rectangle(edge, edge, size - 2 * edge, size - 2 * edge, size / 7), _ON)
    frame = Shape(rectangle(1.5, 1.5, size - 3, size - 3, size / 7), "", _ON, 2)
    for code in range(5):
        for place, ground, ink in ((48 + code, filled, _OFF), (16 + code, frame, _ON)):
            arrow = [Shape("M-5.5-4H5.5L0 5.5Z", ink)] if code else []
            turned = placed(arrow, size / 2, size / 2, size / 20, 90 * (code - 1))
            tiles[chr(place)] = [ground, turned]
    return tiles
