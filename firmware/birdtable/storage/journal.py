"""The journal: records appended to a page in nvm, which moves to the store file when full.

Appending only programs bytes that are still FF, so nothing is erased and a cut can spoil no
more than the record being written.
"""

from birdtable.storage import page
from birdtable.storage.slots import RING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from birdtable.storage.ports import Nvm
    from birdtable.storage.slots import Slots


_PIECE = 256


class Journal:
    def __init__(self, nvm: "Nvm", slots: "Slots | None") -> None:
        self._nvm = nvm
        self._slots = slots
        # Made once: a fragmented heap may have no 4 KiB block when the page fills up.
        self._page = bytearray(page.SIZE)
        self.sequence = 0  # of the page in nvm
        self.reader = page.Reader()  # after reading that page, it knows where to append

    def header(self) -> tuple[int, int]:
        return page.read_header(page.MAGIC, self._nvm[0 : page.HEADER])

    def oldest(self) -> int:
        return max(0, self.sequence - RING + 1)

    def filed(self, sequence: int) -> "bytearray | None":
        """A full page from the store file, if it is there."""
        return self._page if self._slots and self._slots.read_page(sequence, self._page) else None

    def live(self) -> bytearray:
        for at in range(0, page.SIZE, _PIECE):
            self._page[at : at + _PIECE] = self._nvm[at : at + _PIECE]
        return self._page

    def read(self, sequence: int, at: int = page.HEADER) -> "Iterator[tuple[int, bytes]]":
        """Every record from there on. Nothing may be written until the last has been taken."""
        reader = page.Reader()
        while sequence <= self.sequence:
            data = self.live() if sequence == self.sequence else self.filed(sequence)
            if data is None:
                yield page.DAMAGE, b""
            else:
                yield from reader.records(data, sequence, at)
            sequence, at = sequence + 1, page.HEADER

    def append(self, kind: int, payload: bytes) -> bool:
        """Write one record and read it back. False if the page has no room for it."""
        reader = self.reader
        while reader.end + len(payload) + page.OVERHEAD <= page.SIZE:
            at = reader.end
            data = page.record(kind, payload, reader.torn, self.sequence, at)
            self._nvm[at : at + len(data)] = data
            kept = self._nvm[at : at + len(data)]
            reader.torn = kept != data
            reader.start, reader.end = at, at + page.span(kept[0], kept[1])
            if not reader.torn:
                return True
        return False

    def file_page(self) -> None:
        """Copy the page in nvm to its slot in the ring."""
        if not self._slots:
            raise OSError("no store file")
        data = self.live()
        data[: page.HEADER] = page.header(page.MAGIC, self.sequence)
        self._slots.write_page(self.sequence, data)

    def start_page(self) -> None:
        blank = b"\xff" * _PIECE
        erased = True
        for at in range(0, page.SIZE, _PIECE):
            erased = erased and self._nvm[at : at + _PIECE] == blank
            self._page[at : at + _PIECE] = blank
        if not erased:
            self._nvm[0 : page.SIZE] = self._page
        self._nvm[0 : page.HEADER] = page.header(page.MAGIC, self.sequence)
        self.reader.end = page.HEADER
        if self.header()[1] != self.sequence:
            raise OSError("nvm did not keep what was written")
