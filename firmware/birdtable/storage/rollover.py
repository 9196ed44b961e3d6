"""Moving a full page from nvm to the store file, and copying forward what the ring must not drop.

Each step is verified, and nvm is erased last. Only whole 512-byte blocks are written, and the file
is never flushed or closed, so the FAT and the directory are left alone. A failure is an OSError.
"""

from __future__ import annotations

import struct
from binascii import crc32
from collections.abc import Iterator
from typing import TYPE_CHECKING

from birdtable import loader, storage
from birdtable.storage import page
from birdtable.storage.page import BLOCK

if TYPE_CHECKING:
    from birdtable.storage.store import Journal, Store

_PART = 200  # bytes of events, after which a copy begins another record
_PIECE = 128  # bytes compared at a time: a full heap has few larger gaps
_COPIED_PER_PAGE = 3800
_MOST_RENAMES = 12  # in a snapshot, which has little room


def turn_page(store: Store) -> None:
    hand_over(store)
    copy_forward(store)


def hand_over(store: Store) -> None:
    """Files the page in nvm. `copy_forward` must follow, before anything is written to the next."""
    loader.make_room(hand_over)
    journal = store.journal
    data = journal.load_live()
    if not journal.version and page.used(data, page.SIZE) <= page.HEADER:
        # nvm went blank. Marks with no records before them keep that known.
        data[page.MARKS : page.MARKS + 2] = bytes((page.mark(journal.sequence),)) * 2
        journal.version = page.VERSION
    data[: page.HEADER] = page.header(page.MAGIC, journal.sequence, journal.version or 1)
    _file_page(store, data)


def accept_damage(store: Store) -> None:
    """Save again, with what was played meanwhile. The damaged page stays in the ring."""
    store.trouble, store.lost = "", []
    store.guarded(turn_page)


def self_test(store: Store) -> bool:
    """Write to nvm and to the drive without changing anything that is kept."""
    store.save(page.SETTINGS, b"{}")
    store.guarded(_try_drive)
    return not store.trouble


def _try_drive(store: Store) -> None:
    """Changes the last block of the page that holds the note, which nothing reads."""
    file = store.journal.file
    at = file.spare_at(1 - store.slot) + page.SIZE - BLOCK
    _write(file, at, bytes((file.read(at, 1)[0] ^ 0xFF,)))


def copy_forward(store: Store, due: int = -1) -> None:
    """Copies whatever begins before the position `due`, by default what the ring is nearing.

    The page in nvm must be empty. Copies do not go through it: each page of them is made in RAM and
    handed over whole. So a power cut wastes no room, and the next start goes on from that page.
    """
    journal = store.journal
    begun = journal.sequence * page.SIZE
    while True:
        kept = [each for each in _kept(store) if each[0] < begun]
        if not kept or not (store.copying or kept[0][0] < max(due, _due(store))):
            return
        loader.make_room()
        before = [(place, place.copy()) for place in store.places.values()]
        blocks, copying, sequence = list(store.results), list(store.copying), journal.sequence
        long = dict(store.long_settings())
        try:
            _file_page(store, _page_of_copies(store, kept))
        finally:
            if journal.sequence == sequence:  # the copies are not in the ring after all
                store.results, store.copying = blocks, copying
                store.long_settings().update(long)
                for place, was in before:
                    place.update(was)
        for game in list(store.unsaved):
            if store.places[game]["at"] and store.places[game]["pages"][0] * page.SIZE >= begun:
                del store.unsaved[game]


def _kept(store: Store) -> list[tuple[int, str]]:
    """The position of each open game, and of each single record (""), the most urgent first."""
    kept = [(position, "") for position in store.results + list(store.long_settings().values())]
    for game, place in store.places.items():
        in_ram = game in store.unsaved or not place["at"]
        if in_ram or store.copying[:1] == [place["tag"]]:
            kept.append((-1 if in_ram else -2, game))
        else:
            kept.append((place["pages"][0] * page.SIZE + place["at"], game))
    return sorted(kept)


def _due(store: Store) -> int:
    ring = store.journal.file.ring
    pages = sum([place["size"] for place in store.places.values()]) // _COPIED_PER_PAGE + 1
    due = (store.journal.sequence + 1 - min(ring - 2 - pages, ring * 3 // 4)) * page.SIZE
    # A copy has the names of today, so that a rename need not be kept any longer.
    return max(0, due, store.renames[-_MOST_RENAMES][0] if store.renames[_MOST_RENAMES:] else 0)


def _page_of_copies(store: Store, kept: list[tuple[int, str]]) -> bytearray:
    """Blocks that are not yet due fill the page up. The store is changed as if it were filed."""
    journal, records, at = store.journal, [], page.HEADER
    due = max(kept[0][0] + 1, _due(store))
    for record_type, payload in _copies(store, [it for it in kept if it[0] < due or not it[1]]):
        if at + len(payload) + page.OVERHEAD > page.MARKS:
            break
        journal.start = at
        if record_type != page.START:
            store.apply(record_type, payload)
        records.append(page.record(record_type, payload, journal.sequence, at))
        at += len(records[-1])
    data, at = _blanked(journal.page), 0
    for record in [page.header(page.MAGIC, journal.sequence)] + records:
        data[at : at + len(record)] = record
        at += len(record)
    for index in range((at + 255) // 256):
        data[page.MARKS + index] = page.mark(journal.sequence)
    return data


def _copies(store: Store, kept: list[tuple[int, str]]) -> Iterator[tuple[int, bytes]]:
    for position, game in kept:
        if not game:
            yield storage.results.copy_of(store, position)
            continue
        place, header = store.places[game], page.packed(store.games[game])
        saved = storage.games.read_game(store, game)
        tag = bytes((place["tag"],))
        done = store.copying[2] if store.copying[:1] == [place["tag"]] else 0
        if not done:
            if not place["at"]:
                yield page.START, tag + header
            yield page.COPY, tag + header
        part, parts, size = b"", 0, len(header)
        for index, event in enumerate(saved.log.since(0)):
            memo = saved.memos.get(index, b"")
            part += bytes((len(event), len(memo))) + event + memo
            if len(part) > _PART or index == saved.log.count - 1:
                if parts + 1 >= done:
                    yield page.PART, tag + bytes((parts & 255,)) + part
                part, parts, size = b"", parts + 1, size + len(part) + 7
        first, at = divmod(store.copying[1], page.SIZE)
        where = {"pages": list(range(first, store.journal.sequence + 1)), "at": at, "size": size}
        where.update({"step": place["step"], "won": place["won"], "latest": store.latest})
        yield page.COPIED, tag + bytes((parts & 255, saved.damaged)) + page.packed(where)


def _file_page(store: Store, data: bytearray) -> None:
    journal = store.journal
    file, sequence, slot = journal.file, journal.sequence, 1 - store.slot
    _write(file, file.spare_at(slot), data)
    _write_snapshot(store, slot)
    store.slot = slot
    journal.sequence += 1
    journal.version = journal.torn = 0
    _write(file, file.page_at(sequence), data)
    start_page(store)


def start_page(store: Store) -> None:
    journal = store.journal
    _settle_ring(journal)
    nvm, data = journal.nvm, journal.load()
    if page.used(data, page.SIZE) > page.HEADER or data[: page.HEADER] != b"\xff" * page.HEADER:
        nvm[0 : page.SIZE] = _blanked(data)
    header = page.header(page.MAGIC, journal.sequence)
    nvm[0 : page.HEADER] = header
    if nvm[0 : page.HEADER] != header:
        raise OSError("nvm did not keep what was written")
    journal.version, journal.end, journal.torn = page.VERSION, page.HEADER, 0
    write_note(store)


def write_note(store: Store) -> None:
    """Notes on the drive which page nvm holds, and which decks the games there need.

    The first tells a blank nvm from one that was erased. The second is for `install`, to which the
    drive does not show nvm. The note takes the place of a spare page that has done its work.
    """
    file = store.journal.file
    at = file.spare_at(1 - store.slot)
    old, block = file.read(at, page.HEADER), store.journal.page
    is_note = page.read_header(page.NOTE, old)[0]
    while is_note and len(old) < BLOCK and not old.endswith(b"  "):
        old += file.read(at + len(old), min(_PIECE, BLOCK - len(old)))
    decks = [header["deck"].encode() for header in store.games.values()]
    names = decks + [name for name in old[page.HEADER :].split() if name not in decks]
    note = page.header(page.NOTE, store.journal.sequence + 1) + b" ".join(names)
    for start in range(0, BLOCK, _PIECE):
        block[start : start + _PIECE] = b" " * _PIECE
    block[: len(note)] = note
    _write(file, at, memoryview(block)[:BLOCK])


def _blanked(data: bytearray) -> bytearray:
    blank = b"\xff" * 128
    for at in range(0, page.SIZE, 128):
        data[at : at + 128] = blank
    return data


def _put(file: page.StoreFile, at: int, data: bytes | bytearray | memoryview) -> None:
    """With no sync, each of which would erase a sector again."""
    drive, whole = file.file, len(data) - len(data) % BLOCK
    assert drive
    drive.seek(at)
    if whole:
        drive.write(memoryview(data)[:whole])
    if whole < len(data):
        block = bytearray(BLOCK)
        block[: len(data) - whole] = memoryview(data)[whole:]
        drive.write(memoryview(block))


def _write(file: page.StoreFile, at: int, data: bytes | bytearray | memoryview) -> None:
    _put(file, at, data)
    file.sync()
    for start in range(0, len(data), _PIECE):
        piece = bytes(data[start : start + _PIECE])
        if piece != file.read(at + start, len(piece)):
            raise OSError("the drive did not keep what was written")


def _settle_ring(journal: Journal) -> None:
    """Neighbours in the ring share a sector, so a cut may have spoilt the last two pages."""
    file = journal.file
    for spare in map(file.spare_at, (0, 1)):
        sequence = page.read_header(page.MAGIC, file.read(spare, page.HEADER))[1]
        if max(0, journal.sequence - 2) <= sequence < journal.sequence:
            at = file.page_at(sequence)
            # Only these blocks, since the page before has no spare copy any more.
            wrong = {
                n - n % BLOCK
                for n in range(0, page.SIZE, _PIECE)
                if file.read(at + n, _PIECE) != file.read(spare + n, _PIECE)
            }
            if wrong:
                data = storage.salvage.best_copy(journal, sequence)
                for start in sorted(wrong):
                    _write(file, at + start, data[start : start + BLOCK])


def _write_snapshot(store: Store, slot: int) -> None:
    file, stickers = store.journal.file, store.stickers.table
    players = [[name, bird.hex() or "", token.hex() or ""] for name, bird, token in store.players]
    pages = store.unfiled[:1] + [place["pages"][0] for place in store.places.values()]
    oldest = min(store.results + [each * page.SIZE for each in pages + [store.journal.sequence]])
    renames = [each for each in store.renames if each[0] > oldest]
    history = [store.copying, store.results, store.filed, store.unfiled, renames]
    state = [store.settings, players, store.games, store.places, store.latest, store.tag, history]
    head = page.header(page.SNAPSHOT, store.journal.sequence + 1)
    start, room = file.snapshot_at(slot), (page.SNAPSHOT_SIZE - len(stickers)) // BLOCK * BLOCK
    first = block = bytearray(BLOCK)  # written again last, since it begins with the sizes
    at, full, size, check = 0, len(head) + 8, 0, 0
    for piece in _pieces(state, 2 if loader.is_small() else 0):
        size, check = size + len(piece), crc32(piece, check)
        while piece:
            if full == BLOCK:
                _put(file, start + at, block)
                at, full, block = at + BLOCK, 0, bytearray(BLOCK)
                if at >= room:
                    raise OSError("the snapshot is too large")
            count = min(len(piece), BLOCK - full)
            block[full : full + count] = piece[:count]
            full, piece = full + count, piece[count:]
    _put(file, start + at, block)
    _write(file, start + at + BLOCK, stickers)
    head += struct.pack(">HHI", size, len(stickers), crc32(stickers, check))
    first[: len(head)] = head
    _write(file, start, first)
    kept = 0
    for done in range(0, size, _PIECE):
        kept = crc32(file.read(start + len(head) + done, min(_PIECE, size - done)), kept)
    if kept != check:
        raise OSError("the drive did not keep what was written")
    store.renames = renames


def _pieces(value: object, depth: int) -> Iterator[bytes]:
    """Its JSON, a part at a time: a Pico in a match has no gap for the whole."""
    if not (depth and isinstance(value, (list, dict))):
        yield page.packed(value)
        return
    keyed = isinstance(value, dict)
    yield b"{" if keyed else b"["
    for at, each in enumerate(value):
        yield b"," if at else b""
        if isinstance(value, dict):
            yield page.packed(each) + b":"
            each = value[each]
        yield from _pieces(each, depth - 1)
    yield b"}" if keyed else b"]"
