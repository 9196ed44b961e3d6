"""The backups that this computer keeps of one board, unasked. None is ever overwritten."""

import os
import time
from binascii import crc32
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from host_tools.errors import BadInput
from host_tools.files import write_whole
from host_tools.stored import Stored


class Shelf:
    def __init__(self, board: str) -> None:
        home = os.environ.get("BIRDTABLE_HOME") or user_data_path("birdtable", appauthor=False)
        self._folder = Path(home) / "backups" / board
        self._flag = self._folder / "install-unfinished"

    def newest(self) -> tuple[Path, Stored] | None:
        for path in reversed(self._backups()):
            with suppress(BadInput):
                if not (stored := Stored.load(path)).faults:
                    return path, stored
        return None

    def add(self, stored: Stored, occasion: str) -> Path:
        newest = self.newest()
        if newest and newest[1] == stored:
            return newest[0]
        # Numbered, since a computer's clock can go back.
        number = max((int(path.name[:5]) for path in self._backups()), default=0) + 1
        path = self._folder / f"{number:05}-{time.strftime('%Y-%m-%d')}-{occasion}.zip"
        with self._writing():
            stored.save(path)
        return path

    def keep(self, name: str, data: bytes) -> Path:
        """A copy of one file from the drive."""
        path = self._folder / f"{crc32(data):08x}-{name.replace('/', '-')}"
        with self._writing():
            write_whole(path, data)
        return path

    @property
    def unfinished(self) -> bool:
        """An install has begun to change the drive, and has not ended."""
        return os.path.exists(self._flag)

    def begin(self) -> None:
        with self._writing():
            self._flag.touch()

    def end(self) -> None:
        if self.unfinished:
            self._flag.unlink()

    def _backups(self) -> list[Path]:
        return sorted(self._folder.glob("[0-9]" * 5 + "-*.zip"))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            yield
        except OSError as error:
            raise BadInput(
                f"{self._folder}: cannot hold a backup: {error.strerror}. "
                "Set BIRDTABLE_HOME to a folder that can."
            ) from error
