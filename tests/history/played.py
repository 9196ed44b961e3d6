"""Devices with games on them, for the tests of `history` and of the board commands."""

import json
from functools import cache
from pathlib import Path

from birdtable import storage
from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.storage.decks import open_decks
from birdtable.storage.opening import open_store
from host_tools.decks.reading import read_deck
from host_tools.records.reading import parse_record
from host_tools.records.replay import replay
from host_tools.sim.flash import Flash
from host_tools.sim.simulator import stickered

CASES = Path(__file__).parents[1] / "cases"


@cache
def case_deck(name):
    return read_deck(CASES / name / "deck.csv")


def case(name, number, **changes):
    data = json.loads((CASES / name / f"record-{number:02}.json").read_text())
    return parse_record(data | changes, case_deck(name))


def with_games(stored, *records):
    """Each is written by the firmware's own store."""
    flash = Flash(stored)
    store = open_store(flash.nvm, flash.open, flash.sync)
    for record in records:
        kind = record.deck.game
        header = {
            "game": kind,
            "deck": open_decks(flash.open, (BIRDS, SHRUBBERY))[kind].fingerprint,
        }
        storage.games.begin(
            store,
            header | {"players": record.players, "first": record.first, "rules": record.rules},
        )
        game = record.new_game()
        for event in replay(record).game.log.since(0):
            game.apply(event)
            store.add(kind, event, game.winners)
    return flash.stored()


def device(*records):
    return with_games(stickered(case_deck("birds"), case_deck("shrubbery")), *records)


@cache
def evening():
    """Long enough that some of it has moved from nvm to the store file."""
    return device(case("shrubbery", 0), case("birds", 0), case("shrubbery", 1), case("birds", 1))
