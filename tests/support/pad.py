"""The driver over the chip model, on a clock that the test turns."""

from birdtable.drivers import TICKS
from birdtable.drivers.mfrc522 import MFRC522
from birdtable.drivers.pn532 import PN532
from birdtable.drivers.taps import TAP, Taps
from host_tools.sim.chip import Chip
from host_tools.sim.pn532 import Pn532Chip
from host_tools.sim.tags import Tag
from host_tools.sim.wires import ChipSelect, ResetPin, Spi

ROBIN = bytes.fromhex("04a1b2c3d4e580")
WREN = bytes.fromhex("04c7190a5b6280")


class Pad:
    """Polls every `step` ms, and every 1 ms while busy. `events` holds a tap as its UID."""

    def __init__(self, step=1, ms=0, warm_up=True, reader="rc522", **chip_options):
        """`reader` may also be "pn532", or "rc522 without RST"."""
        self.step, self.ms = step, ms
        model = Pn532Chip if reader == "pn532" else Chip
        self.chip = chip = model(lambda: self.ms * 1000, **chip_options)
        self.spi = Spi(chip)
        if reader == "pn532":
            self.reader = PN532(self.spi, ChipSelect(chip))
        else:
            reset = ResetPin(chip) if reader == "rc522" else None
            self.reader = MFRC522(self.spi, ChipSelect(chip), reset)
        self.taps = Taps(self.reader)
        self.events = []
        self._polled = ms
        if warm_up:
            self.advance(100, stride=1)

    def poll(self):
        self._polled = self.ms
        event = self.taps.poll(self.ms & TICKS)
        if event:
            self.events.append(self.taps.uid if event == TAP else event)

    def tick(self):
        """One poll, a millisecond on. Returns its SPI transactions."""
        before = self.chip.transactions
        self.ms += 1
        self.poll()
        return self.chip.transactions - before

    def advance(self, ms, stalled=False, stride=None):
        end = self.ms + ms
        while not stalled:
            due = max(self._polled + (1 if self.taps.busy else stride or self.step), self.ms)
            if due > end:
                break
            self.ms = due
            self.poll()
        self.ms = end

    def hold(self, ms, *tags):
        for tag in tags:
            self.chip.place(tag)
        self.advance(ms)
        for tag in tags:
            self.chip.lift(tag)


def resting(step=1, **options):
    """A pad on which ROBIN has counted and still lies."""
    pad, tag = Pad(step, **options), Tag(ROBIN)
    pad.chip.place(tag)
    pad.advance(200)
    assert pad.events == [ROBIN]
    return pad, tag


def break_parity(answer):
    answer.bad_parity = True


def longest_busy(pad, polls):
    run = longest = 0
    for _ in range(polls):
        pad.tick()
        run = run + 1 if pad.taps.busy else 0
        longest = max(longest, run)
    return longest
