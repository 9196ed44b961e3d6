"""Draw a bird in its setting."""

from collections.abc import Iterable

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
from host_tools.printing.scenery import SCENERY

_LINE = 0.7
_PERCH = (56, 84.5)


def picture(look: Look, box: Box, sky: str, corner: float = 6) -> Group:
    """The bird as large as fits in `box`, against a `sky` color. With none, it stands alone."""
    if look.body == NEUTRAL:
        bird = whole = Group(_emblem(look.plumage["back"]))
    else:
        body = anatomy.BODIES[look.body]
        about_perch = placed(_bird(look, body), -_PERCH[0], -_PERCH[1])
        bird = placed([about_perch], *_PERCH, turn=body.turn)
        whole = _among(look.setting or body.setting, bird, body) if sky else bird
    if look.faces_left:
        bird, whole = (placed([it], 0, 0, -1, scale_y=1) for it in (bird, whole))
    left, top, width, height = bounds(bird)
    x, y, room_x, room_y = box
    scale = min(0.88 * room_x / width, 0.82 * room_y / height)
    scene = placed(
        [whole],
        x + room_x / 2 - (left + width / 2) * scale,
        y + room_y * 0.49 - (top + height / 2) * scale,
        scale,
    )
    frame = rectangle(*box, corner=corner)
    sun = oval(x + room_x / 2, y + room_y * 0.46, 0.4 * min(room_x, room_y))
    backdrop = [Shape(frame, sky), Shape(sun, mix(sky, WHITE, 0.6))] if sky else []
    return Group([*backdrop, scene], clip=frame)


def _among(setting: str, bird: Group, body: Body) -> Group:
    behind, before, floor = SCENERY[setting]
    _, top, _, height = bounds(Shape(body.legs or body.outline))
    drop = 0 if floor is None else top + height - floor
    return Group([placed(behind, 0, drop), bird, *before])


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
        return placed(items, x, y, radius / 10, body.tilt)

    line = _LINE * 10 / radius
    wings = [
        placed(_wing(body.wing, paint), wing_x, wing_y, length, turn, width)
        for wing_x, wing_y, turn, length, width in body.wings
    ]
    patches = {"belly": body.belly, "breast": body.breast, "neck": body.neck}
    plumage: list[Item] = [Shape(body.outline, paint["back"]), *_marks(patches, paint)]
    plumage.append(Group(_marks(anatomy.PATTERNS, paint), clip=body.belly or body.outline))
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
        _tail(look, body, paint),
        *wings[: body.far_wings],
        *legs,
        *([Shape(body.held, paint.get("held", paint["legs"]), INK, _LINE)] if body.held else []),
        Shape(body.outline, "", INK, 2 * _LINE),
        on_head(crests),
        Group(plumage, clip=body.outline),
        *wings[body.far_wings :],
        on_head(face),
    ]


def _marks(paths: dict[str, str], paint: dict[str, str]) -> list[Item]:
    return [Shape(path, paint[name]) for name, path in paths.items() if path and name in paint]


def _shade(color: str) -> str:
    """For lines on a color."""
    return mix(color, INK, 0.35) if is_light(color) else mix(color, WHITE, 0.28)


def _wing(kind: str, paint: dict[str, str]) -> list[Item]:
    outline, lines = anatomy.WINGS[kind]
    feathers = [Shape(lines, "", _shade(paint["wing"]), _LINE)] if lines else []
    return [
        Shape(outline, paint["wing"]),
        Group([*feathers, *_marks(anatomy.WING_MARKS, paint)], clip=outline),
        Shape(outline, "", "#111317", _LINE),
    ]


def _tail(look: Look, body: Body, paint: dict[str, str]) -> Group:
    x, y, turn = body.tail
    color = paint["tail"]
    if look.tail == "train":
        return placed(_train(color), x, y)
    if look.tail == "fan":
        feather = [
            Shape("M0 0L36-6Q46 0 36 6Z", paint["tailtip"], INK, _LINE),
            Shape("M0 0L33-5.5Q36 0 33 5.5Z", color, INK, _LINE),
        ]
        return Group([placed(feather, x + 14, y, 1, angle) for angle in range(172, 320, 16)])
    path = anatomy.TAILS[look.tail]
    quills = Shape("M0-1L40-3M0 1L40 3", "", _shade(color), _LINE)
    marks = Group([quills, *_marks(anatomy.TAIL_MARKS, paint)], clip=path)
    return placed([Shape(path, color), marks, Shape(path, "", INK, _LINE)], x, y, 1, turn)


def _train(color: str) -> list[Item]:
    """A peacock's, spread behind him."""

    def eyes(radius: float, angles: Iterable[int]) -> list[Item]:
        eye = [
            Shape(oval(radius, 0, 5, 4), PAINTS["gold"]),
            Shape(oval(radius, 0, 2.4), PAINTS["navy"]),
        ]
        return [placed(eye, 0, 0, 1, angle) for angle in angles]

    fan = Shape("M0 20L-45 21A50 54 0 1 1 45 21Z", color, INK, _LINE)
    return [fan, *eyes(42, range(166, 375, 26)), *eyes(27, (165, 201, 237, 303, 339, 375))]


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
    items += _eye(3.2, -1.8, 2.3, paint.get("eye", PAINTS["white"]))
    if look.bill in ("hook", "eagle"):  # a bird of prey has a ridge over its eye
        items.append(Shape("M-1.5-5L7.5-2.6", "", INK, 1.5))
    return items


def _owl_face(paint: dict[str, str]) -> list[Item]:
    disk = "M0-5C-4-11-12-8-11 0C-10 6-4 9 0 10C4 9 10 6 11 0C12-8 4-11 0-5Z"
    iris = paint.get("eye", PAINTS["yellow"])
    return [
        Shape(disk, paint.get("disk", PAINTS["cream"]), _shade(paint["back"]), 0.6),
        *_eye(-5, -1, 3, iris),
        *_eye(5, -1, 3, iris),
        Shape("M-1.5 2Q0 0.5 1.5 2L0 6.5Z", paint["bill"], INK, 0.3),
    ]
