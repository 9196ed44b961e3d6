"""The installed firmware on an emulated Pico, with a few lines in code.py that watch each step."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from host_tools.bench.twin import Twin, installed
from host_tools.emulator import Pico
from host_tools.sim.simulator import Simulator
from host_tools.stored import Stored

# It says when the device has come to rest after an input, and on which kind of page. Chance is
# fixed, so that the simulator can tell what the Pico will do.
_WATCH = """
import gc, sys, supervisor
from birdtable.device import Device
class Seen:
 held = [bytearray(1008) for _ in range(%(held)d)]
 thought, pause, modules = 0, 0, ()
def watch(device, now, step=Device.step):
 if not Seen.modules:
  device.app.chance = lambda count: count // 2
  device.used = Seen.modules = [0]
  device.warn = lambda text: None
 working = device.used and device.view and device.shell.mode.work
 busy = step(device, now)
 if not device.used:
  return busy
 if working and device.app.table:
  took = supervisor.ticks_ms() - now & 0xFFFFFF
  Seen.thought += took
  Seen.pause = max(Seen.pause, took)
 if not busy:
  if %(weigh)d:
   gc.collect()
  loaded = any(name not in Seen.modules for name in sys.modules)
  more = device.parts - 1 - device.view.part
  page = type(device.view.page).__name__
  print("rest", page, more, +loaded, gc.mem_free(), Seen.thought, Seen.pause, ".")
  Seen.modules, device.used = list(sys.modules), False
  Seen.thought = Seen.pause = 0
 return busy
Device.step = watch
"""


class Rest(NamedTuple):
    """What one input came to."""

    page: str
    parts_left: int
    loaded: int
    free_heap: int
    thought_ms: int
    pause_ms: int


class Watched(Twin):
    """Goes on as soon as the Pico has come to rest, and checks that it is on the same page."""

    def __init__(self, stored: Stored, pico: Pico) -> None:
        super().__init__(stored, pico)
        self.app.chance = lambda count: count // 2
        self.rests: list[Rest] = []

    def press(self, button: str) -> None:
        """The Pico may cut a page into other parts: with the plain renderer, or less art."""
        if button == "ok" and self.view.part + 1 < self.parts:
            Simulator.press(self, button)
            return
        while button == "ok" and self.rests and self.rests[-1].parts_left:
            start = self.pico.now_us
            self.pico.press(button, 25)
            self.catch_up(button, start)
        super().press(button)

    def catch_up(self, action: str = "", start_us: int = 0) -> None:
        self.pico.run_until(("text", " .\r\n"), 30_000)
        said = self.pico.serial[-2000:].decode(errors="replace")
        page, *numbers = re.findall(r"rest (.*) \.", said)[-1].split()
        self.rests.append(Rest(page, *map(int, numbers)))
        if "Traceback" in said or page != type(self.view.page).__name__:
            raise RuntimeError(f"the Pico does not show:\n{self.text()}\n{said}")


@contextmanager
def watched(
    stored: Stored, weigh: bool = False, held_kb: int = 0, pictures: bool = True
) -> Iterator[Pico]:
    """With `weigh` it collects and measures the heap. `held_kb` are kept from the firmware."""
    before = _WATCH % {"held": held_kb, "weigh": weigh}
    with Pico(flash=installed(stored, before=before, pictures=pictures)) as pico:
        pico.run_until(("text", " .\r\n"), 30_000)
        yield pico
