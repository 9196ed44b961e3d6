"""The picture renderer. It finds each page's layout, and itself lays out text and orders."""

import gc

from birdtable.screen import frame
from birdtable.screen.sheet import Sheet
from birdtable.screen.theme import (
    BAD,
    FAINT,
    GOOD,
    INK,
    LINES,
    MEDIUM,
    PAPER,
    PLAYERS,
    SKY,
    SMALL,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from birdtable.pages import Note, Order, Orders, View
    from birdtable.screen.art import Art

# The other pages' layouts are loaded when they are needed, since the heap cannot hold them all.
_MODULES = {
    "choices": "Choice",
    "turns": "Turn Place Tally",
    "cards": "Card Verdict Book",
    "riddles": "Riddle",
    "results": "Standings Winner Seats",
    "entry": "Number Name Colors",
}


class Pictures:
    def __init__(self, art: "Art", corners: "Sequence[str]", painter: "Any") -> None:
        self._art = art
        self._corners = corners
        self._painter = painter
        self._name = ""
        self._module: Any = None

    def show(self, view: "View") -> int:
        sheet = Sheet(self._art, view.part)
        for last_try in (False, True):
            try:
                self.lay_out(sheet, view)
                self._painter.show(sheet.items)
                break
            except MemoryError:
                if last_try:
                    raise
            # The last page's items lie all over the heap, and keep its gaps small.
            self._painter.forget()
            sheet.clear()
            gc.collect()
        return sheet.parts

    def draw(self) -> bool:
        return bool(self._painter.draw())

    def lay_out(self, sheet: Sheet, view: "View") -> None:
        page = view.page
        kind = type(page).__name__
        layout = globals().get(kind.lower())
        if not layout:
            if kind not in _MODULES.get(self._name, ""):
                self._name, self._module = "", None
                name = [name for name in _MODULES if kind in _MODULES[name]][0]  # noqa: RUF015
                self._module = __import__("birdtable.screen." + name, None, None, ("",))
                self._name = name
            layout = getattr(self._module, kind.lower())
        tight = kind in "Place Card Verdict Standings Winner"
        large = kind in "Turn Place Tally"
        while True:
            plan = frame.buttons(sheet, view, self._corners, tight)
            large = large and sheet.bottom - sheet.top >= (186 if kind == "Place" else 166)
            if view.scores and kind not in "Standings Winner":
                frame.scores(sheet, view.scores, [page.player] if large else None)
            layout(sheet, page)
            if sheet.parts == 1 or not large:
                break
            # What there is to do matters more than large totals.
            tight, large = True, False
            sheet.clear()
        frame.foot(sheet, plan)


def note(sheet: Sheet, page: "Note") -> None:
    color, icon = {"good": (GOOD, "\5\6"), "bad": (BAD, "\x0e\x0f")}.get(page.mood, (SKY, ""))
    sheet.heading(page.title, color, icon)
    flow(sheet, page.text)


def orders(sheet: Sheet, page: "Orders") -> None:
    sheet.heading(page.title)
    flow(sheet, page.orders)


def flow(
    sheet: Sheet, matter: "str | Sequence[Order]", start: int = -1, top: int = 0, align: int = 0
) -> None:
    """Fills the room with text or orders, in parts if need be.

    If they hardly fit, later parts drop the items from `start` on, and begin at `top`.
    """
    room = sheet.bottom - sheet.top - 2
    if isinstance(matter, str):
        left, orders = 8, [(text, None, ()) for text in matter.split("\n") if text]
    else:
        left, orders = 22, [order[1:] for order in matter]
    # Birds go without their names only where that lets the orders all be seen at once.
    for font, named in ((MEDIUM, True), (SMALL, True), (SMALL, False)):
        line = LINES[font]
        if font == MEDIUM and len(matter) > 31 * (room // line):
            continue
        if not named and left == 8:
            break
        rows: list[Any] = []  # height, the height that must be free, order, lines, birds
        for at in range(len(orders)):
            text, _, birds = orders[at]
            if birds and named:
                text += " " + ", ".join([bird.name for bird in birds])
            lines = sheet.wrap(text, font, 310 - left - 40 * len(birds)) if len(birds) < 6 else []
            if birds and 0 < len(lines) <= (3 if named else 2) and not sheet.broke:
                high = max(40, line * len(lines))
                rows.append((high, high, at, lines, birds))
                continue
            if birds:
                lines = sheet.wrap(text, font, 312 - left)
            for k in range(len(lines)):
                # An order is kept on one part, and a line with its birds.
                last, rest = k == len(lines) - 1, (len(lines) - k) * line + 43 * bool(birds)
                whole = last or (left > 8 and rest <= room)
                rows.append((line + 3 * last, rest if whole else line, at, [lines[k]], ()))
            rows += [(40, 40, at, (), birds[k : k + 7]) for k in range(0, len(birds), 7)]
        height = sum([row[0] for row in rows]) - (rows[-1][0] - rows[-1][1] if rows else 0)
        if height <= room:
            break
    y = sheet.top + 2 + max(0, min(8, (room - height) // 2))
    if start < 0 or room >= 64:
        start, top = len(sheet.items), sheet.top
    if sheet.part and height > room:
        del sheet.items[start:]
    part, before, words = 0, -1, ""
    for high, needed, at, lines, birds in rows:
        if y + needed > sheet.bottom:
            part, y = part + 1, top + 2
        if part == sheet.part or height <= room:
            sheet.back = PAPER
            down = y + (needed - LINES[font] * len(lines)) // 2 if birds else y
            if at != before:
                sheet.said(words)
                words, player = "", orders[at][1]
                if left > 8:
                    color = FAINT if player is None else PLAYERS[getattr(player, "number", player)]
                    sheet.put("\x13", 5, down + 3 * font, SMALL, color)
            for text, wide in lines:
                words += text + "\r"
                sheet.put(text, left + align * (304 - wide) // 2, down, font, INK, wide)
                down += LINES[font]
            x = left + max([wide + 7 for _, wide in lines] + [0])
            for bird in birds:
                sheet.picture(bird, x, y + (high - 38) // 2)
                x += 40
        y, before = y + high, at
    sheet.said(words)
    sheet.parts = part + 1
