"""The wires to a reader's model, with the surface of busio.SPI and digitalio.DigitalInOut.

What would raise on a board raises here, and so does what would silently corrupt a transfer.
"""

from host_tools.sim.chip import Chip
from host_tools.sim.pn532 import Pn532Chip

Reader = Chip | Pn532Chip


class Spi:
    def __init__(self, chip: Reader) -> None:
        self._chip = chip
        self._locked = False
        self._problem = "the bus was never configured"

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    def configure(
        self, *, baudrate: int = 100_000, polarity: int = 0, phase: int = 0, bits: int = 8
    ) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")
        self._problem = ""
        if (polarity, phase, bits) != (0, 0, 8):
            self._problem = "the reader needs SPI mode 0 with 8 bits"
        if not 0 < baudrate <= self._chip.FASTEST:
            self._problem = f"the reader cannot follow {baudrate} baud"

    def write(self, buffer: bytes | bytearray, *, start: int = 0, end: int | None = None) -> None:
        self._check()
        exchange = self._chip.exchange
        for byte in buffer[start:end]:
            exchange(byte)

    def write_readinto(
        self,
        out_buffer: bytes | bytearray,
        in_buffer: bytearray,
        *,
        out_start: int = 0,
        out_end: int | None = None,
        in_start: int = 0,
        in_end: int | None = None,
    ) -> None:
        self._check()
        out = out_buffer[out_start:out_end]
        if len(out) != len(in_buffer[in_start:in_end]):
            raise ValueError("buffer slices must be of equal length")
        in_buffer[in_start:in_end] = map(self._chip.exchange, out)

    def _check(self) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")
        if self._problem:
            raise RuntimeError(self._problem)


class _Output:
    """A pin that has been switched to output, and starts high."""

    def __init__(self, chip: Reader) -> None:
        self._chip = chip
        self._level = True

    @property
    def value(self) -> bool:
        return self._level

    @value.setter
    def value(self, level: bool) -> None:
        if bool(level) != self._level:
            self._level = not self._level
            self._edge()

    def _edge(self) -> None:
        raise NotImplementedError


class ChipSelect(_Output):
    def _edge(self) -> None:
        if self._level:
            self._chip.deselect()
        else:
            self._chip.select()


class ResetPin(_Output):
    def _edge(self) -> None:
        self._chip.set_reset(self._level)
