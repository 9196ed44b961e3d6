"""Running text and orders: measured into rows, cut into parts, and placed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from birdtable.pages import Bird, Note, Order, Orders
from birdtable.screen import theme
from birdtable.screen.canvas import LEFT, Canvas
from birdtable.screen.theme import LINES, MEDIUM, SMALL

if TYPE_CHECKING:
    # A row's height, the height that must be free for it, its paragraph, its lines and its birds.
    Row = tuple[int, int, int, Sequence[tuple[str, int]], Sequence[Bird]]

_MARGIN, _INDENT = 8, 22  # of text, and of an order beside its bullet


def note(canvas: Canvas, page: Note) -> None:
    moods = {"good": (theme.GOOD, theme.LARGE_TICK), "bad": (theme.BAD, theme.LARGE_CROSS)}
    canvas.heading(page.title, *moods.get(page.mood, (theme.SKY, "")))
    flow(canvas, page.text)


def orders(canvas: Canvas, page: Orders) -> None:
    canvas.heading(page.title)
    bullets(canvas, page.orders)


def flow(canvas: Canvas, text: str, start: int = -1, top: int = 0, align: int = LEFT) -> None:
    """Fills the room with text, in parts if need be.

    If it hardly fits, later parts drop the items from `start` on, and begin at `top`.
    """
    room = canvas.bottom - canvas.top - 2
    paragraphs = [(each, ()) for each in text.split("\n") if each]
    for font in (MEDIUM, SMALL) if len(text) <= 31 * (room // LINES[MEDIUM]) else (SMALL,):
        rows = _measure(canvas, paragraphs, font, _MARGIN, True)
        if _height(rows) <= room:
            break
    _place(canvas, _paginate(canvas, rows, start, top), font, align, ())


def bullets(canvas: Canvas, given: Sequence[Order], start: int = -1, top: int = 0) -> None:
    """Fills the room with orders, as `flow` does with text."""
    paragraphs = [(order.text, order.birds) for order in given]
    # Birds go without their names only where that lets the orders all be seen at once.
    for font, named in ((MEDIUM, True), (SMALL, True), (SMALL, False)):
        rows = _measure(canvas, paragraphs, font, _INDENT, named)
        if _height(rows) <= canvas.bottom - canvas.top - 2:
            break
    _place(canvas, _paginate(canvas, rows, start, top), font, LEFT, [it.player for it in given])


def _measure(
    canvas: Canvas, paragraphs: Sequence[tuple[str, Any]], font: int, left: int, named: bool
) -> list[Row]:
    rows: list[Row] = []
    line, room = LINES[font], canvas.bottom - canvas.top - 2
    for at, (text, birds) in enumerate(paragraphs):
        if birds and named:
            text += " " + ", ".join([bird.name for bird in birds])
        lines = canvas.wrap(text, font, 310 - left - 40 * len(birds)) if len(birds) < 6 else []
        if birds and 0 < len(lines) <= (3 if named else 2) and not canvas.broke:
            high = max(40, line * len(lines))
            rows.append((high, high, at, lines, birds))
            continue
        if birds:
            lines = canvas.wrap(text, font, 312 - left)
        for k in range(len(lines)):
            # An order is kept on one part, and a line with its birds.
            last, rest = k == len(lines) - 1, (len(lines) - k) * line + (43 if birds else 0)
            whole = last or (left == _INDENT and rest <= room)
            rows.append((line + 3 if last else line, rest if whole else line, at, [lines[k]], ()))
        rows += [(40, 40, at, (), birds[k : k + 7]) for k in range(0, len(birds), 7)]
    return rows


def _height(rows: list[Row]) -> int:
    bottom = y = 0
    for high, needed, _, _, _ in rows:
        bottom, y = y + needed, y + high
    return bottom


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
        high, needed, paragraph, _, _ = row
        if y + needed > canvas.bottom:
            part, y = part + 1, top + 2
        if part == canvas.part or spare >= 0:
            shown.append((y, row, paragraph != before))
        y, before = y + high, paragraph
    canvas.parts = part + 1
    return shown


def _place(
    canvas: Canvas, rows: list[tuple[int, Row, bool]], font: int, align: int, whose: Sequence[Any]
) -> None:
    """`whose` has the player of each order, and nothing for text."""
    left = _INDENT if whose else _MARGIN
    words: list[str] = []
    for y, (high, needed, paragraph, lines, birds), begins in rows:
        canvas.back = theme.PAPER
        down = y + (needed - LINES[font] * len(lines)) // 2 if birds else y
        if begins:
            canvas.said(*words)
            words = []
        if begins and whose:
            player = getattr(whose[paragraph], "number", whose[paragraph])
            color = theme.FAINT if player is None else theme.PLAYERS[player]
            canvas.put(theme.BULLET, 5, down + (3 if font == MEDIUM else 0), SMALL, color)
        x = left
        for text, wide in lines:
            words.append(text)
            canvas.put(text, left + align * (304 - wide) // 2, down, font, theme.INK, wide)
            x, down = max(x, left + wide + 7), down + LINES[font]
        for bird in birds:
            canvas.picture(bird, x, y + (high - 38) // 2)
            x += 40
    canvas.said(*words)
