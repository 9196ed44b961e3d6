"""What only an RC522 meets: damage on the air, lost registers, and the ways that chips differ."""

import pytest

from birdtable.drivers.mfrc522 import MFRC522
from birdtable.drivers.taps import AWAY_MS, SEVERAL, UNREADABLE
from host_tools.sim import chip as rc
from host_tools.sim.tags import Tag, Type4Sticker
from host_tools.sim.wires import ChipSelect, ResetPin, Spi
from tests.support.pad import ROBIN, WREN, Pad, break_parity, longest_busy, resting

ODD_CHIPS = [
    {"drop_us": 3000},
    {"drop_us": 10_000},
    {"start_us": 55_000},
    {"timer_flag": False},
    {"collision_parity": False},
    {"reader": "rc522 without RST"},
    {"reader": "rc522 without RST", "drop_us": 10_000, "timer_flag": False},
]


@pytest.mark.parametrize("step", [1, 25])
@pytest.mark.parametrize("chip", ODD_CHIPS, ids=str)
def test_odd_chips_read_every_tap_and_never_show_a_fault(chip, step):
    pad = Pad(step, **chip)
    for _ in range(10):
        pad.hold(150, Tag(ROBIN))
        for _ in range(9):
            pad.advance(71)
            assert not pad.taps.fault
    pad.hold(200, Tag(ROBIN), Tag(WREN))
    assert pad.events == [ROBIN] * 10 + [SEVERAL]


def test_a_slow_crystal_does_not_hold_up_the_screen():
    assert longest_busy(Pad(start_us=55_000), 1000) < 20


def test_the_wait_for_the_crystal_grows_after_a_failure():
    pad = Pad(start_us=170_000)
    pad.hold(1000, Tag(ROBIN))
    assert pad.events == [ROBIN]


@pytest.mark.parametrize("step", [1, 25, 90])
@pytest.mark.parametrize(
    ("register", "value"), [(rc.TX_ASK, 0), (rc.T_MODE, 0), (rc.RX_MODE, 0x80)]
)
def test_a_lost_setting_is_put_back(register, value, step):
    pad, tag = resting(step)
    pad.chip.registers[register] = value
    pad.advance(200 + 80 * step)
    pad.chip.lift(tag)
    pad.hold(20 + 4 * step, Tag(WREN))
    pad.chip.registers[register] = value
    pad.hold(700 + 80 * step, Tag(ROBIN))
    assert pad.events == [ROBIN, WREN, ROBIN] and not pad.taps.fault


def test_a_damaged_atqa_does_not_make_a_bank_card_of_a_type_4_sticker():
    pad = Pad()

    def damage_once(answer):
        answer.value, answer.bad_parity, pad.chip.garble = answer.value ^ 0x100, True, None

    pad.chip.garble = damage_once
    pad.hold(50, Type4Sticker(ROBIN))
    assert pad.events == [ROBIN]


def test_one_false_collision_is_not_a_crowd():
    pad = Pad()

    def collide_once(answer):
        if answer.length == 40:
            answer.collision, pad.chip.garble = 11, None

    pad.chip.garble = collide_once
    pad.hold(50, Tag(ROBIN))
    assert pad.events == [ROBIN]


def test_a_card_that_never_reads_is_reported_when_it_leaves():
    pad = Pad()
    pad.chip.garble = break_parity
    pad.hold(1000, Tag(ROBIN))
    assert pad.events == []
    pad.advance(2 * AWAY_MS)
    assert pad.events == [UNREADABLE]


@pytest.mark.parametrize(("garbled", "then"), [(ROBIN, []), (WREN, [UNREADABLE])])
def test_garble_after_a_tap_is_reported_only_from_another_card(garbled, then):
    pad, tag = resting()
    pad.chip.lift(tag)
    pad.chip.garble = break_parity
    pad.hold(100, Tag(garbled))
    pad.advance(AWAY_MS)
    assert pad.events == [ROBIN, *then]


@pytest.mark.parametrize("length", [24, 40], ids=["CRC", "BCC"])
def test_no_flipped_bit_gets_through(length):
    for bit in range(length):
        pad = Pad(10)

        def flip(answer, bit=bit):
            answer.value ^= (answer.length == length) << bit

        pad.chip.garble = flip
        pad.hold(100, Tag(ROBIN))
        pad.advance(AWAY_MS)
        assert pad.events == [UNREADABLE], bit


def test_no_steady_byte_on_the_bus_passes_for_a_reader():
    for miso in range(256):
        pad = Pad(25)
        pad.chip.stuck = miso
        pad.advance(2200 if miso == 0x83 else 200)  # 83 passes the health check, not the reset.
        assert pad.taps.fault and not pad.events, miso


@pytest.mark.parametrize("version", [0x12, 0x88, 0x91, 0xB2])
def test_clones_with_slow_crystals_are_accepted(version):
    pad, _ = resting(version=version, start_us=45_000)
    assert (pad.taps.version, pad.taps.fault) == (version, 0)


def test_gain_outlasts_a_reset():
    pad = Pad()
    pad.taps.set_gain(6)
    assert pad.chip.registers[rc.RF_CFG] == 0x68
    pad.chip.brown_out()
    pad.advance(50)
    assert pad.chip.registers[rc.RF_CFG] == 0x68
    with pytest.raises(ValueError, match="0 to 7"):
        pad.taps.set_gain(8)


def test_a_second_driver_takes_over_the_bus():
    chip = rc.Chip(lambda: 0)
    wires = Spi(chip), ChipSelect(chip), ResetPin(chip)
    MFRC522(*wires)
    assert MFRC522(*wires).starting and chip.transactions == 0
