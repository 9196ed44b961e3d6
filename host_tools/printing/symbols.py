"""A symbol for each color, family and range, so that none rests on color or on reading alone."""

from host_tools.decks.colors import color_named, words_of
from host_tools.decks.model import DeckFile
from host_tools.printing.drawing import INK, WHITE, Item, Shape, oval, placed, rectangle
from host_tools.printing.lettering import fitted, printable
from host_tools.printing.paints import paint_of
from host_tools.typeface import BOLD

# All within 10 of the origin. A value that has no symbol of its own takes a spare one.
_COLORS = {
    "black": rectangle(-7, -7, 14, 14, 1),
    "red": "M0 8C-14-1-7-13 0-4.5C7-13 14-1 0 8Z",
    "blue": "M0-9.5C3-4 6.5-1 6.5 3A6.5 6 0 0 1-6.5 3C-6.5-1-3-4 0-9.5Z",
    "yellow": "M0-9.5L2.7-3.2L9.5-2.6L4.3 1.9L5.9 8.6L0 5L-5.9 8.6L-4.3 1.9L-9.5-2.6L-2.7-3.2Z",
    "brown": "M0-8L9 7.5H-9Z",
    "gray": "M-5.5 6A4 4 0 0 1-6-2A5.5 5.5 0 0 1 5-2A4 4 0 0 1 5.5 6Z",
    "green": "M-8 8Q-9-8 8-8Q9 8-8 8Z",
    "orange": oval(0, 0, 8),
    "white": "M0-9L8 0L0 9L-8 0Z",
    "purple": "M-4.5-8H4.5L9 0L4.5 8H-4.5L-9 0Z",
    "pink": "M-3-8H3V-3H8V3H3V8H-3V3H-8V-3H-3Z",
}
_FAMILIES = {  # a filled path, and a drawn one
    "thrush": (oval(-4.5, 4.5, 3.8) + oval(4.5, 5, 3.8), "M-4 2Q-2-5 2-8Q2-3 4 2M2-8H7"),
    "sparrow": (
        "".join(f"M0 {y}q-6 0-6-5q6 0 6 5q0-5 6-5q0 5-6 5Z" for y in (-3, 2, 7)),
        "M0-9V9",
    ),
    "cardinal": ("M-8 7L-9-6L-4-1L0-8L4-1L9-6L8 7Z", ""),
    "finch": (
        "".join(
            oval(x, y, 3.4) for x, y in ((0, -5.5), (5.5, -1.5), (3.4, 5), (-3.4, 5), (-5.5, -1.5))
        ),
        "",
    ),
    "warbler": (oval(-5, 6, 3.4, 2.7) + oval(5, 4, 3.4, 2.7), "M-2.3 6V-6L7.7-8V4"),
    "crow": ("M3-9A9 9 0 1 0 8.5 4A7.3 7.3 0 0 1 3-9Z", ""),
    "woodpecker": ("M0-10L5.5-2H3L8 5H-8L-3-2H-5.5Z", "M0 5V9"),
    "blackbird": (
        rectangle(-2.2, -7.5, 4.4, 10, 2),
        "M0-9.5V9M0 9Q-3 3-7 0M0 9Q3 3 7 0",
    ),
}
# Landscapes, since a compass needle would mislead on a card that keeps being turned.
_RANGES = {
    "north": (
        "",
        "M0-6.5V6.5M-5.6-3.2L5.6 3.2M-5.6 3.2L5.6-3.2M-2-5.5L0-3.5L2-5.5M-2 5.5L0 3.5L2 5.5"
        "M-5.8-1L-3-1.8L-3.8-4.5M5.8-1L3-1.8L3.8-4.5M-5.8 1L-3 1.8L-3.8 4.5M5.8 1L3 1.8L3.8 4.5",
    ),
    "east": ("", "".join(f"M-6 {y}q2-3 4 0t4 0t4 0" for y in (-3.3, 0, 3.3))),
    "south": (rectangle(-1.5, -7, 3, 14, 1.4), "M-4.5-3V-1Q-4.5 2 0 2M4.5-4.5V-3Q4.5 0 0 0"),
    "west": ("M-7 4.5L-2-6L1.5 0L3.5-2.5L7 4.5Z", ""),
    "tropics": (
        "M1-3Q-3-9-7-2Q-3-4 1-3Q-4-2-4 3Q-2-1 1-3Q3-9 7.5-3Q4-4 1-3Q6-2 6 3Q4-1 1-3Z",
        "M1-3Q1.5 2-0.5 7",
    ),
    "widespread": ("", oval(0, 0, 4, 9) + "M-8.3-3.2H8.3M-8.3 3.2H8.3"),
}
_MEANINGS = {
    word: name
    for name, words in {
        "north": "nord norden norte",
        "east": "ost osten est este",
        "south": "sud suden sur",
        "west": "westen ouest oeste",
        "tropics": "tropen tropiques tropicos",
        "widespread": "uberall weltweit partout",
    }.items()
    for word in words.split()
}

FEATHER = [
    Shape("M-5 6Q-8-4 7-9.5Q8-3 4 1L1 1.2L2.5 3Q-1 6-5 6Z", INK),
    Shape("M-5 6L3-5", "", WHITE, 0.7),
    Shape("M-7.5 9L-5 6", "", INK, 1.3),
]


def symbol(deck: DeckFile, column: str, value: str, bold: bool = False) -> list[Item]:
    """The symbol of a value. No other value of that column in the deck has the same."""
    values = list(dict.fromkeys(card[column] for card in deck.cards))
    ring = Shape(oval(0, 0, 9), WHITE, INK, 1.1)
    if column == "color":
        if name := _share_out(values, list(_COLORS), spare=True).get(value):
            return [Shape(_COLORS[name], paint_of(deck, value), INK, 0.9)]
    elif column == "family":
        if name := _share_out(values, list(_FAMILIES), spare=True).get(value):
            return _inked(*_FAMILIES[name], 2 if bold else 1.4)
    elif name := _share_out(values, list(_RANGES), spare=False).get(value):
        if bold:  # Without its ring it can be larger, and has an outline of its own.
            globe = [ring] if name == "widespread" else []
            return [placed([*globe, *_inked(*_RANGES[name], 1.5)], 0, 0, 1 if globe else 1.3)]
        return [ring, *_inked(*_RANGES[name], 1.1)]
    return [ring, *fitted(_monogram(values, value), (-7, -6, 14, 12), BOLD, 10)]


def _inked(filled: str, drawn: str, width: float) -> list[Item]:
    shapes = (Shape(filled, INK), Shape(drawn, "", INK, width))
    return [shape for shape in shapes if shape.path]


def _share_out(values: list[str], names: list[str], spare: bool) -> dict[str, str]:
    given = {}
    for value in values:
        words = words_of(value)
        name = " ".join(words)
        name = _MEANINGS.get(name) or (len(words) == 1 and color_named(value)[0]) or name
        if name in names:
            names.remove(name)
            given[value] = name
    if spare:
        given.update(zip([value for value in values if value not in given], names, strict=False))
    return given


def _monogram(values: list[str], value: str) -> str:
    """Its first two letters, or its place among the deck's values if another shares them."""
    letters = [printable(other, BOLD)[:2].title() for other in values]
    own = letters[values.index(value)]
    return own if own.isalpha() and letters.count(own) == 1 else str(values.index(value) + 1)
