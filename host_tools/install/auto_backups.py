"""The backups that this computer keeps of one board, unasked. None is ever overwritten."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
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

    def keep(self, files: Mapping[str, bytes]) -> Path:
        """A new folder with copies of these files from the drive."""
        folders = (self._folder / f"files-{time.strftime('%Y-%m-%d')}-{n}" for n in count(1))
        folder = next(free for free in folders if not os.path.exists(free))
        with self._writing():
            for name, data in files.items():
                if ".." in name.split("/") or "\\" in name or ":" in name:
                    raise BadInput(f"{name}: no file on a board's drive can have that name")
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                write_whole(folder / name, data, private=True)
        return folder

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
