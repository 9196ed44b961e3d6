"""The art on the drive, which host_tools/art wrote. docs/screen.md has the format."""

import struct
from array import array
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    from birdtable.pages import Bird

PATH = "art/letters.art"
MAGIC = b"BTA\x01"


class Art:
    """Raises OSError or ValueError if a file is missing, cut short or made for another deck."""

    def __init__(self, open_file: "Callable[[str, str], Any]") -> None:
        file = self.file = _opened(open_file(PATH, "rb"))
        length, check = struct.unpack("<HI", file.read(6))
        head = file.read(length)
        if crc32(head) != check:
            raise ValueError(PATH)
        at = head.find(b"\0")
        self.letters, *paths = head[:at].decode().split("\n")
        at += 1
        # Each font's widths and offsets by letter, and where its pixels begin.
        self.fonts: list[tuple[bytes, Sequence[int], int]] = []
        while at < length:
            count, start = struct.unpack_from("<HI", head, at)
            at += 6 + count
            offsets = array("H", head[at : at + 2 * count + 2])
            self.fonts.append((head[at - count : at], offsets, start))
            at += 2 * count + 2
        self.decks = {}
        for path in paths:
            game = path[path.find("/") + 1 : -4]
            file = self.decks[game] = _opened(open_file(path, "rb"))
            with open_file("decks/" + game + ".deck", "rb") as deck:
                if deck.read(9)[5:] != file.read(4):
                    raise ValueError(path)

    def codes(self, text: str) -> "Sequence[int]":
        """Each letter's place in the fonts. One that they lack is a question mark."""
        plain = text.encode()
        if len(plain) == len(text):
            return plain
        find = self.letters.find
        return [ord(c) if c < "\x80" else 128 + find(c) if c in self.letters else 63 for c in text]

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
                raise ValueError(PATH)


def _opened(file: "Any") -> "Any":
    length = file.seek(0, 2)
    file.seek(0)
    if file.read(12)[:8] != MAGIC + struct.pack("<I", length):
        raise ValueError(PATH)
    return file
