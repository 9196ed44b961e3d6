"""The games of several backups as one list, in which each game stands once."""

from dataclasses import dataclass

from birdtable.rules import events as ev
from birdtable.storage import results
from host_tools.history.games import FORGOTTEN, Entry, numbered, read_entries
from host_tools.stored import Stored

_TELLING = 3  # events: no two deals begin alike for so long
_COMPARED = 2  # full pages of two journals


@dataclass
class _Device:
    """The backups that share a game. After a restore they may be of several boards."""

    given: int
    """The place of its first backup among those given."""
    newest: Stored
    own: list[Entry]
    """The games of that backup."""
    entries: list[Entry]


def joined(backups: list[Stored]) -> tuple[list[Entry], list[str]]:
    """The games and the warnings. The newest backup that has a game says how it stands."""
    devices: list[_Device] = []
    warnings: list[str] = []
    for given, stored in sorted(enumerate(backups), key=lambda each: _age(each[1])):
        entries, more = read_entries(stored)
        device = _Device(given, stored, entries, list(entries))
        for older in list(devices):
            if _absorb(device, older, results.read_marks(stored.open())[0]):
                devices.remove(older)
                more = [words for words in more if words != FORGOTTEN]
        devices.append(device)
        warnings += more
    devices.sort(key=lambda device: device.given)
    return numbered([entry for device in devices for entry in device.entries]), warnings


def _age(stored: Stored) -> tuple[int, int]:
    journal = stored.open().journal
    return journal.sequence, journal.end


def _absorb(newer: _Device, older: _Device, seasons: list[int]) -> bool:
    """Gives `newer` the games that only `older` has. False if they have none in common."""
    by_number: dict[tuple[int, str], list[Entry]] = {}
    for entry in newer.entries:
        by_number.setdefault((entry.label.number, entry.game), []).append(entry)
    one_board = bool(newer.newest.board) and newer.newest.board == older.newest.board
    follows = _follows(newer.newest, older.newest)
    rest = []
    names: dict[str, str] = {}
    for old in older.entries:
        rivals = by_number.get((old.label.number, old.game), ())
        certain = follows and any(old is each for each in older.own)
        if new := next((new for new in rivals if _same(old, new, one_board, certain)), None):
            names |= dict(zip(old.players, new.players, strict=False))
            if old.moves and not new.moves and (old.totals, old.state) == (new.totals, new.state):
                new.moves = old.moves
                new.moves.kept.players = new.players
        else:
            rest.append(old)
    if len(rest) == len(older.entries):
        return False
    for old in rest:
        old.players[:] = [names.get(name, name) for name in old.players]
        old.season = results.season_of(old.label.number, seasons)
        old.state = "unfinished" if old.state == "in progress" else old.state
    newer.entries = sorted(rest + newer.entries, key=lambda entry: entry.label.number)
    newer.given = min(newer.given, older.given)
    return True


def _follows(newer: Stored, older: Stored) -> bool:
    """Whether one journal is the other with more added. Nothing is ever taken out, even by Undo."""
    new, old = newer.open().journal, older.open().journal
    pages = range(max(new.oldest(), old.oldest(), old.sequence - _COMPARED), old.sequence + 1)
    now, then = ([record for at in pages for record in it.records(at)] for it in (new, old))
    return len(pages) > min(1, old.sequence) and now[: len(then)] == then


def _same(old: Entry, new: Entry, one_board: bool, follows: bool) -> bool:
    """For two games of one kind and number. The old one may have gone on or been corrected."""
    if old.label.closed:
        damaged = "damaged" in (old.state, new.state)
        return old.label.closed == new.label.closed and (damaged or old.totals == new.totals)
    named_alike = new.players[: len(old.players)] == old.players
    if follows or (named_alike and not old.winners and not any(old.totals)):
        return True
    if old.moves and new.moves:
        logs = (list(it.kept.game.log.since(0))[:_TELLING] for it in (old.moves, new.moves))
        pairs = list(zip(*logs, strict=False))
        telling = named_alike or any(ev.cards_of(one) for one, _ in pairs)  # unlike typed scores
        return bool(pairs) and telling and all(one == other for one, other in pairs)
    began_alike = bool(old.scores) and old.scores[:1] == new.scores[:1]
    going_on = named_alike and (one_board or not old.winners)
    return began_alike or going_on or (any(old.totals) and old.totals == new.totals)
