"""The icons of the main choices, in white about the middle of a square that is 64 wide."""

from host_tools.printing.drawing import Item, Shape, oval, placed, rectangle
from host_tools.printing.lettering import fitted
from host_tools.typeface import BOLD

_WHITE, _GROUND = "#ffffff", "#000000"


def _line(path: str, width: float = 5, color: str = _WHITE) -> Shape:
    return Shape(path, "", color, width)


def _bird(x: float, y: float, scale: float, color: str = _WHITE, eye: str = _GROUND) -> Item:
    body = "M-24-4L-11 0C-6 0-3-4-2-9C0-20 14-20 17-11L25-8L17-5C18 8 10 16-2 16C-12 16-20 8-24-4Z"
    legs = _line("M-3 15V23M5 14V23", 2.5, color)
    return placed([Shape(body, color), Shape(oval(10, -10, 2), eye), legs], x, y, scale)


def _card(x: float, y: float, turn: float = 0, scale: float = 1) -> Item:
    return placed([Shape(rectangle(-8, -12, 16, 24, 3), _WHITE, _GROUND, 2)], x, y, scale, turn)


def _person(x: float, y: float) -> Item:
    shape = Shape(oval(0, -10, 8) + "M-14 18C-14-3 14-3 14 18Z", _WHITE, _GROUND, 2)
    return placed([shape], x, y)


_TICK = "M-8 1L-2 7L9-6"
_WAVES = _line("M2-9C7-4 7 4 2 9M10-15C18-6 18 6 10 15M18-21C29-8 29 8 18 21", 4)
_LESSON = [_card(-17, -11), _card(0, -11), _card(17, -11), placed([_line(_TICK, 4)], 0, 15, 1.4)]
_ARROW = [Shape(rectangle(-8, -8, 16, 16, 2.5), _WHITE), Shape("M-4.5-3H4.5L0 4.5Z", _GROUND)]
_LAID = [(-18, 0, 0), (0, 0, 0), (18, 0, 90), (18, -18, 90), (-18, 18, 180)]  # x, y, turn
# By the name that an Option gives. The first stands in for an unknown one.
DRAWINGS: dict[str, list[Item]] = {
    "guest": [Shape("M0-23C12-23 18-4 18 6C18 28-18 28-18 6C-18-4-12-23 0-23Z", _WHITE)],
    "resume": [Shape("M-13-20L21 0L-13 20Z", _WHITE)],
    "again": [_line("M17 5A18 18 0 1 1 10-14", 6), Shape("M2-5L22-4L20-25Z", _WHITE)],
    "new": [_card(0, 0, 0, 2.1), _line("M-9 0H9M0-9V9", 5, _GROUND)],
    "last": [Shape("M-19 10L-23-14L-10-4L0-20L10-4L23-14L19 10ZM-19 14H19V20H-19Z", _WHITE)],
    "little": [_bird(0, -1, 1.05)],
    "referee": [
        _line("M0-21V20M-12 21H12M-19-14H19", 4),
        _line("M-26 4L-18-13L-10 4M10 4L18-13L26 4", 2),
        Shape("M-27 4H-9C-9 14-27 14-27 4ZM9 4H27C27 14 9 14 9 4Z", _WHITE),
    ],
    "help": _LESSON,
    "practice": _LESSON,
    "settings": [
        *(
            placed([Shape(rectangle(-5, -24, 10, 48, 2), _WHITE)], 0, 0, 1, 45 * at)
            for at in range(4)
        ),
        Shape(oval(0, 0, 17), _WHITE),
        Shape(oval(0, 0, 7), _GROUND),
    ],
    "players": [_person(11, -2), _person(-10, 3)],
    "stickers": [Shape(oval(-14, 0, 11), _WHITE), _WAVES],
    "enrol": [
        _card(0, 0, 0, 2.1),
        _line(oval(0, 0, 10), 3, _GROUND),
        Shape(oval(0, 0, 4), _GROUND),
    ],
    "self_test": [_line("M-25 2H-13L-6-18L4 19L11 2H25")],
    "record": [Shape("M-24 21V0H-9V21ZM-7 21V-20H7V21ZM9 21V-8H24V21Z", _WHITE)],
    "shrubbery": [placed(_ARROW, x, y, 1, turn) for x, y, turn in _LAID],
    "shrubbery score_only": [_line("M-15-18V18M-5-18V18M5-18V18M15-18V18M-24 11L24-11", 4)],
    "birds": [
        _card(-13, 2, -18, 1.5),
        _card(13, 2, 18, 1.5),
        _card(0, -1, 0, 1.8),
        _bird(0, -2, 0.48, _GROUND, _WHITE),
    ],
    "find": [_line(oval(-5, -5, 19), 4), _line("M10 10L23 23", 7), _bird(-5, -6, 0.55)],
    "finish": [_card(-20, 0), _card(-3, 0), *fitted("?", (6, -24, 24, 44), BOLD, 40, _WHITE)],
    "album": [
        Shape("M-1-15C-8-20-18-20-27-17V18C-18 15-8 15-1 20Z", _WHITE),
        Shape("M1-15C8-20 18-20 27-17V18C18 15 8 15 1 20Z", _WHITE),
        _bird(-14, -1, 0.42, _GROUND, _WHITE),
        _bird(14, -1, 0.42, _GROUND, _WHITE),
    ],
}
