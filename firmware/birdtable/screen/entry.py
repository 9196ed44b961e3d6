"""Layouts for entering a number or a name, and for the self-test's colors."""

from birdtable.screen.theme import (
    BLUE,
    HUGE,
    INK,
    LARGE,
    MEDIUM,
    PAPER,
    PORTRAIT,
    SMALL,
    STONE,
    THUMB,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.pages import Colors, Name, Number
    from birdtable.screen.sheet import Sheet


def number(sheet: "Sheet", page: "Number") -> None:
    sheet.heading(page.title)
    sheet.footnote(page.note)
    top, room, left = sheet.top, sheet.bottom - sheet.top, 8
    if page.picture and room >= THUMB:
        size = PORTRAIT if room >= PORTRAIT else THUMB
        sheet.picture(page.picture, 68 - size // 2, top + (room - size) // 2, size)
        left = 122
    sheet.text(page.figure, left, top, 312 - left, room, HUGE, BLUE, 1)


def name(sheet: "Sheet", page: "Name") -> None:
    sheet.heading(page.title)
    high = 44 if sheet.bottom - sheet.top >= 110 else 26
    wide = sheet.text(page.name, 20, sheet.top, 280, high, LARGE, BLUE, 1)
    sheet.box(162 + wide // 2, sheet.top + high * 3 // 4, 14, 3, BLUE)
    sheet.box(8, sheet.top + high, 304, 2, STONE)
    top = sheet.top + high + 4
    places = []
    x = row = 0
    for key in page.keys:
        wide = 31 if len(key) < 2 else min(10, (sheet.width(key, MEDIUM) + 40) // 31) * 31
        if x + wide > 310:
            x, row = 0, row + 1
        places.append(row << 18 | x << 9 | wide)
        x += wide
    rows = max(1, (sheet.bottom - top) // 27)
    first = max(0, min((places[page.chosen] >> 18) // rows * rows, row + 1 - rows))
    for at in range(len(places)):
        row, x, wide = (places[at] >> 18) - first, 5 + (places[at] >> 9 & 511), places[at] & 511
        if 0 <= row < rows:
            here = at == page.chosen
            sheet.box(x, top + 27 * row, wide, 26, BLUE if here else PAPER)
            sheet.text(
                page.keys[at], x, top + 27 * row, wide, 26, MEDIUM, PAPER if here else INK, 1
            )


def colors(sheet: "Sheet", page: "Colors") -> None:
    sheet.heading(page.title)
    high = (sheet.bottom - sheet.top) // 4
    for at in range(4):
        y = sheet.top + at * high
        sheet.box(0, y, 200, high, (0xF800, 0x07E0, 0x001F, 0xFFFF)[at])
        sheet.box(200, y, 120, high, INK)
        sheet.text(page.labels[at], 206, y, 110, high, MEDIUM if high > 25 else SMALL, PAPER)
