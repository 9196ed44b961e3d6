"""The installed firmware, built from the REPL so that measuring code can stand beside it.

A ballast takes away whatever heap the emulated build has beyond an official one, so that the
firmware lives in the room that it would really have.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from host_tools.bench.twin import installed
from host_tools.emulator import Pico
from host_tools.stored import Stored

OFFICIAL_HEAP = 162_576  # gc.mem_free() at a fresh REPL of CircuitPython 10.2.1 on a Pico

_START = """
import gc
gc.collect()
ballast = [bytearray(1008) for _ in range(max(0, gc.mem_free() - %d) // 1024)]
import sys, time, supervisor, code
device = code.build()
app = device.app
"""


@contextmanager
def probed(stored: Stored) -> Iterator[Pico]:
    """A Pico at whose REPL `device` and `app` stand ready, not running."""
    with Pico(flash=installed(stored)) as pico:
        pico.exec(_START % OFFICIAL_HEAP)
        yield pico
