"""A game is one folder and one line of registration."""

from dataclasses import replace
from pathlib import Path

import pytest

from birdtable import games
from tests.support.table import Table, both_decks


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(Path(__file__).parent)])
    games.GAMES.append("flock")
    decks = dict(both_decks().decks)
    decks["decks/flock.deck"] = decks.pop("decks/birds.deck")
    yield Table(replace(both_decks(), decks=decks))
    games.GAMES.remove("flock")


def test_it_is_set_up_played_saved_undone_and_won_with_no_other_change(table):
    table.touch(0, 1, 2, game="flock")
    assert table.kind == "Card" and table.sim.picture()
    table.press("ok")
    table.pick("new", "flock")
    table.touch(0, 9, game="flock")
    table.start()
    table.touch(0, 9, 10)
    table.restart()
    table.take_back()
    assert table.game.totals == [1, 2]
    assert table.sim.picture()
    table.menu("help", "flock")
    assert "No three cards" in table.says
    table.press("ok")
    table.touch(71)
    assert "Thrush wins!" in table.says
    table.menu("evening")
    assert "Thrush: 1" in table.says
