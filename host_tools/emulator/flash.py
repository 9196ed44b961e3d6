"""A board's flash while the power is off: its nvm and its CIRCUITPY drive."""

import errno
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from folder2uf2 import FatBuilder, Geometry, build_tree

from host_tools.emulator.images import EMULATED, emulated_board
from host_tools.errors import BadInput

NVM = 0xFF000
DRIVE = 0x100000
SECTOR = 4096
_BLOCK = 512
_STORE = "birdtable.store"


class Flash:
    """An image of the flash, by default the emulated board's when blank.

    Paths on the drive are written like "lib/a.py".
    """

    def __init__(self, image: bytes | None = None) -> None:
        if image is not None and len(image) not in [board.flash for board in EMULATED]:
            raise BadInput(f"a flash image has 2 or 4 MB, not {len(image)} bytes")
        self._image = bytearray(image or b"\xff" * emulated_board().flash)
        self._shape = Geometry((len(self._image) - DRIVE) // _BLOCK)

    def __bytes__(self) -> bytes:
        return bytes(self._image)

    @property
    def nvm(self) -> bytes:
        return bytes(self._image[NVM:DRIVE])

    @nvm.setter
    def nvm(self, data: bytes) -> None:
        if len(data) != DRIVE - NVM:
            raise BadInput(f"nvm has {DRIVE - NVM} bytes, not {len(data)}")
        self._image[NVM:DRIVE] = data

    def files(self) -> list[str]:
        with self._drive() as drive:
            return sorted(name for name, path in _walk(drive.root) if path.is_file())

    def read(self, name: str) -> bytes:
        with self._drive() as drive:
            return bytes((drive.root / name.lstrip("/")).read_bytes())

    def sectors(self, name: str, alone: bool = False) -> list[int]:
        """The offsets in the flash of the erase sectors that hold a file, in the file's order.

        With `alone`, only those that hold nothing else.
        """
        with self._drive() as drive:
            path = drive.root / name.lstrip("/")
            if not path.is_file():
                raise FileNotFoundError(name)
            # Not stat(), which fails on the empty dates that the board writes.
            clusters = drive.fat.chain(path._entry.first_cluster_lo)
            first, size = DRIVE + self._shape.data_start * _BLOCK, self._shape.cluster_bytes
            offsets = [
                first + (cluster - 2) * size + at
                for cluster in clusters
                for at in range(0, size, _BLOCK)
            ]
        blocks = Counter(offset - offset % SECTOR for offset in offsets)
        return [sector for sector, count in blocks.items() if not alone or count * _BLOCK == SECTOR]

    def copy_to(self, folder: Path) -> None:
        """Writes out the drive, as a computer would see it."""
        folder.mkdir(parents=True, exist_ok=True)
        with self._drive() as drive:
            for name, path in _walk(drive.root):
                if path.is_dir():
                    (folder / name).mkdir(exist_ok=True)
                else:
                    (folder / name).write_bytes(path.read_bytes())

    def copy_from(self, folder: Path) -> None:
        """Makes the drive match `folder`, formatting if need be. Unchanged files stay put."""
        if not folder.is_dir():
            raise BadInput(f"{folder}: not a folder")
        if not self._formatted():
            self._format(folder)
            return
        wanted = dict(_walk(folder))
        with self._drive() as drive:
            for name, path in reversed(list(_walk(drive.root))):
                if name not in wanted or wanted[name].is_dir() != path.is_dir():
                    path.rmdir() if path.is_dir() else path.unlink()
            for name in sorted(wanted, key=lambda name: (name != _STORE, name)):
                try:
                    _copy(wanted[name], drive.root / name)
                except OSError as error:
                    if error.errno != errno.ENOSPC:
                        raise
                    raise BadInput(f"{wanted[name]}: no room on the board's drive") from None

    def _formatted(self) -> bool:
        return self._image[DRIVE + 510 : DRIVE + 512] == b"\x55\xaa"

    def _format(self, folder: Path) -> None:
        """As CircuitPython would, and with each of the folder's files in one piece."""
        drive = FatBuilder(self._shape, volume_id=1)
        try:
            drive.layout(build_tree(folder, extra_files=False))
        except ValueError:
            raise BadInput(f"{folder}: no room on the board's drive") from None
        self._image[DRIVE:] = drive.image

    @contextmanager
    def _drive(self) -> Iterator[Any]:
        if not self._formatted():
            raise BadInput("the flash holds no drive: it was never formatted, or a cut erased it")
        try:
            from nobodd.fs import FatFileSystem
        except ImportError as error:
            raise BadInput('the emulator needs its extra: pip install ".[emulator]"') from error
        with FatFileSystem(memoryview(self._image)[DRIVE:]) as drive:
            yield drive


def _walk(folder: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Everything below a folder of the computer or of the drive, parents first."""
    for path in folder.iterdir():
        yield prefix + path.name, path
        if path.is_dir():
            yield from _walk(path, f"{prefix}{path.name}/")


def _copy(source: Path, target: Any) -> None:
    if source.is_dir():
        target.mkdir(exist_ok=True)
        return
    data = source.read_bytes()
    old = target.read_bytes() if target.exists() else None
    if old is None or len(old) != len(data):
        target.write_bytes(data)
    elif old != data:
        with target.open("r+b") as file:
            file.write(data)
