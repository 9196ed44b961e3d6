"""Power-on: the newest snapshot, then the page in nvm."""

import json
import struct
from binascii import crc32

from birdtable.storage import NEWER, NO_FILE, READ_ONLY, Remembered, ledger, page
from birdtable.storage.slots import BLOCK, NAME, Slots
from birdtable.storage.stickers import Stickers
from birdtable.storage.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.storage.ports import File, Nvm

NAMES = "players.json"  # how `install` gives names, since the drive does not show nvm
_BODY = page.HEADER + 8


def open_store(
    nvm: "Nvm", open_file: "Callable[[str, str], File]", sync: "Callable[[], None]"
) -> Store:
    file, why = None, NO_FILE
    for mode in ("r+b", "rb"):
        try:
            file, why = open_file(NAME, mode), READ_ONLY if mode == "rb" else ""
            break
        except OSError:
            pass
    slots = Slots(file, sync)
    store = Store(nvm, slots)
    journal = store.journal
    version, in_nvm = page.read_header(page.MAGIC, nvm[0 : page.HEADER])
    heads = [
        page.read_header(b"BTS", slots.read(slots.snapshot_at(n), page.HEADER)) for n in (0, 1)
    ]
    if max(version, heads[0][0], heads[1][0]) > page.VERSION:
        store.trouble = NEWER
        return store
    sound = [slot for slot in (0, 1) if snapshot_size(slots, slot)]
    if sound:
        store.slot = sound[-1] if heads[1][1] > heads[0][1] else sound[0]
        journal.sequence = heads[store.slot][1]
        _load(store, heads[store.slot][0])
    if in_nvm == journal.sequence:
        journal.version = version
    else:
        from birdtable.storage.recovery import find_page

        find_page(replay, store, in_nvm)
    replay(store)
    journal.end = journal.end or page.SIZE
    torn = journal.torn
    store.cut_short = bool(torn) and nvm[torn : torn + 2] != b"\xff\xff"
    store.trouble = (why if slots.ring else NO_FILE) or store.trouble
    lone = len(sound) < min(2, journal.sequence)  # one more fault would then cost everything
    if not store.trouble and (lone or not journal.version):
        from birdtable.storage.handover import hand_over, start_page

        if not journal.version:
            store.guarded(start_page, journal)
        if lone:
            store.guarded(hand_over, store)
    _take_names(store, open_file)
    return store


def replay(store: Store, filed: bool = False) -> None:
    """Takes in the page at which the journal stands."""
    last = -1
    for kind, payload in store.journal.records(store.journal.sequence, page.HEADER, filed):
        if not (kind and last):
            from birdtable.storage.recovery import note_loss

            note_loss(store, kind or last)
        store.apply(kind, payload)
        last = kind


def snapshot_size(slots: Slots, slot: int) -> int:
    """How many bytes it takes, or 0 if it is not whole."""
    at = slots.snapshot_at(slot)
    start = slots.read(at, _BODY)
    state, table, check = struct.unpack(">HHI", start[page.HEADER :])
    table_at = _table_at(state)
    if not page.read_header(b"BTS", start)[0] or table_at + table > slots.snapshot_size:
        return 0
    crc = 0
    for begin, size in ((at + _BODY, state), (at + table_at, table)):
        for done in range(0, size, BLOCK):
            crc = crc32(slots.read(begin + done, min(BLOCK, size - done)), crc)
    return table_at + table if crc == check else 0


def _table_at(state: int) -> int:
    return (_BODY + state + BLOCK - 1) // BLOCK * BLOCK


def _load(store: Store, version: int) -> None:
    slots = store.journal.slots
    at = slots.snapshot_at(store.slot)
    size, table = struct.unpack(">HH", slots.read(at + page.HEADER, 4))
    store.stickers = Stickers(table)
    for done in range(0, table, BLOCK):
        piece = slots.read(at + _table_at(size) + done, min(BLOCK, table - done))
        store.stickers.table[done : done + len(piece)] = piece
    state = json.loads(slots.read(at + _BODY, size))
    if version > 1:
        store.settings, players, store.games, store.places, store.latest, store.tag = state
        for name, bird, token in players:
            store.players.append(Remembered(name, bytes.fromhex(bird), bytes.fromhex(token)))
        return
    ledger.settle(store, state["settings"])
    if state["game"]:
        kind = store.latest = state["game"]["game"]
        first, at = state["at"]
        pages = list(range(first, store.journal.sequence)) or [first]
        store.games[kind] = state["game"]
        store.places[kind] = ledger.place(
            0, pages, at, len(pages) * page.SIZE - at, state["winners"]
        )


def _take_names(store: Store, open_file: "Callable[[str, str], File]") -> None:
    """The file has numbered lists. Each is taken once, or a forgotten name would come back."""
    try:
        file = open_file(NAMES, "rb")
        size = file.seek(0, 2)
        file.seek(0)
        lists = [(number, names) for number, names in json.loads(file.read(size))]
    except (OSError, ValueError, TypeError):
        return
    numbers, taken = [number for number, _ in lists], store.settings.get("names_taken")
    for number, names in lists[numbers.index(taken) + 1 if taken in numbers else 0 :]:
        for name in reversed(names):
            if name not in [one.name for one in store.players]:
                store.remember(name, b"", b"")
        store.set("names_taken", number)
