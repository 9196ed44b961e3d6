"""100,000 random taps, presses and power cuts."""

import pytest

from birdtable.rules import events as ev
from host_tools.sim.flash import PowerCut
from tests.support.monkey import Monkey

RUNS, ACTIONS = 10, 10_000


@pytest.mark.parametrize("seed", range(RUNS))
def test_no_crash_no_dead_end_and_the_journal_agrees(seed):
    monkey = Monkey(seed)
    for count in range(1, ACTIONS + 1):
        try:
            monkey.act()
            if count % 500 == 0:
                monkey.check()
        except PowerCut:
            monkey.power_on()
    assert monkey.done[ev.PLAY] + monkey.done[ev.BOOK] >= 20  # it did get into games
    assert monkey.sim.flash.others_are_whole()
