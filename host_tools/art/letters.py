"""The fonts: each letter as columns of shades from 0 to 4, which the board turns into colors."""

import string
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import accumulate, zip_longest

import numpy
from PIL import Image, ImageDraw, ImageFont

from birdtable.screen import theme
from host_tools.art.files import HEAD, deflated, sealed
from host_tools.art.icons import DRAWINGS
from host_tools.art.shapes import shapes
from host_tools.decks.fit_text import in_ascii
from host_tools.typeface import BOLD, font_file, glyphs

_SEMIBOLD = "SourceSansPro-Semibold"
_DIGITS = "+-0123456789"
_IN_TOTALS = _DIGITS + string.ascii_letters + " " + theme.BULLET
_ENTRY = 9  # bytes of the file's head for each colored font
_FINE = 4  # letters are drawn this many times too large, to be placed between pixels
_CAPITAL = 0.654  # of the type's size
_SHARE = (10, 6, 0.2, 1, 3, 0.4, 2, 1, 10, 0.05)  # by font: how much of what is drawn is in it
# By font: the typeface, the baseline's depth, and how much the letters are narrowed.
_TYPE = {
    theme.SMALL: (_SEMIBOLD, 16, 0.96),
    theme.MEDIUM: (_SEMIBOLD, 21, 0.96),
    theme.TITLE: (BOLD, 27, 0.95),
    theme.LARGE: (BOLD, 35, 0.92),
    theme.FIGURES: (BOLD, 29, 0.86),
    theme.HUGE: (BOLD, 44, 0.9),
}


def _common_faces() -> Iterator[tuple[int, int, int, str]]:
    """Ground, color, font and letters of what is drawn most, by the time that a byte of it saves.

    No letters means all that the language and the decks use.
    """
    paper, ink, players = theme.PAPER, theme.INK, theme.PLAYERS[:4]
    yield theme.BLUE, paper, theme.CORNER, ""
    yield paper, ink, theme.MEDIUM, ""
    yield from ((paper, theme.FAINT, theme.SMALL, ""), (ink, paper, theme.SMALL, ""))
    yield from ((theme.SKY, ink, theme.MEDIUM, ""), (paper, ink, theme.SMALL, ""))
    yield theme.BLUE, paper, theme.MEDIUM, ""
    yield from ((paper, color, theme.TILE, "") for color in players)
    yield from ((paper, color, theme.FIGURES, "") for color in players)
    yield from ((paper, theme.GOOD, theme.HUGE, ""), (theme.SKY, ink, theme.SMALL, ""))
    yield ink, theme.GOLD, theme.SMALL, ""
    yield from ((paper, color, theme.SMALL, _IN_TOTALS) for color in players)


def letters_file(
    letters: str,
    paths: tuple[str, ...],
    uses: Mapping[str, int] | None = None,
    spare: int = 0,
    colored: int = 0,
) -> bytes:
    """`letters` are those beyond ASCII, and `paths` are the decks' art.

    Letters are deflated. Up to `spare` bytes more go on leaving those with most `uses` as they
    are, which draws them twice as fast, and up to `colored` on copies in the commonest colors.
    """
    uses = uses or {}
    alphabets = [_alphabet(font, letters) for font in range(len(theme.LINES))]
    quick = _quick(alphabets, uses, spare)
    faces = [
        _face(
            _padded(it) if (font, letter) in quick else _packed(it) for letter, it in each.items()
        )
        for font, each in enumerate(alphabets)
    ]
    entries = [struct.pack("<H", len(alphabet)) for alphabet in alphabets]
    for back, fore, font, wanted in _common_faces() if colored else ():
        face = _face(
            _in_colors(shades, back, fore) if _is_wanted(letter, wanted, uses) else b""
            for letter, shades in alphabets[font].items()
        )
        if len(face) + _ENTRY <= colored:
            colored -= len(face) + _ENTRY
            faces.append(face)
            entries.append(struct.pack("<HHB", back, fore, font))
    widths = [
        bytes(len(shades) // theme.LINES[font] for shades in alphabet.values())
        for font, alphabet in enumerate(alphabets)
    ]
    head = "\n".join([letters, f",{','.join(DRAWINGS)},", *paths]).encode() + b"\0"
    at = HEAD + 6 + len(head) + sum(map(len, entries + widths)) + 4 * len(faces)
    for entry, face, wide in zip_longest(entries, faces, widths, fillvalue=b""):
        head += entry + struct.pack("<I", at) + wide
        at += len(face)
    return sealed(struct.pack("<HI", len(head), zlib.crc32(head)) + head + b"".join(faces))


def _face(letters: Iterable[bytes]) -> bytes:
    """A font as stored: where each letter begins, in steps of four bytes, and then the letters."""
    stored = list(letters)
    first = (len(stored) + 2) // 2
    offsets = accumulate((len(each) // 4 for each in stored), initial=first)
    return _padded(struct.pack(f"<{len(stored) + 1}H", *offsets)) + b"".join(stored)


def _is_wanted(letter: str, wanted: str, uses: Mapping[str, int]) -> bool:
    if wanted:
        return letter in wanted
    return letter < "\x80" or letter in uses or letter.lower() in uses


def _in_colors(shades: bytes, back: int, fore: int) -> bytes:
    pixels = numpy.array([back + shade * (fore - back) // 4 for shade in range(5)], ">u2")
    return _padded(pixels[numpy.frombuffer(shades, numpy.uint8)].tobytes())


def _quick(
    alphabets: list[dict[str, bytes]], uses: Mapping[str, int], spare: int
) -> set[tuple[int, str]]:
    """The letters to leave uncompressed."""
    often = max(uses.values(), default=1) / 8
    ranked = []
    for font, alphabet in enumerate(alphabets):
        for letter in alphabet:
            # The decks' texts say little about icons, digits, and the capitals that begin labels.
            if letter < " " or letter in _DIGITS or font > theme.LARGE:
                count = often / (6 if font == theme.LARGE and letter > " " else 1)
            else:
                count = uses.get(letter, 0) + uses.get(letter.lower(), 0) * letter.isupper() / 12
            ranked.append((count * _SHARE[font], font, letter))
    quick = set()
    for _, font, letter in sorted(ranked, reverse=True):
        shades = alphabets[font][letter]
        more = len(_padded(shades)) - len(_packed(shades))
        if more <= spare and (letter < "\x80" or uses.get(letter)):
            quick.add((font, letter))
            spare -= more
    return quick


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


@cache
def _packed(shades: bytes) -> bytes:
    """The board knows a deflated letter by its being shorter than its pixels."""
    data = _padded(deflated(shades))
    return data if len(data) < len(shades) else _padded(shades)


def _alphabet(font: int, letters: str) -> dict[str, bytes]:
    if font <= theme.LARGE:
        return {letter: _shades(font, letter) for letter in [*map(chr, range(128)), *letters]}
    own = _DIGITS if font in _TYPE else shapes(font)
    places = map(chr, range(ord(max(own)) + 1))
    return {letter: _shades(font, letter) if letter in own else b"" for letter in places}


@cache
def _shades(font: int, letter: str) -> bytes:
    ink = shapes(font).get(letter)
    if ink is None:
        if letter < " " or letter == "\x7f":
            return b""
        ink = _drawn(font, letter)
    return ink.transpose(Image.Transpose.TRANSPOSE).point(lambda v: (v + 32) // 64).tobytes()


def _drawn(font: int, letter: str) -> Image.Image:
    """A letter that overhangs gets a wider cell, and one too tall or wide is squeezed."""
    name, baseline, narrow = _TYPE[font]
    high = theme.LINES[font]
    if letter not in glyphs(name):
        letter = in_ascii(letter) if letter.isprintable() else " "
    face = _typeface(name, theme.CAPITALS[font])
    left, top, right, bottom = face.getbbox(letter, anchor="ls")
    left, right = min(0, left), max(face.getlength(letter), right, 1)
    wide = max(1, min(theme.BAND // high, round((right - left) * narrow / _FINE)))
    above, below = max(baseline * _FINE, -top), max((high - baseline) * _FINE, bottom)
    fine = Image.new("L", (round(right - left), round(above + below)))
    ImageDraw.Draw(fine).text((-left, above), letter, 255, face, anchor="ls")
    ink = Image.new("L", (wide, high))
    for y, rows, upper, lower in (
        (0, baseline, 0, above),
        (baseline, high - baseline, above, fine.height),
    ):
        part = fine.resize((wide, rows), Image.Resampling.BOX, (0, upper, fine.width, lower))
        ink.paste(part, (0, y))
    return ink


@cache
def _typeface(name: str, capital: int) -> ImageFont.FreeTypeFont:
    size = round(capital * _FINE / _CAPITAL)
    return ImageFont.truetype(font_file(name), size, layout_engine=ImageFont.Layout.BASIC)
