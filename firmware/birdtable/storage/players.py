"""The remembered players: their names, birds, tokens and albums."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from birdtable import storage
from birdtable.storage import MOST_PLAYERS, page
from birdtable.storage.decks import Remembered

if TYPE_CHECKING:
    from birdtable.storage.ports import Header
    from birdtable.storage.store import Store

_MOST_RENAMED = 9  # as many as can have played in one match
_MOST_ALBUMS = 30  # so that their bits make a small integer
_PARTS, _IN_A_PART = 5, 126  # long settings that hold the albums, and the cards in each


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
    rows = _read_children(store)
    if old in [row[0] for row in rows]:
        _write_children(store, [[new] + row[1:] if row[0] == old else row for row in rows])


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


def _read_children(store: Store) -> list[list[str]]:
    """A row for each album: a name, then a level and a best streak for each little game."""
    if "children" not in store.long_settings():
        return []
    text = storage.results.read_long(store, "children").decode()
    return [line.split("\t") for line in text.split("\n") if line]


def _write_children(store: Store, rows: list[list[str]]) -> None:
    text = "\n".join(["\t".join(row) for row in rows])
    storage.results.write_long(store, "children", text.encode())


class Album:
    """What a player has done in the little games. A guest's name is empty.

    All albums share a few long settings: each card's key, then a bit for each row of "children".
    """

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._name = store, name
        # There are two if somebody has taken the name of a player who was forgotten.
        self._rows = [at for at, row in enumerate(_read_children(store)) if row[0] == name]

    def standing(self, game: int) -> tuple[int, int]:
        """The level and the best streak."""
        rows = [row for row in _read_children(self._store) if row[0] == self._name]
        level, best = [max([0] + [int(row[2 * game + at]) for row in rows]) for at in (1, 2)]
        return level, best

    def keep(self, game: int, level: int, best: int) -> None:
        rows, figures = self._own_rows(), [str(level), str(min(best, 999))]
        for row in rows:
            if row[0] == self._name and row[2 * game + 1 : 2 * game + 3] != figures:
                row[2 * game + 1 : 2 * game + 3] = figures
                _write_children(self._store, rows)

    def cards(self) -> Iterator[bytes]:
        """The keys of those that the player has found."""
        mine = sum([1 << at for at in self._rows])
        for part in range(_PARTS):
            yield from [key for key, bits in self._read(part) if bits & mine]

    def add(self, key: bytes, installed: Callable[[bytes], object]) -> None:
        """If there is no room, a card that is not `installed` gives way."""
        self._own_rows()
        part = key[-1] % _PARTS
        cards = dict(self._read(part))
        if self._rows and not cards.get(key, 0) & 1 << self._rows[0]:
            cards[key] = cards.get(key, 0) | 1 << self._rows[0]
            if len(cards) > _IN_A_PART:
                for gone in [each for each in cards if not installed(each)][:1]:
                    del cards[gone]
            self._write(part, cards)

    def _own_rows(self) -> list[list[str]]:
        """All the rows. A new album may take the place of one whose player is forgotten."""
        store, rows = self._store, _read_children(self._store)
        if not (self._rows or store.trouble):
            names, at = [row[0] for row in rows], len(rows)
            if at == _MOST_ALBUMS:
                known = [player.name for player in store.players] + [""]
                spare = [row for row, it in enumerate(names) if it not in known]
                at = (spare + [row for row, it in enumerate(names) if it in names[:row]])[0]
                for part in range(_PARTS):
                    self._write(part, {key: bits & ~(1 << at) for key, bits in self._read(part)})
            rows[at : at + 1] = [[self._name, "0", "0", "0", "0"]]
            _write_children(store, rows)
            self._rows = [] if store.trouble else [at]
        return rows

    def _read(self, part: int) -> list[tuple[bytes, int]]:
        data = storage.results.read_long(self._store, "album" + str(part))
        return [struct.unpack_from(">4sI", data, at) for at in range(0, len(data), 8)]

    def _write(self, part: int, cards: dict[bytes, int]) -> None:
        data = b"".join([struct.pack(">4sI", key, cards[key]) for key in cards if cards[key]])
        storage.results.write_long(self._store, "album" + str(part), data)


def take_roster(store: Store) -> None:
    """In format 1, the remembered names were a setting."""
    store.players = [Remembered(name, b"", b"") for name in store.settings.pop("roster", ())]
