"""The picture renderer, and the layouts of the pages that every part of the program uses."""

from birdtable.screen import frame
from birdtable.screen.sheet import Sheet
from birdtable.screen.theme import (
    BAD,
    BLUE,
    FAINT,
    GOOD,
    INK,
    LINES,
    MEDIUM,
    PAPER,
    PLAYERS,
    SKY,
    SMALL,
    STONE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from birdtable.pages import Choice, Note, Order, Orders, View

# The other pages' layouts are loaded when they are needed, since the heap cannot hold them all.
_MODULES = {
    "turns": "Turn Place Tally",
    "cards": "Card Verdict Riddle",
    "results": "Standings Book Winner Seats",
    "entry": "Number Name Colors",
}


class Layouts:
    def __init__(self, corners: "Sequence[str]") -> None:
        self._corners = corners
        self._name = ""
        self._module: Any = None

    def lay_out(self, sheet: Sheet, view: "View") -> None:
        page = view.page
        kind = type(page).__name__
        for_all = kind in "Turn Place Tally Book"
        plan = frame.buttons(sheet, view, self._corners, kind in "Place Card Verdict Standings")
        if view.scores and kind not in "Standings Winner":
            frame.scores(sheet, view.scores, page.player if for_all else None, for_all)
        layout = globals().get(kind.lower())
        if not layout:
            if kind not in _MODULES.get(self._name, ""):
                self._name, self._module = "", None
                name = [name for name in _MODULES if kind in _MODULES[name]][0]  # noqa: RUF015
                self._module = __import__("birdtable.screen." + name, None, None, ("",))
                self._name = name
            layout = getattr(self._module, kind.lower())
        layout(sheet, page)
        frame.foot(sheet, plan)


def choice(sheet: Sheet, page: "Choice") -> None:
    sheet.heading(page.title)
    options, chosen = page.options, page.chosen
    sheet.footnote(page.note, 40 if sheet.bottom - sheet.top > 120 else 0)
    count, room = len(options), sheet.bottom - sheet.top - 4
    if not count:
        return
    least = 34 if options[0].picture or options[count - 1].picture else 28
    fit = max(1, room // least)
    if least > 28 and count * 50 <= room:
        least = 50
    first = chosen - chosen % fit
    right = 310 if count > fit else 316
    rows = []
    for at in range(first, min(count, first + fit)):
        option = options[at]
        left = least + 5 if option.picture else 4
        width = right - left - 14
        value = min(sheet.width(option.value), width // 2)
        if value and sheet.width(option.label) + sheet.width(option.value) + 8 <= width:
            value = sheet.width(option.value)
        label = width - (value + 8 if value else 0)
        lines = max(
            len(sheet.wrap(option.label, SMALL, label)), len(sheet.wrap(option.value, SMALL, value))
        )
        high = max(least, 20 * lines + 2)
        rows.append((at, option, left, label, value, high))
        room -= high
    while room < 0 and len(rows) > 1:
        room += rows.pop(0 if chosen - rows[0][0] > rows[-1][0] - chosen else -1)[5]
    y = sheet.top + 3
    spare = max(0, min(6, room // min(fit, count) if count <= fit else 0))
    for at, option, left, label, value, high in rows:
        if option.picture:
            sheet.picture(option.picture, 4, y + (high - least + spare) // 2 + 1, least - 2)
        high += spare
        here = at == chosen
        sheet.box(left, y, right - left, high, BLUE if here else PAPER, 4)
        sheet.text(option.label, left + 7, y, label, high, MEDIUM, PAPER if here else INK)
        sheet.text(
            option.value, right - 7 - value, y, value, high, SMALL, PAPER if here else FAINT, 2
        )
        y += high
    if count > fit:
        top, room = sheet.top + 4, sheet.bottom - sheet.top - 16
        start, end = room * rows[0][0] // count, 8 + room * (rows[-1][0] + 1) // count
        for y, below, color in ((0, start, STONE), (start, end, FAINT), (end, room + 8, STONE)):
            if below > y:
                sheet.box(313, top + y, 5, below - y, color)


def note(sheet: Sheet, page: "Note") -> None:
    color, icon = {"good": (GOOD, "\5\6"), "bad": (BAD, "\x0e\x0f")}.get(page.mood, (SKY, ""))
    sheet.heading(page.title, color, icon)
    flow(sheet, page.text)


def orders(sheet: Sheet, page: "Orders") -> None:
    sheet.heading(page.title)
    flow(sheet, page.orders)


def flow(sheet: Sheet, matter: "str | Sequence[Order]", start: int = -1, top: int = 0) -> None:
    """Fills the room with text or orders, in parts if need be.

    If they hardly fit, later parts drop the items from `start` on, and begin at `top`.
    """
    room = sheet.bottom - sheet.top - 4
    for font in (MEDIUM, SMALL):
        if isinstance(matter, str):
            if font == MEDIUM and len(matter) > 32 * (room // 26):
                continue
            rows: list[Any] = [(LINES[font], 0, line) for line in sheet.wrap(matter, font, 304)]
        else:
            rows = []
            for at in range(len(matter)):
                text, birds = matter[at].text, matter[at].birds
                rows += [(LINES[font], at, line) for line in sheet.wrap(text, font, 290)]
                pair = len(birds) > 1 and all(
                    [len(sheet.wrap(bird.name, SMALL, 108)) < 3 for bird in birds]  # noqa: C419
                )
                for first in range(0, len(birds), 1 + pair):
                    rows.append((41 if pair else 35, at, list(birds[first : first + 1 + pair])))
        height = sum([row[0] for row in rows])
        if height <= room:
            break
    y = sheet.top + 2 + max(0, min(8, (room - height) // 2))
    if start < 0 or room >= 60:
        start, top = len(sheet.items), sheet.top
    if sheet.part and height > room:
        del sheet.items[start:]
    sheet.back = PAPER
    part, last, words = 0, -1, ""
    for high, at, row in rows:
        if y + high > sheet.bottom - 2:
            part, y = part + 1, top + 2
        if part == sheet.part or height <= room:
            x = 8 if isinstance(matter, str) else 24
            if at != last and not isinstance(matter, str):
                sheet.said(words)
                words, player = "", matter[at].player
                number = getattr(player, "number", player)
                sheet.put(
                    "\x13",
                    5,
                    y + high // 2 - 10,
                    SMALL,
                    FAINT if number is None else PLAYERS[number],
                )
            if isinstance(row, list):
                for bird in row:
                    sheet.picture(bird, x, y + (high - 32) // 2, 32)
                    wide = 108 if high > 35 else 254
                    sheet.text(bird.name, x + 36, y, wide, high, SMALL if high > 35 else font, BLUE)
                    x += 146
            else:
                words += row[0] + "\r"
                sheet.put(row[0], x, y, font, INK, row[1])
        y, last = y + high, at
    sheet.said(words)
    sheet.parts = part + 1
