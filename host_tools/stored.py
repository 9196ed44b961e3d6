"""Everything that one device keeps, and the backup file that holds it."""

import errno
import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from birdtable.storage import MOST_PLAYERS, page, players
from birdtable.storage import decks as device_decks
from birdtable.storage.opening import open_store
from birdtable.storage.store import Store
from host_tools.decks import learned
from host_tools.decks.compiled import archived
from host_tools.decks.model import DeckFile
from host_tools.drive_decks import deck_files
from host_tools.errors import SPOILT_ZIP, BadInput
from host_tools.files import write_whole

PICO_RING = 61
BLANK_NVM = b"\xff" * page.SIZE
BLANK_STORE = b"\xff" * page.file_size(PICO_RING)

FORMAT_1_SIZE = 649728
FORMAT_1_RING = 80

SETTINGS = "settings.toml"

_FORMAT = 2
_MANIFEST, _NVM = "backup.json", "nvm.bin"
_LARGEST = 16 << 20  # more than any board's drive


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
    faults: list[str] = field(default_factory=list, compare=False)
    """Warnings about the file that it was loaded from."""

    def __post_init__(self) -> None:
        self.store = from_format_1(self.store)

    def add_deck(self, deck: DeckFile) -> None:
        self.decks.update(deck_files(deck, self.decks))

    def open(self) -> Store:
        """The device's own reading of it, on a copy that cannot be written."""
        nvm = empty_page(self.store) if self.drive_only and self.nvm == BLANK_NVM else self.nvm
        return _opened(bytearray(nvm), io.BytesIO(self.store), ("rb",))

    def learned_deck(self, game: str | None) -> DeckFile:
        """The deck that the device has learned for that game, or the only one."""
        decks = [deck for deck in learned.newest(self.open()).values() if game in (None, deck.game)]
        if not decks:
            raise BadInput("this backup holds no learned deck" + (" of that game" if game else ""))
        if len(decks) > 1:
            raise BadInput("this backup holds a learned deck of each game; choose with --game")
        return decks[0]

    def with_players(self, names: Sequence[str]) -> "Stored":
        """The same device, remembering these names too. Those that it knows keep their birds."""
        nvm, file = bytearray(self.nvm), io.BytesIO(self.store)
        store = _opened(nvm, file, ("r+b",))
        for name in reversed(names):
            known = any(one.name == name for one in store.players)
            if not (known or players.remember(store, name, b"", b"")):
                raise BadInput(f"--players: the device remembers {MOST_PLAYERS} names at most")
        return replace(self, nvm=bytes(nvm), store=file.getvalue(), decks=dict(self.decks))

    def save(self, path: Path) -> None:
        files = {_NVM: self.nvm, page.FILE: self.store, SETTINGS: self.settings, **self.decks}
        manifest = {"format": _FORMAT, "board": self.board, "drive_only": self.drive_only}
        manifest["sha256"] = {name: sha256(data).hexdigest() for name, data in files.items()}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in {_MANIFEST: json.dumps(manifest).encode(), **files}.items():
                archive.writestr(name, data)
        write_whole(path, packed.getvalue(), private=True)

    @classmethod
    def load(cls, path: Path) -> "Stored":
        """Refuses a backup without its nvm or store. Any other fault is put in `faults`."""
        files, wrong = _unpack(path)
        refusal = f"{path}: not a Birdtable backup, or a damaged one"
        for name in (_MANIFEST, _NVM, page.FILE):
            if name not in files:
                raise BadInput(f"{refusal}: {name} {wrong.get(name, 'is missing')}")
        try:
            manifest = json.loads(files[_MANIFEST])
            if manifest["format"] > _FORMAT:
                raise BadInput(f"{path}: this backup comes from a newer Birdtable")
            listed = manifest["format"] > 1
            wrong = (_unlike(manifest["sha256"], files) if listed else _lacking(files)) | wrong
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise BadInput(f"{refusal}: {_MANIFEST} is damaged") from error
        nvm, store = files[_NVM], from_format_1(files[page.FILE])
        for name, whole in ((_NVM, len(nvm) == page.SIZE), (page.FILE, layout(store).ring)):
            if not whole:
                raise BadInput(f"{refusal}: {name} has the wrong size")
        # nvm and the store check each of their entries themselves, so they are still of use.
        sound = {name: data for name, data in files.items() if name not in wrong}
        return cls(
            nvm,
            store,
            {name: data for name, data in sound.items() if is_deck_file(name)},
            sound.get(SETTINGS, b""),
            str(manifest.get("board", "")),
            bool(manifest.get("drive_only")),
            [f"{path}: this backup is damaged: {name} {how}." for name, how in wrong.items()],
        )


def layout(store: bytes) -> page.StoreFile:
    file = io.BytesIO(store)
    return page.StoreFile(file, file.flush)


def from_format_1(store: bytes) -> bytes:
    """A store file of format 1, in today's layout with the same 80 pages. Any other as it is.

    Format 1 has smaller snapshots, no spare pages, and a gap before every part.
    """
    if len(store) != FORMAT_1_SIZE:
        return store
    gap, snapshot = page.SIZE - page.BLOCK, 12288
    old, new = io.BytesIO(store), bytearray(b"\xff" * page.file_size(FORMAT_1_RING))
    file = layout(bytes(new))
    parts = [(file.snapshot_at(slot), snapshot) for slot in (0, 1)]
    for at, size in parts + [(file.page_at(number), page.SIZE) for number in range(file.ring)]:
        old.seek(gap, io.SEEK_CUR)
        new[at : at + size] = old.read(size)
    for slot, (at, _) in enumerate(parts):
        sequence = page.read_header(page.SNAPSHOT, new[at : at + page.HEADER])[1]
        if sequence > 0:
            last, spare = file.page_at(sequence - 1), file.spare_at(slot)
            new[spare : spare + page.SIZE] = new[last : last + page.SIZE]
    return bytes(new)


def empty_page(store: bytes) -> bytes:
    """The nvm that goes on from a store file, with no entries of its own."""
    sequence = _opened(bytearray(BLANK_NVM), io.BytesIO(store), ("rb",)).journal.sequence
    return page.header(page.MAGIC, sequence).ljust(page.SIZE, b"\xff")


def is_deck_file(name: str) -> bool:
    folder, _, rest = name.partition("/")
    stem, _, suffix = rest.partition(".")
    known = suffix in ("deck", "json", "art")
    return folder == "decks" and stem.isalnum() and stem.isascii() and known


def device_deck(files: Mapping[str, bytes], game: str) -> device_decks.StoredDeck | None:
    """The deck as the device would open it."""
    try:
        return device_decks.StoredDeck(game, io.BytesIO(files.get(device_decks.path(game), b"")))
    except ValueError:
        return None


def _opened(nvm: bytearray, file: io.BytesIO, modes: tuple[str, ...]) -> Store:
    def open_file(name: str, mode: str) -> Any:
        if name != page.FILE or mode not in modes:
            raise OSError(errno.ENOENT, "No such file")
        return file

    return open_store(nvm, open_file, file.flush)


def _unpack(path: Path) -> tuple[dict[str, bytes], dict[str, str]]:
    """The members, and what is wrong with those that cannot be had."""
    files, wrong = {}, {}
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(item.file_size for item in archive.infolist()) > _LARGEST:
                raise ValueError("too large")
            # Unpacked and zipped again, it may lie in a folder.
            folders = (name.rpartition(_MANIFEST) for name in archive.namelist())
            top = min((folder for folder, found, _ in folders if found), key=len, default="")
            for item in archive.infolist():
                name = item.filename.removeprefix(top)
                try:
                    files[name] = archive.read(item)
                except (*SPOILT_ZIP, OSError):
                    wrong[name] = "cannot be unpacked"
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from error
    except SPOILT_ZIP as error:
        raise BadInput(f"{path}: not a Birdtable backup, or a damaged one") from error
    return files, wrong


def _unlike(sums: Mapping[str, str], files: Mapping[str, bytes]) -> dict[str, str]:
    return {
        name: "does not match its checksum" if name in files else "is missing"
        for name, expected in sums.items()
        if name not in files or sha256(files[name]).hexdigest() != expected
    }


def _lacking(files: Mapping[str, bytes]) -> dict[str, str]:
    """Format 1 lists nothing, but always has settings.toml, and its deck files name each other."""
    wrong, needed = {}, [SETTINGS]
    for name in filter(is_deck_file, files):
        stem, _, suffix = name.removeprefix("decks/").partition(".")
        if suffix == "json" and (source := archived(files, stem)):
            needed.append(device_decks.path(source[0].game))
        elif suffix == "deck" and (deck := device_deck(files, stem)):
            needed.append(f"decks/{deck.fingerprint}.json")
        else:
            wrong[name] = "does not match its fingerprint"
    return wrong | {name: "is missing" for name in needed if name not in files}
