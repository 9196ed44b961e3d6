"""The store file: two snapshots and a ring of full journal pages, written in place.

Only whole 512-byte blocks are written, and the file is never flushed or closed, so the FAT
and the directory are left alone. The file need not start on an erase sector, so slots stand
far enough apart that no two share one.
"""

import struct
from binascii import crc32

from birdtable.storage import page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.storage.ports import File


NAME = "birdtable.store"
RING = 80
BLOCK = 512
_GAP = page.SIZE - BLOCK
_SNAPSHOT = 12288
_RING_AT = _GAP + 2 * (_SNAPSHOT + _GAP)
FILE_SIZE = _RING_AT + RING * (page.SIZE + _GAP)

_MAGIC = b"BTS"
_BODY = page.HEADER + 8


def snapshot_at(slot: int) -> int:
    return _GAP + slot * (_SNAPSHOT + _GAP)


def page_at(sequence: int) -> int:
    return _RING_AT + sequence % RING * (page.SIZE + _GAP)


class Slots:
    def __init__(self, file: "File", sync: "Callable[[], None]") -> None:
        self._file = file
        self._sync = sync

    def read_page(self, sequence: int, into: bytearray) -> bool:
        at = page_at(sequence)
        if page.read_header(page.MAGIC, self._read(at, page.HEADER)) != (page.VERSION, sequence):
            return False
        for start in range(0, page.SIZE, BLOCK):
            into[start : start + BLOCK] = self._read(at + start, BLOCK)
        return True

    def write_page(self, sequence: int, data: bytearray) -> None:
        self._write(page_at(sequence), data)

    def snapshot_header(self, slot: int) -> tuple[int, int]:
        return page.read_header(_MAGIC, self._read(snapshot_at(slot), page.HEADER))

    def read_snapshot(self, slot: int) -> "tuple[bytes, bytes] | None":
        at = snapshot_at(slot)
        sizes = struct.unpack(">HHI", self._read(at + page.HEADER, 8))
        if sizes[0] + sizes[1] > _SNAPSHOT:
            return None
        state = self._read(at + _BODY, sizes[0])
        stickers = self._read(at + _blocks(_BODY + sizes[0]), sizes[1])
        return (state, stickers) if crc32(stickers, crc32(state)) == sizes[2] else None

    def write_snapshot(self, slot: int, sequence: int, state: bytes, stickers: memoryview) -> None:
        sizes = struct.pack(">HHI", len(state), len(stickers), crc32(stickers, crc32(state)))
        start = page.header(_MAGIC, sequence) + sizes + state
        if _blocks(len(start)) + len(stickers) > _SNAPSHOT:
            raise OSError("the snapshot is too large")
        self._write(snapshot_at(slot) + _blocks(len(start)), stickers)
        self._write(snapshot_at(slot), start)

    def _read(self, at: int, size: int) -> bytes:
        self._file.seek(at)
        return self._file.read(size)

    def _write(self, at: int, data: "bytes | bytearray | memoryview") -> None:
        whole = len(data) - len(data) % BLOCK
        self._file.seek(at)
        if whole:
            self._file.write(memoryview(data)[:whole])
        if whole < len(data):
            self._file.write(bytes(data[whole:]) + bytes(BLOCK - len(data) + whole))
        self._sync()
        self._file.seek(at)
        for start in range(0, len(data), BLOCK):
            piece = bytes(data[start : start + BLOCK])
            if piece != self._file.read(len(piece)):
                raise OSError("the drive did not keep what was written")


def _blocks(size: int) -> int:
    return (size + BLOCK - 1) // BLOCK * BLOCK
