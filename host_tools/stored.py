"""Everything that one device keeps, and the backup file that holds it."""

import io
import json
import os
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from birdtable.storage import page, slots
from birdtable.storage.store import Store
from host_tools.decks.compiled import deck_files
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput

BLANK_NVM = b"\xff" * page.SIZE
BLANK_STORE = b"\xff" * slots.FILE_SIZE

_FORMAT = 1
_MANIFEST, _NVM = "backup.json", "nvm.bin"
_LARGEST = 4 << 20  # more than any board's drive


@dataclass
class Stored:
    nvm: bytes = BLANK_NVM
    store: bytes = BLANK_STORE
    decks: dict[str, bytes] = field(default_factory=dict)
    """The files under decks/, by their path on the drive."""

    def add_deck(self, deck: DeckFile) -> None:
        self.decks.update(deck_files(deck, self.decks))

    def open(self) -> Store:
        """The device's own reading of it, which writes nothing."""
        file = io.BytesIO(self.store)
        return Store(bytearray(self.nvm), slots.Slots(file, file.flush), writable=False)

    def save(self, path: Path) -> None:
        """The old file stands until the new one is whole."""
        files = {_MANIFEST: json.dumps({"format": _FORMAT}).encode(), _NVM: self.nvm}
        files |= {slots.NAME: self.store, **self.decks}
        partial = path.with_name(path.name + ".part")
        try:
            with partial.open("wb") as file:
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                    for name, data in files.items():
                        archive.writestr(name, data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        except OSError as error:
            raise BadInput(f"{path}: cannot be written: {error.strerror}") from error

    @classmethod
    def load(cls, path: Path) -> "Stored":
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(item.file_size for item in archive.infolist()) > _LARGEST:
                    raise ValueError("too large")
                files = {name: archive.read(name) for name in archive.namelist()}
            if json.loads(files[_MANIFEST])["format"] != _FORMAT:
                raise BadInput(f"{path}: this backup comes from a newer Birdtable")
            decks = {name: data for name, data in files.items() if _is_deck_file(name)}
            stored = cls(files[_NVM], files[slots.NAME], decks)
            if (len(stored.nvm), len(stored.store)) != (page.SIZE, slots.FILE_SIZE):
                raise ValueError("wrong size")
        except OSError as error:
            raise BadInput(f"{path}: cannot be read: {error.strerror}") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError) as error:
            raise BadInput(f"{path}: not a Birdtable backup, or a damaged one") from error
        return stored


def _is_deck_file(name: str) -> bool:
    folder, _, rest = name.partition("/")
    stem, _, suffix = rest.partition(".")
    return folder == "decks" and stem.isalnum() and stem.isascii() and suffix in ("deck", "json")
