"""Finding out what is in the field (ISO 14443-3 A), one frame a step.

A card that has been read is halted and then watched, in a round of four frames: WUPA and
ANTICOLLISION, which it answers, and two REQAs, which only a newcomer does. It takes two because
a newcomer woken by the WUPA spends the first on falling back to idle.
"""

from birdtable.drivers import CARD, CROWD, EMPTY, GARBLED, NO_NEWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What the chip's collect() found. STARTED ends a restart: the chip is ready for its first frame.
WAITING, STARTED, SILENCE, ANSWER, COLLISION, DAMAGED = range(6)

# The frame in the air.
_WUPA, _ANTICOLLISION, _SELECT, _HLTA, _FIRST_REQA, _SECOND_REQA = range(6)


def _crc(data: bytearray, start: int, end: int) -> int:
    """CRC_A, a byte at a time. Data followed by its own CRC gives 0."""
    crc = 0x6363
    for i in range(start, end):
        byte = (data[i] ^ crc) & 0xFF
        byte = (byte ^ byte << 4) & 0xFF
        crc = crc >> 8 ^ byte << 8 ^ byte << 3 ^ byte >> 4
    return crc


class Scanner:
    """`reader` is an MFRC522, which sends frames and collects their answers."""

    SILENCE_MS = 45  # The most that one EMPTY stands for: the longest usual gap between polls.

    def __init__(self, reader: "Any") -> None:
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
