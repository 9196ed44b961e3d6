"""Running text and orders: measured into rows, cut into parts, and placed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from birdtable import pages
from birdtable.pages import Bird, Note, Order, Orders
from birdtable.screen import theme
from birdtable.screen.canvas import CENTER, LEFT, Canvas
from birdtable.screen.theme import LINES, MEDIUM, SMALL, THUMB

if TYPE_CHECKING:
    # A row's height, the height that must be free for it, its paragraph, and what it holds: a line
    # and its width, birds and their boxes, or some places of the device's row.
    Row = tuple[int, int, int, Any]

_MARGIN, _INDENT = 8, 22  # of text, and of an order beside its bullet
_MOODS = {"good": (theme.GOOD, theme.LARGE_TICK), "bad": (theme.BAD, theme.LARGE_CROSS)}


def note(canvas: Canvas, page: Note) -> None:
    canvas.heading(page.title, *_MOODS.get(page.mood, (theme.SKY, "")))
    flow(canvas, page.text)


def orders(canvas: Canvas, page: Orders) -> None:
    canvas.heading(page.title, *_MOODS.get(page.mood, (theme.SKY, "")))
    bullets(canvas, page.orders)


def flow(canvas: Canvas, text: str, start: int = -1, top: int = 0, align: int = LEFT) -> None:
    """Fills the room with text, in parts if need be.

    If it hardly fits, later parts drop the items from `start` on, and begin at `top`.
    """
    room = canvas.bottom - canvas.top - 2
    given = [Order("", each, None, (), None) for each in text.split("\n") if each]
    for font in (MEDIUM, SMALL) if len(text) <= 31 * (room // LINES[MEDIUM]) else (SMALL,):
        rows = _measure(canvas, given, font, _MARGIN, 0, ())
        if _height(rows) <= room:
            break
    _place(canvas, _paginate(canvas, rows, start, top), given, font, _MARGIN, 0, align)


def bullets(canvas: Canvas, given: Sequence[Order], start: int = -1, top: int = 0) -> None:
    """Fills the room with orders, as `flow` does with text. Their birds have pictures and names."""
    room = canvas.bottom - canvas.top - 2
    pictures = sum([(len(order.birds) + 1) // 2 for order in given])  # rows, at least
    named: list[list[tuple[int, Any]]] = []
    for font, size in ((MEDIUM, THUMB), (SMALL, THUMB), (SMALL, theme.MINI)):
        if size == THUMB and LINES[font] * len(given) + 40 * pictures > room:
            continue
        if size != THUMB or not named:
            named = [_named(canvas, order.birds, size) for order in given]
        rows = _measure(canvas, given, font, _INDENT, size, named)
        if _height(rows) <= room:
            break
    _place(canvas, _paginate(canvas, rows, start, top), given, font, _INDENT, size, LEFT)


def _measure(
    canvas: Canvas, given: Sequence[Order], font: int, left: int, size: int, named: Sequence[Any]
) -> list[Row]:
    """`size` is that of the pictures, and `named` has each order's rows of birds."""
    rows: list[Row] = []
    for at, order in enumerate(given):
        lines = canvas.wrap(order.text, font, 310 - left)
        own: list[tuple[int, Any]] = [(LINES[font], line) for line in lines]
        own += named[at] if order.birds else []
        if order.row:
            count, across = len(order.row.piles), 7 if size == THUMB else 11
            own += [(size + 9, range(k, min(count, k + across))) for k in range(0, count, across)]
        rest = sum([high for high, _ in own])
        whole = left == _INDENT and rest <= canvas.bottom - canvas.top - 2  # it is kept on one part
        for high, what in own:
            rows.append((high + 2 if rest == high else high, rest if whole else high, at, what))
            rest -= high
    return rows


def _named(canvas: Canvas, birds: Sequence[Bird], size: int) -> list[tuple[int, Any]]:
    """Rows of pictures with their names beside them, each with its height."""
    rows: list[tuple[int, Any]] = []
    room = 0
    for bird in birds:
        wide, high = canvas.width(bird.name), 40 if size == THUMB else 20
        if size == THUMB and len(birds) > 1 and wide > 106 and canvas.height(bird.name, 106) <= 40:
            wide = 106
        elif wide > 290 - size:
            wide, high = 290 - size, max(high, canvas.height(bird.name, 290 - size))
        if size + 4 + wide > room:
            rows.append((max(21, high), []))
            room = 298
        rows[-1][1].append((bird, wide, high))
        room -= size + 4 + wide + 2
    return rows


def _height(rows: list[Row]) -> int:
    return sum([high for high, _, _, _ in rows]) - 2 if rows else 0


def _paginate(canvas: Canvas, rows: list[Row], start: int, top: int) -> list[tuple[int, Row, bool]]:
    """Counts the parts. Returns each shown row with its y, and whether it begins a paragraph."""
    spare = canvas.bottom - canvas.top - 2 - _height(rows)
    y = canvas.top + 2 + max(0, min(8, spare // 2))
    if start < 0 or canvas.bottom - canvas.top >= 66:
        start, top = len(canvas.items), canvas.top
    if canvas.part and spare < 0:
        del canvas.items[start:]
    shown, part, before = [], 0, -1
    for row in rows:
        high, needed, paragraph, _ = row
        if y + needed > canvas.bottom:
            part, y = part + 1, top + 2
        if part == canvas.part or spare >= 0:
            shown.append((y, row, paragraph != before))
        y, before = y + high, paragraph
    canvas.parts = part + 1
    return shown


def _place(
    canvas: Canvas,
    rows: list[tuple[int, Row, bool]],
    given: Sequence[Order],
    font: int,
    left: int,
    size: int,
    align: int,
) -> None:
    words: list[str] = []
    for y, (_, _, paragraph, what), begins in rows:
        canvas.back, order = theme.PAPER, given[paragraph]
        if begins or not isinstance(what, tuple):
            canvas.said(*words)
            words = []
        if begins and left == _INDENT:
            color = theme.PLAYERS[order.player.number] if order.player else theme.FAINT
            canvas.put(theme.BULLET, 5, y + (3 if font == MEDIUM else 0), SMALL, color)
        if isinstance(what, tuple):
            text, wide = what
            words.append(text)
            canvas.put(text, left + align * (304 - wide) // 2, y, font, theme.INK, wide)
        elif isinstance(what, list):
            x = left
            for bird, wide, high in what:
                canvas.picture(bird, x, y, size)
                canvas.text(bird.name, x + size + 3, y, wide, high, SMALL)
                x += size + 6 + wide
        elif order.row:
            _piles(canvas, order.row, what, y, size)
    canvas.said(*words)


def _piles(canvas: Canvas, row: pages.Row, places: range, y: int, size: int) -> None:
    """Face-down cards with their places' numbers. Those that are meant are gold, and stand out."""
    wide = 38 if size == THUMB else 24
    for place in places:
        x, lit = _INDENT + (place - places[0]) * (wide + 3), place in row.lit
        top, cards = y if lit else y + 3, row.piles[place]
        if cards or lit:
            color = theme.GOLD if lit else theme.BLUE
            canvas.label(str(place + 1), x, top, wide, size, color, theme.TITLE, 0)
        else:  # an empty place
            canvas.back = theme.PAPER
            canvas.text(str(place + 1), x, top, wide, size, SMALL, theme.FAINT, CENTER)
        for under in range(1, min(3, cards)):
            canvas.box(x + under, top + size + 3 * under - 2, wide - 2 * under, 2, theme.BLUE)
