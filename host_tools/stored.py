"""Everything that one device keeps, and the backup file that holds it."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from birdtable.storage import page, slots
from birdtable.storage.store import Store
from host_tools.decks.compiled import deck_files
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.files import write_whole

BLANK_NVM = b"\xff" * page.SIZE
BLANK_STORE = b"\xff" * slots.FILE_SIZE

SETTINGS = "settings.toml"

_FORMAT = 1
_MANIFEST, _NVM = "backup.json", "nvm.bin"
_LARGEST = 4 << 20  # more than any board's drive
# A zip with a password, or packed in some other way, raises RuntimeError.
_SPOILT = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)


@dataclass
class Stored:
    nvm: bytes = BLANK_NVM
    store: bytes = BLANK_STORE
    decks: dict[str, bytes] = field(default_factory=dict)
    """The files under decks/, by their path on the drive."""
    settings: bytes = b""
    """settings.toml."""
    board: str = ""
    """The UID of the board that it came from, if that is known."""
    drive_only: bool = False
    """Taken from the drive, which does not show nvm: the newest entries are not in it."""

    def add_deck(self, deck: DeckFile) -> None:
        self.decks.update(deck_files(deck, self.decks))

    def open(self) -> Store:
        """The device's own reading of it, which writes nothing."""
        file = io.BytesIO(self.store)
        return Store(bytearray(self.nvm), slots.Slots(file, file.flush), writable=False)

    def save(self, path: Path) -> None:
        manifest = {"format": _FORMAT, "board": self.board, "drive_only": self.drive_only}
        files = {_MANIFEST: json.dumps(manifest).encode(), _NVM: self.nvm}
        files |= {slots.NAME: self.store, SETTINGS: self.settings, **self.decks}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        write_whole(path, packed.getvalue())

    @classmethod
    def load(cls, path: Path) -> "Stored":
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(item.file_size for item in archive.infolist()) > _LARGEST:
                    raise ValueError("too large")
                files = {name: archive.read(name) for name in archive.namelist()}
            manifest = json.loads(files[_MANIFEST])
            if manifest["format"] != _FORMAT:
                raise BadInput(f"{path}: this backup comes from a newer Birdtable")
            decks = {name: data for name, data in files.items() if is_deck_file(name)}
            stored = cls(files[_NVM], files[slots.NAME], decks, files.get(SETTINGS, b""))
            stored.board = str(manifest.get("board", ""))
            stored.drive_only = bool(manifest.get("drive_only"))
            if (len(stored.nvm), len(stored.store)) != (page.SIZE, slots.FILE_SIZE):
                raise ValueError("wrong size")
        except OSError as error:
            raise BadInput(f"{path}: cannot be read: {error.strerror}") from error
        except _SPOILT as error:
            raise BadInput(f"{path}: not a Birdtable backup, or a damaged one") from error
        return stored


def is_deck_file(name: str) -> bool:
    folder, _, rest = name.partition("/")
    stem, _, suffix = rest.partition(".")
    return folder == "decks" and stem.isalnum() and stem.isascii() and suffix in ("deck", "json")
