"""What a poll may cost."""

import random

import pytest

from host_tools.program.collect import program_files
from host_tools.sim.tags import Tag
from tests.program.running import run
from tests.support.pad import ROBIN, WREN, Pad


def test_no_poll_of_an_empty_pad_takes_more_than_8_transactions():
    pad = Pad(warm_up=False)
    assert max(pad.tick() for _ in range(4500)) == 8  # Start-up and two periodic resets too.


@pytest.mark.parametrize("after_another", [False, True])
def test_a_7_byte_uid_takes_at_most_80_transactions(after_another):
    for phase in range(4):
        pad = Pad()
        if after_another:
            pad.hold(50 + phase, Tag(WREN))
            pad.advance(50)
        pad.chip.place(Tag(ROBIN))
        costs = []
        while ROBIN not in pad.events and len(costs) < 50:
            costs.append(pad.tick())
        assert sum(costs) <= 80 and len(costs) <= 8


# Replays what the chip model said, so that the bus itself allocates nothing.
UNDER_MICROPYTHON = """
import gc
from birdtable.drivers.mfrc522 import MFRC522
from birdtable.drivers.taps import Taps

class Replay:
    at = 0
    def try_lock(self): return True
    def configure(self, baudrate, polarity, phase): pass
    def write(self, data, end=0): pass
    def write_readinto(self, out, into, out_start=0, in_end=2):
        for i in range(in_end):
            into[i] = MISO[self.at + i]
        self.at += in_end

def main():
    bus = Replay()
    bus.at, bus.value = 0, True
    taps = Taps(MFRC522(bus, bus, bus))
    for now in range(1, 101):
        taps.poll(now)
    gc.disable()
    before = gc.mem_alloc()
    for now in range(101, 2601):
        taps.poll(now)
    print(gc.mem_alloc() - before, bus.at == len(MISO), taps.present is not None)

main()
"""


@pytest.mark.parametrize("card_resting", [False, True])
def test_polls_allocate_nothing(card_resting, tmp_path):
    pad, miso = Pad(warm_up=False), bytearray()
    if card_resting:
        pad.chip.place(Tag(ROBIN))
    read = pad.spi.write_readinto

    def record(out, into, out_start=0, in_end=2):
        read(out, into, out_start=out_start, in_end=in_end)
        miso.extend(into[:in_end])

    pad.spi.write_readinto = record
    for _ in range(2600):
        pad.tick()
    script = f"MISO = {bytes(miso)!r}\n{UNDER_MICROPYTHON}".encode()
    said = run(tmp_path, program_files() | {"main.py": script})
    assert " ".join(said).split() == ["0", "True", str(card_resting)]


def test_a_tap_is_known_within_50_ms_while_the_screen_redraws():
    """On the model's clock, with 15 to 45 ms between polls unless the reader is busy."""
    chance, pad, delays = random.Random(0), Pad(), []
    for count in range(300):
        tag, arrival = Tag(ROBIN), pad.ms + chance.randint(520, 700)
        while len(pad.events) == count and pad.ms < arrival + 150:
            due = pad.ms + (1 if pad.taps.busy else chance.randint(15, 45))
            if pad.ms < arrival <= due:
                pad.ms = arrival
                pad.chip.place(tag)
            pad.ms = due
            pad.poll()
        delays.append(pad.ms - arrival)
        pad.chip.lift(tag)
    assert len(pad.events) == 300 and sorted(delays)[284] <= 50
