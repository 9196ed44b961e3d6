"""Moving a full page from nvm to the store file. Each step is verified, and nvm is erased last.

Only whole 512-byte blocks are written, and the file is never flushed or closed, so the FAT and
the directory are left alone. Any failure is an OSError.
"""

import struct
from binascii import crc32

from birdtable.storage import packed, page
from birdtable.storage.slots import BLOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.storage.journal import Journal
    from birdtable.storage.slots import Slots
    from birdtable.storage.store import Store

NOTE = b"BTN"


def hand_over(store: "Store") -> None:
    journal = store.journal
    slots, sequence, slot = journal.slots, journal.sequence, 1 - store.slot
    data = journal.load_live()
    data[: page.HEADER] = page.header(page.MAGIC, sequence, journal.version or 1)
    write(slots, slots.spare_at(slot) if slots.packed else slots.page_at(sequence), data)
    _write_snapshot(store, slot)
    store.slot = slot
    journal.sequence += 1
    journal.version = journal.torn = 0
    if slots.packed:
        write(slots, slots.page_at(sequence), data)
    start_page(journal)


def start_page(journal: "Journal") -> None:
    _settle_ring(journal)
    nvm, data = journal.nvm, journal.load()
    if page.used(data, page.SIZE) > page.HEADER or data[: page.HEADER] != b"\xff" * page.HEADER:
        for at in range(0, page.SIZE, 64):
            data[at : at + 64] = b"\xff" * 64
        nvm[0 : page.SIZE] = data
    header = page.header(page.MAGIC, journal.sequence)
    nvm[0 : page.HEADER] = header
    if nvm[0 : page.HEADER] != header:
        raise OSError("nvm did not keep what was written")
    journal.version, journal.end, journal.torn = page.VERSION, page.HEADER, 0


def note_deck(store: "Store", fingerprint: str) -> None:
    """The drive does not show nvm, so this tells `install` which decks the games there need.

    It takes the place of a spare page that has done its work, until the next hand-over.
    """
    slots = store.journal.slots
    if slots.packed:
        at = slots.spare_at(1 - store.slot)
        note = slots.read(at, BLOCK)
        names = note[page.HEADER :].strip() if page.read_header(NOTE, note)[0] else b""
        note = page.header(NOTE, 0) + fingerprint.encode() + b" " + names + b" " * BLOCK
        write(slots, at, note[:BLOCK])


def try_drive(store: "Store") -> None:
    """Changes a block beside the older snapshot, and changes it back."""
    slots = store.journal.slots
    at = slots.spare_at(1 - store.slot) - BLOCK
    was = slots.read(at, BLOCK)
    write(slots, at, bytes((was[0] ^ 0xFF,)) + was[1:])
    write(slots, at, was)


def write(slots: "Slots", at: int, data: "bytes | bytearray | memoryview") -> None:
    file, whole = slots.file, len(data) - len(data) % BLOCK
    assert file
    file.seek(at)
    if whole:
        file.write(memoryview(data)[:whole])
    if whole < len(data):
        file.write(bytes(data[whole:]) + bytes(BLOCK - len(data) + whole))
    slots.sync()
    for start in range(0, len(data), BLOCK):
        piece = bytes(data[start : start + BLOCK])
        if piece != slots.read(at + start, len(piece)):
            raise OSError("the drive did not keep what was written")


def _settle_ring(journal: "Journal") -> None:
    """Neighbours in the ring share a sector, so a cut may have spoilt the last two pages."""
    slots = journal.slots
    for spare in map(slots.spare_at, (0, 1) if slots.packed else ()):
        sequence = page.read_header(page.MAGIC, slots.read(spare, page.HEADER))[1]
        if max(0, journal.sequence - 2) <= sequence < journal.sequence:
            at = slots.page_at(sequence)
            # Only these blocks, since the page before has no spare copy any more.
            blocks = range(0, page.SIZE, BLOCK)
            wrong = [n for n in blocks if slots.read(at + n, BLOCK) != slots.read(spare + n, BLOCK)]
            if wrong:
                from birdtable.storage.salvage import best_copy

                data = best_copy(journal, sequence)
                for start in wrong:
                    write(slots, at + start, data[start : start + BLOCK])


def _write_snapshot(store: "Store", slot: int) -> None:
    slots, stickers = store.journal.slots, store.stickers.table
    players = [[name, bird.hex() or "", token.hex() or ""] for name, bird, token in store.players]
    state = packed([store.settings, players, store.games, store.places, store.latest, store.tag])
    start = page.header(b"BTS", store.journal.sequence + 1)
    start += struct.pack(">HHI", len(state), len(stickers), crc32(stickers, crc32(state))) + state
    table_at = (len(start) + BLOCK - 1) // BLOCK * BLOCK
    if table_at + len(stickers) > slots.snapshot_size:
        raise OSError("the snapshot is too large")
    write(slots, slots.snapshot_at(slot) + table_at, stickers)
    write(slots, slots.snapshot_at(slot), start)
