"""The readers, tap detection, buttons, the piezo and the backlight."""

from birdtable.loader import on_demand

__getattr__ = on_demand(__name__)  # A board loads only the reader that it has.

TICKS = (1 << 29) - 1  # supervisor.ticks_ms() wraps here.

# A reader's faults: the bus reads all 00, reads all FF, or what was written did not hold.
NO_ANSWER, ALL_ONES, BAD_LINK = 1, 2, 3
# What a scanner's step() learned. Its `uid` and `sak` go with CARD, new or still there.
# A CROWD is a collision, which may be static. A PAIR is two cards, each read whole.
NO_NEWS, EMPTY, CARD, CROWD, PAIR, GARBLED = range(6)
