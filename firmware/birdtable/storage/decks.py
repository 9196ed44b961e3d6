"""A deck on the drive. Its details stay in RAM; its words are read when they are shown."""

import struct
from binascii import crc32

from birdtable.rules.cards import BIRDS, Deck
from birdtable.storage.stickers import KEY, find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.storage.ports import File

MAGIC = b"BTD\x01"  # the last byte is the format's version


def path(game: str) -> str:
    return "decks/" + game + ".deck"


class StoredDeck(Deck):
    """Raises ValueError for a file that is damaged or of another version."""

    def __init__(self, game: str, file: "File") -> None:
        head = file.read(9)
        if len(head) < 9 or head[:4] != MAGIC:
            raise ValueError("not a deck of this version")
        self.keys = file.read(head[4] * KEY)
        columns = [file.read(head[4]) for _ in range(2 if game == BIRDS else 5)]
        if struct.pack(">I", crc32(b"".join(columns), crc32(self.keys))) != head[5:]:
            raise ValueError("the deck is damaged")
        super().__init__(game, columns, self._words)
        # A saved game names its deck by this, since its events count cards by position.
        self.fingerprint = head[5:].hex()
        self._file = file
        self._index = 9 + self.size * (KEY + len(columns))

    def key(self, card: int) -> bytes:
        return self.keys[card * KEY : (card + 1) * KEY]

    def card(self, key: bytes) -> int:
        """The card that has this key, or -1."""
        return find(self.keys, key, KEY) // KEY if key else -1

    def _words(self, card: int) -> list[str]:
        self._file.seek(self._index + card * 4)
        start, end = struct.unpack(">II", self._file.read(8))
        self._file.seek(start)
        return self._file.read(end - start).decode().split("\t")
