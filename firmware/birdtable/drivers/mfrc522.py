"""The RC522 reader: its chip's frames, and the search for tags that is made of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable.drivers import (
    ALL_ONES,
    BAD_LINK,
    CARD,
    CROWD,
    EMPTY,
    GARBLED,
    NO_ANSWER,
    NO_NEWS,
    TICKS,
)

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

# What the chip's collect() found. STARTED ends a restart: the chip is ready for its first frame.
WAITING, STARTED, SILENCE, ANSWER, COLLISION, DAMAGED = range(6)

# The frame in the air.
_WUPA, _ANTICOLLISION, _SELECT, _HLTA, _FIRST_REQA, _SECOND_REQA = range(6)


class MFRC522:
    """Starts the chip, sends a frame, collects the answer. Nothing here waits or allocates.

    `spi` is the reader's own bus and stays locked. `cs` and `rst` are outputs already.
    With no `rst` the chip is reset by command. `starting` asks for prompt polls."""

    def __init__(
        self, spi: SPI, cs: DigitalInOut, rst: DigitalInOut | None, speed: int = 4_000_000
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

    def send(self, frame: bytes | bytearray, bits: int, align: int = 0) -> None:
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


def _crc(data: bytearray, start: int, end: int) -> int:
    """CRC_A, a byte at a time. Data followed by its own CRC gives 0."""
    crc = 0x6363
    for i in range(start, end):
        byte = (data[i] ^ crc) & 0xFF
        byte = (byte ^ byte << 4) & 0xFF
        crc = crc >> 8 ^ byte << 8 ^ byte << 3 ^ byte >> 4
    return crc


class Scanner:
    """Finds out what is in the field (ISO 14443-3 A), one frame a step.

    A card that has been read is halted and then watched, in a round of four frames: WUPA and
    ANTICOLLISION, which it answers, and two REQAs, which only a newcomer does. It takes two because
    a newcomer woken by the WUPA spends the first on falling back to idle.
    """

    SILENCE_MS = 45  # The most that one EMPTY stands for: the longest usual gap between polls.

    def __init__(self, reader: MFRC522) -> None:
        self._reader = reader
        self._frame = bytearray(9)  # Level code, bit count, four UID bytes, BCC, CRC.
        self._sent = _WUPA
        self._known = 0  # Bits of this level that are settled.
        self._levels = self.uid = b""  # The levels selected so far have five bytes each.
        self._last = bytes(5)  # The first level of the last card read.
        self._watching = self._collided = False
        self.sak = self.atqa = 0  # Of the ATQA, only the byte that tells the maker's type.
        self._atqa = -1  # The same of the read under way, if it arrived whole.
        self.reading = False  # Something other than the watched card is being read.
        self.stranger = False  # Since the last CARD, part of some other UID was heard.
        self.attempts = 0  # Reads and restarts since a new card, or a field with nothing unread.

    def step(self, now: int) -> int:
        reader = self._reader
        got = reader.collect(now)
        sent = self._sent
        if got == WAITING:
            return NO_NEWS
        if got == STARTED:
            self._watching, self.reading = False, True
            self.attempts += 1
        if got == STARTED or sent == _HLTA:
            return self._request(_WUPA, NO_NEWS)
        if sent == _ANTICOLLISION:
            return self._anticollision(got)
        if sent == _SELECT:
            return self._selected(got)
        # Any two bytes will do for an ATQA, damaged or not. Other lengths are static.
        if got != SILENCE and reader.length == 2:
            if sent != _WUPA:  # Start again with WUPA, so that a halted card takes part.
                return self._halt(NO_NEWS)
            self._levels, self._collided = b"", False
            self._atqa = reader.answer[2] if got == ANSWER else -1
            self.reading = not self._watching
            return self._ask(0)
        if sent == _FIRST_REQA:
            return self._request(_SECOND_REQA, NO_NEWS)
        self.attempts, self.reading = 0, False
        if sent == _SECOND_REQA:
            return self._request(_WUPA, NO_NEWS)
        self._watching = False
        return self._request(_WUPA, EMPTY)

    def _request(self, kind: int, news: int) -> int:
        self._sent = kind
        self._reader.send(b"\x52" if kind == _WUPA else b"\x26", 7)
        return news

    def _halt(self, news: int) -> int:
        """Halt the selected tag. Any other that is awake falls back, ready for the next WUPA."""
        self._watching, self.reading = news == CARD, news != CARD
        self.attempts += 1
        self._sent = _HLTA
        self._reader.send(b"\x50\x00\x57\xcd", 32)
        return news

    def _ask(self, known: int) -> int:
        """Ask the tags that match the first `known` bits of this level for the rest."""
        self._frame[0] = 0x93 + len(self._levels) // 5 * 2
        self._frame[1] = 0x20 + (known >> 3 << 4 | known & 7)
        self._known = known
        self._sent = _ANTICOLLISION
        self._reader.send(self._frame, 16 + known, known & 7)
        return NO_NEWS

    def _anticollision(self, got: int) -> int:
        reader, frame, known = self._reader, self._frame, self._known
        whole = known >> 3
        if got == SILENCE or reader.length != 5 - whole:
            return self._halt(GARBLED)
        kept = (1 << (known & 7)) - 1  # The bits below the answer's first are junk.
        for i in range(5 - whole):
            frame[2 + whole + i] = frame[2 + whole + i] & kept | reader.answer[1 + i] & ~kept
            kept = 0
        if not self._levels:
            unlike = 0
            for i in range(5):
                unlike += frame[2 + i] != self._last[i]
            if self._watching and got == ANSWER and not unlike:
                self.stranger = False
                return self._request(_FIRST_REQA, CARD)
            # With its BCC another card differs in two bytes at least; a flipped bit, in one.
            self.stranger = self.stranger or unlike > 1
        self._watching, self.reading = False, True
        check = frame[2] ^ frame[3] ^ frame[4] ^ frame[5]
        if got == COLLISION:
            self._collided = True
            # Follow whichever value the collided bit was read as. Where its position cannot be
            # trusted, take just one more bit: shared or collided, some tag has it.
            known = max(known, reader.collision_bit() if known < 8 else 0) + 1
            if known < 32:
                return self._ask(known)
        elif got != ANSWER or frame[6] != check:
            return self._halt(GARBLED)
        frame[1], frame[6] = 0x70, check
        crc = _crc(frame, 0, 7)
        frame[7], frame[8] = crc & 0xFF, crc >> 8
        self._sent = _SELECT
        reader.send(frame, 72)
        return NO_NEWS

    def _selected(self, got: int) -> int:
        reader = self._reader
        if got != ANSWER or reader.length != 3 or _crc(reader.answer, 1, 4):
            return self._halt(GARBLED)
        levels = self._levels = self._levels + bytes(self._frame[2:7])
        if reader.answer[1] & 0x04:  # Another level follows.
            return self._ask(0) if len(levels) < 15 else self._halt(GARBLED)
        if reader.answer[1] & 0x20 and self._atqa < 0 and not self._collided:
            return self._halt(GARBLED)  # Only the ATQA tells a type 4 sticker from a bank card.
        # Every level but the last begins with the cascade tag, which is no part of the UID.
        uid = levels[:-5][1:4] + levels[:-5][6:9] + levels[-5:-1]
        if uid != self.uid and not self._collided:
            self.attempts = 0
        self.uid, self.sak, self.atqa = uid, reader.answer[1], self._atqa
        self._last, self.stranger = levels[:5], False
        return self._halt(CROWD if self._collided else CARD)
