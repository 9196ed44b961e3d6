"""A thumbnail at twice its size, for a drive with no room for portraits."""

from birdtable.screen.theme import THUMB

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def doubled(band: memoryview, numpy: "Any", pixels: "Any") -> "Iterator[tuple[int, int]]":
    """Fills `pixels` a few columns at a time, and yields the first of them and how many."""
    width = len(band) // (2 * THUMB)
    source = numpy.frombuffer(band, dtype=numpy.uint16).reshape((width, THUMB))
    for left in range(0, width, 8):
        count = min(8, width - left)
        wide = pixels[: 4 * count * THUMB].reshape((2 * count, 2 * THUMB))
        wide -= wide
        for at in range(4):
            part = wide[at // 2 :: 2, at % 2 :: 2]
            part += source[left : left + count, :]
        yield 2 * left, 2 * count
