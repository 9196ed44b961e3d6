"""The model against the data sheets' figures, driven by hand and without the driver."""

import pytest

from host_tools.sim import chip as rc
from host_tools.sim.tags import HLTA, REQA, WUPA, BankCard, Phone, State, Tag, crc_a
from host_tools.sim.wires import ChipSelect, ResetPin, Spi

hexed = bytes.fromhex
UID = hexed("04a1b2c3d4e580")
SELECT_1, SELECT_2 = hexed("93708804a1b29fae4b"), hexed("9570c3d4e580723bb1")


class Bench:
    def __init__(self, *tags, **options):
        self.us = 0
        self.chip = rc.Chip(lambda: self.us, **options)
        for tag in tags:
            self.chip.place(tag)
        self.write(rc.T_MODE, 0x80)
        self.write(rc.T_PRESCALER, 0xA9)
        self.write(rc.T_RELOAD_LOW, 39)
        self.write(rc.TX_ASK, 0x40)
        self.write(rc.COLL, 0)
        self.write(rc.TX_CONTROL, 0x83)
        self.us += 5000

    def transfer(self, *mosi):
        self.chip.select()
        miso = bytes(self.chip.exchange(byte) for byte in mosi)
        self.chip.deselect()
        return miso

    def write(self, register, *values):
        self.transfer(register << 1, *values)

    def read(self, register):
        return self.transfer(0x80 | register << 1, 0)[1]

    def start(self, frame, framing=0x80):
        self.write(rc.COMMAND, rc.IDLE)
        self.write(rc.COM_IRQ, 0x7F)
        self.write(rc.FIFO_LEVEL, 0x80)
        self.write(rc.FIFO_DATA, *frame)
        self.write(rc.COMMAND, rc.TRANSCEIVE)
        self.write(rc.BIT_FRAMING, framing)

    def fifo(self):
        return self.transfer(*[0x92] * self.read(rc.FIFO_LEVEL), 0)[1:]

    def ask(self, frame, framing=None):
        self.start(frame, framing or (0x87 if len(frame) == 1 else 0x80))
        self.us += 3000
        return self.fifo() if self.read(rc.COM_IRQ) & rc.IRQ_RX else b""

    def wait_for(self, flag):
        began = self.us
        while not self.read(rc.COM_IRQ) & flag and self.us < began + 5000:
            self.us += 1
        return self.us - began


@pytest.mark.parametrize(
    ("data", "crc"), [("0000", "a01e"), ("5000", "57cd"), ("1234", "26cf"), ("04", "da17")]
)
def test_crc_in_software_and_in_the_coprocessor(data, crc):
    assert crc_a(hexed(data)) == hexed(crc)
    bench = Bench()
    bench.write(rc.MODE, 0x3D)
    bench.write(rc.FIFO_DATA, *hexed(data))
    bench.write(rc.COMMAND, rc.CALC_CRC)
    assert bytes([bench.read(rc.CRC_LOW), bench.read(rc.CRC_HIGH)]) == hexed(crc)


def test_a_whole_selection_byte_for_byte_then_halt():
    bench = Bench(Tag(UID))
    frames = [REQA, b"\x93\x20", SELECT_1, b"\x95\x20", SELECT_2, HLTA, REQA, WUPA, REQA, REQA]
    answers = ["4400", "8804a1b29f", "04da17", "c3d4e58072", "00fe51", "", "", "4400", "", ""]
    assert [bench.ask(frame).hex() for frame in frames] == answers


def test_a_card_that_is_not_halted_answers_every_second_request():
    bench = Bench(Tag(UID))
    assert [bool(bench.ask(REQA)) for _ in range(4)] == [True, False, True, False]


def test_cycling_the_field_forgets_halt_and_tags_need_5_ms():
    bench = Bench(Tag(UID))
    for frame in (REQA, SELECT_1, SELECT_2, HLTA):
        bench.ask(frame)
    bench.write(rc.TX_CONTROL, 0x80)
    bench.write(rc.TX_CONTROL, 0x83)
    assert [bench.ask(REQA) for _ in range(3)] == [b"", b"", b"\x44\0"]


@pytest.mark.parametrize(
    "frame",
    [
        SELECT_1[:-1] + b"\0",  # CRC
        SELECT_1[:7],  # no CRC
        SELECT_1[:6] + b"\0" + crc_a(SELECT_1[:6] + b"\0"),  # BCC
        SELECT_2,  # level
        b"\x93\x30",  # bit count
    ],
)
def test_a_wrong_frame_sends_the_tag_back_to_idle(frame):
    tag = Tag(UID)
    bench = Bench(tag)
    assert bench.ask(REQA)
    assert (bench.ask(frame), tag.state) == (b"", State.IDLE)


@pytest.mark.parametrize(
    ("register", "value"),
    [(rc.TX_CONTROL, 0x80), (rc.TX_ASK, 0), (rc.TX_MODE, 0x80), (rc.TX_MODE, 0x10),
     (rc.RX_MODE, 0x10), (rc.COMMAND, rc.SOFT_RESET)],
)  # fmt: skip
def test_a_wrongly_set_chip_hears_nothing(register, value):
    bench = Bench(Tag(UID))
    bench.write(register, value)
    assert bench.ask(REQA) == b""


@pytest.mark.parametrize("framing", [0x07, 0x80], ids=["no StartSend", "eight bits"])
def test_a_wrongly_sent_request_is_not_answered(framing):
    assert Bench(Tag(UID)).ask(REQA, framing) == b""


def test_air_times_and_the_timer():
    bench = Bench(Tag(UID))
    bench.start(REQA, 0x87)
    assert bench.wait_for(rc.IRQ_TX) == pytest.approx(94, abs=2)
    assert bench.wait_for(rc.IRQ_RX) == pytest.approx(91 + 189, abs=2)
    bench.start(SELECT_1)
    assert bench.wait_for(rc.IRQ_RX) == pytest.approx(793 + 91 + 274, abs=2)
    bench.us += 5000
    assert bench.read(rc.COM_IRQ) == rc.IRQ_TX | rc.IRQ_RX  # The timer stopped; never idle.
    bench.start(HLTA)
    assert bench.wait_for(rc.IRQ_TIMER) == pytest.approx(368 + 1000, abs=2)


def test_after_a_timeout_the_receiver_still_waits():
    bench = Bench()
    bench.ask(REQA)
    bench.write(rc.FIFO_DATA, 0x26)
    assert (bench.read(rc.ERROR), bench.fifo()) == (rc.ERR_WRITE, b"")


def test_registers():
    bench = Bench(version=0x88)
    assert bench.transfer(0xEE, 0xCC, 0x98, 0) == b"\0\x88\x48\x10"  # Each one byte late.
    bench.write(rc.VERSION, 1)
    bench.write(rc.ERROR, 1)
    bench.transfer(rc.RF_CFG << 1 | 1, 0x70)
    assert [bench.read(r) for r in (rc.VERSION, rc.ERROR, rc.RF_CFG)] == [0x88, 0, 0x48]
    bench.write(rc.T_RELOAD_HIGH, 1, 2)
    assert [bench.read(rc.T_RELOAD_HIGH), bench.read(rc.T_RELOAD_LOW)] == [2, 39]
    bench.write(rc.COM_IRQ, 0x04)
    bench.write(rc.COM_IRQ, 0x81)
    assert bench.read(rc.COM_IRQ) == 0x11
    bench.write(rc.FIFO_DATA, *range(65))
    assert (bench.read(rc.FIFO_LEVEL), bench.read(rc.ERROR)) == (64, rc.ERR_OVERFLOW)


def test_nothing_is_heard_unselected_in_reset_or_before_the_crystal_runs():
    bench = Bench()
    assert [bench.chip.exchange(byte) for byte in (0xEE, 0)] == [0, 0]
    pin = ResetPin(bench.chip)
    pin.value = False
    assert bench.read(rc.VERSION) == 0
    pin.value = True
    bench.write(rc.TX_CONTROL, 0x83)
    bench.us += 1000
    assert (bench.read(rc.VERSION), bench.read(rc.TX_CONTROL)) == (0x92, 0x80)


@pytest.mark.parametrize(("absolute", "position"), [(False, 13), (True, 21)])
def test_coll_pos_conventions(absolute, position):
    bench = Bench(Tag(hexed("1103e0ff")), Tag(hexed("1103f0ff")), absolute_coll_pos=absolute)
    bench.ask(REQA)
    assert bench.ask(b"\x93\x20") == hexed("1103100000")  # Zeros after the collision.
    assert (bench.read(rc.COLL), bench.read(rc.ERROR)) == (21, rc.ERR_COLL | rc.ERR_PARITY)
    assert bench.ask(hexed("93331103"), 0xB3)[0] == 0x05  # Junk below RxAlign.
    assert bench.read(rc.COLL) == position


def test_a_wrong_rx_align_breaks_parity():
    bench = Bench(Tag(UID))
    bench.ask(REQA)
    bench.ask(hexed("932308"), 0x83)
    assert bench.read(rc.ERROR) == rc.ERR_PARITY


def test_a_card_lifted_in_mid_answer_breaks_off():
    tag = Tag(UID)
    bench = Bench(tag)
    bench.ask(REQA)
    bench.start(b"\x93\x20")
    bench.us += 500
    bench.chip.lift(tag)
    bench.us += 500
    assert (len(bench.fifo()), bench.read(rc.ERROR)) == (3, rc.ERR_PARITY)


def test_kinds_of_tag():
    phone, card, uids = Phone(), BankCard(), set()
    for _ in range(3):
        phone.power_up()
        card.power_up()
        uids |= {phone.uid, card.uid}
    assert sorted((len(uid), uid[0]) for uid in uids) == [(4, 8)] * 3 + [(7, 4)]
    with pytest.raises(ValueError, match="not 5"):
        Tag(bytes(5))


def test_the_bus_is_strict():
    chip = Bench().chip
    spi, select = Spi(chip), ChipSelect(chip)
    for unlocked in (spi.configure, lambda: spi.write(b"\0")):
        with pytest.raises(RuntimeError, match="lock"):
            unlocked()
    assert [spi.try_lock(), spi.try_lock()] == [True, False]
    with pytest.raises(RuntimeError, match="never configured"):
        spi.write(b"\0")
    for settings in ({"phase": 1}, {"polarity": 1}, {"bits": 9}, {"baudrate": 12_000_000}):
        spi.configure(**settings)
        with pytest.raises(RuntimeError, match="the reader"):
            spi.write(b"\0")
    spi.configure()
    miso = bytearray(3)
    with pytest.raises(ValueError, match="equal length"):
        spi.write_readinto(b"\xee\0", miso)
    select.value = False
    spi.write_readinto(b"\xee\0", miso, in_start=1)
    assert miso == b"\0\0\x92"
