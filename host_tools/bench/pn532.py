"""What a PN532 costs an emulated Pico, beside an RC522. Only the reader's driver runs."""

import re
from random import Random

from host_tools.bench.drive import installed, measured_kit, new_device
from host_tools.bench.figure import Figures, emulated, percentile
from host_tools.bench.lockstep import TAP_MS
from host_tools.boards.kits import READERS
from host_tools.emulator import Pico
from host_tools.install.drive_files import Choices
from host_tools.sim.simulator import sticker
from host_tools.sim.tags import Tag

_TAPS = 16
_PROGRAM = """
import gc, time, supervisor
from birdtable.kits import build, this_kit
kit = this_kit()
time.sleep(1)
gc.collect()
heap = gc.mem_free()
taps = build.start_reader(kit)
gc.collect()
print("heap", heap - gc.mem_free(), ".")
longest = 0
while True:
 start = time.monotonic_ns()
 news = taps.poll(supervisor.ticks_ms())
 longest = max(longest, time.monotonic_ns() - start)
 if news:
  print("poll", longest // 1000, ".")
 time.sleep(0.001)
"""


def pn532() -> Figures:
    figures: Figures = {}
    for reader in READERS:
        flash = installed(new_device(), Choices(measured_kit(), reader), before=_PROGRAM)
        chance, delays = Random(1), []
        with Pico(flash=flash) as pico:
            pico.run_until(("text", " .\r\n"))
            for card in range(_TAPS):
                pico.run(chance.uniform(100, 800))
                start, tag = pico.now_us, Tag(sticker(bytes([card])))
                pico.chip.place(tag)
                pico.run_until(("text", " .\r\n"), TAP_MS)
                delays.append((pico.now_us - start) / 1000)
                pico.chip.lift(tag)
            heap, *polls = map(int, re.findall(r"(\d+) \.\r", pico.output))
        figures |= {
            f"{reader}_heap": emulated(heap, "bytes"),
            f"{reader}_longest_poll": emulated(polls[-1] / 1000, "ms"),
            f"{reader}_read_median": emulated(round(percentile(delays, 50), 1), "ms"),
            f"{reader}_read_longest": emulated(round(max(delays), 1), "ms"),
        }
    return figures
