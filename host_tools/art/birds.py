"""A deck's art: each card's picture in each size, its symbols and its color."""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import numpy
from PIL import Image, ImageDraw

from birdtable.rules.cards import BIRDS
from birdtable.screen.theme import INK, MINI, PACKED, PAPER, PORTRAIT, SIZES, SYMBOL, SYMBOLS, THUMB
from host_tools.art.cache import cached
from host_tools.art.deck_art import Record, deck_art, packed, read_records, unpacked
from host_tools.art.files import COLORS, contrast, rgb
from host_tools.decks.model import DeckFile
from host_tools.printing.drawing import Group, Item, placed
from host_tools.printing.portraits import card_color, card_picture, portrait, raster
from host_tools.printing.symbols import symbol

_PANELS_SHADES = [round(at * top / 255) * 255 // top for top in (31, 63, 31) for at in range(256)]


def drawn(deck: DeckFile) -> list[Record]:
    """Every card's art."""

    def draw() -> dict[str, bytes]:
        with ThreadPoolExecutor() as pool:  # Pillow chooses colors outside Python's lock.
            pictures = pool.map(partial(card_pictures, deck), range(len(deck.cards)))
            records = [Record(each, *corner(deck, at)) for at, each in enumerate(pictures)]
        return {"deck.art": deck_art(bytes(4), records)}

    inputs = [json.dumps([deck.game, deck.cards, list(deck.photos)]).encode()]
    file = cached([*inputs, *deck.photos.values()], draw)["deck.art"]
    return read_records(file, bytes(4), len(deck.cards)) or []


def looks(deck: DeckFile, photos: Mapping[int, Record]) -> bytes:
    """For each card, the first that looks like it, or like one that does.

    Two look alike if less than an eighth of their thumbnails differs clearly.
    """

    def small(card: int) -> Image.Image:
        return _image(photos[card], THUMB) if card in photos else portrait(deck, card, THUMB, THUMB)

    first = numpy.arange(len(deck.cards))
    pixels = numpy.array([small(card) for card in range(len(first))], numpy.int16)
    for picture in pixels:
        near = (abs(pixels - picture).max(3) > 48).mean((1, 2)) < 1 / 8
        first[numpy.isin(first, first[near])] = first[near].min()
    return bytes(first.tolist())


def corner(deck: DeckFile, index: int) -> tuple[int, int]:
    """A card's color and its number."""
    number = deck.cards[index]["number"] if deck.game == BIRDS else 0
    return _ground(card_color(deck, index)), number


def card_pictures(deck: DeckFile, index: int) -> list[bytes]:
    """The bird in each of the theme's sizes, then its symbols."""
    pictures, colors = [], 20 if deck.photo(index) else 12
    large = {size: _portrait(deck, index, size) for size in SIZES if size >= PORTRAIT}
    for size in SIZES:
        if size in large:
            pictures.append(_stored(_rounded(_few_colors(large[size], colors))))
        else:
            pictures.append(_reduced(large[PORTRAIT], size, colors - 2))
    for column in SYMBOLS:
        if deck.game == BIRDS:
            pictures.append(b"")
        else:
            shape = symbol(deck, column, deck.cards[index][column])
            pictures.append(_symbol(placed(shape, SYMBOL / 2, SYMBOL / 2, 1.04)))
    return pictures


def completed(record: Record) -> Record:
    """With the smallest picture, which photos stored by earlier releases lack."""
    pictures, at = list(record.pictures), SIZES.index(MINI)
    pictures[at] = pictures[at] or _reduced(_image(record, THUMB), MINI, 18)
    return record._replace(pictures=pictures)


def in_fewer_colors(record: Record, colors: int) -> Record:
    """With no poster. At 12 colors a photo takes two thirds of the room."""
    pictures = [b"", *record.pictures[1:]]
    for at, size in enumerate(SIZES):
        if pictures[at]:
            pictures[at] = _stored(_rounded(_few_colors(_image(record, size), colors)))
    return record._replace(pictures=pictures)


def _image(record: Record, size: int) -> Image.Image:
    return from_rgb565(numpy.frombuffer(unpacked(record, size), ">u2").reshape(size, -1).T)


def _reduced(picture: Image.Image, size: int, colors: int) -> bytes:
    """It leaves out the margin, so that the bird is as large as it can be."""
    margin = picture.width // (40 if size == THUMB else 13)
    inner = (margin, margin, picture.width - margin, picture.width - margin)
    return _stored(
        _rounded(_few_colors(picture.resize((size, size), Image.Resampling.BOX, inner), colors))
    )


def _portrait(deck: DeckFile, index: int, size: int) -> Image.Image:
    if deck.photo(index):
        # The panel has no finer shades, and `_few_colors` takes longer for each that there is.
        return portrait(deck, index, size, size).point(_PANELS_SHADES)
    # Without the pale sun of the printed card, the picture takes an eighth less room.
    sky, _sun, scene = card_picture(deck, index, (0, 0, size, size), corner=0).items
    return raster(Group([sky, scene]), size, size).convert("RGB")


_symbols: dict[str, bytes] = {}


def _symbol(shape: Item) -> bytes:
    key = repr(shape)
    if key not in _symbols:
        ground = Image.new("RGBA", (SYMBOL, SYMBOL), rgb(PAPER))
        _symbols[key] = _stored(
            Image.alpha_composite(ground, raster(shape, SYMBOL, SYMBOL)).convert("RGB")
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
    parts = (numpy.asarray(picture, numpy.uint32) * (31, 63, 31) + 127) // 255
    columns = (parts[..., 0] << 11 | parts[..., 1] << 5 | parts[..., 2]).T.astype(">u2")
    step = PACKED // picture.width
    return packed(columns[at : at + step].tobytes() for at in range(0, picture.width, step))


def from_rgb565(pixels: numpy.ndarray) -> Image.Image:
    parts = numpy.stack([pixels >> 11, pixels >> 5 & 63, pixels & 31], -1)
    return Image.fromarray(numpy.round(parts * 255.0 / (31, 63, 31)).astype(numpy.uint8))


@cache
def _ground(color: str) -> int:
    """The nearest color on which the text that Canvas.ink picks can be read."""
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
