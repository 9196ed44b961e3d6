"""The games that a device has kept."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from birdtable.rules.birds import Birds
from birdtable.rules.game import Refusal
from birdtable.rules.shrubbery import Shrubbery
from birdtable.storage import NEWER, page, players, results
from birdtable.storage.games import Finder, SavedGame
from birdtable.storage.store import Store
from host_tools.decks import learned
from host_tools.decks.compiled import archived
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.records.reading import Record
from host_tools.records.writing import record_json
from host_tools.stored import Stored

if TYPE_CHECKING:
    from birdtable.storage.ports import Header

NEWEST_LOST = (
    "The board's memory for the newest entries is blank: "
    "the latest games, moves, stickers, players and settings may be missing."
)


@dataclass
class KeptGame:
    """A game whose moves are still there."""

    players: list[str]
    """Those who began it, then those who joined."""
    deck: DeckFile
    game: Birds | Shrubbery
    """Played through to its last event."""
    damaged: bool
    """Its later events could not be read."""
    open: bool = False
    """The device's latest game of its kind."""

    def record(self) -> dict[str, Any]:
        game = self.game
        starters = self.players[: len(self.players) - len(game.joined)]
        return record_json(self.deck, starters, game.first, game.rules, game.log.since(0))


class Label(NamedTuple):
    """What the store says of a game, whether or not its moves are there."""

    number: int
    """The device's count, which goes on when old games are forgotten. 0 in format 1."""
    closed: int
    """The position of the start of the next game of its kind, or 0."""
    new_evening: bool


@dataclass
class History:
    games: list[KeptGame | results.Result] = field(default_factory=list)
    """Oldest first."""
    labels: list[Label] = field(default_factory=list)
    """One for each game."""
    warnings: list[str] = field(default_factory=list)
    complete: bool = True
    """No game is known or likely to have made room for newer ones."""


@dataclass
class Journalled:
    """A game as the journal has it, before any rules are applied."""

    header: "Header"
    saved: SavedGame
    closed: int = 0
    """The position of the start of the next game of its kind."""
    open: bool = False


def read_journal(store: Store) -> tuple[list[Journalled], bool]:
    """Every game whose moves are there, oldest first, and whether anything is damaged."""
    journal, finder = store.journal, Finder()
    found: dict[int, Journalled] = {}  # by the position of its header
    damage = bool(store.lost)
    for sequence in range(journal.oldest(), journal.sequence + 1):
        for record_type, payload in journal.records(sequence):
            position = sequence * page.SIZE + journal.start
            if closed := finder.take(record_type, payload, position):
                found[closed.position].closed = position
            if (last := finder.last) and last.position not in found:
                found[last.position] = Journalled(last.header, last.saved)
            if record_type == page.PLAYER and len(change := json.loads(payload)) == 2:
                for game in found.values():
                    players.rename_in(game.header, *change)
            damage |= record_type == page.DAMAGE
    for name, place in store.places.items():
        latest = finder.tagged.get(place["tag"])
        # If its start is lost, the snapshot still has its header.
        position = latest.position if latest and latest.header["game"] == name else -place["tag"]
        found[position] = Journalled(store.games[name], store.saved(name), open=True)
    games = sorted(found.values(), key=lambda game: game.header.get("number", 0))
    return games, damage or any(game.saved.damaged for game in games)


def read_history(stored: Stored) -> History:
    store = stored.open()
    if store.trouble == NEWER:
        raise BadInput("the stored games come from a newer Birdtable; upgrade this one")
    found, damage = read_journal(store)
    history = History()
    # Format 1 gave its games no number.
    filed = {results.key(each.number, each.closed): each for each in results.read(store)}
    damage |= any(not results.load(store, position).data for position in store.results)
    decks = learned.editions(store)
    for name in {each.header["deck"] for each in found}:
        if source := archived(stored.decks, name):
            decks[name] = source[0]
    numbered: list[tuple[Label, KeptGame | results.Result]] = []
    for each in found:
        header, deck = each.header, decks.get(each.header["deck"])
        label = Label(header.get("number", 0), each.closed, not header.get("wins"))
        kept = deck and _replayed(each, deck)
        result = filed.pop(results.key(label.number, label.closed), None)
        damage |= each.saved.damaged
        if kept and not (kept.damaged and result and not result.flags & results.PARTLY_LOST):
            numbered.append((label, kept))
        elif result:
            numbered.append((_label(result), result))
        else:
            history.warnings.append(
                f"A game of {', '.join(header['players'])} is left out: its deck's file, "
                f"decks/{header['deck']}.json, is gone or damaged."
            )
    numbered[:0] = [(_label(result), result) for result in filed.values()]
    numbered.sort(key=lambda each: each[0].number)
    history.games, history.labels = [game for _, game in numbered], [it for it, _ in numbered]
    history.complete = not store.journal.oldest() or [it.number for it in history.labels[:1]] == [1]
    damage |= not all(results.read_long(store, name) for name in store.long_settings())
    if "newest" in store.lost:
        history.warnings.insert(0, NEWEST_LOST)
    elif damage:
        missing = " and ".join(["games", *(name for name in store.lost if name != "game")])
        history.warnings.insert(
            0, f"Part of what is stored is damaged, so {missing} may be missing."
        )
    return history


def _label(result: results.Result) -> Label:
    return Label(result.number, result.closed, bool(result.flags & results.NEW_EVENING))


def _replayed(found: Journalled, deck: DeckFile) -> KeptGame:
    header, saved = found.header, found.saved
    game = Record(deck, header["players"], header["first"], header["rules"], []).new_game()
    try:
        for event in saved.log.since(0):
            game.apply(event)
    except Refusal:
        saved.damaged = True
    joined = [header.get("renamed", {}).get(name, name) for name in game.joined]
    return KeptGame(header["players"] + joined, deck, game, saved.damaged, found.open)
