"""Layouts for a card, a verdict on some cards, and a riddle."""

from birdtable.screen.pictures import flow
from birdtable.screen.theme import (
    BAD,
    FAINT,
    GOOD,
    INK,
    LARGE,
    MEDIUM,
    PAPER,
    PLAYERS,
    SKY,
    SMALL,
    TITLE,
    WIDTH,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.pages import Bird, Card, Mark, Riddle, Verdict
    from birdtable.screen.sheet import Sheet

_SYMBOLS = ("color", "family", "range")
# Three alike, three unlike, two and one: then a tick or a cross.
_MARKS = {"same": "\x14\7", "different": "\x15\7", "broken": "\x16\x08"}


def card(sheet: "Sheet", page: "Card") -> None:
    bird, top, start = page.bird, sheet.top, len(sheet.items)
    color = sheet.art.card(bird)[6]
    y = top + 4
    sheet.picture(bird, 6, y, 96)
    if page.number is None:
        high = 34 if sheet.width(bird.name, MEDIUM) <= 196 else 44
        high = max(high, sheet.height(bird.name, 196))
        sheet.box(108, y, 206, high, color, 4)
        sheet.text(bird.name, 113, y, 196, high, MEDIUM, sheet.ink(), 1)
        sheet.back = PAPER
        x, y, high = 108, y + high + 3, 0
        for mark in page.details:
            if mark.detail != "name":
                value = mark.values[0]
                wide = min(181, sheet.width(value))
                if x + 25 + wide > 316:
                    x, y = 108, y + high
                high = max(25, sheet.height(value, 181))
                if mark.detail in _SYMBOLS:
                    _symbol(sheet, mark, bird, x, y + 1)
                else:
                    sheet.put("\x10", x + 3, y + 2, SMALL, INK)
                sheet.text(value, x + 25, y, wide, high, SMALL)
                x += wide + 35
        y += high
    else:
        width = max(48, sheet.width(str(page.number), LARGE) + 10)
        sheet.box(108, y, width, 44, color, 4)
        sheet.text(str(page.number), 113, y, width - 10, 44, LARGE, sheet.ink(), 1)
        sheet.back = PAPER
        sheet.text(page.category, 114 + width, y, 202 - width, 44, MEDIUM, FAINT)
        sheet.text(bird.name, 108, y + 45, 208, 52, TITLE)
    sheet.top = max(y, top + 101)
    if sheet.bottom - sheet.top >= 22:
        sheet.footnote(page.note)
        flow(sheet, page.fact, start, top)
    else:
        flow(sheet, (page.note + "\n" + page.fact).strip(), start, top)


def _symbol(sheet: "Sheet", mark: "Mark", bird: "Bird", x: int, y: int) -> None:
    at = sheet.art.card(bird)[3 + _SYMBOLS.index(mark.detail)]
    sheet.items.append((y, x, 22, 22, PAPER, bird.deck, 22, at))


def verdict(sheet: "Sheet", page: "Verdict") -> None:
    color, icon = (GOOD, "\5\6") if page.good else (BAD, "\x0e\x0f")
    if page.good is None:
        color, icon = SKY, ""
    sheet.heading(page.title, color, icon)
    if page.summary:
        high = 2 + sheet.height(page.summary, 308)
        sheet.box(0, sheet.top, WIDTH, high, color)
        sheet.text(page.summary, 6, sheet.top, 308, high - 2, SMALL, sheet.ink(), 1)
        sheet.top += high
    sheet.back = PAPER
    birds, marks = page.birds, list(page.marks)
    count, room = len(birds), sheet.bottom - sheet.top - 2
    labels = 8 + max([sheet.width(mark.label) for mark in marks] + [0])
    if count and len(marks) > 1 and count * 33 <= 296 - labels and room >= 56:
        return _table(sheet, page, labels)
    # Without the room for a table, the marks stand below the birds, the broken ones first.
    marks = [m for m in marks if m.mark == "broken"] + [
        m for m in marks if m.mark in "same different"
    ]
    across = 2 if labels < 104 and len(marks) > 1 else 1
    marks = marks[: max(0, room - 34) // 21 * across]
    room -= (len(marks) + across - 1) // across * 21
    for at in range(len(marks)):
        mark = marks[at]
        x = 6 + at % 2 * 158 if across > 1 else (266 - labels) // 2
        y, color = sheet.top + 2 + room + at // across * 21, BAD if mark.mark == "broken" else GOOD
        sheet.text(mark.label, x, y, labels, 20, SMALL, color)
        sheet.put(_MARKS.get(mark.mark, ""), x + labels - 4, y, SMALL, color)
    if not count or count > 3 or room < 74:
        return sheet.pictures(birds, 4, sheet.top + 2, 312, room)
    size = 96 if room >= 140 else 48
    names = [bird.name for bird in birds]
    values = page.marks[0].values if len(page.marks) == 1 else names
    width = 312 // count
    high = 20 * max([len(sheet.wrap(value, SMALL, width - 2)) for value in values])
    if size + high > room:
        size = 48
    if size + high > room:
        high = 0
    y = sheet.top + 2 + (room - size - high) // 2
    for at in range(count):
        sheet.picture(birds[at], 4 + at * width + (width - size) // 2, y, size)
        if high:
            sheet.text(values[at], 5 + at * width, y + size, width - 2, high, SMALL, INK, 1)


def _table(sheet: "Sheet", page: "Verdict", left: int) -> None:
    """A column for each card and a row for each detail. The pictures are the row of names."""
    birds, count = page.birds, len(page.birds)
    room = sheet.bottom - sheet.top - 2
    marks = [mark for mark in page.marks if mark.detail != "name"]
    for spared in ("ignored", "", "different", "same", "broken"):
        for mark in [mark for mark in marks if mark.mark == spared]:
            if 34 + 22 * len(marks) > room:
                marks.remove(mark)
    right = 266 if count * 34 <= 266 - left else 296
    pitch = min(64, (right - left) // count)
    size = 48 if pitch >= 50 and 50 + 22 * len(marks) <= room else 32
    high = min(26, (room - size - 2) // max(1, len(marks)))
    first = left + (right - left - count * pitch) // 2
    y = sheet.top + 2
    for mark in ([mark for mark in page.marks if mark.detail == "name"] or [None]) + marks:
        named = not mark or mark.detail == "name"
        tall = size + 2 if named else high
        if mark:
            broken = mark.mark == "broken"
            ground, icon = BAD if broken else PAPER, _MARKS.get(mark.mark, "")
            sheet.box(0, y, left, tall - 1, ground)
            sheet.text(mark.label, 4, y, left - 8, tall - 1, SMALL, PAPER if broken else FAINT)
            sheet.box(right, y, WIDTH - right, tall - 1, ground)
            icon = icon if right == 266 else icon[1:]
            sheet.put(icon, right + 2, y + (tall - 21) // 2, SMALL, PAPER if broken else GOOD)
            sheet.back = PAPER
        for at in range(count):
            x = first + at * pitch
            if named:
                sheet.picture(birds[at], x + (pitch - size) // 2, y, size)
            elif mark.detail in _SYMBOLS:
                _symbol(sheet, mark, birds[at], x + (pitch - 22) // 2, y + (tall - 22) // 2)
            else:
                sheet.text(mark.values[at], x, y, pitch, tall, MEDIUM, INK, 1)
        y += tall


def riddle(sheet: "Sheet", page: "Riddle") -> None:
    top, start = sheet.top, len(sheet.items)
    if page.streak:
        sheet.bottom -= 26
        stars = "\x11" * min(page.streak, 10) + " "
        wide = sheet.width(stars + str(page.streak), MEDIUM)
        x = sheet.put(stars, (WIDTH - wide) // 2, sheet.bottom, MEDIUM, PLAYERS[1])
        sheet.text(str(page.streak), x, sheet.bottom, 60, 26)
        start = len(sheet.items)
    if page.birds:
        spare = sheet.bottom - top - 4 - 26 * len(sheet.wrap(page.text, MEDIUM, 304))
        high = 104 if spare >= 104 else 56
        sheet.pictures(page.birds, 4, top + 4, 312, high - 4)
        sheet.top += high
    flow(sheet, page.text, start, top)
