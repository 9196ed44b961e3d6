"""A Pico's flash, with nvm and the store file on it as CircuitPython drives them."""

import errno
import io
import random
from collections.abc import Callable
from typing import Any

from birdtable.storage import page
from host_tools.stored import Stored

SECTOR = 4096
_PAGE = 256
_BLANK = b"\xff" * SECTOR
_OTHER_FILE = b"\x5a"


class PowerCut(BaseException):
    """Not an Exception: no firmware gets to handle it."""


class Flash:
    """Sector 0 is nvm. The store file lies `skew` blocks into a sector, between other files.

    `step(operation, sector)` is told of each erase and program; if it returns true, the
    power fails part of the way through that operation.
    """

    def __init__(self, stored: Stored, seed: int = 0, skew: int = 3) -> None:
        self.decks = stored.decks
        self.step: Callable[[str, int], bool] = lambda operation, sector: False
        self.writable = True
        self.start = 2 * SECTOR + skew * page.BLOCK
        self._end = self.start + len(stored.store)
        self._random = random.Random(seed)
        before = _OTHER_FILE * (self.start - SECTOR)
        after = _OTHER_FILE * (SECTOR + -self._end % SECTOR)
        self.data = bytearray(stored.nvm + before + stored.store + after)
        self.nvm = Nvm(self)
        self._cache: tuple[int, bytearray] | None = None

    def stored(self) -> Stored:
        store = bytes(self.data[self.start : self._end])
        return Stored(bytes(self.data[:SECTOR]), store, self.decks)

    def others_are_whole(self) -> bool:
        return set(self.data[SECTOR : self.start] + self.data[self._end :]) == set(_OTHER_FILE)

    def open(self, name: str, mode: str) -> Any:
        if mode != "rb" and not self.writable:
            raise OSError(errno.EROFS, "Read-only filesystem")
        if name == page.FILE and mode in ("rb", "r+b"):
            return StoreFile(self, self._end - self.start, mode == "r+b")
        assert mode == "rb", f"opening {name} as {mode} would rewrite the FAT"
        if name not in self.decks:
            raise OSError(errno.ENOENT, "No such file")
        return io.BytesIO(self.decks[name])

    def lose_power(self) -> None:
        self._cache = None

    def sync(self) -> None:
        if self._cache:
            (sector, data), self._cache = self._cache, None
            self.rewrite(sector, bytes(data))

    def write_block(self, at: int, block: bytes) -> None:
        sector, offset = divmod(at, SECTOR)
        if not self._cache or self._cache[0] != sector:
            self.sync()
            self._cache = (sector, self.data[sector * SECTOR : (sector + 1) * SECTOR])
        self._cache[1][offset : offset + len(block)] = block

    def rewrite(self, sector: int, data: bytes) -> None:
        self._change("erase", sector * SECTOR, _BLANK)
        self.program(sector * SECTOR, data)

    def program(self, at: int, data: bytes) -> None:
        """Programming can only clear bits."""
        old = int.from_bytes(self.data[at : at + len(data)])
        self._change("program", at, (old & int.from_bytes(data)).to_bytes(len(data)))

    def _change(self, operation: str, at: int, new: bytes) -> None:
        if not self.step(operation, at // SECTOR):
            self.data[at : at + len(new)] = new
            return
        # Some bytes are done, the next few have only some of their bits, the rest are as before.
        chance = self._random
        done = chance.choice(
            (0, len(new), chance.randint(0, len(new)), chance.randint(0, len(new)))
        )
        self.data[at : at + done] = new[:done]
        for index in range(done, min(len(new), done + chance.choice((0, 1, len(new))))):
            mask = chance.getrandbits(8)
            self.data[at + index] = self.data[at + index] & ~mask | new[index] & mask
        self.lose_power()
        raise PowerCut


class Nvm:
    """microcontroller.nvm: only a write to blank bytes spares the sector an erase."""

    def __init__(self, flash: Flash) -> None:
        self._flash = flash

    def __getitem__(self, where: slice) -> bytearray:
        start, stop, _ = where.indices(SECTOR)
        return self._flash.data[start:stop]

    def __setitem__(self, where: slice, data: bytes | bytearray) -> None:
        start, stop, _ = where.indices(SECTOR)
        if stop - start != len(data):
            raise ValueError("Slice and value different lengths.")
        if self[where] == _BLANK[: len(data)]:
            at = start
            while at < stop:
                end = min(stop, at - at % _PAGE + _PAGE)
                self._flash.program(at, bytes(data[at - start : end - start]))
                at = end
        else:
            sector = self[0:SECTOR]
            sector[start:stop] = data
            self._flash.rewrite(0, bytes(sector))


class StoreFile:
    """Has no flush or close, and refuses any write that would reach the FAT or the directory."""

    def __init__(self, flash: Flash, size: int, writable: bool) -> None:
        self._flash = flash
        self._size = size
        self._writable = writable
        self._at = 0

    def seek(self, offset: int, whence: int = 0) -> int:
        self._at = offset + (self._size if whence == 2 else 0)
        assert 0 <= self._at <= self._size, "seeking past the end would grow the file"
        return self._at

    def read(self, size: int) -> bytes:
        self._flash.sync()  # CircuitPython writes its cache out before any read
        start = self._flash.start + self._at
        size = min(size, self._size - self._at)
        self._at += size
        return bytes(self._flash.data[start : start + size])

    def write(self, data: bytes | memoryview) -> int:
        if not self._writable:
            raise OSError(errno.EACCES, "Permission denied")
        assert not self._at % page.BLOCK and not len(data) % page.BLOCK, "not whole blocks"
        assert self._at + len(data) <= self._size, "the file would grow"
        for at in range(0, len(data), page.BLOCK):
            self._flash.write_block(self._flash.start + self._at, bytes(data[at : at + page.BLOCK]))
            self._at += page.BLOCK
        return len(data)
