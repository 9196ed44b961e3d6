"""The store file: two snapshots and a ring of full journal pages. Its size gives its layout.

The file need not start on an erase sector, so a gap keeps each part out of the others' sectors.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.storage.ports import File

NAME = "birdtable.store"
BLOCK = 512
FORMAT_1_SIZE = 649728
_PAGE = 4096
_GAP = _PAGE - BLOCK
_SNAPSHOT = 13312
_RING_AT = _GAP + 2 * (_SNAPSHOT + _PAGE + _GAP)


def file_size(ring: int) -> int:
    """It ends in a byte for each page, so that a file cut short is not taken for a smaller one."""
    return _RING_AT + _GAP + ring * (_PAGE + 1)


class Slots:
    """`ring` is the number of pages, and 0 if no store has this size."""

    def __init__(self, file: "File | None", sync: "Callable[[], None]") -> None:
        self.file, self.sync = file, sync
        size = file.seek(0, 2) if file else 0
        # Format 1 has gaps between its pages, and so needs no spare copy beside a snapshot.
        self.packed = size != FORMAT_1_SIZE
        self.snapshot_size = _SNAPSHOT if self.packed else 12288
        ring = (size - file_size(0)) // (_PAGE + 1)
        self.ring = (ring if ring >= 8 and size == file_size(ring) else 0) if self.packed else 80

    def snapshot_at(self, slot: int) -> int:
        return _GAP + slot * (self.snapshot_size + _PAGE * self.packed + _GAP)

    def spare_at(self, slot: int) -> int:
        return self.snapshot_at(slot) + self.snapshot_size

    def page_at(self, sequence: int) -> int:
        stride = _PAGE if self.packed else _PAGE + _GAP
        return self.snapshot_at(2) + sequence % (self.ring or 1) * stride

    def read(self, at: int, size: int) -> bytes:
        if not (self.file and self.ring):
            return b"\xff" * size
        self.file.seek(at)
        return self.file.read(size)
