"""What all art files share: their head, their compression and their colors."""

import struct
import zlib

from birdtable.screen.start import MAGIC
from birdtable.screen.theme import PAPER

HEAD = 12
Color = tuple[int, int, int]


def sealed(body: bytes) -> bytes:
    return MAGIC + struct.pack("<II", HEAD + len(body), zlib.crc32(body)) + body


def is_sound(file: bytes) -> bool:
    """Whether it is whole, and of this version or an earlier one."""
    known = file[:3] == MAGIC[:3] and file[:4] <= MAGIC
    return known and file[4:HEAD] == struct.pack("<II", len(file), zlib.crc32(file[HEAD:]))


def deflated(data: bytes) -> bytes:
    """With the fixed code if that is no longer, since the board then reads no table."""
    packers = [zlib.compressobj(9, wbits=-15, strategy=way) for way in (zlib.Z_FIXED, 0)]
    return min((packer.compress(data) + packer.flush() for packer in packers), key=len)


def rgb(color: int) -> Color:
    red, green, blue = color >> 11, color >> 5 & 63, color & 31
    return round(red * 255 / 31), round(green * 255 / 63), round(blue * 255 / 31)


def contrast(one: int, other: int) -> float:
    """The ratio of WCAG 2."""
    dark, light = sorted(map(_luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def _luminance(color: int) -> float:
    parts = [part / 255 for part in rgb(color)]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


# Every color that text can be smoothed against: see theme._mix.
COLORS = [
    PAPER - (4 * red << 11 | 4 * green << 5 | 4 * blue)
    for red in range(8)
    for green in range(16)
    for blue in range(8)
]
