"""Reading what a device holds, and making good what a cut has taken from it."""

import io
from collections.abc import Mapping

from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.storage import decks, page, slots
from host_tools.board import settings
from host_tools.board.drive import Drive, Stamp
from host_tools.decks.compiled import archived
from host_tools.stored import BLANK_NVM, BLANK_STORE, SETTINGS, Stored, is_deck_file

GAMES = (BIRDS, SHRUBBERY)
HELD = (slots.NAME, SETTINGS, "decks")


def read_stored(drive: Drive, present: Mapping[str, Stamp], uid: str) -> Stored:
    """As it is found: its store may be short, or empty if there is none."""
    nvm = drive.nvm()
    return Stored(
        BLANK_NVM if nvm is None else nvm[: page.SIZE],
        drive.read(slots.NAME) if slots.NAME in present else b"",
        {name: drive.read(name) for name in sorted(present) if is_deck_file(name)},
        drive.read(SETTINGS) if SETTINGS in present else b"",
        uid,
        drive_only=nvm is None,
    )


def has_store(stored: Stored) -> bool:
    return len(stored.store) == slots.FILE_SIZE


def device_deck(files: Mapping[str, bytes], game: str) -> decks.StoredDeck | None:
    """The deck as the device would open it."""
    try:
        return decks.StoredDeck(game, io.BytesIO(files.get(decks.path(game), b"")))
    except ValueError:
        return None


def sources_first(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Deck files in the order to write them, so that no .deck is ever without its JSON."""
    return dict(sorted(files.items(), key=lambda item: item[0].endswith(".deck")))


def mend_files(found: Stored, saved: Stored) -> None:
    """Decks and settings that are gone or spoilt come back. Sound ones stay."""
    found.settings = settings.mended(found.settings, saved.settings)
    for name, data in saved.decks.items():
        stem, _, suffix = name.removeprefix("decks/").partition(".")
        if not (archived if suffix == "json" else device_deck)(found.decks, stem):
            found.decks[name] = data


def mended_store(remnant: bytes, saved: bytes = BLANK_STORE) -> bytes:
    """A whole store that has, in each slot, the newer of the two."""
    store = bytearray(saved)
    left = remnant[: slots.FILE_SIZE].ljust(slots.FILE_SIZE, b"\xff")
    for slot in (0, 1):
        if snapshot(left, slot)[0] > snapshot(saved, slot)[0]:
            place = slice(slots.snapshot_at(slot), slots.snapshot_at(slot + 1))
            store[place] = left[place]
    for at in map(slots.page_at, range(slots.RING)):
        place = slice(at, at + page.SIZE)
        if _page_age(left[place]) > _page_age(saved[place]):
            store[place] = left[place]
    return bytes(store)


def snapshot(store: bytes, slot: int) -> tuple[int, tuple[bytes, bytes] | None]:
    """Its sequence number and contents, or -1 and None if it is not whole."""
    file = io.BytesIO(store)
    reader = slots.Slots(file, file.flush)
    version, sequence = reader.snapshot_header(slot)
    contents = reader.read_snapshot(slot) if version else None
    return sequence if contents else -1, contents


def _page_age(data: bytes) -> tuple[int, int]:
    version, sequence = page.read_header(page.MAGIC, data)
    records = page.Reader().records(bytearray(data), sequence) if version else ()
    return sequence, sum(kind != page.DAMAGE for kind, _ in records)
