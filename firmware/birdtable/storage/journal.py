"""The journal: records appended to a page in nvm, which moves to the store file when full.

Appending only programs bytes that are still FF, so nothing is erased and a cut can spoil no
more than the record being written.
"""

from birdtable.storage import page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from birdtable.storage.ports import Nvm
    from birdtable.storage.slots import Slots


class Journal:
    def __init__(self, nvm: "Nvm", slots: "Slots") -> None:
        self.nvm = nvm
        self.slots = slots
        # Made once: a fragmented heap may have no 4 KiB block when the page fills up.
        self.page = bytearray(page.SIZE)
        self.sequence = 0  # of the page in nvm
        self.version = 0  # of that page; 0 while nvm holds something else
        self.start = 0  # of the record last read or written
        self.end = 0  # where to append; 0 until the page has been read
        self.torn = 0  # where bytes that do not count begin, at the page's end

    def oldest(self) -> int:
        return max(0, self.sequence - self.slots.ring + 1)

    def load(self, at: int = -1) -> bytearray:
        """The page at that place in the store file, or else the one in nvm."""
        for start in range(0, page.SIZE, 256):
            end = start + 256
            self.page[start:end] = (
                self.nvm[start:end] if at < 0 else self.slots.read(at + start, 256)
            )
        return self.page

    def load_live(self) -> bytearray:
        """Without its torn end, where a half-programmed bit may settle at any time."""
        data = self.load()
        for at in range(self.torn or page.SIZE, page.MARKS if self.version > 1 else page.SIZE):
            data[at] = 0xFF
        return data

    def records(
        self, sequence: int, at: int = page.HEADER, filed: bool = False
    ) -> "Iterator[tuple[int, bytes]]":
        """Nothing else may be read or written until the last has been taken."""
        live = sequence == self.sequence and self.version > 0
        if sequence == self.sequence and not (live or filed):
            return
        data = self.load_live() if live else self.load(self.slots.page_at(sequence))
        if page.read_header(page.MAGIC, data) == (page.VERSION, sequence):
            view, used, whole = memoryview(data), page.used(data, page.MARKS), page.whole
            while at < used:
                end = whole(view, sequence, at)
                if not end or (end < used and data[end] & page.AFTER_TEAR):
                    break
                self.start = at
                yield data[at] >> 3, bytes(view[at + 2 : end - 3])
                at = end
            mark = page.mark(sequence)
            marked = data[page.MARKS] == mark or used == page.HEADER
            if (
                at >= used
                and marked
                and data.find(bytes((mark,)), page.MARKS + (at + 255) // 256) < 0
            ):
                if live and not self.end:
                    self.end = at
                return
        from birdtable.storage.salvage import Salvage

        yield from Salvage(self, sequence, live).records(at)

    def append(self, kind: int, payload: bytes) -> bool:
        """Write one record and read it back. False if the page has no room for it."""
        nvm = self.nvm
        while True:
            at, torn = self.end, self.torn
            if torn:
                data = page.record(page.TEAR, torn.to_bytes(2, "big"), self.sequence, at)
            else:
                data = page.record(kind, payload, self.sequence, at)
            end = at + len(data)
            # Writing to a byte that is not blank would erase the whole page.
            if end > page.MARKS or nvm[at:end] != b"\xff" * len(data):
                return False
            nvm[at:end] = data
            kept = nvm[at:end]
            self.start, self.end = at, at + page.span(kept, 0)
            if kept != data:
                self.torn = torn or at
            elif torn:
                self.torn = 0
            else:
                marks = bytes(nvm[page.MARKS : page.MARKS + (end + 255) // 256])
                at = marks.find(b"\xff")
                while at >= 0:
                    nvm[page.MARKS + at : page.MARKS + at + 1] = bytes((page.mark(self.sequence),))
                    at = marks.find(b"\xff", at + 1)
                return True
