"""Every screen, on a simulated device whose heap is always short."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

TOUR = """
import sys
from birdtable import loader
from host_tools.sim.simulator import Simulator
from tests.support.scenes import SCENES

def screens():
    return [(name, table.sim.text()) for scene in SCENES for name, table in scene(False)]

usual, power_on, loaded = screens(), Simulator.power_on, []

def short_of_heap(self, *given, **named):
    power_on(self, *given, **named)
    loader.watch(self.device, self.device.shell.in_use, lambda: FREE)

Simulator.power_on = short_of_heap
sys.addaudithook(lambda event, about: event == "import" and loaded.append(about[0]))
assert screens() == usual
print(loaded.count("birdtable.games.shrubbery.turn"), loaded.count("birdtable.shell.mode"))
"""


def loads(free):
    program = f"FREE = {free}\n{TOUR}"
    root = Path(__file__).parents[1]
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=root)
    assert not done.returncode, done.stderr
    return [int(count) for count in done.stdout.split()]


def test_with_unloading_the_screens_are_the_same_and_the_shell_stays():
    turn, shell = loads(0)
    assert turn > 10 and shell == 0


def test_a_large_heap_unloads_nothing():
    assert loads(300_000) == [0, 0]
