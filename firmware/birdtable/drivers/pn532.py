"""The PN532 on SPI. Adafruit's library makes and checks the frames; nothing here waits.

The library's own bus class sleeps 10 ms at a time, so this is another, which asks once.
The chip searches by itself until a card comes, and a poll only reads its status byte. A card
that has been listed ignores the next search, so the field is switched off between the two.
"""

from adafruit_pn532.adafruit_pn532 import PN532 as Library

from birdtable.drivers import (
    ALL_ONES,
    BAD_LINK,
    CARD,
    EMPTY,
    GARBLED,
    NO_ANSWER,
    NO_NEWS,
    PAIR,
    TICKS,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import SPI
    from digitalio import DigitalInOut

# The stages, in order. Each from _NORMAL on sends one of _COMMANDS.
_ASLEEP, _WAKING, _NORMAL, _VERSION, _GAIN, _OFF, _SEARCH = -2, -1, 0, 1, 4, 5, 6
_COMMANDS = (
    b"\x14\x01",  # SAMConfiguration: leave the mode that it starts in.
    b"\x02",  # GetFirmwareVersion.
    b"\x12\x00",  # SetParameters: do not open a session with a smart card.
    b"\x32\x05\xff\x01\xff",  # RFConfiguration: search for ever.
    b"\x32\x0a\x59\xf4\x3f\x11\x4d\x85\x61\x6f\x26\x62\x87",  # The analog defaults, for the gain.
    b"\x32\x01\x00",  # Field off.
    b"\x4a\x02\x00",  # InListPassiveTarget: up to two, of type A.
)
_ACK = b"\0\0\xff\0\xff\0"
_NIBBLES = b"\x00\x08\x04\x0c\x02\x0a\x06\x0e\x01\x09\x05\x0d\x03\x0b\x07\x0f"  # Each backward.
_OFF_MS = 30  # For a tag to forget. An owner found 10 ms too short.
_SEARCH_MS = 30  # A search that has found nothing by now means an empty pad.
_REPLY_MS = 50


class PN532(Library):  # type: ignore[misc]
    """A reader for Taps, and its own scanner. `spi` is its own bus and stays locked."""

    low_power = debug = False
    stranger = reading = starting = False  # The chip reads a card without the loop's help.
    attempts = 0
    SILENCE_MS = 100  # The most that one EMPTY stands for: a gap in the field, and a search.

    def __init__(self, spi: "SPI", cs: "DigitalInOut", speed: int = 1_000_000) -> None:
        # Not the library's __init__, which waits for the chip and raises if it is missing.
        self._spi, self._cs = spi, cs
        self._status = bytearray(2)
        self.scanner = self
        self.uid = b""
        self.sak = self.atqa = self.fault = self.version = 0
        self._since = self._troubles = 0
        self._stale = False
        self._gain, self._gain_sent = 4, -1
        self._stage = _ASLEEP
        self._owed = 0  # Frames still to come: the ACK and the answer.
        cs.value = True
        spi.try_lock()
        spi.configure(baudrate=speed, polarity=0, phase=0)

    def set_gain(self, code: int) -> None:
        if not 0 <= code <= 7:
            raise ValueError("reader gain must be 0 to 7")
        self._gain = code

    def restart(self) -> None:
        """Give up the search and begin another. Its ACK shows that the chip is still there."""
        self._stale = True

    def step(self, now: int) -> int:
        waited = (now - self._since) & TICKS
        news = NO_NEWS
        if self._stage == _ASLEEP:
            self._cs.value = False  # Held low for 2 ms, it wakes the chip.
            self._stage, self._since = _WAKING, now
            return news
        if self._stage == _WAKING and waited < 4:
            return news
        if self._owed == 2:
            if not self._wait_ready(0):
                return self._trouble(0) if waited > _REPLY_MS else news
            if self._read_data(6) != _ACK:
                return self._trouble(BAD_LINK)
            self._owed, waited = 1, 0  # The answer may only now be made ready.
        if self._owed:
            if not self._wait_ready(0):
                if self._status[1] == 0xFF:  # No chip, or one that has gone to sleep.
                    return self._trouble(0)
                if self._stage != _SEARCH:
                    return self._trouble(0) if waited > _REPLY_MS else news
                if waited < _SEARCH_MS:
                    return news
                self.fault = self._troubles = 0
                if self._stale:
                    self._next(now)  # A new command ends the search, as in Adafruit's driver.
                return EMPTY
            news = self._answer()
            if self._stage == _ASLEEP:
                return news
        if self._stage != _OFF or (now - self._since) & TICKS >= _OFF_MS:
            self._next(now)
        return news

    def _next(self, now: int) -> None:
        stage = self._stage + 1
        if stage > _SEARCH:
            stage = _OFF if self._gain == self._gain_sent else _GAIN
        command = bytearray(_COMMANDS[stage])
        if stage == _GAIN:
            self._gain_sent = self._gain
            command[2] = min(self._gain + 1, 7) << 4 | 9  # Our usual 4 is this chip's usual 5.
        self._stage, self._since, self._owed, self._stale = stage, now, 2, False
        self.send_command(command[0], command[1:])

    def _answer(self) -> int:
        stage, self._owed = self._stage, 0
        try:
            data = self.process_response(_COMMANDS[stage][0], 31 if stage == _SEARCH else 4)
            if stage == _VERSION:
                self.version = data[0]
            if stage != _SEARCH:
                return NO_NEWS
            # How many, then each one's number, ATQA, SAK, UID length and UID.
            self.atqa, self.sak, self.uid = data[2], data[4], bytes(data[6 : 6 + data[5]])
        except (RuntimeError, IndexError, TypeError):  # The library's ways to say "bad frame".
            if stage != _SEARCH:
                return self._trouble(BAD_LINK)
            return GARBLED
        self.fault = self._troubles = 0
        return PAIR if data[0] > 1 else CARD if len(self.uid) in (4, 7, 10) else GARBLED

    def _trouble(self, fault: int) -> int:
        """One upset is cured by a fresh start and not worth a message; three in a row are."""
        self._troubles += 1
        if self._troubles >= 3:
            status = self._status[1]
            self.fault = fault or (
                ALL_ONES if status == 0xFF else BAD_LINK if status else NO_ANSWER
            )
        self._stage, self._owed = _ASLEEP, 0
        return NO_NEWS

    # What the library asks of a bus. The chip wants each byte's lowest bit first.

    def _wait_ready(self, timeout: float) -> bool:
        if self._owed == 2 and timeout:  # Just sent: the ACK is for the next poll.
            return False
        self._cs.value = False
        self._spi.write_readinto(b"\x40\0", self._status)
        self._cs.value = True
        status = self._status[1]  # Only one bit is defined, and chips may set others.
        return status >= 0x80 and status != 0xFF

    def _read_data(self, count: int) -> bytearray:
        return _backward(self._transfer(b"\xc0" + bytes(count))[1:])

    def _write_data(self, frame: bytes) -> None:
        self._transfer(b"\x80" + _backward(bytearray(frame)))

    def _transfer(self, out: bytes) -> bytearray:
        heard = bytearray(len(out))
        self._cs.value = False
        self._spi.write_readinto(out, heard)
        self._cs.value = True
        return heard


def _backward(data: bytearray) -> bytearray:
    for i in range(len(data)):
        byte = data[i]
        if byte:
            data[i] = _NIBBLES[byte & 15] << 4 | _NIBBLES[byte >> 4]
    return data
