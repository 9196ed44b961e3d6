"""What the rarer records do to the store's state: settings, players, new games and damage."""

import json

from birdtable.storage import DAMAGED, Remembered, page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.storage.store import Store


def place(tag: int, pages: list[int], at: int, size: int = 0, won: int = 0) -> "dict[str, Any]":
    """Where a game is and how it stands.

    Its records carry `tag`, lie in `pages` from offset `at` on, and take `size` bytes. The next
    will be numbered `step`. `doubt` means that damage follows the last one.
    """
    return {
        "tag": tag,
        "pages": pages,
        "at": at,
        "size": size,
        "step": 0,
        "won": won,
        "doubt": False,
    }


def apply(store: "Store", kind: int, payload: bytes) -> None:
    if kind == page.SETTINGS:
        settle(store, json.loads(payload))
    elif kind == page.PLAYER:
        _player(store, json.loads(payload))
    elif kind == page.START:
        _start(store, payload[0], payload[1:])
    elif kind == page.GAME:
        _start(store, 0, payload)
    elif kind == page.COPIED:
        for found in store.places.values():
            if found["tag"] == payload[0]:
                found.update(json.loads(payload[3:]))
                found["doubt"], store.latest = False, found.pop("latest")
                if found["pages"][-1] != store.journal.sequence:
                    found["pages"].append(store.journal.sequence)
    elif kind == page.DAMAGE:
        store.trouble = DAMAGED
        last = store.places.get(store.latest)
        if last:
            last["doubt"] = True
    elif kind <= page.RECOVER:
        # Format 1 does not say whose a record is, so after damage it may be a later game's.
        for found in store.places.values():
            if not found["tag"] and (kind == page.RECOVER or not found["doubt"]):
                store.moved(
                    0, 0, 0 if kind == page.EVENT else payload[0] << 8 | payload[1], payload
                )


def settle(store: "Store", settings: "dict[str, Any]") -> None:
    store.settings.update(settings)
    if "roster" in settings:  # format 1 remembered names in a setting
        store.players = [Remembered(name, b"", b"") for name in settings["roster"]]


def rename(header: "dict[str, Any]", old: str, new: str) -> None:
    """A player who joined is named in an event, so `renamed` tells what to call them now."""
    if old in header["players"]:
        header["players"] = [new if name == old else name for name in header["players"]]
    else:
        renamed = {
            was: new if now == old else now for was, now in header.get("renamed", {}).items()
        }
        if len(renamed) < 9:
            renamed[old] = new
        header["renamed"] = renamed
    wins = header.get("wins", {})
    if old in wins:
        count = wins.pop(old)
        wins[new] = wins.get(new, 0) + count


def _start(store: "Store", tag: int, text: bytes) -> None:
    header = json.loads(text)
    kind = header["game"]
    for old in [old for old in store.places if old == kind or store.places[old]["tag"] == tag]:
        del store.games[old], store.places[old]
        store.unsaved.pop(old, None)
    journal = store.journal
    store.games[kind], store.latest, store.tag = header, kind, tag
    # A game begun in RAM alone has no record, and so no offset.
    at = 0 if store.trouble and journal.end else journal.start
    store.places[kind] = place(tag, [journal.sequence], at, len(text))


def _player(store: "Store", fields: list[str]) -> None:
    """A name to forget; an old and a new name; or a name, a bird and a token."""
    name, players = fields[0], store.players
    if len(fields) == 2:
        new = fields[1]
        if name != new and name in [one.name for one in players]:
            kept = [one for one in players if one.name != new]
            store.players = [
                Remembered(new, one.bird, one.token) if one.name == name else one for one in kept
            ]
        for header in store.games.values():
            rename(header, name, new)
        return
    players = [one for one in players if one.name != name]
    if len(fields) == 3:
        bird, token = bytes.fromhex(fields[1]), bytes.fromhex(fields[2])
        players = [Remembered(name, bird, token)] + [
            Remembered(one.name, one.bird * (one.bird != bird), one.token * (one.token != token))
            for one in players
        ]
    store.players = players
