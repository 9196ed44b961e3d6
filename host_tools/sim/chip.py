"""An MFRC522 as seen from its SPI pins.

Like the chip, it never complains: what is sent wrongly has no effect, or sets an error flag.
Time comes from `micros`, and the model catches up with it whenever it is touched.
MIFARE authentication, the self-test, the IRQ pin and speeds above 106 kbit/s are not modelled.
"""

from collections.abc import Callable
from math import inf

from host_tools.sim.field import ANSWER_DELAY_US, BIT_US, Answer, Field, air_time
from host_tools.sim.tags import LEVEL_CODES, Tag, crc_a

COMMAND, COM_IRQ, DIV_IRQ, ERROR, STATUS1 = 0x01, 0x04, 0x05, 0x06, 0x07
FIFO_DATA, FIFO_LEVEL, CONTROL, BIT_FRAMING, COLL = 0x09, 0x0A, 0x0C, 0x0D, 0x0E
MODE, TX_MODE, RX_MODE, TX_CONTROL, TX_ASK = 0x11, 0x12, 0x13, 0x14, 0x15
CRC_HIGH, CRC_LOW, RF_CFG, VERSION = 0x21, 0x22, 0x26, 0x37
T_MODE, T_PRESCALER, T_RELOAD_HIGH, T_RELOAD_LOW = 0x2A, 0x2B, 0x2C, 0x2D

IDLE, CALC_CRC, TRANSMIT, NO_CHANGE, RECEIVE, TRANSCEIVE, SOFT_RESET = 0, 3, 4, 7, 8, 12, 15
IRQ_TX, IRQ_RX, IRQ_IDLE, IRQ_ERROR, IRQ_TIMER = 0x40, 0x20, 0x10, 0x02, 0x01
ERR_WRITE, ERR_HOT, ERR_OVERFLOW, ERR_COLL, ERR_CRC, ERR_PARITY = 0x80, 0x40, 0x10, 8, 4, 2

RESET_VALUES = {
    COMMAND: 0x20, 0x02: 0x80, COM_IRQ: 0x14, STATUS1: 0x21, 0x0B: 0x08, CONTROL: 0x10,
    COLL: 0xA0, MODE: 0x3F, TX_CONTROL: 0x80, 0x17: 0x84, 0x18: 0x84, 0x19: 0x4D,
    CRC_HIGH: 0xFF, CRC_LOW: 0xFF, 0x24: 0x26, RF_CFG: 0x48, 0x27: 0x88, 0x28: 0x20, 0x29: 0x20,
}  # fmt: skip
_AFTER_RESET = bytes(RESET_VALUES.get(register, 0) for register in range(64))
READ_ONLY = frozenset((0x00, ERROR, STATUS1, CRC_HIGH, CRC_LOW, VERSION))
CRC_PRESETS = (0x0000, 0x6363, 0xA671, 0xFFFF)
FIFO_SIZE = 64


class Chip:
    """`absolute_coll_pos` counts CollPos from the cascade level's first bit, as some drivers
    expect, and not from FIFO byte 0. `start_us` is the crystal's start-up time, a guess.
    For `drop_us` more it answers reads and drops writes. Chips also differ in whether a collision
    sets the parity error (`collision_parity`), and silence the timer's flag (`timer_flag`).

    Faults to set: `deaf` (hears no tag until it is reset), `stuck` (the wires are off, and MISO
    reads this byte) and `garble` (called with each answer, to damage it).
    """

    READ_BIT = 0x80  # in a transaction's first byte
    FASTEST = 10_000_000

    def __init__(
        self,
        micros: Callable[[], int],
        version: int = 0x92,
        absolute_coll_pos: bool = False,
        start_us: int = 1000,
        *,
        drop_us: int = 0,
        collision_parity: bool = True,
        timer_flag: bool = True,
    ) -> None:
        self.drop_us, self.collision_parity, self.timer_flag = drop_us, collision_parity, timer_flag
        self.version = version
        self.absolute_coll_pos = absolute_coll_pos
        self.start_us = start_us
        self.transactions = 0
        self.stuck: int | None = None
        self.garble: Callable[[Answer], None] | None = None
        self._micros = micros
        self._field = Field()
        self._now = 0
        self._ready_at: float = 0
        self._listening = False
        self._address: int | None = None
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
        answer = self._answer
        if answer and answer.senders == [tag]:  # It breaks off in mid-frame.
            answer.length //= 2
            answer.value &= (1 << answer.length) - 1
            answer.bad_parity = True

    def brown_out(self) -> None:
        """A dip in the supply: every register is back at its reset value."""
        self._catch_up()
        self._reset()

    def overheat(self) -> None:
        self._catch_up()
        self._fail(ERR_HOT)
        self._write(TX_CONTROL, self.registers[TX_CONTROL] & ~3)

    def set_reset(self, level: bool) -> None:
        """The RST pin. Low holds the chip in reset."""
        self._catch_up()
        if not level:
            self._reset()
            self._ready_at = inf
        elif self._ready_at == inf:
            self._ready_at = self._now + self.start_us

    def select(self) -> None:
        self.transactions += 1
        self._catch_up()
        self._listening = self._now >= self._ready_at
        self._address = None

    def deselect(self) -> None:
        self._listening = False

    def exchange(self, mosi: int) -> int:
        """Clock one byte each way."""
        if self.stuck is not None:
            return self.stuck
        if not self._listening:
            return 0
        address = self._address
        if address is None:
            self._address = mosi
            self._listening = not mosi & 1  # An address byte's lowest bit must be 0.
        elif address & 0x80:
            self._address = mosi | 0x80
            return self._read(address >> 1 & 0x3F)
        elif self._now >= self._ready_at + self.drop_us:
            self._write(address >> 1, mosi)
        return 0

    def _reset(self) -> None:
        self.registers = bytearray(_AFTER_RESET)
        self.deaf = False
        self._fifo = bytearray()
        self._field.switch(False, self._now)
        self._frame: tuple[bytes, int, int] = (b"", 0, 0)  # Its bytes, bits and starting time.
        self._answer: Answer | None = None
        self._receiving = False
        self._sent_at = self._heard_at = self._timeout_at = inf

    def _read(self, register: int) -> int:
        if register == FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        if register == FIFO_LEVEL:
            return len(self._fifo)
        return self.version if register == VERSION else self.registers[register]

    def _write(self, register: int, value: int) -> None:
        registers = self.registers
        if register == COMMAND:
            self._command(value)
        elif register == FIFO_DATA:
            if self._receiving:
                self._fail(ERR_WRITE)
            else:
                self._store(value)
        elif register in (COM_IRQ, DIV_IRQ):
            old = registers[register]
            registers[register] = old | value & 0x7F if value & 0x80 else old & ~value
        elif register == FIFO_LEVEL:
            if value & 0x80:
                self._fifo.clear()
                registers[ERROR] &= ~ERR_OVERFLOW
        elif register == BIT_FRAMING:
            registers[register] = value & 0x77
            waiting = self._receiving or self._sent_at != inf
            if value & 0x80 and registers[COMMAND] & 0x1F == TRANSCEIVE and not waiting:
                self._send()
        elif register == CONTROL:
            if value & 0xC0:
                self._timeout_at = inf if value & 0x80 else self._now + self._timer_us()
        elif register == COLL:
            registers[register] = registers[register] & 0x7F | value & 0x80
        elif register not in READ_ONLY:
            registers[register] = value
            if register == TX_CONTROL:
                self._power_antenna()

    def _power_antenna(self) -> None:
        on = self.registers[TX_CONTROL] & 3 and not self.registers[COMMAND] & 0x10
        self._field.switch(bool(on), self._now)

    def _command(self, value: int) -> None:
        registers = self.registers
        code, before = value & 0x0F, registers[COMMAND]
        registers[COMMAND] = value & 0x30 | (before & 0x0F if code == NO_CHANGE else code)
        if (value ^ before) & 0x10:
            self._power_antenna()
        if code == NO_CHANGE:
            return
        if self._sent_at != inf:  # Cut off in mid-frame, so the tags hear nonsense.
            self._field.carry(b"", 0, self._now)
        self._sent_at = self._heard_at = inf
        self._answer = None
        self._receiving = code == RECEIVE
        registers[ERROR] &= ERR_HOT
        if code in (IDLE, TRANSCEIVE, RECEIVE):
            return
        if code == SOFT_RESET:
            self._reset()
            self._ready_at = self._now
        elif code == TRANSMIT:
            self._send()
        elif code == CALC_CRC:
            crc = crc_a(bytes(self._fifo), CRC_PRESETS[registers[MODE] & 3])
            registers[CRC_LOW], registers[CRC_HIGH] = crc
            registers[DIV_IRQ] |= 0x04
            self._fifo.clear()
        else:
            self._finish()

    def _finish(self) -> None:
        self.registers[COMMAND] &= 0x30
        self.registers[COM_IRQ] |= IRQ_IDLE

    def _fail(self, error: int) -> None:
        self.registers[ERROR] |= error
        self.registers[COM_IRQ] |= IRQ_ERROR

    def _store(self, byte: int) -> None:
        if len(self._fifo) < FIFO_SIZE:
            self._fifo.append(byte)
        else:
            self._fail(ERR_OVERFLOW)

    def _timer_us(self) -> float:
        registers = self.registers
        prescaler = (registers[T_MODE] & 0x0F) << 8 | registers[T_PRESCALER]
        reload = registers[T_RELOAD_HIGH] << 8 | registers[T_RELOAD_LOW]
        return (2 * prescaler + 1) * (reload + 1) / 13.56

    def _send(self) -> None:
        fifo, registers = self._fifo, self.registers
        if not fifo or (registers[MODE] & 0x20 and not self._field.on):
            return
        spare = -registers[BIT_FRAMING] & 7
        fifo[-1] &= 0xFF >> spare
        frame = bytes(fifo)
        fifo.clear()
        if registers[TX_MODE] & 0x80:
            frame += crc_a(frame)
        bits = 8 * len(frame) - spare
        self._frame = (frame, bits, self._now)
        self._sent_at = self._now + air_time(bits, 3)
        if registers[T_MODE] & 0x80:
            self._timeout_at = inf

    def _catch_up(self) -> None:
        now = self._now = self._micros()
        if now >= self._sent_at:
            self._end_sending()
        if now >= self._timeout_at:
            self._timeout_at = inf
            self.registers[COM_IRQ] |= IRQ_TIMER * self.timer_flag
        if now >= self._heard_at and self._answer:
            self._receive(self._answer)

    def _end_sending(self) -> None:
        registers = self.registers
        ended, self._sent_at = self._sent_at, inf
        registers[COM_IRQ] |= IRQ_TX
        automatic = registers[T_MODE] & 0x80
        if automatic:
            self._timeout_at = ended + self._timer_us()
        type_a = registers[TX_ASK] & 0x40 and not registers[TX_MODE] & 0x70
        answer = self._field.carry(*self._frame) if type_a else None
        if registers[COMMAND] & 0x0F == TRANSMIT:
            self._finish()
            return
        self._receiving = True
        registers[ERROR] &= 0xF0
        if not answer or self.deaf or registers[COMMAND] & 0x20 or registers[RX_MODE] & 0x70:
            return
        if self.garble:
            self.garble(answer)
        self._answer = answer
        self._heard_at = ended + ANSWER_DELAY_US + air_time(answer.length, 2)
        if automatic and self._timeout_at > ended + ANSWER_DELAY_US + 5 * BIT_US:
            self._timeout_at = inf

    def _receive(self, answer: Answer) -> None:
        registers = self.registers
        self._answer, self._heard_at, self._receiving = None, inf, False
        align = registers[BIT_FRAMING] >> 4
        value, bits = answer.value, answer.length + align
        registers[COLL] = registers[COLL] & 0x80 | 0x20
        if answer.collision is not None:
            self._fail(ERR_COLL | ERR_PARITY * self.collision_parity)
            if not registers[COLL] & 0x80:
                value &= (2 << answer.collision) - 1
            position = align + answer.collision + 1
            frame, sent, _ = self._frame
            if self.absolute_coll_pos and frame[0] in LEVEL_CODES and sent < 72:
                position += (sent - 16) // 8 * 8
            if position <= 32:
                registers[COLL] = registers[COLL] & 0x80 | position & 0x1F
        if answer.bad_parity or bits % 8:  # A wrong RxAlign puts the parity bits out of step.
            self._fail(ERR_PARITY)
        junk = 0x55 & ((1 << align) - 1)
        data = (value << align | junk).to_bytes((bits + 7) // 8, "little")
        if registers[RX_MODE] & 0x80:
            if data[-2:] == crc_a(data[:-2]):
                data = data[:-2]
            else:
                self._fail(ERR_CRC)
        for byte in data:
            self._store(byte)
        registers[CONTROL] = 0x10 | bits % 8
        registers[COM_IRQ] |= IRQ_RX
