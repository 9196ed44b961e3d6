"""The sticker table: which UID is on which card.

A card is named by its 4-byte key, not its position, so a deck may be edited and reordered.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

KEY = 4
_UID = 11  # its length, then up to 10 bytes
ENTRY = _UID + KEY
MOST = 500
# In mid-game the heap may have no block for a second copy, so the table changes in place.
_SPARE = 12 * ENTRY


def entry(uid: bytes, key: bytes) -> bytes:
    """An entry with an empty UID takes a card's sticker away."""
    return bytes((len(uid),)) + uid + bytes(_UID - 1 - len(uid)) + key


def find(table: "bytes | bytearray", part: bytes, size: int, offset: int = 0) -> int:
    """Where the `size`-byte item that has `part` at `offset` starts, or -1."""
    at = table.find(part)
    while at >= 0 and at % size != offset:
        at = table.find(part, at + 1)
    return at - offset if at >= 0 else -1


class Stickers:
    def __init__(self, size: int = 0) -> None:
        """The caller fills `table`."""
        self._data = bytearray(size + _SPARE)
        self._used = size

    @property
    def table(self) -> memoryview:
        return memoryview(self._data)[: self._used]

    def key_of(self, uid: bytes) -> bytes:
        at = self._find(entry(uid, b""), 0)
        return bytes(self._data[at + _UID : at + ENTRY]) if at >= 0 else b""

    def uid_of(self, key: bytes) -> bytes:
        at = self._find(key, _UID)
        return bytes(self._data[at + 1 : at + 1 + self._data[at]]) if at >= 0 else b""

    def count(self) -> int:
        return self._used // ENTRY

    def card_keys(self) -> "Iterator[bytes]":
        for at in range(_UID, self._used, ENTRY):
            yield bytes(self._data[at : at + KEY])

    def put(self, new: bytes) -> None:
        """One sticker a card and one card a sticker: the entry replaces any rival."""
        data = self._data
        for part, offset in ((new[:_UID], 0), (new[_UID:], _UID)):
            at = self._find(part, offset)
            if at >= 0:
                self._used -= ENTRY
                data[at : at + ENTRY] = data[self._used : self._used + ENTRY]
        if new[0]:
            if self._used == len(data):
                data.extend(bytes(_SPARE))
            data[self._used : self._used + ENTRY] = new
            self._used += ENTRY

    def _find(self, part: bytes, offset: int) -> int:
        at = find(self._data, part, ENTRY, offset)
        return at if at < self._used else -1
