"""A page being laid out: measures and fits text, and lists the items for the painter.

Items do not overlap, except that those on a box follow it. They are painted in the order in which
they are put, so a layout begins with what the player is waiting for.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from birdtable.pages import Bird, View
from birdtable.screen import layouts, theme
from birdtable.screen.art import COLOR, PLACES, Art
from birdtable.screen.theme import INK, LARGE, LINES, MEDIUM, PAPER, PLAYERS, SKY, SMALL, THUMB

if TYPE_CHECKING:
    from birdtable.screen.frame import Frame

    Item = tuple[int, int, int, int, int, Any, int, Any]
    Lines = list[tuple[str, int]]  # each with its width

# An item's fields. A box has no WHAT, and BACK is its color. A line's WHAT is its text. A picture
# has its deck as FORE, its stored size as FONT, and its place in the deck's art as WHAT.
Y, X, WIDE, HIGH, BACK, FORE, FONT, WHAT = range(8)
LEFT, CENTER, RIGHT = range(3)
_NEWLINE, _SPACE, _HYPHEN = 10, 32, 45


class Canvas:
    """`top` and `bottom` bound the room that is left. `back` is the ground under what is put."""

    def __init__(self, art: Art, part: int) -> None:
        self.art, self.part = art, part
        self.clear()

    def clear(self) -> None:
        self.items: list[Item] = []
        self.top, self.bottom, self.back = 0, theme.HEIGHT, PAPER
        self.parts, self.broke = 1, False

    def lay_out(self, view: View, frame: Callable[[], Frame], pause: Callable[[], object]) -> None:
        """The totals, the page, then the foot. No step needs the code of the one before `pause`."""
        module, name, tight, needed = layouts.LAYOUTS[type(view.page).__name__]
        while True:
            large = frame().begin(self, view, tight, needed)
            pause()
            getattr(getattr(layouts, module), name)(self, view.page)
            pause()
            if not large or self.parts == 1:
                return frame().end(self, view, tight)
            self.clear()  # What there is to do matters more than large totals.
            tight, needed = True, layouts.SMALL_TOTALS

    def said(self, *lines: str) -> None:
        """The simulator notes the words of one text here."""

    def width(self, text: str, font: int = SMALL) -> int:
        widths, total = self.art.widths[font], 0
        for code in self.art.codes(text):
            total += widths[code]
        return total

    def wrap(self, text: str, font: int, room: int) -> Lines:
        """A word that is too long is broken, which sets `broke`."""
        spans = self._spans(text, font, room)
        if len(spans) == 1 and spans[0][1] == len(text):
            return [(text, spans[0][2])]
        return [(text[start:end], wide) for start, end, wide in spans]

    def _spans(self, text: str, font: int, room: int) -> list[tuple[int, int, int]]:
        """Each line's start, end and width. The board is slow to make the strings."""
        self.broke = False
        short = 0 < len(text) * LINES[font] < 3 * room and "\n" not in text
        if short and (wide := self.width(text, font)) <= room:  # as most are, and sooner seen so
            return [(0, len(text), wide)]
        widths, lines = self.art.widths[font], []
        start = at = wide = gap = end = before = after = 0
        for code in self.art.codes(text):
            at += 1
            wide += widths[code]
            if code <= _HYPHEN or wide > room:
                if code in (_SPACE, _NEWLINE):
                    gap, end, before, after = at, at - 1, wide - widths[code], wide
                if code == _NEWLINE or wide > room:
                    if gap > start:
                        lines.append((start, end, before))
                        start, wide = gap, wide - after
                    if wide > room:
                        lines.append((start, at - 1, wide - widths[code]))
                        start, wide, self.broke = at - 1, widths[code], True
                if code == _HYPHEN and at > start + 3:
                    gap, end, before, after = at, at, wide, wide
        if start < at:
            lines.append((start, at, wide))
        return lines

    def height(self, text: str, room: int) -> int:
        """Of the text in the smallest font."""
        if len(text) * 18 < room and "\n" not in text:
            return 20 if text else 0
        return 20 * len(self._spans(text, SMALL, room))

    def fit(self, text: str, width: int, height: int, font: int) -> tuple[int, Lines]:
        """The largest font from `font` down that fits with its words whole, and the lines."""
        if font > LARGE and text.strip("0123456789+-"):
            font = LARGE
        while True:
            if LINES[font] <= height or font == SMALL:
                lines = self.wrap(text, font, width)
                if font == SMALL or (len(lines) * LINES[font] <= height and not self.broke):
                    return font, lines
            font -= 1

    def put(self, text: str, x: int, y: int, font: int, color: int, wide: int = 0) -> None:
        """One line as it is."""
        wide = wide or self.width(text, font)
        if wide:
            self.items.append((y, x, wide, LINES[font], self.back, color, font, text))

    def text(
        self,
        text: str,
        x: int,
        y: int,
        width: int,
        height: int,
        font: int = MEDIUM,
        color: int = INK,
        align: int = LEFT,
    ) -> int:
        """Fitted into a box. Returns the width of the longest line."""
        if not text:
            return 0
        wide = self.width(text, font) if font <= LARGE and LINES[font] <= height else width + 1
        if wide <= width and "\n" not in text:  # as most do, so it pays to see that quickly
            lines = [(text, wide)]
        else:
            font, lines = self.fit(text, width, height, font)
        y += (height - len(lines) * LINES[font]) // 2
        widest = 0
        for line, wide in lines:
            self.put(line, x + (width - wide) * align // 2, y, font, color, wide)
            y, widest = y + LINES[font], max(widest, wide)
        self.said(text)
        return widest

    def box(self, x: int, y: int, width: int, height: int, color: int, corners: int = 0) -> None:
        """The ground of what follows. `corners` is how many are round, the top ones first."""
        self.back = color
        if color != PAPER and width > 0:
            self.items.append((y, x, width, height, color, 0, 0, None))
            for at in range(corners):
                left, top = x + at % 2 * (width - 5), y + at // 2 * (height - 5)
                self.items.append((top, left, 5, 5, color, PAPER, theme.CORNER, theme.CORNERS[at]))

    def label(
        self, text: str, x: int, y: int, w: int, h: int, color: int, font: int, corners: int = 4
    ) -> None:
        """Text in the middle of a box of its own."""
        self.box(x, y, w, h, color, corners)
        edge = 5 if corners else 0
        self.text(text, x + edge, y, w - 2 * edge, h, font, self.ink(), CENTER)
        self.back = PAPER

    def ink(self) -> int:
        """The color of text that stands out from the ground."""
        return INK if self.back >> 5 & 63 > 34 else PAPER

    def picture(self, thing: Any, x: int, y: int, size: int = THUMB) -> None:
        """A Bird, a Player, or for None a card that is face down.

        If the drive lacks that size, the next smaller one stands in, doubled if it then fits.
        """
        self.back = PAPER
        bird = getattr(thing, "bird", thing)
        card = self.art.card(bird) if bird else ()
        for at, stored in enumerate(theme.SIZES):
            if card and stored <= size and card[PLACES + at]:
                side = 2 * stored if 2 * stored <= size else stored
                x, y = x + (size - side) // 2, y + (size - side) // 2
                self.items.append((y, x, side, side, PAPER, bird.deck, stored, card[PLACES + at]))
                return
        text, color = "?", theme.BLUE
        if thing and bird is not thing:
            text, color = thing.name[:1], PLAYERS[thing.number]
        elif thing:  # A deck that the device has learned knows its cards by number alone.
            last = bird.name.rpartition(" ")[2]
            text, color = last if last.isdigit() else bird.name[:1], card[COLOR]
        corners = 4 if size > theme.MINI and len(text) < 3 else 0
        self.label(
            text if self.width(text) <= size else "", x, y, size, size, color, LARGE, corners
        )

    def symbol(self, detail: str, bird: Bird, x: int, y: int) -> bool:
        """False if the card has none for that detail, as for its feathers."""
        side, first = theme.SYMBOL, PLACES + len(theme.SIZES)
        at = detail in theme.SYMBOLS and self.art.card(bird)[first + theme.SYMBOLS.index(detail)]
        if at:
            self.items.append((y, x, side, side, PAPER, bird.deck, side, at))
        return bool(at)

    def pictures(self, birds: Sequence[Any], x: int, y: int, width: int, height: int) -> None:
        """Centered in a box, large if they fit. Of too many, the first are only counted."""
        count = len(birds)
        large = count * 88 <= width + 8 and height >= 80
        size, pitch = (theme.PORTRAIT, 88) if large else (THUMB, 40)
        width, height = width + pitch - size, height + pitch - size
        across = width // pitch
        shown = min(count, across * (height // pitch))
        for at in range(shown):
            left = x + (width - min(shown, across) * pitch) // 2 + at % across * pitch
            top = y + (height - ((shown - 1) // across + 1) * pitch) // 2 + at // across * pitch
            if at or shown == count:
                self.picture(birds[count - shown + at], left, top, size)
            else:
                self.label("+" + str(count - shown + 1), left, top, size, size, SKY, SMALL, 0)

    def heading(self, text: str, color: int = SKY, icon: str = "") -> None:
        """A band across the top of the room, as on the printed cards."""
        if text:
            left, height = (56, 44) if icon else (6, 28)
            if len(text) > 14:
                height = max(height, self.height(text, 314 - left) + 2)
            self.box(0, self.top, theme.WIDTH, height, color)
            self.put(icon, 6, self.top + (height - 44) // 2, LARGE, self.ink())
            font, align = (LARGE, LEFT) if icon else (MEDIUM, CENTER)
            self.text(text, left, self.top, 314 - left, height, font, self.ink(), align)
            self.top += height
        self.back = PAPER

    def footnote(self, text: str, color: int = theme.FAINT) -> None:
        """Small words at the bottom of the room."""
        if text:
            height = self.height(text, 308)
            self.bottom -= height + 1
            self.back = PAPER
            self.text(text, 6, self.bottom, 308, height, SMALL, color, CENTER)
