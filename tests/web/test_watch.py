"""A watched game plays itself, tells what has happened, and touches nothing of the user's."""

import re

import pytest

from host_tools.decks.reading import read_deck
from host_tools.web.table import Build
from host_tools.web.watch import Watch
from tests.support.web import Player, seated


@pytest.mark.parametrize("game", ["shrubbery", "birds"])
def test_it_reaches_its_winner_a_tap_or_press_at_a_time_and_gives_no_orders(game):
    watch, done = Watch(read_deck(game), Build(), seed=3), []
    watch.table.sim.trace = done.append
    while not watch.over:
        before = len(done)
        watch.step()
        assert len(done) - before <= 1 and len(done) < 2000
        assert not re.search(r"\b(Press|Tap|Choose)\b", watch.caption)
    (winner, *_) = watch.table.sim.app.table.game.winners
    assert watch.table.names[winner] in watch.caption
    assert any(entry["kind"] == "press" for entry in done) == (game == "shrubbery")


def test_the_caption_tells_the_ask_that_the_table_shows(room):
    player, asks = Player(room), 0
    player.do("watch", game="birds")
    for _ in range(20):
        if " asked " in player.do("step")["advice"]:
            asks += 1
            assert player.view["advice"].startswith(player.table["heard"][-1])
    assert asks > 3


def test_it_leaves_the_users_game_alone(room, home):
    player = seated(room, "shrubbery", "Robin", "Wren")
    player.step()
    files = {path: path.read_bytes() for path in home.iterdir() if path.suffix != ".lock"}
    before = room.view()
    player.do("watch", game="birds")
    for _ in range(25):
        player.do("step")
    assert player.table["game"] == "birds"
    assert "Stop watching" in player.do("press", button="ok")["refusal"]
    assert (player.do("stop"), {path: path.read_bytes() for path in files}) == (before, files)
    assert len(files) == 2
