"""An ST7789 behind Blinka's displayio: the firmware's own drawing, as a picture."""

import io
from contextlib import redirect_stdout
from functools import cache
from typing import TYPE_CHECKING

from PIL import Image

with redirect_stdout(io.StringIO()):  # Blinka says that a computer has no pins
    import displayio
    import fourwire

    from birdtable.screen.panel import HEIGHT, WIDTH, start_panel
    from birdtable.screen.screen import Screen

if TYPE_CHECKING:
    from birdtable.view import Row

_COLUMNS, _ROWS, _PIXELS = 0x2A, 0x2B, 0x2C


class Panel(fourwire.FourWire):
    def __init__(self) -> None:
        displayio._stop_background()  # type: ignore[attr-defined]
        self._image = Image.new("RGB", (WIDTH, HEIGHT))
        self._command = 0
        self._window = {_COLUMNS: (0, WIDTH - 1), _ROWS: (0, HEIGHT - 1)}
        self._locked = False
        self._screen = Screen(start_panel(self, None))

    def render(self, rows: "list[Row]") -> Image.Image:
        self._screen.show(rows)
        while self._screen.draw():
            pass
        return self._image.copy()

    def reset(self) -> None:
        self._command = 0

    def _release(self) -> None:
        self._locked = False

    def _free(self) -> bool:
        return not self._locked

    def _begin_transaction(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def _end_transaction(self) -> None:
        self._locked = False

    def _send(self, is_data: int, chip_select: int, sent: bytes) -> None:
        data = bytes(sent)
        if not is_data:
            self._command = data[0]
        elif self._command in self._window:
            self._window[self._command] = (int.from_bytes(data[:2]), int.from_bytes(data[2:]))
        elif self._command == _PIXELS:
            (left, right), (top, bottom) = self._window[_COLUMNS], self._window[_ROWS]
            swapped = bytearray(data)
            swapped[0::2], swapped[1::2] = data[1::2], data[0::2]
            size = (right - left + 1, bottom - top + 1)
            self._image.paste(
                Image.frombytes("RGB", size, bytes(swapped), "raw", "BGR;16"), (left, top)
            )


@cache
def shared_panel() -> Panel:
    """Blinka allows one display in a process. Use it from one thread at a time."""
    return Panel()
