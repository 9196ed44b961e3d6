"""Builds the device and runs it."""

import gc
import os
import time
import traceback

import microcontroller
import storage
import supervisor
from watchdog import WatchDogMode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# CircuitPython would grow its heap piece by piece, and collect each time that a piece filled up.
# This takes nearly all of it at once, then keeps 64 bytes so that it is not given back.
# A Pico 2 leaves more, since its speaker's buffers lie outside the heap.
free = gc.mem_free()  # type: ignore[attr-defined]
for size in range(free - (36_000 if free > 250_000 else 5000), 0, -1000):
    try:
        heap: "Any" = bytearray(size)
        break
    except MemoryError:
        pass
# A Pico keeps room for zlib's tables and result at the very top, where nothing small strays.
gap = None
pieces: "Any" = []
while free < 250_000 and not gap:
    try:
        pieces.append(bytearray(2736))
    except MemoryError:
        heap[-2800:] = b""
        heap *= 1
        gap = bytearray(2736)
# The last lies in what was left over. CircuitPython gives such a part back while its first 16
# bytes are still in use, unless more are.
for piece in pieces:
    piece[32 if piece is pieces[-1] else 0 :] = b""
    piece *= 1
del pieces
heap[64:] = b""
heap *= 1

dog: "Any" = microcontroller.watchdog
device = None
# A computer that touches the drive must not end a game, unless it is there to edit the source.
supervisor.runtime.autoreload = False
try:
    if storage.getmount("/").readonly and "__init__.py" in os.listdir("birdtable"):
        supervisor.runtime.autoreload = True
    from birdtable.kits.build import build

    device = build(gap)
    del build
    restarted = microcontroller.cpu.reset_reason != microcontroller.ResetReason.POWER_ON
    if restarted:
        device.resume()
    while True:
        if not device.step(supervisor.ticks_ms()):
            time.sleep(0.001)
        elif gap:
            # Python's stack keeps old pointers between its frames, and one of them can hold a
            # whole game in the heap. These arguments overwrite them.
            "".format(*range(170))
        if dog.mode:
            dog.feed()
        elif device.used or not restarted:  # A hang at every start must not be a reset loop.
            dog.timeout = 8
            dog.mode = WatchDogMode.RESET
except Exception as error:
    traceback.print_exception(error)
    if device and device.used:
        microcontroller.reset()
    dog.mode = None
    # It starts with the heap and every pin free.
    supervisor.set_next_code_file("safemode.py", reload_on_error=True)
    supervisor.reload()
