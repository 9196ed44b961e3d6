"""The real cards must agree with the device's, whatever goes wrong on the way."""

from collections import Counter

import pytest

from birdtable.rules import events as ev
from tests.support.real_table import RealTable


@pytest.mark.parametrize("seed", range(12))
def test_people_who_obey_the_screen_stay_in_step(seed):
    real, done = RealTable(2 + seed % 3, seed), Counter()
    table = real.table
    while not table.game.over and (len(table.game.rounds) < 2 or len(done) < 4):
        while table.kind == "Turn":
            roll, last = real.chance.random(), table.game.log.last()[0]
            if roll < 0.2 and last in (ev.PLAY, ev.PASS):
                act = real.undo
            elif roll < 0.3:
                act = real.cut
            elif roll < 0.45 and len(real.tree) > 3:
                act = real.miss_a_turn
            else:
                act = lambda: real.take_turn(table.page.player.number)  # noqa: E731
            act()
            done[act.__name__] += 1
            real.agrees()
        worth = real.score()
        assert table.game.rounds[-1] == worth
        if not table.game.over:
            real.deal()
    assert len(done) == 4
