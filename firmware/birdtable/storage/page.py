"""A journal page: a header, then records that are only ever appended."""

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

VERSION = 1
SIZE = 4096
HEADER = 12
MAGIC = b"BTJ"
LONGEST = 1023
OVERHEAD = 5

DAMAGE = 0  # never stored: stands for records that were once whole and no longer are
GAME = 1
EVENT = 2
FINAL = 3  # the winners, then an event after which the game is over
UNDO = 4  # the winners
RECOVER = 5  # the winners, then how many events the players kept after some damage
SETTINGS = 6
STICKER = 7

_AFTER_TEAR = 0x400


def header(magic: bytes, sequence: int) -> bytes:
    """Every version keeps this shape, so that older firmware can recognise newer data."""
    start = magic + struct.pack(">BI", VERSION, sequence)
    return start + struct.pack(">I", crc32(start))


def read_header(magic: bytes, data: "bytes | bytearray") -> tuple[int, int]:
    """Version and sequence number, or (0, -1) if this is no header."""
    start = bytes(data[:8])
    if start[:3] != magic or data[8:HEADER] != struct.pack(">I", crc32(start)):
        return 0, -1
    return start[3], struct.unpack(">I", start[4:])[0]


def _check(data: "bytes | memoryview", sequence: int, at: int) -> int:
    # Seeded with the record's address, so that bytes from anywhere else never pass.
    return crc32(data, (sequence & 0xFFFF) * SIZE + at) & 0xFFFFFF


def record(kind: int, payload: bytes, after_tear: bool, sequence: int, at: int) -> bytes:
    if len(payload) > LONGEST:
        raise ValueError("too much to save at once")
    head = kind << 11 | (_AFTER_TEAR if after_tear else 0) | len(payload)
    data = head.to_bytes(2, "big") + payload
    return data + _check(data, sequence, at).to_bytes(3, "big")


def span(first: int, second: int) -> int:
    """The size that a record's first two bytes claim. Half-programmed bits only add to it."""
    return ((first << 8 | second) & LONGEST) + OVERHEAD


class Reader:
    """Reads pages in order, telling a write that was cut short from later damage.

    A torn record is skipped by its claimed size, and the next one written says that it
    follows a tear. A bad record followed by any other good one was therefore once whole.
    """

    def __init__(self, torn: bool = False) -> None:
        self.torn = torn
        self.start = self.end = HEADER

    def records(
        self, page: bytearray, sequence: int, at: int = HEADER
    ) -> "Iterator[tuple[int, bytes]]":
        view = memoryview(page)
        used = SIZE
        while used > at and page[used - 32 : used] == b"\xff" * 32:
            used -= 32
        while used > at and page[used - 1] == 0xFF:
            used -= 1
        while at < used:
            end = _whole(view, sequence, at)
            if end:
                if self.torn and not page[at] << 8 & _AFTER_TEAR:
                    yield DAMAGE, b""
                self.torn = False
                self.start = at
                yield page[at] >> 3, bytes(view[at + 2 : end - 3])
            else:
                self.torn = True
                end = at + span(page[at], page[min(at + 1, SIZE - 1)])
                for inside in range(at + 1, min(end, used)):
                    if _whole(view, sequence, inside):
                        self.torn = False
                        end = inside
                        yield DAMAGE, b""
                        break
            at = end
        self.end = at


def _whole(view: memoryview, sequence: int, at: int) -> int:
    """Where the record at `at` ends, or 0 if there is no whole record."""
    if at > SIZE - OVERHEAD or not GAME <= view[at] >> 3 <= STICKER:
        return 0
    end = at + span(view[at], view[at + 1])
    if end > SIZE:
        return 0
    check = view[end - 3] << 16 | view[end - 2] << 8 | view[end - 1]
    return end if check == _check(view[at : end - 3], sequence, at) else 0
