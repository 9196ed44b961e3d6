"""The remembered players: their names, birds and tokens."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable import storage
from birdtable.storage import MOST_PLAYERS, page
from birdtable.storage.decks import Remembered

if TYPE_CHECKING:
    from birdtable.storage.ports import Header
    from birdtable.storage.store import Store

_MOST_RENAMED = 9  # as many as can have played in one match


def remember(store: Store, name: str, bird: bytes, token: bytes) -> bool:
    """Takes that bird and token from anybody else. False if there is no room."""
    if len(store.players) >= MOST_PLAYERS and name not in [one.name for one in store.players]:
        return False
    # CircuitPython's hex() of nothing is bytes, which JSON refuses.
    store.save(page.PLAYER, page.packed([name, bird.hex() or "", token.hex() or ""]))
    return True


def forget(store: Store, name: str) -> None:
    store.save(page.PLAYER, page.packed([name]))


def rename(store: Store, old: str, new: str) -> None:
    store.save(page.PLAYER, page.packed([old, new]))
    rows = read_children(store)
    if old in [row[0] for row in rows]:
        write_children(store, [[new] + row[1:] if row[0] == old else row for row in rows])


def read_children(store: Store) -> list[list[str]]:
    """A row for each album: a player's name, then their levels and bests in the little games."""
    if "children" not in store.long_settings():
        return []
    text = storage.results.read_long(store, "children").decode()
    return [line.split("\t") for line in text.split("\n") if line]


def write_children(store: Store, rows: list[list[str]]) -> None:
    text = "\n".join(["\t".join(row) for row in rows])
    storage.results.write_long(store, "children", text.encode())


def apply(store: Store, fields: list[str]) -> None:
    """A record has a name to forget; an old and a new name; or a name, a bird and a token."""
    name, players = fields[0], store.players
    if len(fields) == 2:
        new = fields[1]
        if name != new and name in [one.name for one in players]:
            kept = [one for one in players if one.name != new]
            store.players = [
                Remembered(new, one.bird, one.token) if one.name == name else one for one in kept
            ]
        for header in store.games.values():
            rename_in(header, name, new)
        store.renames.append((store.journal.position(), name, new))
        return
    others = [one for one in players if one.name != name]
    if len(fields) == 1:
        store.players = others
        return
    bird, token = bytes.fromhex(fields[1]), bytes.fromhex(fields[2])
    store.players = [Remembered(name, bird, token)] + [
        Remembered(who, b"" if has == bird else has, b"" if holds == token else holds)
        for who, has, holds in others
    ]


def rename_in(header: Header, old: str, new: str) -> None:
    """A player who joined is named in an event, so `renamed` tells what to call them now."""
    if old in header["players"]:
        header["players"] = [new if name == old else name for name in header["players"]]
    else:
        renamed = {
            was: new if now == old else now for was, now in header.get("renamed", {}).items()
        }
        if len(renamed) < _MOST_RENAMED:
            renamed[old] = new
        header["renamed"] = renamed
    wins = header.get("wins", {})
    if old in wins:
        count = wins.pop(old)
        wins[new] = wins.get(new, 0) + count
