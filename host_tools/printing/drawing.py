"""What a card is drawn with. Lengths are points, y grows downward, paths are in SVG's syntax."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians, sin

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.svgLib.path import parse_path

MM = 72 / 25.4
INK = "#26292e"
WHITE = "#ffffff"

Matrix = tuple[float, float, float, float, float, float]
Box = tuple[float, float, float, float]  # left, top, width, height


@dataclass(frozen=True)
class Shape:
    path: str
    fill: str = ""
    stroke: str = ""
    width: float = 1


@dataclass(frozen=True)
class Text:
    """One line, from the left end of its baseline."""

    text: str
    x: float
    y: float
    font: str
    size: float
    fill: str = INK


@dataclass(frozen=True)
class Photo:
    """A JPEG that already has the proportions of its box."""

    jpeg: bytes
    box: Box


@dataclass(frozen=True)
class Group:
    """`clip` is a path in the items' own coordinates."""

    items: Sequence["Item"]
    matrix: Matrix = (1, 0, 0, 1, 0, 0)
    clip: str = ""
    name: str = ""
    """Groups of one name are alike, and a PDF holds them once."""


Item = Shape | Text | Photo | Group


def placed(
    items: Sequence[Item],
    x: float,
    y: float,
    scale: float = 1,
    turn: float = 0,
    scale_y: float | None = None,
) -> Group:
    """`items` scaled, turned clockwise by degrees, and with their origin moved to x, y."""
    across = scale if scale_y is None else scale_y
    c, s = cos(radians(turn)), sin(radians(turn))
    return Group(items, (c * scale, s * scale, -s * across, c * across, x, y))


def oval(x: float, y: float, radius: float, radius_y: float = 0) -> str:
    arc = f"a{radius:g} {radius_y or radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0Z"


def rectangle(x: float, y: float, width: float, height: float, corner: float = 0) -> str:
    if not corner:
        return f"M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}Z"
    r, wide, high = corner, width - 2 * corner, height - 2 * corner
    arc = f"a{r:g} {r:g} 0 0 1"
    return (
        f"M{x + r:g} {y:g}h{wide:g}{arc} {r:g} {r:g}v{high:g}{arc} {-r:g} {r:g}"
        f"h{-wide:g}{arc} {-r:g} {-r:g}v{-high:g}{arc} {r:g} {-r:g}Z"
    )


def mix(color: str, other: str, share: float) -> str:
    """`color` with a share of `other` stirred in."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()


def is_light(color: str) -> bool:
    red, green, blue = bytes.fromhex(color[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140


@lru_cache(maxsize=2048)
def parsed(path: str) -> RecordingPen:
    pen = RecordingPen()
    parse_path(path, pen)
    return pen


def bounds(item: Item) -> Box:
    """The box around an item's shapes; a clipped group counts as its clip."""
    pen = BoundsPen(None)
    _trace(item, pen)
    left, top, right, bottom = pen.bounds
    return left, top, right - left, bottom - top


def _trace(item: Item, pen: BoundsPen | TransformPen) -> None:
    if isinstance(item, Shape):
        parsed(item.path).replay(pen)
    elif isinstance(item, Group):
        inner = TransformPen(pen, item.matrix)
        for part in [Shape(item.clip)] if item.clip else item.items:
            _trace(part, inner)
