"""A CIRCUITPY drive as `install` sees it, and the kind that this computer has mounted."""

import errno
import os
import shutil
import tempfile
import time
from binascii import crc32
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from filelock import FileLock, Timeout

from birdtable.storage import page
from host_tools.errors import BadInput

NEW_STORE = "store.new"
HOLD_MENU = (
    "Unplug the device, hold Menu (with four buttons, Undo) while you plug it in again, "
    "and run this again."
)
TRIES = 3
_LARGEST = 16 << 20
# A folder with one of these is a board's drive, or has been filled for one.
_SIGNS = ("boot_out.txt", page.FILE, NEW_STORE, "birdtable/version.txt", "decks/birds.deck")
_PASSING = (errno.EIO, errno.EBUSY, errno.ETIMEDOUT, errno.EINVAL)


class Stamp(NamedTuple):
    """Enough to tell that a file is as it should be, without moving it."""

    size: int
    crc: int


def stamp(data: bytes) -> Stamp:
    return Stamp(len(data), crc32(data))


class Drive(Protocol):
    """Paths are written like "lib/a.py". A failure is BadInput."""

    name: str

    def survey(self, paths: Iterable[str]) -> dict[str, Stamp]:
        """The files that exist at these paths, or below them. "" is the whole drive."""

    def read(self, path: str) -> bytes: ...

    def peek(self, path: str) -> bytes:
        """The file's first 8 KB or more. Over a serial port, a megabyte takes many seconds."""

    def write(self, path: str, data: bytes) -> None: ...

    def rename(self, path: str, new: str) -> None: ...

    def remove(self, path: str) -> None:
        """The folders that this leaves empty go too."""

    def room(self) -> tuple[int, int]:
        """Free bytes, and the bytes in a cluster."""

    def nvm(self) -> bytes | None:
        """None where it cannot be seen."""


class Folder:
    def __init__(self, root: Path) -> None:
        if not os.path.isdir(root):
            raise BadInput(f"{root}: no such folder. --drive takes the CIRCUITPY drive.")
        self._root = root
        self.name = str(root)

    def writable(self) -> bool:
        if os.name != "nt":
            return os.access(self._root, os.W_OK)
        import ctypes  # os.access there does not see a write-protected volume

        flags = ctypes.c_ulong()
        ask = ctypes.windll.kernel32.GetVolumeInformationW  # type: ignore[attr-defined,unused-ignore]
        ask(self._root.resolve().anchor, None, 0, None, None, ctypes.byref(flags), None, 0)
        return not flags.value & 0x80000  # FILE_READ_ONLY_VOLUME

    def check_purpose(self) -> None:
        """Refuses a folder that is neither empty, a board's drive nor filled for one."""
        with self._at("") as root:
            if any((root / name).exists() for name in _SIGNS):
                return
            for path in sorted(root.iterdir()):
                own = path.name in ("settings.toml", "System Volume Information")
                if not (own or path.name.startswith(".") or _is_empty_folder(path)):
                    raise BadInput(
                        f"{root}: this is no CIRCUITPY drive, and it holds other files, such as "
                        f"{path.name}. --drive takes that drive or an empty folder."
                    )

    @contextmanager
    def held(self) -> Iterator[None]:
        """For this command alone, as a port is."""
        key = crc32(bytes(self._root.resolve()) + bytes(Path.home()))
        lock = FileLock(Path(tempfile.gettempdir(), f"birdtable-{key:08x}.lock"), timeout=0)
        try:
            lock.acquire()
        except Timeout as error:
            text = "another birdtable command is using this drive. Try again when it has ended."
            raise BadInput(f"{self.name}: {text}") from error
        except OSError as error:
            raise BadInput(f"{lock.lock_file}: cannot be written: {error.strerror}") from error
        try:
            yield
        finally:
            lock.release()

    def survey(self, paths: Iterable[str]) -> dict[str, Stamp]:
        found = []
        for path in paths:
            with self._at(path) as top:
                found += [file for file in (top, *top.rglob("*")) if file.is_file()]
        names = (file.relative_to(self._root).as_posix() for file in found)
        return {name: stamp(self.read(name)) for name in names}

    def read(self, path: str) -> bytes:
        with self._at(path) as file:
            if file.stat().st_size > _LARGEST:
                raise BadInput(f"{file}: too large for any board's drive. Move it away.")
            return file.read_bytes()

    def peek(self, path: str) -> bytes:
        return self.read(path)

    def write(self, path: str, data: bytes) -> None:
        """Some versions of macOS fail a write to a small drive, and manage it a moment later."""
        with self._at(path) as file:
            for tries in range(1, TRIES + 1):
                try:
                    return self._put(file, data)
                except OSError as error:
                    if tries == TRIES or error.errno not in _PASSING:
                        raise
                    time.sleep(tries)

    def rename(self, path: str, new: str) -> None:
        with self._at(path) as file:
            self._settle(file.replace(self._root / new))

    def remove(self, path: str) -> None:
        with self._at(path) as file:
            file.unlink(missing_ok=True)
            while (file := file.parent) != self._root and _is_empty_folder(file):
                file.rmdir()

    def room(self) -> tuple[int, int]:
        usage = shutil.disk_usage(self._root)
        if hasattr(os, "statvfs"):
            return usage.free, os.statvfs(self._root).f_frsize
        return usage.free, 512 if usage.total <= 1 << 20 else 1024

    def nvm(self) -> None:
        return None

    def _put(self, file: Path, data: bytes) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        # A store keeps its place on the drive, and so stays in one piece.
        with file.open("r+b" if file.name == NEW_STORE and file.exists() else "wb") as out:
            out.write(data)
            out.truncate()
            out.flush()
            os.fsync(out.fileno())
            if hasattr(os, "posix_fadvise"):  # so that reading it back asks the board
                os.posix_fadvise(out.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        self._settle(file)

    def _settle(self, file: Path) -> None:
        with suppress(OSError):
            # macOS keeps a file's attributes in a 4 KB twin, which a Pico has no room for.
            file.with_name("._" + file.name).unlink()
        with suppress(OSError):  # Windows cannot open a folder, and does not cache one
            folder = os.open(file.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    @contextmanager
    def _at(self, path: str) -> Iterator[Path]:
        try:
            yield self._root / path
        except OSError as error:
            advice = "Check the cable and run this again: it carries on where it stopped."
            if error.errno in (errno.EROFS, errno.EACCES):
                advice = HOLD_MENU
            elif error.errno in (errno.EISDIR, errno.ENOTDIR, errno.EEXIST):
                advice = "Something of another kind has that name. Move it away."
            raise BadInput(f"{self._root / path}: {error.strerror}. {advice}") from error


def _is_empty_folder(path: Path) -> bool:
    return path.is_dir() and not any(path.iterdir())
