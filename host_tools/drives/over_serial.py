"""A board's drive and nvm, reached over its serial port. What is blank does not travel."""

from base64 import b64decode, b64encode
from binascii import crc32
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from birdtable.storage import page
from host_tools.drives.changes import Progress, silent
from host_tools.drives.identity import Identity
from host_tools.drives.link import Garbled, Link
from host_tools.drives.mounted import Stamp, stamp
from host_tools.errors import BadInput

_PIECE = 4096
_BLOCKS_A_REPLY = 16
_TRIES = 3

T = TypeVar("T")


class Remote:
    """A Drive."""

    def __init__(self, link: Link, progress: Progress = silent) -> None:
        self.link, self.name = link, link.port
        self._progress = progress
        self._sizes: dict[str, int] = {}
        self.free_heap: int = link.call("__import__('gc').mem_free")
        """With nothing loaded."""
        link.load("host_tools.drives")
        version, board, uid, writable, mpy = self._ask("facts")
        self.board = Identity(version, board, uid, mpy)
        self.writable: bool = writable
        """The drive is the device's, and not the computer's."""

    def survey(self, paths: Iterable[str]) -> dict[str, Stamp]:
        found = {name: Stamp(size, crc) for name, size, crc in self._ask("survey", list(paths))}
        self._sizes |= {name: each.size for name, each in found.items()}
        return found

    def read(self, path: str) -> bytes:
        data = bytearray()
        while piece := _retried(partial(self._read_on, path, len(data))):
            data += piece
            if path == page.FILE:
                self._progress("Reading the store", len(data), self._sizes.get(path, 0))
        return bytes(data)

    def peek(self, path: str) -> bytes:
        return _retried(partial(self._read_on, path, 0))

    def write(self, path: str, data: bytes) -> None:
        self._begin(path, "wb")
        for at in range(0, len(data), _PIECE):
            self._put(at, data[at : at + _PIECE])
        self.link.call("close")

    def overwrite_store(self, old: bytes, new: bytes) -> None:
        """In whole blocks and with no close, so that neither FAT nor directory is written."""
        self._begin(page.FILE, "r+b")
        for at in range(0, len(new), _PIECE):
            if old[at : at + _PIECE] != new[at : at + _PIECE]:
                self._progress("Writing the store", at, len(new))
                self._put(at, new[at : at + _PIECE])
        self.link.call("sync")
        if self.survey([page.FILE]) != {page.FILE: stamp(new)}:
            raise BadInput(f"{self.name}: the store did not read back as written. Run this again.")

    def rename(self, path: str, new: str) -> None:
        self.link.call("rename", path, new)

    def remove(self, path: str) -> None:
        self.link.call("remove", path)

    def room(self) -> tuple[int, int]:
        free, cluster = self._ask("room")
        return free, cluster

    def nvm(self) -> bytes:
        def once() -> bytes:
            text, crc = self.link.call("read_nvm", page.SIZE)
            return self._checked(self._decoded(text), crc)

        return _retried(once)

    def write_nvm(self, data: bytes) -> None:
        self.link.hard_reset = True
        self._ask("write_nvm", b64encode(data).decode(), crc32(data))
        if self.nvm() != data:
            raise BadInput(f"{self.name}: nvm did not read back as written. Run this again.")

    def _begin(self, path: str, mode: str) -> None:
        self.link.hard_reset = True
        self.link.call("begin", path, mode)

    def _put(self, at: int, data: bytes) -> None:
        if data.strip(b"\xff"):
            self._ask("put", at, b64encode(data).decode(), crc32(data))
        else:
            self._ask("put_blank", at, len(data))

    def _read_on(self, path: str, start: int) -> bytes:
        end, crc, blocks = self.link.call("blocks", path, start, _BLOCKS_A_REPLY)
        data = bytearray(b"\xff" * (end - start))
        for at, text in blocks:
            block = self._decoded(text)
            data[at - start : at - start + len(block)] = block
        return self._checked(bytes(data), crc)

    def _decoded(self, text: str) -> bytes:
        try:
            return b64decode(text)
        except ValueError as error:
            raise self.link.garbled() from error

    def _checked(self, data: bytes, crc: int) -> bytes:
        if crc32(data) != crc:
            raise self.link.garbled()
        return data

    def _ask(self, function: str, *arguments: object) -> Any:
        """For calls that do no harm if they are made twice."""
        return _retried(lambda: self.link.call(function, *arguments))


def _retried(attempt: Callable[[], T]) -> T:
    for _ in range(_TRIES - 1):
        try:
            return attempt()
        except Garbled:
            continue
    return attempt()
