"""The art on the drive, which host_tools/art wrote. docs/screen.md has the format."""

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from birdtable.pages import Bird

    # Each letter's width, where in the file the letters' offsets are, and where they count from.
    Font = tuple[bytes, int, int]


class Art:
    """`letters` are those beyond ASCII, and `decks` has each game's file of pictures."""

    def __init__(
        self, file: "Any", letters: str, fonts: "list[Font]", decks: "dict[str, Any]"
    ) -> None:
        self.file = file
        self.letters = letters
        self.fonts = fonts
        self.decks = decks

    def codes(self, text: str) -> "Sequence[int]":
        """Each letter's place in the fonts. One that they lack is a question mark."""
        plain = text.encode()
        if len(plain) == len(text):
            return plain
        find = self.letters.find
        return [ord(c) if c < "\x80" else 128 + at if (at := find(c)) >= 0 else 63 for c in text]

    def card(self, bird: "Bird") -> "tuple[int, ...]":
        """Where its portrait, thumbnail and three symbols are, or 0; its color; its number."""
        file = self.decks[bird.deck]
        file.seek(16 + 24 * bird.card)
        return struct.unpack("<5I2H", file.read(24))

    def picture(self, deck: str, at: int) -> "Any":
        file = self.decks[deck]
        file.seek(at)
        return file

    def check(self, buffer: "Any") -> "Iterator[None]":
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
