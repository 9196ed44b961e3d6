"""Layouts for choosing: from a list, a number, a name's letters, and the self-test's colors."""

from birdtable.pages import Choice, Colors, Name, Number, Option
from birdtable.screen import theme
from birdtable.screen.canvas import CENTER, RIGHT, Canvas
from birdtable.screen.theme import BLUE, FAINT, INK, LARGE, MEDIUM, PAPER, SMALL, STONE, STRIPS

_ROWS_END = 313  # where a list's scroll bar needs the room


def choice(canvas: Canvas, page: Choice) -> None:
    """Tiles if its first and last options have pictures and one is an icon, and else a list."""
    options = page.options
    ends = [options[0].picture, options[len(options) - 1].picture] if len(options) else []
    if not (all(ends) and str in map(type, ends) and _tiles(canvas, page)):
        _list(canvas, page)


def _tiles(canvas: Canvas, page: Choice) -> bool:
    """Three at a time, above a dot for each option. False if their words leave no room."""
    options, chosen, count = page.options, page.chosen, len(page.options)
    first = chosen - chosen % 3
    shown, high = [options[at] for at in range(first, min(count, first + 3))], 42
    for option in shown:
        lines = len(canvas.wrap(option.label, SMALL, 102))
        high = max(high, 20 * lines + canvas.height(option.value, 102) + 2)
    note = canvas.height(page.note, 308) + 1
    spare = canvas.bottom - canvas.top - 76 - high - note
    if spare < 0:
        return False
    if spare >= max(28, canvas.height(page.title, 308) + 2):
        canvas.heading(page.title)
    # A line is kept for the note, so that the tiles stay put as it comes and goes.
    y = canvas.top + 2 + max(0, canvas.bottom - canvas.top - 76 - high - max(21, note)) // 2
    font = min([canvas.fit(option.label, 102, high - 2, MEDIUM)[0] for option in shown])
    for at, option in enumerate(shown):
        _tile(
            canvas, option, 161 - 53 * min(3, count) + 106 * at, y, high, font, first + at == chosen
        )
    for at in range(count if 3 < count < 24 else 0):
        x = 161 - 6 * count + 12 * at
        canvas.box(x, y + 69 + high, 10, 5 if at == chosen else 2, BLUE if at == chosen else FAINT)
    canvas.footnote(page.note)
    return True


def _tile(canvas: Canvas, option: Option, x: int, y: int, high: int, font: int, lit: bool) -> None:
    if isinstance(option.picture, str):
        icon = canvas.art.icon(option.picture)
        strips = bytes(range(STRIPS * icon + 1, STRIPS * icon + 1 + STRIPS)).decode()
        canvas.put(strips, x + 20, y, theme.ICON, theme.PLAYERS[icon % 7])
    else:
        canvas.picture(option.picture, x + 33, y + 13)
    canvas.box(x, y + 66, 104, high, BLUE if lit else PAPER)
    value, ink = canvas.height(option.value, 102), canvas.ink()
    canvas.text(option.label, x + 1, y + 66, 102, high - value, font, ink, CENTER)
    canvas.text(option.value, x + 1, y + 65 + high - value, 102, value, SMALL, ink, CENTER)
    canvas.back = PAPER


def _list(canvas: Canvas, page: Choice) -> None:
    canvas.heading(page.title)
    options, chosen, count = page.options, page.chosen, len(page.options)
    if not count:
        return canvas.footnote(page.note)
    # A line is kept for the note, so that the rows stay put as it comes and goes.
    room = canvas.bottom - canvas.top - 23
    least = 40 if _pictured(options[min(1, count - 1)]) or _pictured(options[0]) else 27
    fit = max(1, (room + (0 if least == 27 or page.note else 20)) // least)
    least = max(least, min(34, room // min(fit, count)))
    canvas.footnote(page.note)
    room = canvas.bottom - canvas.top - 2
    first, rows = chosen - chosen % fit, []
    for at in range(first, min(count, first + fit)):
        rows.append((at, _measure(canvas, options[at], least)))
        room -= rows[-1][1][-1]
    while room < 0 and len(rows) > 1:
        room += rows.pop(0 if rows[-1][0] == chosen else -1)[1][-1]
    y = canvas.top + 2
    for at, sizes in rows:
        y += _row(canvas, options[at], sizes, y, at == chosen)
    if len(rows) < count:
        _scroll_bar(canvas, rows[0][0], rows[-1][0], count)


def _row(canvas: Canvas, option: Option, sizes: tuple[int, ...], y: int, lit: bool) -> int:
    """Returns its height."""
    left, label, value, high = sizes
    if _pictured(option):
        canvas.picture(option.picture, 4, y + (high - 38) // 2)
    canvas.box(left, y, _ROWS_END - left, high, BLUE if lit else PAPER, 4)
    canvas.text(option.label, left + 7, y, label, high, MEDIUM, PAPER if lit else INK)
    color = PAPER if lit else FAINT
    canvas.text(option.value, _ROWS_END - 7 - value, y, value, high, SMALL, color, RIGHT)
    return high


def _pictured(option: Option) -> bool:
    return bool(option.picture) and not isinstance(option.picture, str)


def _measure(canvas: Canvas, option: Option, least: int) -> tuple[int, ...]:
    """Where its row begins, the widths of its label and its value, and its height."""
    left = 45 if _pictured(option) else 4
    label, value = _ROWS_END - left - 14, 0
    if option.value:
        value = canvas.width(option.value)
        if canvas.width(option.label) + value + 8 > label:
            value = min(value, label // 2)
        label -= value + 8
    high = max(canvas.height(option.label, label), canvas.height(option.value, value))
    return left, label, value, max(high, 40 if left > 4 else least)


def _scroll_bar(canvas: Canvas, first: int, last: int, count: int) -> None:
    top, room = canvas.top + 4, canvas.bottom - canvas.top - 16
    start, end = room * first // count, 8 + room * (last + 1) // count
    for y, below, color in ((0, start, STONE), (start, end, FAINT), (end, room + 8, STONE)):
        if below > y:
            canvas.box(316, top + y, 4, below - y, color)


def number(canvas: Canvas, page: Number) -> None:
    canvas.heading(page.title)
    canvas.footnote(page.note)
    top, room, left = canvas.top, canvas.bottom - canvas.top, 8
    if page.picture and room >= theme.THUMB:
        size = theme.PORTRAIT if room >= theme.PORTRAIT else theme.THUMB
        canvas.picture(page.picture, 68 - size // 2, top + (room - size) // 2, size)
        left = 122
    canvas.text(page.figure, left, top, 312 - left, room, theme.HUGE, BLUE, CENTER)


def name(canvas: Canvas, page: Name) -> None:
    canvas.heading(page.title)
    high = 44 if canvas.bottom - canvas.top >= 110 else 26
    wide = canvas.text(page.name, 20, canvas.top, 280, high, LARGE, BLUE, CENTER)
    canvas.box(162 + wide // 2, canvas.top + high * 3 // 4, 14, 3, BLUE)
    canvas.box(8, canvas.top + high, 304, 2, STONE)
    top = canvas.top + high + 4
    places = []
    x = row = 0
    for key in page.keys:
        wide = 31 if len(key) < 2 else min(10, (canvas.width(key, MEDIUM) + 40) // 31) * 31
        if x + wide > 310:
            x, row = 0, row + 1
        places.append(row << 18 | x << 9 | wide)  # as tuples, the keys would take 2 KB
        x += wide
    rows = max(1, (canvas.bottom - top) // 27)
    first = max(0, min((places[page.chosen] >> 18) // rows * rows, row + 1 - rows))
    for at in range(len(places)):
        row, x, wide = (places[at] >> 18) - first, 5 + (places[at] >> 9 & 511), places[at] & 511
        if 0 <= row < rows:
            ground = BLUE if at == page.chosen else PAPER
            canvas.label(page.keys[at], x, top + 27 * row, wide, 26, ground, MEDIUM, 0)


def colors(canvas: Canvas, page: Colors) -> None:
    canvas.heading(page.title)
    high = (canvas.bottom - canvas.top) // 4
    for at in range(4):
        y = canvas.top + at * high
        canvas.box(0, y, 200, high, (0xF800, 0x07E0, 0x001F, 0xFFFF)[at])
        canvas.box(200, y, 120, high, INK)
        canvas.text(page.labels[at], 206, y, 110, high, MEDIUM if high > 25 else SMALL, PAPER)
