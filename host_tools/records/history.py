"""The games that a device has kept."""

import json
from dataclasses import dataclass, field
from typing import Any

from birdtable.rules.birds import Birds
from birdtable.rules.refusal import Refusal
from birdtable.rules.shrubbery import Shrubbery
from birdtable.storage import NEWER, ledger, page
from birdtable.storage.games import SavedGame, tag_of
from birdtable.storage.store import Store
from host_tools.decks.compiled import archived
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.records.reading import Record
from host_tools.records.writing import record_json
from host_tools.stored import Stored


@dataclass
class KeptGame:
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


@dataclass
class History:
    games: list[KeptGame] = field(default_factory=list)
    """Oldest first."""
    warnings: list[str] = field(default_factory=list)


@dataclass
class Journalled:
    """A game as the journal has it, before any rules are applied."""

    header: dict[str, Any]
    saved: SavedGame = field(default_factory=SavedGame)
    open: bool = False


def read_journal(store: Store) -> tuple[list[Journalled], bool]:
    """Every game, oldest first, and whether anything is damaged."""
    journal = store.journal
    found: list[Journalled] = []
    tagged: dict[int, Journalled] = {}
    last, damage = None, bool(store.lost)
    for sequence in range(journal.oldest(), journal.sequence + 1):
        for kind, payload in journal.records(sequence):
            tag = tag_of(kind, payload)
            if kind in (page.GAME, page.START) or (kind == page.COPY and tag not in tagged):
                new = Journalled(json.loads(payload if kind == page.GAME else payload[1:]))
                # A copy whose original is gone began before all that is left.
                found.insert(0 if kind == page.COPY else len(found), new)
                name = new.header["game"]
                tagged = {at: old for at, old in tagged.items() if old.header["game"] != name}
                tagged[tag] = new
            elif kind == page.PLAYER and len(change := json.loads(payload)) == 2:
                for game in found:
                    ledger.rename(game.header, *change)
            elif kind == page.DAMAGE:
                damage = True
                if last:
                    last.saved.take(kind, payload)
            if tag in tagged:
                last = tagged[tag]
                last.saved.take(kind, payload)
    for game in found:
        game.saved.damaged |= game.saved.doubt and not game.saved.won
    for name, place in store.places.items():
        latest = tagged.get(place["tag"])
        if not latest or latest.header["game"] != name:
            found.append(latest := Journalled({}))  # the snapshot still has its header
        latest.header, latest.saved, latest.open = store.games[name], store.saved(name), True
    return found, damage or any(game.saved.damaged for game in found)


def read_history(stored: Stored) -> History:
    store = stored.open()
    if store.trouble == NEWER:
        raise BadInput("the stored games come from a newer Birdtable; upgrade this one")
    found, damage = read_journal(store)
    history = History()
    decks = {name: archived(stored.decks, name) for name in {each.header["deck"] for each in found}}
    for each in found:
        header, saved = each.header, each.saved
        if not (deck := decks[header["deck"]]):
            history.warnings.append(
                f"A game of {', '.join(header['players'])} is left out: its deck's file, "
                f"decks/{header['deck']}.json, is gone or damaged."
            )
            continue
        game = Record(deck[0], header["players"], header["first"], header["rules"], []).new_game()
        try:
            for event in saved.log.since(0):
                game.apply(event)
        except Refusal:
            saved.damaged = damage = True
        joined = [header.get("renamed", {}).get(name, name) for name in game.joined]
        kept = KeptGame(header["players"] + joined, deck[0], game, saved.damaged, each.open)
        history.games.append(kept)
    if damage:
        missing = " and ".join(["games", *(name for name in store.lost if name != "game")])
        history.warnings.insert(
            0, f"Part of what is stored is damaged, so {missing} may be missing."
        )
    return history
