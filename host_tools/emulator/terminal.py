"""The emulated Pico's serial console as a pseudo-terminal, for mpremote and its like."""

import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from host_tools.emulator.pico import Pico

_SLICE_MS = 5


@contextmanager
def serve_terminal(pico: Pico) -> Iterator[str]:
    """Runs the board in a thread, no faster than the wall clock, and gives its port's path.

    The port stays through a reset of the board, where a real one would vanish for a moment.
    """
    import pty  # Windows has neither, and can use the rest of the emulator
    import tty

    board_end, port = pty.openpty()
    tty.setraw(port)
    os.set_blocking(board_end, False)
    stop = threading.Event()
    try:
        with ThreadPoolExecutor(1) as pool:
            relay = pool.submit(_relay, pico, board_end, stop)
            try:
                yield os.ttyname(port)
            finally:
                stop.set()
                relay.result()
    finally:
        os.close(board_end)
        os.close(port)


def _relay(pico: Pico, board_end: int, stop: threading.Event) -> None:
    sent = len(pico.serial)
    while not stop.is_set():
        began = time.monotonic()
        with suppress(BlockingIOError):
            pico.send(os.read(board_end, 4096))
        pico.run(_SLICE_MS)
        with suppress(BlockingIOError):
            sent += os.write(board_end, pico.serial[sent : sent + 4096])
        stop.wait(began + _SLICE_MS / 1000 - time.monotonic())
