"""The journal's pages: what is in one, and where they lie in the store file.

A page is a header, records that are only ever appended, and marks of how far they go. A record's
*position* is its page's sequence number times SIZE, plus its offset.
"""

from __future__ import annotations

import json
import struct
from binascii import crc32
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from birdtable.storage.ports import File

VERSION = 3
SIZE = 4096
HEADER = 12
MARKS = 4080  # from here on, a byte for each 256 that confirmed records have reached
MAGIC = b"BTJ"
SNAPSHOT = b"BTS"
NOTE = b"BTN"
RESTORING = 536870912  # the sequence number in nvm while `restore` writes the store
MOST = 1023  # bytes in a record's payload
OVERHEAD = 5
AFTER_TEAR = 4  # in a record's first byte

DAMAGE = 0  # never stored: stands for records that were once whole and no longer are
GAME = 1  # format 1 alone has types 1 to 5 as records; a STEP says which of them it is like
EVENT = 2
UNDO = 4
RECOVER = 5
SETTINGS = 6
STICKER = 7
STEP = 8
START = 9
PLAYER = 10
TEAR = 11
COPY = 12
PART = 13
COPIED = 14
RESULTS = 15
MOVE = 16  # plus its game's tag

FILE = "birdtable.store"
BLOCK = 512
SNAPSHOT_SIZE = 13312
_GAP = SIZE - BLOCK
_PART = SNAPSHOT_SIZE + SIZE + _GAP


def packed(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def header(magic: bytes, sequence: int, version: int = VERSION) -> bytes:
    """Every version keeps this shape, so that older firmware can recognise newer data."""
    start = magic + struct.pack(">BI", version, sequence)
    return start + struct.pack(">I", crc32(start))


def read_header(magic: bytes, data: bytes | bytearray) -> tuple[int, int]:
    """Version and sequence number, or (0, -1) if this is no header."""
    sequence = int.from_bytes(data[4:8], "big")
    return (data[3], sequence) if data[:HEADER] == header(magic, sequence, data[3]) else (0, -1)


def mark(sequence: int) -> int:
    """Half erased, one page's mark cannot turn into the next one's."""
    return 0xA5 if sequence & 1 else 0x5A


def check(data: bytes | memoryview, sequence: int, at: int) -> int:
    # Seeded with the record's address, so that bytes from anywhere else never pass.
    return crc32(data, (sequence & 0xFFFF) * SIZE + at) & 0xFFFFFF


def record(record_type: int, payload: bytes, sequence: int, at: int) -> bytes:
    head = (record_type << 3 | (AFTER_TEAR if record_type == TEAR else 0)) << 8 | len(payload)
    data = head.to_bytes(2, "big") + payload
    return data + check(data, sequence, at).to_bytes(3, "big")


def span(data: bytes | bytearray, at: int) -> int:
    """The size that a record's first two bytes claim. Half-programmed bits only add to it."""
    return ((data[at] & 3) << 8 | data[at + 1]) + OVERHEAD


def used(data: bytearray, end: int) -> int:
    """Where the blank bytes before `end` begin."""
    blank = b"\xff" * 64
    while end > 64 and data[end - 64 : end] == blank:
        end -= 64
    while end > HEADER and data[end - 1] == 0xFF:
        end -= 1
    return end


def whole(view: memoryview, sequence: int, at: int) -> int:
    """Where the record at `at` ends, or 0 if there is no whole record."""
    try:
        first = view[at]
        if not 8 <= first < 0xF8:
            return 0
        end = at + ((first & 3) << 8 | view[at + 1]) + 2
        found = view[end] << 16 | view[end + 1] << 8 | view[end + 2]
    except IndexError:
        return 0
    return end + 3 if found == check(view[at:end], sequence, at) else 0


def file_size(ring: int) -> int:
    """It ends in a byte for each page, so that a file cut short is not taken for a smaller one."""
    return 2 * (_GAP + _PART) + ring * (SIZE + 1)


class StoreFile:
    """Two snapshots, each with a spare page, and a ring of `ring` full pages: 0 if it is no store.

    The file need not start on an erase sector, so a gap keeps each part out of the others' sectors.
    """

    def __init__(self, file: File | None, sync: Callable[[], None]) -> None:
        self.file, self.sync = file, sync
        size = file.seek(0, 2) if file else 0
        ring = (size - file_size(0)) // (SIZE + 1)
        self.ring = ring if ring >= 8 and size == file_size(ring) else 0

    def snapshot_at(self, slot: int) -> int:
        return _GAP + slot * _PART

    def spare_at(self, slot: int) -> int:
        return self.snapshot_at(slot) + SNAPSHOT_SIZE

    def page_at(self, sequence: int) -> int:
        return self.snapshot_at(2) + sequence % (self.ring or 1) * SIZE

    def read(self, at: int, size: int) -> bytes:
        if not (self.file and self.ring):
            return b"\xff" * size
        self.file.seek(at)
        return self.file.read(size)
