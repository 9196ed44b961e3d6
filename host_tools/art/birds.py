"""A deck's art: each card's picture in two sizes, its symbols and its color."""

import struct
from collections.abc import Callable, Collection
from functools import cache

import numpy
from PIL import Image, ImageDraw

from birdtable.rules.cards import BIRDS
from birdtable.screen.theme import INK, PACKED, PAPER, PORTRAIT, SYMBOL, SYMBOLS, THUMB
from host_tools.art.files import COLORS, HEAD, contrast, deflated, is_sound, rgb, sealed
from host_tools.decks.model import DeckFile
from host_tools.printing.drawing import Group, Item, placed
from host_tools.printing.portraits import card_color, card_picture, portrait, raster
from host_tools.printing.symbols import symbol

SIZES = (PORTRAIT, THUMB)
PICTURES = (*SIZES, SYMBOL, SYMBOL, SYMBOL)
_RECORD = struct.Struct("<5I2H")
_FIRST = HEAD + 4

Record = tuple[list[bytes], int, int]
"""A card's pictures in the order of PICTURES, its color and its corner number."""


def deck_art(fingerprint: bytes, records: list[Record], sizes: Collection[int] = SIZES) -> bytes:
    """The file, with the birds at these sizes alone. Equal pictures are stored once."""
    table, places = b"", {b"": 0}
    end = _FIRST + _RECORD.size * len(records)
    for pictures, color, number in records:
        kept = [
            each if size in sizes or size not in SIZES else b""
            for each, size in zip(pictures, PICTURES, strict=True)
        ]
        for each in kept:
            if each not in places:
                places[each], end = end, end + len(each)
        table += _RECORD.pack(*(places[each] for each in kept), color, number)
    return sealed(fingerprint + table + b"".join(places))


def read_records(file: bytes, fingerprint: bytes, count: int) -> list[Record] | None:
    """None if the file is damaged or belongs to another deck."""
    if not is_sound(file) or file[HEAD:_FIRST] != fingerprint:
        return None
    rows = list(_RECORD.iter_unpack(file[_FIRST : _FIRST + _RECORD.size * count]))
    starts = sorted({at for row in rows for at in row[:5] if at})
    ends = dict(zip(starts, [*starts[1:], len(file)], strict=False))
    return [([file[at : ends.get(at, 0)] for at in row[:5]], row[5], row[6]) for row in rows]


def record(deck: DeckFile, index: int, pictures: Callable[[DeckFile, int], list[bytes]]) -> Record:
    number = deck.cards[index]["number"] if deck.game == BIRDS else 0
    return pictures(deck, index), _ground(card_color(deck, index)), number


def card_pictures(deck: DeckFile, index: int) -> list[bytes]:
    large = _portrait(deck, index)
    more = 8 if deck.photo(index) else 0
    # A thumbnail leaves out the margin, so that the bird is as large as it can be.
    small = large.resize((THUMB, THUMB), Image.Resampling.BOX, (2, 2, PORTRAIT - 2, PORTRAIT - 2))
    pictures = [
        _stored(_rounded(_few_colors(*each))) for each in ((large, 12 + more), (small, 10 + more))
    ]
    for column in SYMBOLS:
        if deck.game == BIRDS:
            pictures.append(b"")
        else:
            drawn = placed(
                symbol(deck, column, deck.cards[index][column]), SYMBOL / 2, SYMBOL / 2, 1.04
            )
            pictures.append(_symbol(drawn))
    return pictures


def _portrait(deck: DeckFile, index: int) -> Image.Image:
    if deck.photo(index):
        return portrait(deck, index, PORTRAIT, PORTRAIT)
    # Without the pale sun of the printed card, the picture takes an eighth less room.
    sky, _sun, scene = card_picture(deck, index, (0, 0, PORTRAIT, PORTRAIT), corner=0).items
    return raster(Group([sky, scene]), PORTRAIT, PORTRAIT).convert("RGB")


_symbols: dict[str, bytes] = {}


def _symbol(drawn: Item) -> bytes:
    key = repr(drawn)
    if key not in _symbols:
        ground = Image.new("RGBA", (SYMBOL, SYMBOL), rgb(PAPER))
        _symbols[key] = _stored(
            Image.alpha_composite(ground, raster(drawn, SYMBOL, SYMBOL)).convert("RGB")
        )
    return _symbols[key]


def _few_colors(picture: Image.Image, count: int) -> Image.Image:
    """They deflate to a fifth. This method keeps a small bright patch, such as a red cap."""
    return picture.quantize(count, Image.Quantize.MAXCOVERAGE, kmeans=2).convert("RGB")


def _rounded(picture: Image.Image) -> Image.Image:
    return Image.composite(
        picture, Image.new("RGB", picture.size, rgb(PAPER)), _mask(picture.width)
    )


@cache
def _mask(size: int) -> Image.Image:
    mask = Image.new("L", (4 * size, 4 * size))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 4 * size - 1, 4 * size - 1), 12 + size // 6, 255)
    return mask.reduce(4).point(lambda value: min(255, (value + 64) // 128 * 128))


def _stored(picture: Image.Image) -> bytes:
    """Bands of columns of RGB565, each deflated and led by its length."""
    parts = (numpy.asarray(picture, numpy.uint32) * (31, 63, 31) + 127) // 255
    columns = (parts[..., 0] << 11 | parts[..., 1] << 5 | parts[..., 2]).T.astype(">u2")
    step = PACKED // picture.width
    bands = [deflated(columns[at : at + step].tobytes()) for at in range(0, picture.width, step)]
    return b"".join(struct.pack("<H", len(band)) + band for band in bands)


def from_rgb565(pixels: numpy.ndarray) -> Image.Image:
    parts = numpy.stack([pixels >> 11, pixels >> 5 & 63, pixels & 31], -1)
    return Image.fromarray(numpy.round(parts * 255.0 / (31, 63, 31)).astype(numpy.uint8))


@cache
def _ground(color: str) -> int:
    """The nearest color on which the text that Sheet.ink picks can be read."""
    wanted = bytes.fromhex(color[1:])
    tint = 30 if max(wanted) - min(wanted) < 16 else 3  # white must not turn pink

    def distance(other: int) -> int:
        red, green, blue = (a - b for a, b in zip(rgb(other), wanted, strict=True))
        return red**2 + green**2 + blue**2 + tint * ((red - green) ** 2 + (blue - green) ** 2)

    return min(_readable(), key=distance)


@cache
def _readable() -> list[int]:
    return [
        c for c in COLORS if c != PAPER and contrast(c, INK if c >> 5 & 63 > 34 else PAPER) >= 4.5
    ]
