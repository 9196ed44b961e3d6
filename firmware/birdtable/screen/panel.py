"""Starting the 320x240 panel, an ST7789 or an ILI9341."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each is a command and its data. The values are those that Adafruit gives for its boards.
_ILI9341 = (
    b"\xc0\x23",  # power
    b"\xc1\x10",
    b"\xc5\x3e\x28",  # common voltage
    b"\xc7\x86",
    b"\xb1\x00\x18",  # frame rate
    b"\xb6\x08\x82\x27",  # scan direction
    b"\x26\x01",  # gamma
    b"\xe0\x0f\x31\x2b\x0c\x0e\x08\x4e\xf1\x37\x07\x10\x03\x0e\x09\x00",
    b"\xe1\x00\x0e\x14\x03\x11\x07\x31\xc1\x48\x08\x0f\x0c\x31\x36\x0f",
)


class Panel:
    """Resets the panel on a FourWire bus. Make it early: it needs 120 ms before it can wake."""

    def __init__(
        self,
        bus: "Any",
        chip: str = "st7789",
        flip: bool = False,
        invert: bool = True,
        *,
        spi: "Any",
    ) -> None:
        self.send = bus.send
        ili9341 = chip == "ili9341"
        self._setup = (_ILI9341 if ili9341 else ()) + (b"\x21" if invert else b"\x20",)
        self._landscape = (0x28 if ili9341 else 0x60) ^ (0xC0 if flip else 0)
        # FourWire does not keep its SPI bus from the collector, and would hang without it.
        self.link = (bus, spi, self._landscape)
        time.sleep(0.005)  # after the bus's pulse on the reset pin, which not every panel has
        self.send(0x01, b"")
        self._ready = time.monotonic_ns() + 120_000_000

    def wake(self, by_columns: bool = False) -> None:
        """With `by_columns` a window fills downward first, and its x and y change places."""
        time.sleep(max(0, self._ready - time.monotonic_ns()) / 1e9)
        self.send(0x11, b"")  # leave sleep
        time.sleep(0.005)
        for command in self._setup + (b"\x3a\x55", b"\x13"):  # 16 bits a pixel; normal mode
            self.send(command[0], command[1:])
        self.send(0x36, bytes((self._landscape ^ (0x20 if by_columns else 0),)))

    def light(self) -> None:
        """Shows what the panel holds, which until it is drawn on is noise."""
        self.send(0x29, b"")
