"""A deck on the drive. Its details stay in RAM; its words are read when they are shown."""

import struct
from binascii import crc32

from birdtable.rules.cards import Deck
from birdtable.storage.stickers import KEY, find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from birdtable.storage.ports import File

MAGIC = b"BTD\x01"  # the last byte is the format's version
_MOST_COLUMNS = 12


def path(game: str) -> str:
    return "decks/" + game + ".deck"


class StoredDeck(Deck):
    """Raises ValueError for a file that is damaged or of another version."""

    def __init__(self, game: str, file: "File") -> None:
        head = file.read(9)
        if len(head) < 9 or head[:4] != MAGIC:
            raise ValueError("not a deck of this version")
        self.keys = file.read(head[4] * KEY)
        columns: list[bytes] = []
        crc = crc32(self.keys)
        # The file does not count its columns: they end where the fingerprint comes right.
        while struct.pack(">I", crc) != head[5:]:
            if len(columns) == _MOST_COLUMNS:
                raise ValueError("the deck is damaged")
            columns.append(file.read(head[4]))
            crc = crc32(columns[-1], crc)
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


def open_decks(
    open_file: "Callable[[str, str], File]", games: "Sequence[str]"
) -> dict[str, StoredDeck]:
    decks = {}
    for game in games:
        try:
            decks[game] = StoredDeck(game, open_file(path(game), "rb"))
        except (OSError, ValueError):
            pass  # set-up says so when that game is chosen
    return decks
