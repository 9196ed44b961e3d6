"""Power-on: the newest snapshot, then the page in nvm; and what to do if they do not agree."""

from __future__ import annotations

import json
import struct
from binascii import crc32
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from birdtable import storage
from birdtable.storage import CUT_RESTORE, DAMAGED, NEWER, NO_FILE, READ_ONLY, page
from birdtable.storage.decks import Remembered, Stickers
from birdtable.storage.page import BLOCK
from birdtable.storage.store import Journal, Store

if TYPE_CHECKING:
    from birdtable.storage.ports import File, Nvm

NAMES = "players.json"  # how `install` gives names, since the drive does not show nvm
_BODY = page.HEADER + 8
_NAMES = {page.SETTINGS: "settings", page.STICKER: "stickers", page.PLAYER: "players"}


def open_store(nvm: Nvm, open_file: Callable[[str, str], File], sync: Callable[[], None]) -> Store:
    opened, why = None, NO_FILE
    for mode in ("r+b", "rb"):
        try:
            opened, why = open_file(page.FILE, mode), READ_ONLY if mode == "rb" else ""
            break
        except OSError:
            pass
    file = page.StoreFile(opened, sync)
    journal = Journal(nvm, file)
    store = Store(journal, open_file)
    version, in_nvm = page.read_header(page.MAGIC, nvm[0 : page.HEADER])
    starts = [file.read(file.snapshot_at(slot), page.HEADER) for slot in (0, 1)]
    heads = [page.read_header(page.SNAPSHOT, start) for start in starts]
    if in_nvm == page.RESTORING or max(version, heads[0][0], heads[1][0]) > page.VERSION:
        store.trouble = CUT_RESTORE if in_nvm == page.RESTORING else NEWER
        return store
    sound = [slot for slot in (0, 1) if snapshot_size(file, slot)]
    if sound:
        store.slot = sound[-1] if heads[1][1] > heads[0][1] else sound[0]
        journal.sequence = heads[store.slot][1]
        _load(store, heads[store.slot][0])
    if in_nvm == journal.sequence:
        journal.version = version
    else:
        _find_page(store, in_nvm)
    _replay(store)
    journal.end = journal.end or page.SIZE
    torn = journal.torn
    store.cut_short = bool(torn) and nvm[torn : torn + 2] != b"\xff\xff"
    store.trouble = (why if file.ring else NO_FILE) or store.trouble
    _finish_writing(store, len(sound) < min(2, journal.sequence))
    _take_names(store)
    return store


def _finish_writing(store: Store, one_snapshot: bool) -> None:
    """Does whatever a power cut kept a hand-over or a copy from doing."""
    journal, sequence = store.journal, store.journal.sequence
    if store.trouble:
        return
    if not journal.version:
        store.guarded(storage.rollover.start_page)
    elif _noted(store)[1] != sequence + 1:
        store.guarded(storage.rollover.write_note)
    if journal.end == page.HEADER:
        store.guarded(storage.rollover.copy_forward)
    if one_snapshot and journal.sequence == sequence:  # one more fault would cost everything
        store.turn_page()


def _replay(store: Store, filed: bool = False) -> None:
    """Takes in the page at which the journal stands."""
    last = -1
    for record_type, payload in store.journal.records(store.journal.sequence, page.HEADER, filed):
        if not (record_type and last):
            _note_loss(store, record_type or last)
        store.apply(record_type, payload)
        last = record_type


def snapshot_size(file: page.StoreFile, slot: int) -> int:
    """How many bytes that snapshot takes, or 0 if it is not whole."""
    at = file.snapshot_at(slot)
    start = file.read(at, _BODY)
    state, table, check = struct.unpack(">HHI", start[page.HEADER :])
    table_at = _table_at(state)
    if not page.read_header(page.SNAPSHOT, start)[0] or table_at + table > page.SNAPSHOT_SIZE:
        return 0
    crc = 0
    for begin, size in ((at + _BODY, state), (at + table_at, table)):
        for done in range(0, size, BLOCK):
            crc = crc32(file.read(begin + done, min(BLOCK, size - done)), crc)
    return table_at + table if crc == check else 0


def _table_at(state: int) -> int:
    return (_BODY + state + BLOCK - 1) // BLOCK * BLOCK


def _load(store: Store, version: int) -> None:
    file = store.journal.file
    at = file.snapshot_at(store.slot)
    size, table = struct.unpack(">HH", file.read(at + page.HEADER, 4))
    store.stickers = Stickers(table)
    for done in range(0, table, BLOCK):
        piece = file.read(at + _table_at(size) + done, min(BLOCK, table - done))
        store.stickers.table[done : done + len(piece)] = piece
    state = json.loads(file.read(at + _BODY, size))
    if version == 1:
        _load_format1(store, state)
    else:
        store.settings, players, store.games, store.places, store.latest, store.tag = state[:6]
        store.settings.pop("roster", None)  # format 2 kept it, though `players` is newer
        for name, bird, token in players:
            store.players.append(Remembered(name, bytes.fromhex(bird), bytes.fromhex(token)))
    if version < 3:
        store.unfiled = list(range(store.journal.oldest(), store.journal.sequence))
    else:
        store.copying, store.results, store.filed, store.unfiled, renames = state[6]
        store.renames = [(position, old, new) for position, old, new in renames]


def _load_format1(store: Store, snapshot: dict[str, Any]) -> None:
    """It had one game at a time."""
    store.settings = snapshot["settings"]
    storage.players.take_roster(store)
    if snapshot["game"]:
        game = store.latest = snapshot["game"]["game"]
        first, at = snapshot["at"]
        pages = list(range(first, store.journal.sequence)) or [first]
        store.games[game] = snapshot["game"]
        store.places[game] = {
            "tag": 0,
            "pages": pages,
            "at": at,
            "size": len(pages) * page.SIZE - at,
            "step": 0,
            "won": snapshot["winners"],
            "doubt": False,
        }


def _take_names(store: Store) -> None:
    """The file has numbered lists. Each is taken once, or a forgotten name would come back."""
    try:
        file = store.open_file(NAMES, "rb")
        size = file.seek(0, 2)
        file.seek(0)
        lists = [(number, names) for number, names in json.loads(file.read(size))]
    except (OSError, ValueError, TypeError):
        return
    numbers, taken = [number for number, _ in lists], store.settings.get("names_taken")
    for number, names in lists[numbers.index(taken) + 1 if taken in numbers else 0 :]:
        for name in reversed(names):
            if name not in [one.name for one in store.players]:
                storage.players.remember(store, name, b"", b"")
        store.set("names_taken", number)


def _note_loss(store: Store, beside: int) -> None:
    """What is lost is most likely of the same sort as the record beside it, if there is one."""
    store.trouble = DAMAGED
    names = [_NAMES.get(beside, "game")] if beside > 0 else ["game"] + list(_NAMES.values())
    store.lost = sorted(set(store.lost + names))


def _find_page(store: Store, in_nvm: int) -> None:
    """Leaves the journal at the newest page, with version 0 if nvm does not hold it."""
    journal = store.journal
    if in_nvm < 0:
        in_nvm = _by_its_records(journal)
    # If the newest snapshot is unreadable, the pages that it summed up make it again.
    if in_nvm - journal.file.ring >= journal.sequence and in_nvm > journal.sequence:
        _note_loss(store, -1)
        journal.sequence = min(in_nvm, in_nvm - journal.file.ring + 1)
    while journal.sequence < in_nvm or (
        journal.sequence > in_nvm
        and storage.salvage.soundness(
            storage.salvage.best_copy(journal, journal.sequence), journal.sequence
        )
    ):
        _replay(store, True)
        journal.sequence += 1
    if in_nvm == journal.sequence:
        journal.version = storage.salvage.version_of(journal.load(), in_nvm) or 1
    elif _was_started(store) or not _may_be_erased(journal, in_nvm):
        _note_loss(store, -1)
        if page.used(journal.load(), page.SIZE) <= page.HEADER:
            store.lost.append("newest")
        store.apply(page.DAMAGE, b"")


def _noted(store: Store) -> tuple[int, int]:
    """The note's version, and the number of the page that it says nvm holds, plus one."""
    file = store.journal.file
    notes = [file.read(file.spare_at(slot), page.HEADER) for slot in (0, 1)]
    return max([page.read_header(page.NOTE, note) for note in notes])


def _was_started(store: Store) -> bool:
    """Whether nvm has held the newest page, so that no hand-over accounts for its loss."""
    journal, (version, noted) = store.journal, _noted(store)
    if noted > 0:
        return noted > journal.sequence
    # Older formats do not note it. A blank nvm is then far more likely a loss than a cut.
    snapshot = journal.file.read(journal.file.snapshot_at(store.slot), page.HEADER)
    older = 0 < (page.read_header(page.SNAPSHOT, snapshot)[0] or version) < page.VERSION
    return older and page.used(journal.load(), page.SIZE) <= page.HEADER and journal.page[0] == 0xFF


def _by_its_records(journal: Journal) -> int:
    """The number of the page in nvm, whose header is spoilt. -1 if it has no records."""
    data = journal.load()
    for sequence in range(journal.sequence, journal.sequence + 3):
        if storage.salvage.soundness(data, sequence) > 1:
            return sequence
    return -1


def _may_be_erased(journal: Journal, in_nvm: int) -> bool:
    """Whether nvm holds no more than a page already filed, or what another program left."""
    sequence, data = journal.sequence, journal.load()
    used = page.used(data, page.SIZE)
    if in_nvm >= 0 and in_nvm != sequence - 1:
        return False
    marked = data[page.MARKS] == page.mark(sequence) and data[-1] in (0xFF, data[page.MARKS])
    if marked and data[page.MARKS + 1] in (0xFF, data[page.MARKS]) and used < page.SIZE - 12:
        return False  # this page's first block is gone
    if used <= page.HEADER:
        return True
    if not sequence:
        return not 500 <= used <= 512  # as format 1 looks with its first block spoilt
    # An erase that was cut short has only set bits. A page is filed without its torn end.
    filed = storage.salvage.best_copy(journal, sequence - 1)
    end, cleared = page.used(filed, page.MARKS), 0
    for start in range(page.HEADER, end, 256):
        piece = journal.nvm[start : min(end, start + 256)]
        cleared += sum([filed[start + at] & ~piece[at] > 0 for at in range(len(piece))])
    return cleared <= 1
