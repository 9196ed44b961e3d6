"""Results: what is kept of a game after the ring has dropped its moves.

They lie in the journal in blocks of a dozen or so, a record each, and `store.results` says where.
So `read` costs one short read for each block, and no game is replayed. A *long setting*, such as
a learned deck, is a single record too, and is kept in the same way.
"""

from __future__ import annotations

import json
import struct
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from birdtable.storage import page

if TYPE_CHECKING:
    from birdtable.storage.store import Store

# A result's flags.
NEW_EVENING = 1  # nobody had won a game that evening
ENDED_EARLY = 2
PARTLY_LOST = 4  # only its first moves could be read

_FIXED = ">IHHBBBBH"  # closed, number, winners, flags, game, and three lengths
_FIXED_SIZE = 14
_ROOM = 1000  # for names and results, so that four blocks fit on a page
_NAME = 31  # what a name may grow to by a rename
_LOWEST, _AWAY, _LONG = -60, 254, 255


class Result(NamedTuple):
    closed: int  # the position of the start of the next game of its kind
    number: int  # its header's
    winners: int  # a bit for each player
    flags: int
    game: str
    players: list[str]
    order: bytes  # those at the table at the end
    scores: bytes  # see `totals` and `rounds`


def pack_scores(totals: Sequence[int], scored: Sequence[Sequence[int | None]]) -> bytes:
    """None is for a player who was away in a round."""
    data, room = b"", _ROOM - _FIXED_SIZE - (len(totals) + 1) * (_NAME + 2)
    rows: list[Sequence[int | None]] = [totals]
    for row in rows + list(scored):
        more = b"".join([_pack(points) for points in row])
        if len(data) + len(more) > room:
            break
        data += more
    return data


def _pack(points: int | None) -> bytes:
    if points is None:
        return bytes((_AWAY,))
    if 0 <= points - _LOWEST < _AWAY:
        return bytes((points - _LOWEST,))
    return struct.pack(">Bi", _LONG, points)


def _rows(result: Result) -> Iterator[list[int | None]]:
    data, at = result.scores, 0
    while at < len(data):
        row: list[int | None] = []
        for _ in result.players:
            if data[at] == _LONG:
                row.append(struct.unpack_from(">i", data, at + 1)[0])
                at += 4
            else:
                row.append(None if data[at] == _AWAY else data[at] + _LOWEST)
            at += 1
        yield row


def totals(result: Result) -> list[int]:
    return [points or 0 for points in next(_rows(result))]


def rounds(result: Result) -> list[list[int | None]]:
    """What a total has beyond its rounds was given on joining."""
    return list(_rows(result))[1:]


class Block:
    """Results that share one list of names. It will replace the block at `position`, if any."""

    def __init__(self, position: int = 0) -> None:
        self.position = position
        self.names: list[str] = []
        self.data = b""
        self.newest = 0

    def add(self, result: Result) -> bool:
        """False if there is no room."""
        names = list(self.names)
        for name in [result.game] + result.players:
            if name not in names:
                names.append(name)
        sizes = (len(result.players), len(result.order), len(result.scores))
        data = struct.pack(_FIXED, *(result[:4] + (names.index(result.game),) + sizes))
        data += bytes([names.index(name) for name in result.players]) + result.order + result.scores
        if self.data and len(self.data) + len(data) + len(names) * _NAME > _ROOM:
            return False
        self.names, self.data, self.newest = names, self.data + data, result.closed
        return True

    def results(self) -> Iterator[Result]:
        data, names, at = self.data, self.names, 0
        while at < len(data):
            fixed = struct.unpack_from(_FIXED, data, at)
            closed, number, winners, flags, game, count, seated, size = fixed
            at += _FIXED_SIZE + count
            players = [names[index] for index in data[at - count : at]]
            order, scores = data[at : at + seated], data[at + seated : at + seated + size]
            yield Result(closed, number, winners, flags, names[game], players, order, scores)
            at += seated + size

    def payload(self) -> bytes:
        head = struct.pack(">II", self.position, self.newest)
        return head + "\t".join([_fitted(name) for name in self.names]).encode() + b"\n" + self.data


def _fitted(name: str) -> str:
    """Changes no name that the device can spell."""
    name = name.replace("\t", " ").replace("\n", " ")
    while len(name.encode()) >= _NAME:
        name = name[:-1]
    return name


def renamed(names: list[str], since: int, renames: list[tuple[int, str, str]]) -> list[str]:
    """What those who had these names at that position are called now."""
    for position, old, new in renames:
        if position > since:
            names = [new if name == old else name for name in names]
    return names


def load(store: Store, position: int) -> Block:
    """The block at that position. One that cannot be read is empty, and is copied so."""
    block, payload = Block(position), _payload(store, position, page.RESULTS)
    if payload:
        end = payload.index(b"\n", 8)
        block.names = renamed(payload[8:end].decode().split("\t"), position, store.renames)
        block.data = payload[end + 1 :]
    return block


def _payload(store: Store, position: int, wanted: int) -> bytes:
    journal = store.journal
    sequence, at = divmod(position, page.SIZE)
    if sequence != journal.sequence:
        # A block is nearly always whole, and then the rest of its page need not be read.
        file, start = journal.file, journal.file.page_at(sequence) + at
        size = page.span(file.read(start, 2), 0) - 3
        check = page.check(file.read(start, size), sequence, at)
        if file.read(start + size, 3) == check.to_bytes(3, "big"):
            return file.read(start + 2, size - 2)  # again, so that one gap of its size will do
    for record_type, payload in journal.records(sequence, at):
        return payload if record_type == wanted and journal.start == at else b""
    return b""


def read(store: Store) -> Iterator[Result]:
    """The result of each closed game, in the order of their closing.

    The latest game of each kind has none, since it can still be undone and corrected.
    """
    for position in list(store.results):
        yield from load(store, position).results()


def save(store: Store, block: Block | None) -> None:
    """Writes a new block, or the last one with more in it. None takes the oldest block away."""

    def payload() -> bytes:
        # Turning a page may copy the block that is replaced, so its position is asked anew.
        if block is None:
            return struct.pack(">II", store.results[0], 0)
        block.position = store.results[-1] if block.position else 0
        return block.payload()

    if not store.trouble and store.journal.append(page.RESULTS, payload()):
        store.apply(page.RESULTS, payload())
        return
    store.turn_page()
    if not store.trouble:
        store.save(page.RESULTS, payload())


def in_the_way(store: Store) -> int:
    """How many of the oldest results `make_room` would drop. Nothing else drops any."""
    blocks = store.results[: max(0, len(store.results) - store.most_blocks())]
    return sum([1 for position in blocks for _ in load(store, position).results()])


def make_room(store: Store) -> None:
    for _ in store.results[store.most_blocks() :]:
        save(store, None)


def read_long(store: Store, name: str) -> bytes:
    """Empty if there is no such long setting, or it cannot be read."""
    position = store.long_settings().get(name)
    return _payload(store, position, page.SETTINGS)[len(name) + 1 :] if position else b""


def write_long(store: Store, name: str, data: bytes) -> bool:
    """No data takes it away. False if it was not saved: RAM holds no long setting."""
    before = store.long_settings().get(name)
    payload = name.encode() + b"\t" + data
    if store.trouble or len(payload) > page.MOST:
        return False
    store.save(page.SETTINGS, payload)
    if store.trouble:
        store.long_settings().pop(name, None)
        store.long_settings().update({name: before} if before else {})
    return not store.trouble


def place_long(store: Store, payload: bytes) -> None:
    name, data = payload.split(b"\t", 1)
    long = store.settings.setdefault("long", {})
    long[name.decode()] = store.journal.position()
    if not data:
        del long[name.decode()]


def copy_of(store: Store, position: int) -> tuple[int, bytes]:
    """The record that takes the place of the block or the long setting at that position."""
    for name, at in store.long_settings().items():
        if at == position:
            return page.SETTINGS, name.encode() + b"\t" + read_long(store, name)
    return page.RESULTS, load(store, position).payload()


def read_marks(store: Store) -> tuple[list[int], list[int]]:
    """The number of the first game of each season after the first; and each struck game's `key`."""
    seasons, struck = json.loads(read_long(store, "marks") or b"[[],[]]")
    return seasons, struck


def write_marks(store: Store, seasons: list[int], struck: list[int]) -> bool:
    return write_long(store, "marks", page.packed([seasons, struck]))


def key(number: int, closed: int) -> int:
    """What names a game for good. Format 1 gave no numbers, so its latest game has only 0."""
    return number or -closed


def season_of(number: int, seasons: list[int]) -> int:
    return 1 + len([first for first in seasons if first <= number])
