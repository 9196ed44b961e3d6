"""What the app says and the screen draws: ten rows, each a style and a text."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Row = tuple[int, str]

WIDTH = 26
ROWS = 10
BODY = ROWS - 2  # between the title and the line that says what to do next
LONGEST_NAME = 10  # of a player

# A style is a color, plus at most one of the flags below.
PLAIN = 0
DIM = 1
GOOD = 2
BAD = 3
GOLD = 4
PLAYER = 5  # plus the seat
COLOR = 0x0F

INVERSE = 0x10
LARGE = 0x20  # twice the size: covers the next row too
BIG = 0x40  # three times: covers the next two
MAP = 0x80  # one character a cell, from TILES

MAP_WIDTH = 13
# Empty; facing nobody or a seat; the same, in the play's groups; the play's own cards.
TILES = " 01234nabcdABCDEFGH+"

BLANK = (PLAIN, "")


def wrap(text: str, width: int = WIDTH) -> list[str]:
    lines = []
    for rest in text.split("\n"):
        while len(rest) > width:
            cut = rest.rfind(" ", 0, width + 1)
            if cut < 1:
                cut = width
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return lines


def lines(text: str, style: int = PLAIN) -> "list[Row]":
    return [(style, line) for line in wrap(text)]


def apart(left: str, right: str, width: int = WIDTH) -> str:
    return left + " " * max(1, width - len(left) - len(right)) + right


def bar(text: str, color: int) -> "Row":
    return (color | INVERSE, text + " " * (WIDTH - len(text)))


def screen(title: str, body: "Sequence[Row]", prompt: str, color: int = GOLD) -> "list[Row]":
    return [bar(title, color)] + list(body) + [BLANK] * (BODY - len(body)) + [(GOLD, prompt)]
