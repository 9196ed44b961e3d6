"""The art on the drive, which host_tools/art wrote. docs/screen.md has the format."""

import struct
from binascii import crc32
from collections.abc import Iterator, Sequence
from typing import Any

from birdtable.pages import Bird
from birdtable.screen import theme

# A card's record. From PLACES on, it says where each size of picture and each symbol is, or has 0.
COLOR, NUMBER, PLACES = range(3)
_PICTURES = len(theme.SIZES) + len(theme.SYMBOLS)
_RECORD = f"<2H{_PICTURES}I"
_NO_ART = (theme.SKY, 0xFFFF) + (0,) * _PICTURES


class Art:
    """`letters` are those beyond ASCII, and `decks` has each game's file of pictures.

    `shaded` says where in `file` each font is, and `colored` its copies by (back, fore, font).
    """

    def __init__(
        self,
        file: Any,
        letters: str,
        icons: str,
        widths: list[bytes],
        shaded: list[int],
        colored: dict[Any, int],
        decks: dict[str, Any],
    ) -> None:
        self.file, self.letters, self.icons, self.decks = file, letters, icons, decks
        self.widths, self.shaded, self.colored = widths, shaded, colored

    def codes(self, text: str) -> Sequence[int]:
        """Each letter's place in the fonts. One that they lack is a question mark."""
        plain = text.encode()
        if len(plain) == len(text):
            return plain
        # The fonts have À to ÿ after ASCII, which is just where their second bytes point.
        latin = plain.replace(b"\xc3", b"")
        if len(latin) == len(text):
            return latin
        codes: list[int] = []
        for byte in plain:  # The board is slow to make a string, even of one letter.
            if byte < 0x80:
                codes.append(byte)
            elif byte >= 0xC0:
                at = self.letters.find(text[len(codes)])
                codes.append(128 + at if at >= 0 else 63)
        return codes

    def icon(self, name: str) -> int:
        """Its place among the icons, whose names stand between commas. An unknown one's is 0."""
        return self.icons.count(",", 0, max(0, self.icons.find(f",{name},")))

    def card(self, bird: Bird) -> tuple[int, ...]:
        file = self.decks.get(bird.deck)
        if not file:
            return _NO_ART
        file.seek(18 + 2 * _PICTURES + (4 + 4 * _PICTURES) * bird.card)
        return struct.unpack(_RECORD, file.read(4 + 4 * _PICTURES))

    def looks(self, deck: str, count: int) -> bytes:
        """For each card, the first whose picture is too like its own to be told from it."""
        file = self.decks.get(deck)
        if not file:
            return b""
        file.seek(file.seek(0, 2) - count)
        return bytes(file.read(count))

    def picture(self, deck: str, at: int) -> Any:
        file = self.decks[deck]
        file.seek(at)
        return file

    def check(self, buffer: memoryview) -> Iterator[None]:
        """Reads all the art, a bufferful at a time. Raises ValueError if any has changed."""
        for file in [self.file] + list(self.decks.values()):
            file.seek(4)
            length, wanted = struct.unpack("<II", file.read(8))
            check = 0
            for at in range(12, length, len(buffer)):
                file.seek(at)
                check = crc32(buffer[: file.readinto(buffer)], check)
                yield
            if check != wanted:
                raise ValueError("the art is damaged")
