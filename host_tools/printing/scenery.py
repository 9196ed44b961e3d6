"""What a bird is drawn among, in the same square of 100 as its body."""

from typing import NamedTuple

from host_tools.decks.colors import PAINTS
from host_tools.printing.drawing import INK, WHITE, Item, Shape, mix, oval, placed, rectangle

_BARK, _FOLIAGE, _NEEDLES = "#a58562", "#8fb573", "#4f8a5b"
_WATER, _GRASS, _SAND, _STONE, _SNOW = "#7fbbdd", "#c3d48e", "#ecd39b", "#a3a6ab", "#fdfcf7"
_HOLE = PAINTS["umber"]


class Scenery(NamedTuple):
    behind: list[Item]
    before: tuple[Item, ...] = ()
    floor: float | None = None
    """How far down a bird stands on it, if it is to be moved to the bird's feet."""


def _leaves(*places: tuple[float, float, float]) -> list[Item]:
    leaf = [Shape("M0 0Q5-5 13 0Q5 5 0 0Z", _FOLIAGE)]
    return [placed(leaf, x, y, 1, turn) for x, y, turn in places]


def _dots(paint: str, radius: float, *places: tuple[float, float]) -> Shape:
    return Shape("".join(oval(x, y, radius) for x, y in places), paint)


def _waves(y: float) -> tuple[Item, ...]:
    ripples = "".join(f"M{x} {y + dy}q4 2 8 0t8 0" for x, dy in ((12, 7), (44, 10), (72, 6)))
    return (
        Shape(f"M-104 {y}" + "q6 3 12 0" * 26 + "v200h-312Z", _WATER),
        Shape(ripples, "", WHITE, 0.9),
    )


def _ground(paint: str, *things: Item) -> Scenery:
    return Scenery([Shape("M-100 96Q50 76 200 96V200H-100Z", paint), *things], floor=90)


def _trunk(*things: Item) -> Scenery:
    return Scenery([Shape(rectangle(72, -100, 22, 300), _BARK), *things])


_BOUGH = Shape("M-100 104Q10 86 56 84.5T200 62", "", _BARK, 3)
_TWIG = Shape("M76 83Q84 78 87 70", "", _BARK, 3)
_TUFTS = Shape("".join(f"M{x} 89l-3-6m3 6l1-8m-1 8l4-5" for x in (20, 82)), "", _FOLIAGE, 1.1)
_REEDS = Shape("M14 90Q15 72 10 62M18 90Q18 76 22 68M86 90Q84 76 88 66", "", _FOLIAGE, 1.3)
_CLOUD = [Shape("M0 0a5 5 0 0 1 3-9a7 7 0 0 1 13-2a5.6 5.6 0 0 1 5 11Z", WHITE)]
_PETAL = [Shape(oval(4, 0, 3.6, 2.6), PAINTS["pink"])]
_SPRAY = [Shape("M0 0L6-7L6-3L12-8L12-3L21 0L12 3L12 8L6 3L6 7Z", _NEEDLES)]
_ROWS = [(x, y) for y in range(14, 90, 12) for x in (78, 87)]

SCENERY = {
    "branch": Scenery(
        [_BOUGH, _TWIG, *_leaves((87, 70, -70), (84, 76, -10), (72, 85, 50), (22, 88, 120))]
    ),
    "bough": Scenery([_BOUGH]),
    "berries": Scenery(
        [
            _BOUGH,
            Shape("M76 83L81 62", "", _BARK, 2),
            _dots(PAINTS["blue"], 3.6, (81, 60), (76, 67), (84, 67), (79, 74)),
        ]
    ),
    "pine": Scenery([_BOUGH, placed(_SPRAY, 72, 83, 1.1, -48), placed(_SPRAY, 42, 86, 1.1, 172)]),
    "cone": Scenery([_BOUGH, Shape("M84 82C70 76 78 60 86 55C93 62 97 78 84 82Z", _HOLE)]),
    "moon": Scenery([_BOUGH, Shape("M27 15A12 12 0 1 0 37 33A11 11 0 0 1 27 15Z", PAINTS["gold"])]),
    "hanging nest": Scenery(
        [_BOUGH, Shape("M19-60V14C6 32 10 42 20 42S33 32 22 14V-60Z", PAINTS["buff"])]
    ),
    "nest box": Scenery(
        [Shape(rectangle(42, 84, 40, 60), _BARK), Shape(rectangle(36, 83, 52, 4), _HOLE)]
    ),
    "post": Scenery([Shape(rectangle(45, 84, 24, 100), _BARK)]),
    "rock": Scenery([Shape("M-10 140L26 96L42 84H72L84 94L120 140Z", _STONE)]),
    "cattails": Scenery(
        [
            _BOUGH,
            Shape("M18 120V14M30 120V20", "", _FOLIAGE, 1.6),
            Shape(rectangle(15, 20, 6, 20, 3) + rectangle(27, 26, 6, 18, 3), PAINTS["brown"]),
        ]
    ),
    "swamp": Scenery([_BOUGH], _waves(88)),
    "trunk": _trunk(Shape(oval(80, 27, 3.5, 5), _HOLE)),
    "dead trunk": Scenery([Shape("M72 200V20L78 8L83 18L90 4L94 16V200Z", _STONE)]),
    "chopped trunk": _trunk(Shape(rectangle(75, 12, 10, 28, 4), _HOLE)),
    "acorns": _trunk(_dots(PAINTS["gold"], 2.8, *_ROWS)),
    "sap holes": _trunk(_dots(_HOLE, 1.5, *[(x, y) for y in (18, 25, 32) for x in (77, 83, 89)])),
    "birch": Scenery(
        [
            Shape(rectangle(72, -100, 22, 300), _SNOW, INK, 0.7),
            Shape("M73 10h9M85 30h8M73 44h7M83 72h10M73 88h8", "", INK, 2),
        ]
    ),
    "weed stem": Scenery([Shape("M76-60V160M76 44L90 24", "", _FOLIAGE, 3.5)]),
    "cactus": Scenery(
        [
            Shape(rectangle(72, -100, 24, 300), _NEEDLES),
            Shape("M80-60V160M88-60V160", "", _FOLIAGE, 1.2),
        ]
    ),
    "flowers": Scenery(
        [
            Shape("M88 62Q90 90 78 160", "", _FOLIAGE, 1.5),
            *_leaves((88, 80, -150), (87, 86, -30)),
            *[placed(_PETAL, 88, 62, 1, turn) for turn in range(0, 360, 72)],
            Shape(oval(88, 62, 2), PAINTS["yellow"]),
        ]
    ),
    "sky": Scenery([placed(_CLOUD, 58, 80), placed(_CLOUD, 2, 32, 0.8)]),
    "air": Scenery([]),
    "water": Scenery([], _waves(72)),
    "shallows": Scenery([_REEDS], _waves(85)),
    "ice": Scenery([Shape("M-100 96Q50 76 200 96V200H-100Z", _SNOW, _WATER)], floor=90),
    "ground": _ground(_GRASS, _TUFTS),
    "pebbles": _ground(_STONE, _dots(PAINTS["slate"], 3.5, (74, 86), (81, 86), (77, 80))),
    "rooftop": Scenery(
        [Shape("M-20 130L30 92H74L124 130Z", PAINTS["rust"]), Shape(oval(52, 91, 24, 5), _HOLE)]
    ),
    "beach": _ground(_SAND),
    "desert": _ground(_SAND, Shape("M88 88V60M88 78H82V70M88 73H94V66", "", _NEEDLES, 3.6)),
    "fallen leaves": _ground(mix(PAINTS["rust"], _SAND, 0.45)),
    "domed nest": _ground(
        _GRASS, Shape("M70 90A17 21 0 0 1 104 90Z", _BARK), Shape(oval(84, 83, 6), _HOLE)
    ),
}
