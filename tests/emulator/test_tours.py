"""The benchmark's second tour, on the simulator, where a broken one shows at once."""

from host_tools.bench import random_tour
from host_tools.sim.autoplayer import Hand
from host_tools.sim.simulator import Simulator
from tests.emulator.boards import EMULATED

pytestmark = EMULATED  # for the size of its store


def test_the_random_tour_enters_its_events_and_no_others():
    entered = []
    for game in random_tour.games():
        hand = Hand(Simulator(game.stored, language=random_tour.LANGUAGE))
        game.play(hand)
        entered.append(hand.game.log.count)
    assert entered == [50, 12]
