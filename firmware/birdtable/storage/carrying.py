"""Copying an open game to the journal's end, before the ring comes round to its start.

The copy counts from its last record, so a cut leaves the game where it was.
"""

import json

from birdtable.storage import packed, page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.storage.games import SavedGame
    from birdtable.storage.store import Store

_PART = 200  # bytes, after which a part is written


def carry_old_games(store: "Store") -> None:
    ring = store.journal.slots.ring
    pages = sum([place["size"] for place in store.places.values()]) // 3900 + 1
    oldest = store.journal.sequence - min(ring - 2 - pages, ring * 3 // 4)
    for first, kind in sorted([(place["pages"][0], kind) for kind, place in store.places.items()]):
        if first <= oldest:
            carry(store, kind)


def save_unsaved(store: "Store") -> None:
    for kind in list(store.unsaved) + [kind for kind in store.places if kind not in store.unsaved]:
        place = store.places[kind]
        if not place["at"]:
            store.write(page.START, bytes((place["tag"],)) + packed(store.games[kind]))
        if kind in store.unsaved or not place["at"]:
            carry(store, kind)
        if not store.trouble:
            store.unsaved.pop(kind, None)


def take_copy(
    game: "SavedGame", copy: "SavedGame | None", kind: int, payload: bytes
) -> "SavedGame | None":
    """Takes one record of a copy of `game`, and returns the copy as far as it goes."""
    copy = copy if copy and kind != page.COPY else type(game)()
    if kind != page.COPY and payload[1] != copy.step:
        copy.damaged = True
    if kind == page.PART and not copy.damaged:
        copy.step = copy.step + 1 & 255
        at = 2
        while at < len(payload):
            middle = at + 2 + payload[at]
            end = middle + payload[at + 1]
            if end > middle:
                copy.memos[copy.log.count] = payload[middle:end]
            copy.log.append(payload[at + 2 : middle])
            at = end
    if kind != page.COPIED:
        return copy
    place = json.loads(payload[3:])
    known = game.log.count and not game.damaged and game.step == place["step"]
    if not (copy.damaged and known):
        game.log, game.memos, game.damaged = copy.log, copy.memos, copy.damaged or bool(payload[2])
    game.step, game.won, game.doubt = place["step"], place["won"], False
    return None


def carry(store: "Store", kind: str) -> None:
    place, journal, saved = store.places[kind], store.journal, store.saved(kind)
    tag = bytes((place["tag"],))
    header = packed(store.games[kind])
    store.write(page.COPY, tag + header)
    first, at, size = journal.sequence, journal.start, len(header)
    part, parts = b"", 0
    for index, event in enumerate(saved.log.since(0)):
        memo = saved.memos.get(index, b"")
        part += bytes((len(event), len(memo))) + event + memo
        if len(part) > _PART or index == saved.log.count - 1:
            store.write(page.PART, tag + bytes((parts & 255,)) + part)
            part, parts, size = b"", parts + 1, size + len(part) + 7
    pages = list(range(first, journal.sequence + 1))
    where = {"pages": pages, "at": at, "size": size, "step": place["step"], "won": place["won"]}
    where["latest"] = store.latest
    payload = tag + bytes((parts & 255, saved.damaged)) + packed(where)
    store.write(page.COPIED, payload)
    if not store.trouble:
        store.apply(page.COPIED, payload)
