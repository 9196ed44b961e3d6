"""A PN532 as seen from its SPI pins: its frames, and the commands that find type A tags.

Like the chip, it ignores a frame whose checksums fail, and answers one that makes no sense with
its error frame. The times are guesses, but for the 5 ms that a fruitless try takes.
"""

from collections.abc import Callable
from math import inf

from host_tools.sim.field import Answer, Field
from host_tools.sim.tags import HLTA, LEVEL_CODES, REQA, SAK_MORE, SAK_SMART_CARD, Tag, crc_a

WRITE, STATUS, READ = 1, 2, 3
GET_VERSION, SET_PARAMETERS, SAM_CONFIGURATION, RF_CONFIGURATION, LIST = 2, 0x12, 0x14, 0x32, 0x4A
ACK = b"\0\0\xff\0\xff\0"
SYNTAX_ERROR = b"\0\0\xff\x01\xff\x7f\x81\0"
WAKE_US, ACK_US, COMMAND_US, TRY_US = 2000, 500, 1000, 5000
ABORT_US = 1000  # A frame that follows an abort sooner than this is lost.
TAG_RESET_US = 15_000  # A shorter gap in the field leaves a tag as it was.
_AUTO_RATS = 0x10
REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def frame(data: bytes) -> bytes:
    return bytes([0, 0, 0xFF, len(data), -len(data) & 0xFF, *data, -sum(data) & 0xFF, 0])


class Pn532Chip:
    """Has the faults of `Chip`. `deaf` lasts until the field is next switched off, and `spoil`
    may change each frame on its way to the host."""

    READ_BIT = 0x40  # in a transaction's first byte, as the wire has it
    FASTEST = 5_000_000

    def __init__(self, micros: Callable[[], int], version: int = 0x32) -> None:
        self.version = version
        self.transactions = 0
        self.status_bits = 0  # what it sets beside the ready bit
        self._aborted_at = -inf
        self.stuck: int | None = None
        self.garble: Callable[[Answer], None] | None = None
        self.spoil: Callable[[bytearray], None] | None = None
        self._micros = micros
        self._field = Field()
        self._now = self._selected_at = 0
        self._heard: bytearray | None = None  # in this transaction
        self._reset()

    @property
    def tags(self) -> list[Tag]:
        return list(self._field.awake_at)

    def place(self, tag: Tag) -> None:
        self._catch_up()
        self._field.place(tag, self._now)

    def lift(self, tag: Tag) -> None:
        self._catch_up()
        self._field.lift(tag)

    def brown_out(self) -> None:
        self._catch_up()
        self._reset()

    def overheat(self) -> None:
        self._catch_up()
        self._field.switch(False, self._now)
        self.deaf = True

    def set_reset(self, level: bool) -> None:
        if not level:
            self.brown_out()

    def select(self) -> None:
        self.transactions += 1
        self._catch_up()
        self._selected_at, self._heard = self._now, bytearray()

    def deselect(self) -> None:
        self._catch_up()
        heard, self._heard = self._heard, None
        if heard and heard[0] == WRITE:
            self._take(bytes(heard[1:]))
        elif heard and heard[0] == READ and self._ready():
            self._outgoing.pop(0)  # What was not read is lost.

    def exchange(self, mosi: int) -> int:
        """Clock one byte each way. The chip sends and expects the lowest bit first."""
        if self.stuck is not None:
            return self.stuck
        self._catch_up()
        heard = self._heard
        if heard is None or self._asleep:
            return 0xFF
        heard.append(REVERSED[mosi])
        if len(heard) == 1:
            return 0
        if heard[0] == STATUS:
            return REVERSED[self._ready() | self.status_bits]
        if heard[0] == READ and self._ready():
            return REVERSED[self._outgoing[0][1].ljust(len(heard), b"\0")[len(heard) - 2]]
        return 0

    def _reset(self) -> None:
        self.deaf = self._normal = False
        self._asleep = True
        self.analog = b""
        self._flags, self._retries = _AUTO_RATS, 0xFF
        self._outgoing: list[tuple[float, bytes]] = []  # each with when it is ready
        self._try_at = inf
        self._most = self._tries = 0
        self._off_at = -inf
        self._field.switch(False, self._now)

    def _ready(self) -> bool:
        return bool(self._outgoing) and self._outgoing[0][0] <= self._now

    def _send(self, at: float, data: bytes) -> None:
        sent = bytearray(data)
        if self.spoil:
            self.spoil(sent)
        self._outgoing.append((at, bytes(sent)))

    def _take(self, heard: bytes) -> None:
        body = heard.partition(b"\0\xff")[2]
        data = body[2 : 2 + body[0]] if body else b""
        abort = body[:2] == b"\0\xff"
        if not abort and (len(body) < 3 or frame(data)[3:-1] != body[: len(data) + 3]):
            return
        if self._now - self._aborted_at < ABORT_US:
            return
        self._outgoing, self._try_at = [], inf
        if abort:
            self._aborted_at = self._now
            return
        self._send(self._now + ACK_US, ACK)
        answer = self._obey(data[1], data[2:]) if len(data) > 1 and data[0] == 0xD4 else None
        if self._try_at == inf:
            whole = SYNTAX_ERROR if answer is None else frame(bytes([0xD5, data[1] + 1]) + answer)
            self._send(self._now + COMMAND_US, whole)

    def _obey(self, command: int, given: bytes) -> bytes | None:
        """The answer's data, or None for a syntax error."""
        if command == SAM_CONFIGURATION and given[:1] == b"\1" and len(given) <= 3:
            self._normal = True
        elif not self._normal:  # It starts in a mode that only that command ends.
            return None
        elif command == GET_VERSION and not given:
            return bytes([self.version, 1, 6, 7])
        elif command == SET_PARAMETERS and len(given) == 1:
            self._flags = given[0]
        elif command == RF_CONFIGURATION and given == b"\1\0":
            if self._field.on:
                self._off_at = self._now
            self._field.switch(False, self._now)
            self.deaf = False
        elif command == RF_CONFIGURATION and given[:1] == b"\5" and len(given) == 4:
            self._retries = given[3]
        elif command == RF_CONFIGURATION and given[:1] == b"\x0a" and len(given) == 12:
            self.analog = given[1:]
        elif command == LIST and given in (b"\1\0", b"\2\0"):
            if self._now - self._off_at < TAG_RESET_US:
                self._field.on = True
            self._field.switch(True, self._now)
            self._most, self._tries, self._try_at = given[0], 0, self._now + TRY_US
        else:
            return None
        return b""

    def _catch_up(self) -> None:
        now = self._now = self._micros()
        if self._heard is not None and self.stuck is None and now - self._selected_at >= WAKE_US:
            self._asleep = False
        while self._try_at <= now:
            at = self._try_at
            found: list[bytes] = []
            while len(found) < self._most and (target := self._activate(at)):
                found.append(bytes([len(found) + 1]) + target)
                if len(found) < self._most:
                    self._field.carry(HLTA, 32, at)
            self._tries += 1
            self._try_at += TRY_US
            if found or (self._tries > self._retries and self._retries != 0xFF):
                self._try_at = inf
                data = bytes([0xD5, LIST + 1, len(found)]) + b"".join(found)
                self._send(at + TRY_US * len(found), frame(data))

    def _ask(self, sent: bytes, bits: int, at: float) -> Answer | None:
        answer = None if self.deaf else self._field.carry(sent, bits, at)
        if answer and self.garble:
            self.garble(answer)
        return None if answer is None or answer.bad_parity else answer

    def _activate(self, at: float) -> bytes:
        """One tag's ATQA, SAK and UID, as the answer to LIST has them, or nothing."""
        atqa, uid = self._ask(REQA, 7, at), b""
        for code in LEVEL_CODES if atqa else ():
            level = self._single_out(code, at)
            select = bytes([code, 0x70]) + level
            sak = self._ask(select + crc_a(select), 72, at) if level else None
            said = sak.value.to_bytes(3, "little") if sak else b""
            if not (atqa and said and said[1:] == crc_a(said[:1])):
                break
            if not said[0] & SAK_MORE:
                uid += level[:4]
                ats = b"\x05\x78\x80\x70\x02" * bool(said[0] & SAK_SMART_CARD)
                ats *= bool(self._flags & _AUTO_RATS)
                return atqa.value.to_bytes(2, "big") + bytes([said[0], len(uid)]) + uid + ats
            uid += level[1:4]
        return b""

    def _single_out(self, code: int, at: float) -> bytes:
        value = known = 0
        while known < 40:
            sent = bytes([code, 0x20 + (known // 8 << 4 | known % 8)])
            answer = self._ask(sent + value.to_bytes(5, "little"), 16 + known, at)
            if not answer:
                return b""
            good = answer.length if answer.collision is None else answer.collision + 1
            value |= (answer.value & (1 << good) - 1) << known
            known += good
        return value.to_bytes(5, "little")
