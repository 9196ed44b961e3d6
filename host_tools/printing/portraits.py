"""A card's picture: its owner's photo if it has one, or else the drawn bird."""

import io

import resvg_py
from PIL import Image, ImageOps

from birdtable.rules.cards import BIRDS
from host_tools.decks.model import DeckFile
from host_tools.printing.drawing import Box, Group, Item, Photo, mix, rectangle
from host_tools.printing.looks import look_of
from host_tools.printing.paints import from_hue, paint_of
from host_tools.printing.pictures import picture
from host_tools.printing.svg import to_svg

_PIXELS_A_POINT = 300 / 72
_CENTER = (0.5, 0.4)  # a bird's head is more often above the middle than below it


def portrait(deck: DeckFile, index: int, width: int, height: int) -> Image.Image:
    """The picture as RGB pixels that fill the whole rectangle, for the device."""
    if photo := deck.photo(index):
        return _cropped(photo, width, height)
    drawn = card_picture(deck, index, (0, 0, width, height), corner=0)
    return raster(drawn, width, height).convert("RGB")


def raster(item: Item, width: int, height: int) -> Image.Image:
    """A drawing as RGBA pixels, one to a point."""
    png = resvg_py.svg_to_bytes(to_svg(item, width, height, ""), skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def card_picture(
    deck: DeckFile, index: int, box: Box, corner: float = 6, low_ink: bool = False
) -> Group:
    if photo := deck.photo(index):
        jpeg = io.BytesIO()
        width, height = (round(side * _PIXELS_A_POINT) for side in box[2:])
        pixels = _cropped(photo, width, height)
        if low_ink:
            pixels = Image.blend(pixels, Image.new("RGB", pixels.size, "white"), 0.4)
        pixels.save(jpeg, "JPEG", quality=88)
        return Group([Photo(jpeg.getvalue(), box)], clip=rectangle(*box, corner=corner))
    haze, share = ("#f7fbff", 0.84) if deck.game == BIRDS else ("#eef7fb", 0.86)
    sky = "" if low_ink else mix(card_color(deck, index), haze, share)
    return picture(look_of(deck.cards[index]), box, sky, corner)


def card_color(deck: DeckFile, index: int) -> str:
    """That of its corner number, or of its banner."""
    card = deck.cards[index]
    if deck.game != BIRDS:
        return paint_of(deck, card["color"])
    # The golden angle keeps neighboring numbers far apart in hue.
    return from_hue(0.2 + card["number"] * 0.382, 0.7, 0.52)


def _cropped(photo: bytes, width: int, height: int) -> Image.Image:
    whole = Image.open(io.BytesIO(photo)).convert("RGB")
    return ImageOps.fit(whole, (width, height), Image.Resampling.LANCZOS, centering=_CENTER)
