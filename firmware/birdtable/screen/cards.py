"""Layouts for a card, a verdict on some cards, and a book."""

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
    PORTRAIT,
    SKY,
    SMALL,
    SYMBOLS,
    THUMB,
    TITLE,
    WIDTH,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from birdtable.pages import Bird, Book, Card, Verdict
    from birdtable.screen.sheet import Sheet

_SOUND = ("same", "different")
# Three alike, three unlike, two and one: then a tick or a cross.
_MARKS = {"same": "\x14\7", "different": "\x15\7", "broken": "\x16\x08"}


def card(sheet: "Sheet", page: "Card") -> None:
    bird, top, start = page.bird, sheet.top, len(sheet.items)
    color = sheet.art.card(bird)[5]
    y = top + 4
    sheet.picture(bird, 6, y, PORTRAIT)
    high = sheet.height(bird.name, 212)
    if page.number is None:
        high = max(32, high)
        sheet.label(bird.name, 92, y, 222, high, color, MEDIUM)
        x, y = 92, y + high + 4
        marks = [mark for mark in page.details if mark.detail != "name"]
        for mark in marks:
            value = mark.values[0]
            wide = sheet.width(value)
            if x > 92 and x + 24 + wide > 316 and y + 44 <= sheet.bottom:
                x, y = 92, y + 23
            if x + 24 + wide > 316 or (y + 44 > sheet.bottom and mark.detail in SYMBOLS):
                value, wide = "", 0  # the symbol says it
            if x > 296:
                break
            if mark.detail in SYMBOLS:
                sheet.symbol(mark.detail, bird, x, y)
            else:
                sheet.put("\x10", x + 2, y, SMALL, INK)
            sheet.text(value, x + 23, y, wide, 20, SMALL)
            x += wide + 34
        y += 21
    else:
        width = max(46, sheet.width(str(page.number), LARGE) + 10)
        sheet.label(str(page.number), 92, y, width, 44, color, LARGE)
        tall = max(44, sheet.height(page.category, 218 - width))
        sheet.text(page.category, 98 + width, y, 218 - width, tall, MEDIUM, FAINT)
        high = max(36, high)
        sheet.text(bird.name, 92, y + tall, 224, high, TITLE)
        y += tall + high
    sheet.top = max(y, top + 85)
    if sheet.bottom - sheet.top >= 42 + sheet.height(page.note, 308):
        sheet.footnote(page.note)
        flow(sheet, page.fact, start, top)
    else:
        flow(sheet, page.note + "\n" + page.fact, start, top)


def verdict(sheet: "Sheet", page: "Verdict") -> None:
    color, icon = (GOOD, "\5\6") if page.good else (BAD, "\x0e\x0f")
    if page.good is None:
        color, icon = SKY, ""
    sheet.heading(page.title, color, icon)
    high = sheet.height(page.summary, 320) + 1
    # The summary gives way if that is what it takes to show every detail.
    spare = sheet.bottom - sheet.top - 42 - 21 * len([m for m in page.marks if m.detail != "name"])
    if page.summary and not (len(page.marks) > 1 and 0 <= spare < high):
        sheet.label(page.summary, 0, sheet.top, WIDTH, high, color, SMALL, 0)
        sheet.top += high
    birds, marks = page.birds, page.marks
    count, room = len(birds), sheet.bottom - sheet.top - 2
    labels = 8 + max([sheet.width(mark.label) for mark in marks] + [0])
    if count and len(marks) > 1 and count * 39 <= 298 - labels and room >= 61:
        return _table(sheet, page, labels)
    # Without the room for a table, the marks stand below the birds, the broken ones first.
    values = marks[0].values if len(marks) == 1 else [bird.name for bird in birds]
    marks = [m for m in marks if m.mark == "broken"] + [m for m in marks if m.mark in _SOUND]
    across = 2 if labels < 108 and len(marks) > 1 else 1
    marks = marks[: max(0, room - 40) // 20 * across]
    room -= (len(marks) + across - 1) // across * 20
    for at in range(len(marks)):
        mark = marks[at]
        x = 4 + at % 2 * 158 if across > 1 else (272 - labels) // 2
        y, color = sheet.top + 2 + room + at // across * 20, BAD if mark.mark == "broken" else GOOD
        sheet.text(mark.label, x, y, labels, 20, SMALL, color)
        sheet.put(_MARKS[mark.mark], x + labels - 4, y, SMALL, color)
    _captioned(sheet, birds, values, sheet.top + 2, room)


def _table(sheet: "Sheet", page: "Verdict", left: int) -> None:
    """A column for each card and a row for each detail. The pictures are the row of names."""
    birds, count = page.birds, len(page.birds)
    room = sheet.bottom - sheet.top - 42
    marks = [mark for mark in page.marks if mark.detail != "name"]
    for spared in ("ignored", "", "different", "same", "broken"):
        for mark in [mark for mark in marks if mark.mark == spared]:
            if 21 * len(marks) > room:
                marks.remove(mark)
    right = 266 if count * 40 <= 266 - left else 298
    pitch = min(60, (right - left) // count)
    high = min(27, room // max(1, len(marks)))
    first = left + (right - left - count * pitch) // 2
    y = sheet.top + 2
    for mark in ([mark for mark in page.marks if mark.detail == "name"] or [None]) + marks:
        named = not mark or mark.detail == "name"
        tall = 39 if named else high - 1
        if mark:
            broken = mark.mark == "broken"
            ground, icon = BAD if broken else PAPER, _MARKS.get(mark.mark, "")
            sheet.box(0, y, left, tall, ground)
            sheet.text(mark.label, 4, y, left - 8, tall, SMALL, PAPER if broken else FAINT)
            sheet.box(right, y, WIDTH - right, tall, ground)
            icon = icon if right == 266 else icon[1:]
            sheet.put(icon, right + 2, y + (tall - 20) // 2, SMALL, PAPER if broken else GOOD)
            sheet.back = PAPER
        for at in range(count):
            x = first + at * pitch
            if named:
                sheet.picture(birds[at], x + (pitch - 38) // 2, y)
            elif mark.detail in SYMBOLS:
                sheet.symbol(mark.detail, birds[at], x + (pitch - 20) // 2, y + (tall - 20) // 2)
            else:
                sheet.text(mark.values[at], x, y, pitch, tall, MEDIUM, INK, 1)
        y += tall + 1


def _captioned(
    sheet: "Sheet", birds: "Sequence[Bird]", words: "Sequence[str]", y: int, room: int
) -> None:
    """Up to three birds side by side, with words under each if that does not make them small."""
    count = len(birds)
    size = PORTRAIT if room >= PORTRAIT else THUMB
    high = max([sheet.height(text, 104) for text in words[:3]] + [0])
    if count > 3 or size + high > room:
        return sheet.pictures(birds, 2, y, 316, room)
    y += (room - size - high) // 2
    for at in range(count):
        x = 161 - 53 * count + 106 * at
        sheet.picture(birds[at], x + 52 - size // 2, y, size)
        sheet.text(words[at], x, y + size, 104, high, SMALL, INK, 1)


def book(sheet: "Sheet", page: "Book") -> None:
    birds, player, y, left = page.birds, page.player, sheet.top + 2, 6
    if page.number is not None and birds:
        left += max(46, sheet.width(str(page.number), LARGE) + 10)
        sheet.label(str(page.number), 6, y, left - 6, 44, sheet.art.card(birds[0])[5], LARGE)
        left += 6
    if player:
        sheet.picture(player, 276, y + 3)
        sheet.label(player.name, left, y, 272 - left, 44, PLAYERS[player.number], LARGE)
        sheet.footnote(page.title)
    else:
        sheet.text(page.title, left, y, 314 - left, 44, TITLE)
    names = [bird.name if bird else "" for bird in birds]
    _captioned(sheet, birds, names, y + 46, sheet.bottom - y - 46)
