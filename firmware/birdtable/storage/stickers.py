"""The sticker table: which UID is on which card.

A card is named by its 4-byte key, not its position, so a deck may be edited and reordered.
"""

KEY = 4
_UID = 11  # its length, then up to 10 bytes
ENTRY = _UID + KEY
MOST = 500


def entry(uid: bytes, key: bytes) -> bytes:
    """An entry with an empty UID takes a card's sticker away."""
    return bytes((len(uid),)) + uid + bytes(_UID - 1 - len(uid)) + key


def find(table: bytes, part: bytes, size: int, offset: int = 0) -> int:
    """Where the `size`-byte item that has `part` at `offset` starts, or -1."""
    at = table.find(part)
    while at >= 0 and at % size != offset:
        at = table.find(part, at + 1)
    return at - offset if at >= 0 else -1


class Stickers:
    def __init__(self, table: bytes = b"") -> None:
        self.table = table

    def key_of(self, uid: bytes) -> bytes:
        at = find(self.table, entry(uid, b""), ENTRY)
        return self.table[at + _UID : at + ENTRY] if at >= 0 else b""

    def uid_of(self, key: bytes) -> bytes:
        at = find(self.table, key, ENTRY, _UID)
        return self.table[at + 1 : at + 1 + self.table[at]] if at >= 0 else b""

    def count(self) -> int:
        return len(self.table) // ENTRY

    def keys(self) -> list[bytes]:
        """Oldest first."""
        return [self.table[at : at + KEY] for at in range(_UID, len(self.table), ENTRY)]

    def put(self, new: bytes) -> None:
        """One sticker a card and one card a sticker: the entry replaces any rival."""
        for part, offset in ((new[:_UID], 0), (new[_UID:], _UID)):
            at = find(self.table, part, ENTRY, offset)
            if at >= 0:
                self.table = self.table[:at] + self.table[at + ENTRY :]
        if new[0]:
            self.table += new
