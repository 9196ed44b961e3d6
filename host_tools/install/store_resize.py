"""Fitting a store to its board, and clearing out the decks that nothing in it needs."""

import json
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from birdtable.storage import CUT_RESTORE, NEWER, page, results, rollover
from birdtable.storage.decks import path as deck_path
from birdtable.storage.opening import open_store
from birdtable.storage.page import BLOCK, NOTE
from birdtable.tools.resume import file_results
from host_tools.decks.compiled import editions
from host_tools.install import store_layout
from host_tools.records.history import read_journal
from host_tools.sim.flash import Flash
from host_tools.stored import FORMAT_1_RING, Stored, device_deck, layout

_LISTS_KEPT = 4


def fitted(stored: Stored, size: int) -> tuple[Stored | None, int]:
    """The same device with a store of that size, and how many of the oldest games it lacks.

    None if more than old games would be lost.
    """
    if size == len(stored.store):
        return stored, 0
    before = stored.open()
    if before.trouble == NEWER:
        return None, 0
    moved = replace(stored, store=store_layout.resized(stored, size))
    if _too_old(moved):
        return None, 0
    if layout(stored.store).ring == FORMAT_1_RING:
        moved.store = with_note(moved)  # format 1 notes no decks, so any of them may be in use
    return moved, len(read_journal(before)[0]) - len(read_journal(moved.open())[0])


def migrated(held: Stored, size: int, shrink: bool) -> tuple[bytes, str]:
    """The store for `install` to leave on the drive, and a note if there is something to say.

    Only one that has format 1's 80 pages changes its size, and not unasked if that loses a game.
    """
    if layout(held.store).ring != FORMAT_1_RING or held.open().trouble == CUT_RESTORE:
        return held.store, ""
    moved, lost = fitted(held, size)
    if moved and not lost:
        return moved.store, "The store has moved to its new format. Everything is kept."
    gain, cost = f"{(len(held.store) - size) // 1024} KB", oldest_games(lost)
    if moved and shrink:
        return moved.store, f"The store is {gain} smaller, without {cost}; the backup has them all."
    return held.store, (
        f"The store keeps every game. `birdtable install --shrink` would free {gain} for pictures, "
        f"and take {cost} off the device."
        if moved
        else ""
    )


def oldest_games(count: int) -> str:
    return f"the oldest {count} games" if count > 1 else "the oldest game"


def packed_for(stored: Stored, size: int) -> Stored:
    """With its results filed, and they and its open games where a store of that size keeps them.

    If that store cannot hold all the results, the oldest are left out.
    """
    flash = Flash(stored)
    store = open_store(flash.nvm, flash.open, flash.sync)
    for _ in file_results(store):
        pass
    while len(store.results) > Stored(store=b"\xff" * size).open().most_blocks() + 1:
        results.save(store, None)
        if store.trouble:
            return stored
    store.guarded(rollover.turn_page)
    store.guarded(lambda it: rollover.copy_forward(it, it.journal.sequence * page.SIZE))
    return replace(stored, nvm=flash.stored().nvm, store=flash.stored().store)


def with_note(stored: Stored) -> bytes:
    """Its store, noting that a game in nvm may have been played with any of its decks."""
    file, store = layout(stored.store), stored.open()
    note = page.header(NOTE, 0) + " ".join(editions(stored.decks)).encode()
    at = file.spare_at(1 - store.slot)
    return stored.store[:at] + note.ljust(BLOCK)[:BLOCK] + stored.store[at + BLOCK :]


def needless_decks(stored: Stored, files: Mapping[str, bytes]) -> list[str]:
    """Those of `files` that neither a stored game nor a box's stickers need."""
    store, file = stored.open(), layout(stored.store)
    games, damage = read_journal(store)
    unknown = stored.drive_only and file.ring == FORMAT_1_RING
    if damage or unknown or store.trouble in (NEWER, CUT_RESTORE):
        return []
    decks = editions(files)
    needed = {game.header["deck"] for game in games}
    for deck, _ in decks.values():
        if installed := device_deck(files, deck.game):
            needed.add(installed.fingerprint)
    for note in (file.read(file.spare_at(slot), BLOCK) for slot in (0, 1) if stored.drive_only):
        if page.read_header(NOTE, note)[0]:
            needed |= set(note[page.HEADER :].decode(errors="replace").split())
    known = {key for name in needed & decks.keys() for key in decks[name][1]}
    stuck = set(store.stickers.card_keys())
    needless = []
    for name in sorted(decks.keys() - needed):
        keys = set(decks[name][1])
        another_box = 2 * len(keys & known) < len(keys)
        if another_box and (stored.drive_only or stuck & (keys - known)):
            known |= keys  # its keys are the only way back to its stickers
        else:
            needless += [f"decks/{name}.json", deck_path(name)]
    return [name for name in needless if name in files]


def with_names(given: bytes, names: Sequence[str]) -> bytes:
    """players.json with one more list. The device may not have taken the earlier ones yet."""
    lists = []
    with suppress(ValueError, TypeError):
        lists = [[number, earlier] for number, earlier in json.loads(given)]
    lists.append([secrets.randbelow(1 << 29), list(names)])
    return json.dumps(lists[-_LISTS_KEPT:], ensure_ascii=False).encode()


def _too_old(stored: Stored) -> bool:
    """Whether the ring would come round to an open game or a result before it is copied forward."""
    store = stored.open()
    journal, places = store.journal, store.places.values()
    margin = sum(place["size"] for place in places) // page.SIZE + 2
    first = journal.sequence + margin - journal.file.ring + 1
    singles = [*store.results, *store.long_settings().values()]
    pages = [place["pages"][0] for place in places] + [at // page.SIZE for at in singles]
    return any(number < first for number in pages) or len(store.results) > store.most_blocks() + 1
