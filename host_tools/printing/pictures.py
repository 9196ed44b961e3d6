"""Draw a bird in its setting."""

from host_tools.decks.colors import PAINTS
from host_tools.printing import anatomy
from host_tools.printing.anatomy import Body
from host_tools.printing.drawing import (
    INK,
    WHITE,
    Box,
    Group,
    Item,
    Shape,
    bounds,
    is_light,
    mix,
    oval,
    placed,
    rectangle,
)
from host_tools.printing.looks import NEUTRAL, Look

_LINE = 0.7
_LEAF = "M0 0Q5-5 13 0Q5 5 0 0Z"
_BARK, _FOLIAGE, _WATER = "#a58562", "#8fb573", "#9fcde3"


def picture(look: Look, box: Box, sky: str, corner: float = 6) -> Group:
    """The bird as large as fits in `box`, against a `sky` color. With none, it stands alone."""
    if look.body == NEUTRAL:
        bird, setting = Group(_emblem(look.plumage["back"])), ""
    else:
        body = anatomy.BODIES[look.body]
        bird, setting = Group(_bird(look, body)), look.setting or body.setting
    behind, before = _setting(setting) if setting and sky else ([], [])
    left, top, width, height = bounds(bird)
    x, y, room_x, room_y = box
    scale = min(0.88 * room_x / width, 0.82 * room_y / height)
    scene = placed(
        [*behind, bird, *before],
        x + room_x / 2 - (left + width / 2) * scale,
        y + room_y * 0.49 - (top + height / 2) * scale,
        scale,
    )
    frame = rectangle(*box, corner=corner)
    sun = oval(x + room_x / 2, y + room_y * 0.46, 0.4 * min(room_x, room_y))
    backdrop = [Shape(frame, sky), Shape(sun, mix(sky, WHITE, 0.6))] if sky else []
    return Group([*backdrop, scene], clip=frame)


def _emblem(paint: str) -> list[Item]:
    """A bird of no kind, as a child would cut one out of paper."""
    outline = (
        "M48 36A17 17 0 0 1 81 30L92 35L82 41C86 62 72 77 52 77C32 77 16 62 12 36"
        "C24 46 44 52 48 36Z"
    )
    return [
        Shape("M48 76V88m-5 0h9M60 76V88m-4 0h9", "", INK, 1.8),
        Shape(outline, paint, INK, 1.2),
        Shape("M33 56Q48 72 66 55Q52 50 33 56Z", _shade(paint)),
        *_eye(70, 32, 3.2, WHITE),
    ]


def _bird(look: Look, body: Body) -> list[Item]:
    paint = {"bill": PAINTS["slate"], "legs": PAINTS["umber"]} | look.plumage
    paint.setdefault("wing", paint["back"])
    paint.setdefault("tail", paint["wing"])
    x, y, radius = body.head

    def on_head(items: list[Item]) -> Group:
        return placed(items, x, y, radius / 10)

    line = _LINE * 10 / radius
    wings = [
        placed(_wing(paint), wing_x, wing_y, length, turn, width)
        for wing_x, wing_y, turn, length, width in body.wings
    ]
    far_wings = wings[:-1] if not body.legs else []
    patches = {"belly": body.belly, "breast": body.breast, "neck": body.neck}
    plumage: list[Item] = [Shape(body.outline, paint["back"]), *_marks(patches, paint)]
    if "spots" in paint:
        plumage.append(Group([Shape(_SPOTS, paint["spots"])], clip=body.belly or body.outline))
    plumage.append(on_head(_marks(anatomy.HEAD_MARKS, paint)))
    crests: list[Item] = [
        Shape(path, paint[name], INK, line)
        for name, path in anatomy.CRESTS.items()
        if name in paint
    ]
    legs = [
        Shape(body.legs, "", color, body.leg_width + extra)
        for color, extra in ((INK, _LINE), (paint["legs"], -0.3))
        if body.legs
    ]
    face = _owl_face(paint) if look.body == "owl" else _face(look, paint, line)
    return [
        *far_wings,
        _tail(look, body, paint),
        *legs,
        Shape(body.outline, "", INK, 2 * _LINE),
        on_head(crests),
        Group(plumage, clip=body.outline),
        *wings[len(far_wings) :],
        on_head(face),
    ]


_SPOTS = "".join(
    oval(x + y % 12 / 2, y, 0.85, 1.4) for y in range(42, 72, 6) for x in range(40, 80, 6)
)


def _marks(paths: dict[str, str], paint: dict[str, str]) -> list[Item]:
    return [Shape(path, paint[name]) for name, path in paths.items() if path and name in paint]


def _shade(color: str) -> str:
    """For lines on a color."""
    return mix(color, INK, 0.35) if is_light(color) else mix(color, WHITE, 0.28)


def _wing(paint: dict[str, str]) -> list[Item]:
    feathers = Shape(anatomy.WING_FEATHERS, "", _shade(paint["wing"]), _LINE)
    return [
        Shape(anatomy.WING, paint["wing"]),
        Group([feathers, *_marks(anatomy.WING_MARKS, paint)], clip=anatomy.WING),
        Shape(anatomy.WING, "", "#111317", _LINE),
    ]


def _tail(look: Look, body: Body, paint: dict[str, str]) -> Group:
    x, y, turn = body.tail
    color = paint["tail"]
    if look.tail == "fan":
        feather = [
            Shape("M0 0L34-6Q46 0 34 6Z", color, INK, _LINE),
            Shape(oval(33, 0, 4, 3.4), PAINTS["gold"]),
            Shape(oval(32.5, 0, 2.2), paint["back"]),
        ]
        return Group([placed(feather, x + 14, y, 1, angle) for angle in range(172, 320, 16)])
    path = anatomy.TAILS[look.tail]
    quills = Group([Shape("M0-1L40-3M0 1L40 3", "", _shade(color), _LINE)], clip=path)
    return placed([Shape(path, color), quills, Shape(path, "", INK, _LINE)], x, y, 1, turn)


def _eye(x: float, y: float, size: float, iris: str) -> list[Item]:
    return [
        Shape(oval(x, y, size), iris),
        Shape(oval(x, y, 0.72 * size), "#111317"),
        Shape(oval(x + size / 4, y - size / 4, size / 4.5), WHITE),
    ]


def _face(look: Look, paint: dict[str, str], line: float) -> list[Item]:
    bill = anatomy.BILLS[look.bill]
    items: list[Item] = [Shape(bill, paint["bill"])]
    if "billtip" in paint:
        left, _, width, _ = bounds(Shape(bill))
        tip = rectangle(left + 0.72 * width, -20, width, 50)
        items.append(Group([Shape(tip, paint["billtip"])], clip=bill))
    items.append(Shape(bill, "", INK, line))
    return items + _eye(3.2, -1.8, 2.3, paint.get("eye", PAINTS["white"]))


def _owl_face(paint: dict[str, str]) -> list[Item]:
    disk = "M0-5C-4-11-12-8-11 0C-10 6-4 9 0 10C4 9 10 6 11 0C12-8 4-11 0-5Z"
    iris = paint.get("eye", PAINTS["yellow"])
    return [
        Shape(disk, paint.get("disk", PAINTS["cream"]), _shade(paint["back"]), 0.6),
        *_eye(-5, -1, 3, iris),
        *_eye(5, -1, 3, iris),
        Shape("M-1.5 2Q0 0.5 1.5 2L0 6.5Z", paint["bill"], INK, 0.3),
    ]


def _leaves(*places: tuple[float, float, float]) -> list[Item]:
    leaf = [Shape(_LEAF, _FOLIAGE), Shape("M0 0H9", "", mix(_FOLIAGE, INK, 0.25), 0.5)]
    return [placed(leaf, x, y, 1, turn) for x, y, turn in places]


def _waves(y: float) -> list[Item]:
    ripples = "".join(f"M{x} {y + dy}q4 2 8 0t8 0" for x, dy in ((12, 7), (44, 10), (72, 6)))
    return [
        Shape(f"M-104 {y}" + "q6 3 12 0" * 26 + "v200h-312Z", _WATER),
        Shape(ripples, "", WHITE, 0.9),
    ]


def _setting(name: str) -> tuple[list[Item], list[Item]]:
    """What lies behind the bird and what lies before it."""
    if name == "branch":
        bough = Shape("M-100 104Q10 86 56 84.5T200 62M76 83Q84 78 87 70", "", _BARK, 3)
        return [bough, *_leaves((87, 70, -70), (84, 76, -10), (72, 85, 50), (22, 88, 120))], []
    if name == "trunk":
        grain = Shape("M79 4v16M85 26v20M79 68v14M86 84v18", "", mix(_BARK, INK, 0.3), 0.9)
        trunk = Shape(rectangle(72, -100, 22, 300), _BARK)
        return [trunk, grain, Shape(oval(77, 27, 2.5, 4), PAINTS["umber"])], []
    if name == "flowers":
        petals = [Shape(oval(4, 0, 3.6, 2.6), PAINTS["pink"])]
        flower = [placed(petals, 88, 62, 1, turn) for turn in range(0, 360, 72)]
        stem = Shape("M88 62Q90 90 78 160", "", _FOLIAGE, 1.5)
        heart = Shape(oval(88, 62, 2), PAINTS["yellow"])
        return [stem, *_leaves((88, 80, -150), (87, 86, -30)), *flower, heart], []
    if name == "sky":
        cloud = [Shape("M0 0a5 5 0 0 1 3-9a7 7 0 0 1 13-2a5.6 5.6 0 0 1 5 11Z", WHITE)]
        return [placed(cloud, 58, 80), placed(cloud, 2, 32, 0.8)], []
    if name == "water":
        return [], _waves(72)
    if name == "shallows":
        reeds = Shape("M14 90Q15 72 10 62M18 90Q18 76 22 68M86 90Q84 76 88 66", "", _FOLIAGE, 1.3)
        return [reeds], _waves(85)
    ground = "M-100 96Q50 76 200 96V200H-100Z"
    if name == "ice":
        return [Shape(ground, "#f7fbfd", _WATER)], []
    tufts = "".join(f"M{x} 89l-3-6m3 6l1-8m-1 8l4-5" for x in (20, 82))
    return [Shape(ground, "#d3d9a2"), Shape(tufts, "", _FOLIAGE, 1.1)], []
