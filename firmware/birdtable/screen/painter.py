"""Sends the panel what changed, a band of columns at a time.

An item is (y, x, width, height, back, fore, font, what). A box has no `what`, and its color is
`back`. A picture has a deck as `fore`, its stored size as `font`, and its offset as `what`.
Items do not overlap, except that those on a box follow it in the list.
"""

import gc
import struct
import zlib
from array import array

from birdtable.screen.theme import BAND, HEIGHT, PACKED, PAPER, WIDTH

numpy: "Any"
try:
    numpy = __import__("ulab").numpy
except ImportError:
    numpy = __import__("numpy")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from birdtable.screen.art import Art

    Item = tuple[int, int, int, int, int, Any, int, Any]

_BLANK: "Item" = (0, 0, WIDTH, HEIGHT, PAPER, 0, 0, None)
_SPARE = 2750  # bytes: zlib's tables, and its largest result


class Painter:
    """`send(command, data)` reaches a panel that fills its window a column at a time."""

    def __init__(self, send: "Callable[[int, Any], None]", art: "Art", scratch: "Any") -> None:
        self._send = send
        self._art = art
        self._buffer = memoryview(scratch)[: 2 * BAND + 16]
        self._pixels = numpy.frombuffer(self._buffer, dtype=numpy.uint16)
        self._shades = memoryview(scratch)[2 * BAND + 16 : 3 * BAND + 16]
        self._levels = numpy.frombuffer(self._shades, dtype=numpy.uint8)
        self._offsets = array("H", range(len(art.fonts[0][0]) + 1))
        self._font = -1  # whose offsets those are
        self._check = art.check(self._shades)
        self._number = array("H", (0,))
        self._operand = numpy.frombuffer(self._number, dtype=numpy.uint16)
        self._window = bytearray(4)
        self._spare = bytes(_SPARE)
        self.forget()

    def forget(self) -> None:
        """The next page begins on a clean screen."""
        self._held: Any = None  # what the buffer has in it, if that can be sent again
        self._shown: dict[int, Item] = {}  # by top, left, and whether it is more than a box
        self._todo: list[Item] = [_BLANK]  # last first
        self._work = self._paint()

    def show(self, items: "list[Item]") -> None:
        old, undone = self._shown, self._todo
        self.forget()  # in case memory runs out below
        # What was not yet drawn becomes bare ground, so that the panel's contents are known.
        todo = []
        for item in reversed(undone):
            todo.append(item[:5] + (0, 0, None))
            if item[7]:
                old.pop(item[0] << 10 | item[1] << 1 | 1, None)
        shown = {}
        new = []
        moved = False
        for item in items:
            place = item[0] << 10 | item[1] << 1 | (1 if item[7] else 0)
            shown[place] = item
            same = old.get(place) == item
            if not item[7]:
                moved = not same
            if not same or (moved and item[4] != PAPER):
                new.append(item)
            if same:
                del old[place]
        # Wiping keeps just ahead of drawing, so the screen is never blank.
        wipes = sorted(old)
        boxes = [old[place] for place in wipes if not place & 1]
        wipes.reverse()
        new.append((HEIGHT, 0, 0, 0, 0, 0, 0, None))  # brings out the last wipes
        for item in new:
            y, x = item[0], item[1]
            right, bottom = x + item[2], y + item[3]
            while wipes and wipes[-1] >> 10 < bottom:
                top, left, width, height, back, _, _, what = old[wipes.pop()]
                if not what:
                    back = PAPER
                elif back != PAPER:
                    for box in boxes:
                        if 0 <= top - box[0] < box[3] and 0 <= left - box[1] < box[2]:
                            width = 0  # it goes with its box
                if top >= y and top + height <= bottom and x <= left < right:
                    left, width = right, left + width - right  # the new item covers the rest
                if width > 0:
                    todo.append((top, left, width, height, back, 0, 0, None))
            todo.append(item)
        todo.pop()
        todo.reverse()
        self._shown, self._todo = shown, todo

    def draw(self) -> bool:
        """With nothing to draw it checks a little of the art, and raises if that is damaged."""
        spent = 0
        for cost in self._work:
            spent += cost
            if spent > 7000:
                break
        if not spent:
            for _ in self._check:
                break
        return spent > 0

    def _paint(self) -> "Iterator[int]":
        """Yields roughly the microseconds that each band took."""
        todo, buffer = self._todo, self._buffer
        while todo:
            item = todo[-1]
            y, x, width, height, back, fore, font, what = item
            struct.pack_into(">HH", self._window, 0, y, y + height - 1)
            self._send(0x2A, self._window)
            end = x + width
            if not what:
                if self._held != back:
                    self._held = back if width * height > 400 else None
                    self._pixels[: BAND // 16] = back >> 8 | (back & 255) << 8
                    done = BAND // 8
                    while done < 2 * (BAND if self._held else width * height):
                        buffer[done : 2 * done] = buffer[:done]
                        done *= 2
                for left in range(x, end, BAND // height):
                    columns = min(BAND // height, end - left)
                    yield self._put(left, columns, buffer[: 2 * columns * height])
            elif isinstance(what, int):
                self._held = None
                file = self._art.picture(fore, what)
                for left in range(0, font, PACKED // font):
                    columns = min(PACKED // font, font - left)
                    length = struct.unpack("<H", file.read(2))[0]
                    file.readinto(buffer[:length])
                    self._inflate(max(length, 2 * columns * font + 16), 0)
                    band = self._shades[: 2 * columns * font]
                    if font == height:
                        yield 3 * self._put(x + left, columns, band)
                    else:
                        from birdtable.screen.doubling import doubled

                        for at, count in doubled(band, numpy, self._pixels):
                            data = buffer[: 2 * count * height]
                            yield 3 * self._put(x + 2 * left + at, count, data)
            elif self._held == item[4:]:
                yield self._put(x, width, buffer[: 2 * width * height])
            else:
                self._held = item[4:] if width * height <= BAND else None
                widths, table, start = self._art.fonts[font]
                file, shades, offsets = self._art.file, self._shades, self._offsets
                full = 0
                if font != self._font:
                    self._font = font
                    file.seek(table)
                    file.readinto(offsets)
                for code in self._art.codes(what):
                    size = widths[code] * height
                    if full + size > BAND:
                        self._color(full, back, fore)
                        yield 4 * self._put(x, full // height, buffer[: 2 * full])
                        x += full // height
                        full = 0
                    file.seek(start + 4 * offsets[code])
                    length = 4 * (offsets[code + 1] - offsets[code])
                    if length < size:
                        file.readinto(buffer[:length])
                        self._inflate(size + 16, full)
                    else:
                        file.readinto(shades[full : full + size])
                    full += size
                self._color(full, back, fore)
                yield 4 * self._put(x, full // height, buffer[: 2 * full])
            todo.pop()

    def _inflate(self, length: int, at: int) -> None:
        """From the buffer to the shades. Given as much as will come out, zlib need not grow."""
        try:
            band: Any = zlib.decompress(self._buffer[:length], -15)
        except MemoryError:
            if not self._spare:
                raise
            # A busy heap may have no gap that zlib can use, so one is kept for it.
            self._spare = b""
            gc.collect()
            self._inflate(length, at)
            self._spare = bytes(_SPARE)
            return
        self._shades[at : at + len(band)] = band
        band *= 0  # frees it now; collecting it would take 20 ms

    def _color(self, count: int, back: int, fore: int) -> None:
        """Turns shades of 0 to 4 into pixels. A loop in Python would take ten times as long."""
        pixels = self._pixels[:count]
        pixels -= pixels
        pixels += self._levels[:count]
        self._number[0] = (fore - back) // 4 & 0xFFFF
        pixels *= self._operand
        self._number[0] = back
        pixels += self._operand
        pixels.byteswap(inplace=True)

    def _put(self, x: int, columns: int, data: "Any") -> int:
        struct.pack_into(">HH", self._window, 0, x, x + columns - 1)
        self._send(0x2B, self._window)
        self._send(0x2C, data)
        return 200 + len(data) // 4
