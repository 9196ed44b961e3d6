"""Fitting a store to its board, and clearing out the decks that nothing in it needs."""

import json
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from birdtable.storage import NEWER, page
from birdtable.storage.carrying import carry
from birdtable.storage.handover import NOTE
from birdtable.storage.opening import open_store
from birdtable.storage.slots import BLOCK
from host_tools.board import layouts
from host_tools.decks.compiled import editions
from host_tools.records.history import read_journal
from host_tools.sim.flash import Flash
from host_tools.stored import Stored, device_deck, layout

_LISTS_KEPT = 4


def fitted(stored: Stored, size: int) -> tuple[Stored | None, int]:
    """The same device with a store of that size, and how many of the oldest games it lacks.

    None if more than old games would be lost.
    """
    if size == len(stored.store):
        return stored, 0
    before = stored.open()
    if before.trouble == NEWER or not layouts.snapshots_fit(stored.store, size):
        return None, 0
    moved = replace(stored, store=layouts.resized(stored, size))
    if _too_old(moved):
        return None, 0
    if not layout(stored.store).packed:
        moved.store = with_note(moved)  # format 1 notes no decks, so any of them may be in use
    return moved, len(read_journal(before)[0]) - len(read_journal(moved.open())[0])


def oldest_games(count: int) -> str:
    return f"the oldest {count} games" if count > 1 else "the oldest game"


def with_games_carried(stored: Stored) -> Stored:
    """With its open games copied to the journal's end, where a small store keeps them."""
    flash = Flash(stored)
    store = open_store(flash.nvm, flash.open, flash.sync)
    for kind in store.games:
        carry(store, kind)
    return replace(stored, nvm=flash.stored().nvm, store=flash.stored().store)


def with_note(stored: Stored) -> bytes:
    """Its store, noting that a game in nvm may have been played with any of its decks."""
    file, store = layout(stored.store), stored.open()
    if not file.packed:
        return stored.store
    note = page.header(NOTE, 0) + " ".join(editions(stored.decks)).encode()
    at = file.spare_at(1 - store.slot)
    return stored.store[:at] + note.ljust(BLOCK)[:BLOCK] + stored.store[at + BLOCK :]


def needless_decks(stored: Stored, files: Mapping[str, bytes]) -> list[str]:
    """Those of `files` that neither a stored game nor a box's stickers need."""
    store, file = stored.open(), layout(stored.store)
    games, damage = read_journal(store)
    if damage or store.trouble == NEWER or (stored.drive_only and not file.packed):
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
            needless.append(f"decks/{name}.json")
    return needless


def with_names(given: bytes, names: Sequence[str]) -> bytes:
    """players.json with one more list. The device may not have taken the earlier ones yet."""
    lists = []
    with suppress(ValueError, TypeError):
        lists = [[number, earlier] for number, earlier in json.loads(given)]
    lists.append([secrets.randbelow(1 << 29), list(names)])
    return json.dumps(lists[-_LISTS_KEPT:], ensure_ascii=False).encode()


def _too_old(stored: Stored) -> bool:
    """Whether the ring would come round to an open game before it could be copied forward."""
    store = stored.open()
    journal, places = store.journal, store.places.values()
    margin = sum(place["size"] for place in places) // page.SIZE + 2
    first = journal.sequence + margin - journal.slots.ring + 1
    return any(place["pages"][0] < first for place in places)
