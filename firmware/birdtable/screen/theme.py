"""The screen's colors and sizes. The board and the computer that prepares its art both read it."""

from collections.abc import Sequence

WIDTH, HEIGHT = 320, 240


def _mix(red: int, green: int, blue: int) -> int:
    """An RGB565 color from red and blue of 0 to 7, and green of 0 to 15.

    Any two such colors are four equal steps apart, so smoothing a letter is one multiplication.
    """
    return (4 * red + 3) << 11 | (4 * green + 2) << 5 | 4 * blue + 2


def side_of(seats: Sequence[int], player: int, quarters: int) -> int:
    """At which edge of a turned map a player sits: 0 to 3 for bottom, left, top and right."""
    return ((4 * list(seats).index(player) + len(seats) // 2) // len(seats) - quarters) % 4


# Grounds for dark text.
PAPER = _mix(7, 15, 7)
SKY = _mix(6, 14, 7)
GOLD = _mix(7, 13, 2)
STONE = _mix(6, 13, 6)
# Text on paper, and grounds for paper-colored text.
INK = _mix(0, 2, 1)
FAINT = _mix(2, 6, 3)
BLUE = _mix(0, 4, 4)
GOOD = _mix(0, 7, 1)
BAD = _mix(5, 2, 1)
PLAYERS = (
    _mix(0, 5, 6), _mix(5, 4, 0), _mix(3, 3, 5), _mix(0, 7, 3), _mix(5, 1, 3),
    _mix(2, 6, 0), _mix(3, 4, 1), _mix(1, 2, 4), _mix(1, 4, 2),
)  # fmt: skip

# The fonts, by number. FIGURES and HUGE have digits and signs alone; the last four are shapes.
SMALL, MEDIUM, TITLE, LARGE, FIGURES, HUGE, TILE, LARGE_TILE, CORNER, ICON = range(10)
LINES = (20, 26, 34, 44, 30, 46, 20, 36, 5, 64)  # the height of each
CAPITALS = (12, 16, 21, 28, 28, 42)
POSTER, PORTRAIT, THUMB, MINI, SYMBOL = 160, 80, 38, 20, 20  # a bird's sizes; a detail's symbol
SIZES = (POSTER, PORTRAIT, THUMB, MINI)  # of which install draws every bird, the largest first
SYMBOLS = ("color", "family", "range")  # the details that have one
STRIPS = 4  # letters to a main choice's icon, so that each fits a band
BAND = 1344  # pixels that the board holds at a time, in 4,096 bytes with their shades
PACKED = 640  # pixels of a picture that are inflated at a time: a full heap has no larger gap

# Icons stand in the places of control characters. host_tools/art/shapes.py says in which fonts.
LEFT_KEY, RIGHT_KEY, UNDO_KEY, OK_KEY = "\1", "\2", "\3", "\4"
TICK, CROSS, FEATHER, STAR, BULLET = "\7", "\x08", "\x10", "\x11", "\x13"
ALIKE, UNLIKE, TWO_AND_ONE = "\x14", "\x15", "\x16"
LARGE_TICK, LARGE_CROSS, CROWN = "\5\6", "\x0e\x0f", "\x17\x18"  # in halves, to fit a band
CORNERS = ("\1", "\2", "\3", "\4")
