"""The layout of a child's riddle."""

from birdtable.screen.pictures import flow
from birdtable.screen.theme import GOLD, GOOD, INK, MEDIUM, PAPER, SMALL, SYMBOL, SYMBOLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.pages import Riddle
    from birdtable.screen.sheet import Sheet


def riddle(sheet: "Sheet", page: "Riddle") -> None:
    if page.streak:  # so the last answer was right
        sheet.heading(str(page.streak), GOOD, "\5\6")
        stars, sheet.back = "\x11" * min(page.streak, 7), GOOD
        sheet.put(stars, 312 - sheet.width(stars, MEDIUM), sheet.top - 35, MEDIUM, GOLD)
    top, start, below = sheet.top, len(sheet.items), 22 if page.marks else 0
    spare = sheet.bottom - top - 4 - below - sheet.height(page.text, 304)
    if page.birds:
        high = 84 if spare >= 84 else 42
        sheet.top += max(0, spare - high - 14) // 2
        for at in range(len(page.birds)):
            x = 160 - 50 * len(page.birds) + 100 * at
            sheet.pictures(page.birds[at : at + 1], x, sheet.top + 2, 100, high - 2)
            if page.marks and page.birds[at]:
                _details(sheet, page, at, x + 50, sheet.top + high + 1)
        sheet.top += high + below
    flow(sheet, page.text, start, top, 1)


def _details(sheet: "Sheet", page: "Riddle", at: int, middle: int, y: int) -> None:
    """As the card has them, so that a child can hold theirs beside the screen."""
    x, sheet.back = middle - 11 * len(page.marks), PAPER
    for mark in page.marks:
        if mark.detail in SYMBOLS:
            sheet.symbol(mark.detail, page.birds[at], x + 1, y)
        elif len(page.marks) == 1:
            sheet.text(mark.values[at], middle - 40, y, 80, SYMBOL, SMALL, INK, 1)
        else:
            sheet.text(mark.values[at], x, y, 26, SYMBOL, SMALL, INK, 1)
        x += 22
