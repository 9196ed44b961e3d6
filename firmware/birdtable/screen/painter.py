"""The picture renderer: finds what differs from the last page, and sends the panel only that."""

from __future__ import annotations

import struct
import zlib
from array import array
from collections.abc import Generator, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from birdtable import loader, screen
from birdtable.pages import View
from birdtable.screen.art import Art
from birdtable.screen.canvas import BACK, HIGH, WHAT, WIDE, X, Y
from birdtable.screen.theme import BAND, HEIGHT, HUGE, LINES, PACKED, PAPER, WIDTH

if TYPE_CHECKING:
    from birdtable.ports import Bus
    from birdtable.screen.canvas import Item

    Steps = Generator[int, None, int]

try:
    numpy: Any = __import__("ulab").numpy
except ImportError:
    numpy = __import__("numpy")

_WRITE, _WRITE_MORE = 0x2C, 0x3C
_PIECE = 10_000  # microseconds, roughly, that one `draw` works
_WINDOW = 700  # pixels that could be sent in the time that one more rectangle takes
_DIGITS = set(b"0123456789")
_ZEROS = f"{2 * BAND}s"  # struct clears a buffer soonest, and leaves no garbage
_CLEAR = (0, 0, WIDTH, HEIGHT, PAPER, 0, 0, None)


class Pictures:
    def __init__(self, bus: Bus, art: Art, corners: Sequence[str], scratch: bytearray) -> None:
        self.art, self._corners, self._painter = art, corners, Painter(bus, art, scratch)
        self.draw, self.forget = self._painter.draw, self._painter.forget

    def show(self, view: View) -> int:
        try:
            return self._show(view)
        except MemoryError:
            self.forget()  # The last page's items lie all over the heap.
        loader.make_room()
        return self._show_in_little_room(view)

    def _show(self, view: View) -> int:
        # A layout has the longest functions, so it is loaded while the heap has its largest gaps.
        getattr(screen.layouts, screen.layouts.LAYOUTS[type(view.page).__name__][0])
        canvas = screen.canvas.Canvas(self.art, view.part)
        canvas.lay_out(view, self._frame, list)
        self._painter.show(canvas.items)
        return canvas.parts

    def _show_in_little_room(self, view: View) -> int:
        canvas = screen.canvas.Canvas(self.art, view.part)
        canvas.lay_out(view, self._frame, lambda: loader.make_room(canvas))
        self._painter.repaint(canvas.items)
        return canvas.parts

    def _frame(self) -> screen.frame.Frame:
        return screen.frame.frame_for(self, self._corners)


def _compare(old: dict[int, Item], items: list[Item]) -> tuple[dict[int, Item], list[Item]]:
    """All the items by place, and those to draw. `old` is left with those that must go."""
    shown, new, on_new_box = {}, [], False
    for item in items:
        place = item[Y] << 10 | item[X] << 1 | (1 if item[WHAT] else 0)
        shown[place] = item
        same = old.get(place) == item
        if not item[WHAT]:
            on_new_box = not same
        if same and not (on_new_box and item[BACK] != PAPER):
            del old[place]
        else:
            new.append(item)
    return shown, new


def _plan(todo: list[Item], gone: dict[int, Item], new: list[Item]) -> None:
    """Adds what to send, in order.

    Old numbers are wiped first, so that none stands by the new page or runs into a new one. Other
    wiping keeps just ahead of drawing, and leaves out what will be covered.
    """
    boxes: list[Item] = []
    wipes: list[Item] = []
    for place in sorted(gone):
        y, x, width, height, back, _, font, what = item = gone.pop(place)  # frees its room
        wipe = (y, x, width, height, back if what else PAPER, 0, 0, None)
        if not what:
            boxes.append(item)
        elif font <= HUGE and any(map(_DIGITS.__contains__, what.encode())):
            todo.append(wipe)
            continue
        for box in boxes if what and back != PAPER else ():
            if y < box[Y] + box[HIGH] and 0 <= x - box[X] < box[WIDE]:
                break  # it goes with its box
        else:
            last: Any = wipes[-1] if wipes else wipe
            if last[X] + last[WIDE] == x and last[Y] == y and last[HIGH:] == wipe[HIGH:]:
                wipes.pop()  # They are cards in a row of the map.
                wipe = (y, last[X], last[WIDE] + width, height, last[BACK], 0, 0, None)
            wipes.append(wipe)
    covers = [item for item in new if item[WIDE] * item[HIGH] > _WINDOW]
    for item in new:
        while wipes and wipes[0][Y] < item[Y] + item[HIGH]:
            _fill_around(todo, wipes.pop(0), covers)
        if covers and covers[0] is item:
            covers.pop(0)
        if item[WHAT]:
            todo.append(item)
        else:
            _fill_around(todo, item, covers)
    todo += wipes


def _fill_around(todo: list[Item], box: Item, covers: list[Item]) -> None:
    """Adds a box, cut into smaller ones around each cover for which that saves time."""
    y, x, color, below, beyond = box[Y], box[X], box[BACK], box[Y] + box[HIGH], box[X] + box[WIDE]
    for cover in covers:
        if cover[Y] >= below or cover[Y] + cover[HIGH] <= y:
            continue
        if cover[X] >= beyond or cover[X] + cover[WIDE] <= x:
            continue
        top, bottom = max(y, cover[Y]), min(below, cover[Y] + cover[HIGH])
        left, right = max(x, cover[X]), min(beyond, cover[X] + cover[WIDE])
        more = (top > y) + (bottom < below) + (left > x) + (right < beyond) - 1
        if (bottom - top) * (right - left) <= _WINDOW * more:
            continue
        if top > y:
            todo.append((y, x, beyond - x, top - y, color, 0, 0, None))
        if left > x:
            todo.append((top, x, left - x, bottom - top, color, 0, 0, None))
        if bottom < below:
            todo.append((bottom, x, beyond - x, below - bottom, color, 0, 0, None))
        if right == beyond:
            return
        y, below, x = top, bottom, right
    todo.append((y, x, beyond - x, below - y, color, 0, 0, None))


class Painter:
    """`bus` reaches a panel that fills its window a column at a time."""

    def __init__(self, bus: Bus, art: Art, scratch: bytearray) -> None:
        self._bus, self._art = bus, art
        self._buffer = memoryview(scratch)[: 2 * BAND + 16]
        self._pixels = numpy.frombuffer(self._buffer, dtype=numpy.uint16)
        self._shades = memoryview(scratch)[2 * BAND + 16 : 3 * BAND + 16]
        self._levels = numpy.frombuffer(self._shades, dtype=numpy.uint8)
        self._offsets = array("H", range(len(art.widths[0]) + 1))
        self._face = 0  # whose offsets those are
        self._check = art.check(self._shades)
        self._number = array("H", (0,))
        self._operand = numpy.frombuffer(self._number, dtype=numpy.uint16)
        self._clear()

    def _clear(self) -> None:
        """The next page begins on a clean screen."""
        self._held: Any = None  # what the buffer has in it, if that can be sent again
        self._shown: dict[int, Item] = {}  # by top, left, and whether it is more than a box
        self._todo: list[Item] = [_CLEAR]  # last first
        self._known = True  # whether `_shown` tells what the panel has on it
        self._work = self._paint()

    def forget(self) -> None:
        self._shown, self._known = {}, False

    def show(self, items: list[Item]) -> None:
        old, undone = self._shown, self._todo if self._known else [_CLEAR]
        self._clear()  # in case memory runs out below
        # What was not yet drawn becomes bare ground, so that the panel's contents are known.
        todo: list[Item] = []
        for y, x, width, height, back, _, _, what in reversed(undone):
            todo.append((y, x, width, height, back, 0, 0, None))
            if what:
                old.pop(y << 10 | x << 1 | 1, None)
        try:
            shown, new = _compare(old, items)
            _plan(todo, old, new)
        except MemoryError:
            return self.repaint(items)
        todo.reverse()
        self._shown, self._todo = shown, todo

    def repaint(self, items: list[Item]) -> None:
        """The whole screen, with no comparing: a full heap may have no gap for that."""
        self._clear()
        items.reverse()
        items.append(_CLEAR)
        self._todo, self._known = items, False

    def draw(self) -> bool:
        """With nothing to draw it checks a little of the art, and raises if that is damaged."""
        spent = 0
        for cost in self._work:
            spent += cost
            if spent > _PIECE:
                break
        if self._bus.busy() or spent:
            return True
        for _ in self._check:
            break
        return False

    def _paint(self) -> Iterator[int]:
        """Yields roughly the microseconds that each step took. No step ends inside a number."""
        todo, bus = self._todo, self._bus
        while todo:
            y, x, width, height, back, fore, font, what = item = todo[-1]
            size = width * height
            if what:
                bus.window(y, x, height, width)
            if not what:
                bus.fill(y, x, height, width, back)
                cost = size // 4
            elif isinstance(what, int):
                yield from self._picture(fore, what, font, width)
                cost = 0
            elif (look := item[BACK:]) == self._held:
                bus.send(_WRITE, self._buffer, 2 * size)
                cost = size // 2
            else:
                codes, face = self._art.codes(what), self._art.colored.get((back, fore, font))
                cost = size * 2 // 3
                if not (face and self._copy_letters(codes, font, face)):
                    cost = yield from self._shade_letters(codes, font, back, fore)
                self._held = look if size <= BAND else None
            todo.pop()
            yield 250 + cost

    def _picture(self, deck: str, at: int, side: int, width: int) -> Iterator[int]:
        self._held = None
        file, command = self._art.picture(deck, at), _WRITE
        for left in range(0, side, PACKED // side):
            size = 2 * side * min(PACKED // side, side - left)
            band, length = self._shades[:size], struct.unpack("<H", file.read(2))[0]
            self._bus.settle()
            if length:
                file.readinto(self._buffer[:length])
                self._inflate(max(length, size + 16), 0)
                loader.close_gap()
            else:
                file.readinto(band)
            doubled = width > side
            for length_sent in self._doubled(band, side) if doubled else (size,):
                self._bus.send(command, self._buffer if doubled else self._shades, length_sent)
                command = _WRITE_MORE
            yield size if length else size // 4
        self._bus.settle()  # Letters would be read into the shades.

    def _doubled(self, band: memoryview, side: int) -> Iterator[int]:
        """Puts a band in the buffer at twice its size, a few columns at a time. Yields sizes."""
        width, step = len(band) // (2 * side), BAND // (4 * side)
        source = numpy.frombuffer(band, dtype=numpy.uint16).reshape((width, side))
        for left in range(0, width, step):
            count = min(step, width - left)
            wide = self._pixels[: 4 * count * side].reshape((2 * count, 2 * side))
            self._bus.settle()
            wide -= wide
            for at in range(4):
                part = wide[at // 2 :: 2, at % 2 :: 2]
                part += source[left : left + count, :]
            yield 8 * count * side

    def _copy_letters(self, codes: Sequence[int], font: int, face: int) -> bool:
        """Sends a line from a font that is stored in its colors. False if a letter is not there."""
        art, offsets = self._art, self._open(face)
        for code in codes:
            if offsets[code] == offsets[code + 1]:
                return False
        seek, read, buffer = art.file.seek, art.file.readinto, self._buffer
        widths, column, full, command = art.widths[font], 2 * LINES[font], 0, _WRITE
        self._bus.settle()
        for code in codes:
            end = full + widths[code] * column
            if end > 2 * BAND:
                self._bus.send(command, buffer, full)
                self._bus.settle()
                full, end, command = 0, end - full, _WRITE_MORE
            seek(face + 4 * offsets[code])
            read(buffer[full:end])
            full = end
        self._bus.send(command, buffer, full)
        return True

    def _shade_letters(self, codes: Sequence[int], font: int, back: int, fore: int) -> Steps:
        """Sends a line from the shades of its letters. Returns the cost of its last step."""
        art, shades, height = self._art, self._shades, LINES[font]
        face, widths, file = art.shaded[font], art.widths[font], art.file
        offsets, full, cost, command = self._open(face), 0, 0, _WRITE
        for code in codes:
            size = widths[code] * height
            if full + size > BAND:
                self._send_shades(command, full, back, fore)
                full, cost, command = 0, cost + 2 * full, _WRITE_MORE
                if code not in _DIGITS:
                    yield cost
                    cost = 0
            file.seek(face + 4 * offsets[code])
            length = 4 * (offsets[code + 1] - offsets[code])
            if length < size:
                self._bus.settle()
                file.readinto(self._buffer[:length])
                self._inflate(size + 16, full)
                loader.close_gap()
            else:
                file.readinto(shades[full : full + size])
            full += size
        self._send_shades(command, full, back, fore)
        return cost + 2 * full

    def _open(self, face: int) -> array[int]:
        """Where each letter of a stored font begins, in steps of four bytes."""
        if face != self._face:
            self._face = face
            self._art.file.seek(face)
            self._art.file.readinto(self._offsets)
        return self._offsets

    def _inflate(self, length: int, at: int) -> None:
        """From the buffer to the shades. Given as much as will come out, zlib need not grow.

        The caller closes the gap: while this runs, its stack holds on to what lies there.
        """
        packed = self._buffer[:length]
        loader.open_gap()
        band: Any = zlib.decompress(packed, -15)
        self._shades[at : at + len(band)] = band
        band *= 0  # frees it now; collecting it would take 25 ms

    def _send_shades(self, command: int, count: int, back: int, fore: int) -> None:
        """Turns shades of 0 to 4 into pixels. A loop in Python would take ten times as long."""
        pixels = self._pixels[:count]
        self._bus.settle()
        struct.pack_into(_ZEROS, self._buffer, 0, b"")
        pixels += self._levels[:count]
        self._number[0] = (fore - back) // 4 & 0xFFFF
        pixels *= self._operand
        self._number[0] = back
        pixels += self._operand
        pixels.byteswap(inplace=True)
        self._bus.send(command, self._buffer, 2 * count)
