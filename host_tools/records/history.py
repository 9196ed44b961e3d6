"""The games that a device has kept."""

import json
from dataclasses import dataclass, field
from typing import Any

from birdtable.rules.birds import Birds
from birdtable.rules.refusal import Refusal
from birdtable.rules.shrubbery import Shrubbery
from birdtable.storage import page
from birdtable.storage.games import SavedGame
from birdtable.storage.store import NEWER
from host_tools.decks.compiled import archived
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.records.reading import Record
from host_tools.records.writing import record_json
from host_tools.stored import Stored


@dataclass
class KeptGame:
    players: list[str]
    deck: DeckFile
    game: Birds | Shrubbery
    """Played through to its last event."""
    damaged: bool
    """Its later events could not be read."""

    def record(self) -> dict[str, Any]:
        game = self.game
        return record_json(self.deck, self.players, game.first, game.rules, game.log.since(0))


@dataclass
class History:
    games: list[KeptGame] = field(default_factory=list)
    """Oldest first."""
    warnings: list[str] = field(default_factory=list)


def read_history(stored: Stored) -> History:
    store = stored.open()
    if store.trouble == NEWER:
        raise BadInput("the stored games come from a newer Birdtable; upgrade this one")
    found: list[tuple[dict[str, Any], SavedGame]] = []
    history = History()
    damage = False
    for kind, payload in store.journal.read(store.journal.oldest()):
        damage = damage or kind == page.DAMAGE
        if kind == page.GAME:
            found.append((json.loads(payload), SavedGame()))
        elif found:
            found[-1][1].take(kind, payload)
    if damage:
        history.warnings.append("Part of what is stored is damaged, so games may be missing.")
    for header, saved in found:
        deck = archived(stored.decks, header["deck"])
        if not deck:
            names = ", ".join(header["players"])
            history.warnings.append(f"A game of {names} is left out: its deck's file is gone.")
            continue
        game = Record(deck[0], header["players"], header["first"], header["rules"], []).new_game()
        try:
            for event in saved.log.since(0):
                game.apply(event)
        except Refusal:
            saved.damaged = True
        damaged = saved.damaged and not game.winners
        history.games.append(KeptGame(header["players"], deck[0], game, damaged))
    return history
