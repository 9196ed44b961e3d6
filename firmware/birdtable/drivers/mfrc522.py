"""The MFRC522: start it, send a frame, collect the answer. Nothing here waits or allocates."""

from birdtable.drivers import ALL_ONES, BAD_LINK, NO_ANSWER
from birdtable.drivers import TICKS as TICKS
from birdtable.drivers.iso14443 import (
    ANSWER,
    COLLISION,
    DAMAGED,
    SILENCE,
    STARTED,
    WAITING,
    Scanner,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import SPI
    from digitalio import DigitalInOut

_RUNNING, _RESET, _WAKING, _WRITING, _CHECKING, _SETTLING = range(6)
_COMMAND, _IRQ, _ERROR, _LEVEL, _FRAMING, _COLL = 0x01, 0x04, 0x06, 0x0A, 0x0D, 0x0E
_ANTENNA, _GAIN, _TIMER, _VERSION = 0x14, 0x26, 0x2A, 0x37
_SILENCE_MS = 4  # The longest frame and its answer take 1.2 ms.
_CRYSTAL_MS = 60  # And longer after each failure.
# The timer starts after each frame and runs 24 ticks of 25 us: tags answer within 0.1 ms, and
# silence is known by the next millisecond. Then 100 % ASK, and the field on.
_SETUP = ((_TIMER, 0x80), (0x2B, 0xA9), (0x2C, 0), (0x2D, 23), (0x15, 0x40), (_ANTENNA, 0x83))


class MFRC522:
    """`spi` is the reader's own bus and stays locked. `cs` and `rst` are outputs already.
    With no `rst` the chip is reset by command. `starting` asks for prompt polls."""

    def __init__(
        self, spi: "SPI", cs: "DigitalInOut", rst: "DigitalInOut | None", speed: int = 4_000_000
    ) -> None:
        self._spi, self._cs, self._rst = spi, cs, rst
        self._out, self._in = bytearray(2), bytearray(2)
        self.answer = bytearray(6)  # The bytes received are answer[1 : 1 + length].
        self.length = self.fault = self.version = 0
        self._since = self._now = self._troubles = 0
        self._pause = 50  # Before the set-up. At power-on it is what other drivers allow.
        self.scanner = Scanner(self)
        self._gain = 4
        cs.value = True
        spi.try_lock()  # It fails only if an earlier driver on this bus still holds the lock.
        spi.configure(baudrate=speed, polarity=0, phase=0)
        self.restart()

    def set_gain(self, code: int) -> None:
        """Receiver gain, 0 to 7. It outlasts restarts."""
        if not 0 <= code <= 7:
            raise ValueError("reader gain must be 0 to 7")
        self._gain = code
        self._write(_GAIN, code << 4 | 8)

    def restart(self) -> None:
        """Reset the chip. The following collect() calls set it up, a few registers each."""
        if self._rst:
            self._rst.value = False
        self._stage = _RESET
        self.starting = True

    def send(self, frame: "bytes | bytearray", bits: int, align: int = 0) -> None:
        """Put `bits` bits on air. The answer will begin at bit `align` of its first byte."""
        self._write(_COMMAND, 0)
        self._write(_IRQ, 0x7F)
        self._write(_LEVEL, 0x80)
        self._cs.value = False
        self._spi.write(b"\x12")  # Into the FIFO.
        self._spi.write(frame, end=(bits + 7) >> 3)
        self._cs.value = True
        self._write(_COMMAND, 0x0C)  # Transceive.
        self._write(_FRAMING, 0x80 | align << 4 | bits & 7)
        self._since = self._now

    def collect(self, now: int) -> int:
        """What came of the last frame. Call it at most once a tick."""
        self._now = now
        if self._stage:
            return self._start(now)
        irq = self._read(_IRQ)
        if irq == 0xFF:
            return self._trouble()
        if irq & 0x20:  # Before the timer: a slow host can find both set.
            return self._fetch()
        if not irq & 0x01:
            if (now - self._since) & TICKS < _SILENCE_MS:
                return WAITING
            # Some clones never raise the timer's flag. Sound registers make it silence anyway.
            if self._read(_TIMER) != 0x80 or self._read(_COMMAND) & 0x1F != 0x0C:
                return self._trouble()
        if self._read(_ANTENNA) != 0x83:  # Silence means nothing with the field off.
            return self._trouble()
        self.fault = self._troubles = 0
        return SILENCE

    def collision_bit(self) -> int:
        """The first bit that collided, from 0, or -1. Chips differ unless a level's
        answer was asked for from its first byte."""
        coll = self._read(_COLL)
        return -1 if coll & 0x20 else (coll - 1) & 0x1F

    def _fetch(self) -> int:
        error = self._read(_ERROR)
        length = self._read(_LEVEL)
        if length > 5 or error & 0x40:  # No tag says that much; or the chip has overheated.
            return self._trouble()
        self.fault = self._troubles = 0
        self.length = length
        if not length:
            return DAMAGED
        self._cs.value = False
        self._spi.write_readinto(
            b"\x92\x92\x92\x92\x92\0", self.answer, out_start=5 - length, in_end=length + 1
        )
        self._cs.value = True
        if error & 0x08:  # First, since a collision breaks parity too.
            return COLLISION
        return DAMAGED if error else ANSWER

    def _trouble(self, fault: int = BAD_LINK) -> int:
        """One upset is cured by a restart and not worth a message; three in a row are."""
        self._troubles += 1
        if self._troubles >= 3:
            self.fault = fault
        self._pause = min(self._troubles - 1, 3) * 20
        self.restart()
        return WAITING

    def _start(self, now: int) -> int:
        stage = self._stage
        waited = (now - self._since) & TICKS
        self.starting = True
        if stage == _RESET:
            if self._rst:
                self._rst.value = True
            else:
                self._write(_COMMAND, 0x0F)
        elif stage == _WAKING:
            # A chip whose crystal is still starting may answer reads and yet drop writes.
            self._write(_TIMER, 0x80)
            version = self._read(_VERSION)
            awake = version not in (0, 0xFF) and not self._read(_COMMAND) & 0x10
            if not awake or self._read(_TIMER) != 0x80:
                if waited > _CRYSTAL_MS + 2 * self._pause:
                    self._troubles = max(self._troubles, 2)
                    dead = ALL_ONES if version else NO_ANSWER
                    return self._trouble(dead if version in (0, 0xFF) else BAD_LINK)
            elif waited >= self._pause:
                self.version = version  # Any will do: clones have their own.
                self._stage, self._pause = _WRITING, 0
                return WAITING
            self.starting = waited < 4  # A long wait must not hold up the screen.
            return WAITING
        elif stage == _WRITING:
            self.set_gain(self._gain)
            for register, value in _SETUP:
                self._write(register, value)
        elif stage == _CHECKING:
            for register, value in _SETUP:
                if self._read(register) != value:
                    return self._trouble()
        elif waited < 5:  # Tags get 5 ms of field before they are asked anything.
            return WAITING
        else:
            self._stage, self.starting = _RUNNING, False
            return STARTED
        self._stage = stage + 1
        self._since = now
        return WAITING

    def _write(self, register: int, value: int) -> None:
        out, cs = self._out, self._cs
        out[0] = register << 1
        out[1] = value
        cs.value = False
        self._spi.write(out)
        cs.value = True

    def _read(self, register: int) -> int:
        out, cs = self._out, self._cs
        out[0] = 0x80 | register << 1
        out[1] = 0
        cs.value = False
        self._spi.write_readinto(out, self._in)
        cs.value = True
        return self._in[1]
