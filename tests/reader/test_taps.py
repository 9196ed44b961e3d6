"""One placing is one tap, whatever the hand, the main loop or the reader does."""

import pytest

from birdtable.drivers.mfrc522 import ALL_ONES, BAD_LINK, MFRC522, NO_ANSWER, TICKS
from birdtable.drivers.taps import AWAY_MS, AWAY_POLLS, FOREIGN, SEVERAL, UNREADABLE, WOBBLE_MS
from host_tools.sim import chip as rc
from host_tools.sim.tags import BankCard, Phone, Tag
from host_tools.sim.wires import ChipSelect, ResetPin, Spi
from tests.support.pad import ROBIN, WREN, Pad

TWIN = ROBIN[:3] + WREN[3:]  # The same as ROBIN at the first cascade level.
any_pace = pytest.mark.parametrize("step", [1, 10, 25, 45, 90])


def resting(step=1, **options):
    """A pad on which ROBIN has counted and still lies."""
    pad, tag = Pad(step, **options), Tag(ROBIN)
    pad.chip.place(tag)
    pad.advance(200)
    assert pad.events == [ROBIN]
    return pad, tag


def break_parity(answer):
    answer.bad_parity = True


def longest_busy(pad, polls):
    run = longest = 0
    for _ in range(polls):
        pad.tick()
        run = run + 1 if pad.taps.busy else 0
        longest = max(longest, run)
    return longest


def test_a_resting_card_counts_once_and_never_holds_up_the_screen():
    pad, _ = resting()
    assert longest_busy(pad, 5000) == 0
    assert (pad.events, pad.taps.present, pad.taps.misses) == ([ROBIN], ROBIN, 0)
    assert pad.taps.answers > 1000


@any_pace
def test_a_wobble_does_not_count_again_and_a_removal_does(step):
    for phase in range(4):
        pad, tag = resting(step)
        pad.advance(phase * step)
        for gap in (1, 50, WOBBLE_MS):
            pad.chip.lift(tag)
            pad.advance(gap)
            pad.hold(500, tag)
        assert pad.events == [ROBIN] and pad.taps.misses > 0
        pad.advance(max(AWAY_MS, AWAY_POLLS * step))
        assert pad.taps.present is None
        pad.hold(150, tag)
        assert pad.events == [ROBIN, ROBIN]


@pytest.mark.parametrize("step", [10, 11, 25, 45, 90])
def test_a_tap_of_150_ms_is_never_missed_in_a_redraw(step):
    pad = Pad(step)
    for _ in range(100):  # The lengths are chosen to drift through the gaps and the resets.
        pad.hold(150, Tag(ROBIN))
        pad.advance(2101)
    assert pad.events == [ROBIN] * 100


def test_no_tap_is_lost_to_the_periodic_reset():
    for arrival in range(1850, 2150, 3):
        pad = Pad(45)
        pad.advance(arrival)
        pad.hold(150, Tag(ROBIN))
        assert pad.events == [ROBIN], arrival


@pytest.mark.parametrize(("other", "step"), [(WREN, 1), (WREN, 25), (WREN, 45), (TWIN, 25)])
def test_a_different_card_counts_at_once(other, step):
    for phase in range(4 * step):
        pad, tag = resting(step)
        pad.advance(phase)
        pad.chip.lift(tag)
        pad.hold(150 if step > 1 else 20, Tag(other))
        assert pad.events == [ROBIN, other], phase


@pytest.mark.parametrize("step", [15, 25, 34, 45])
def test_a_run_of_cards_with_no_pause_between_them(step):
    pad = Pad(step)
    for uid in [ROBIN, WREN] * 50:
        pad.hold(150, Tag(uid))
    assert pad.events == [ROBIN, WREN] * 50


@pytest.mark.parametrize("other", [WREN, TWIN])
@pytest.mark.parametrize("lifted_first", [0, 1])
def test_after_a_second_card_nothing_counts_until_the_pad_is_clear(other, lifted_first):
    for phase in range(4):
        pad, tag = resting()
        pad.advance(phase)
        tags = [tag, Tag(other)]
        pad.chip.place(tags[1])
        pad.advance(100)
        pad.chip.lift(tags.pop(lifted_first))
        pad.hold(1000, *tags)
        assert pad.events == [ROBIN, SEVERAL]
        pad.advance(AWAY_MS)
        pad.hold(20, *tags)
        assert pad.events == [ROBIN, SEVERAL, tags[0].uid]


def test_one_false_collision_is_not_a_crowd():
    pad = Pad()

    def collide_once(answer):
        if answer.length == 40:
            answer.collision, pad.chip.garble = 11, None

    pad.chip.garble = collide_once
    pad.hold(50, Tag(ROBIN))
    assert pad.events == [ROBIN]


@pytest.mark.parametrize("stranger", [Phone(), BankCard(), Tag(b"\x08\x01\x02\x03")], ids=repr)
def test_phones_and_bank_cards_are_refused_once_a_placing(stranger):
    pad = Pad()
    for _ in range(3):  # A phone has a new UID after each wobble.
        pad.hold(100, stranger)
        pad.advance(50)
    assert (pad.events, pad.taps.present) == ([FOREIGN], None)
    pad.advance(AWAY_MS)
    pad.hold(100, stranger)
    assert pad.events == [FOREIGN, FOREIGN]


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


def test_a_stall_is_no_removal_even_with_a_wobble_on_either_side():
    pad, tag = resting(10)
    pad.chip.lift(tag)
    pad.advance(100)
    pad.advance(60_000, stalled=True)
    pad.advance(100)
    pad.hold(200, tag)
    assert pad.events == [ROBIN]


UPSETS = {
    "brown-out": rc.Chip.brown_out,
    "heat": rc.Chip.overheat,
    "deaf": lambda chip: setattr(chip, "deaf", True),
    "ASK lost": lambda chip: chip.registers.__setitem__(rc.TX_ASK, 0),
    "timer lost": lambda chip: chip.registers.__setitem__(rc.T_MODE, 0),
    "CRC switched on": lambda chip: chip.registers.__setitem__(rc.RX_MODE, 0x80),
}


@any_pace
@pytest.mark.parametrize("upset", UPSETS)
def test_the_reader_recovers_under_a_resting_card(upset, step):
    for phase in range(4):
        pad, tag = resting(step)
        pad.advance(phase * step)
        UPSETS[upset](pad.chip)
        pad.advance(200 + 80 * step)
        answers = pad.taps.answers
        pad.advance(8 * step)
        assert pad.taps.answers > answers and not pad.taps.fault
        pad.chip.lift(tag)
        pad.hold(20 + 4 * step, Tag(WREN))
        assert pad.events == [ROBIN, WREN]


@pytest.mark.parametrize("upset", UPSETS)
def test_the_reader_recovers_with_an_empty_pad(upset):
    pad = Pad(10)
    UPSETS[upset](pad.chip)
    pad.hold(2100, Tag(ROBIN))
    assert pad.events == [ROBIN]


@any_pace
@pytest.mark.parametrize(("miso", "fault"), [(0x00, NO_ANSWER), (0xFF, ALL_ONES), (0x4A, BAD_LINK)])
def test_a_wiring_fault_is_named_and_clears_itself(miso, fault, step):
    pad, _ = resting(step)
    pad.chip.stuck = miso
    pad.advance(2000)
    assert pad.taps.fault == fault
    assert longest_busy(pad, 200) == 0
    pad.chip.stuck = None
    pad.advance(2000)
    assert (pad.taps.fault, pad.events, pad.taps.present) == (0, [ROBIN], ROBIN)


def test_no_steady_byte_on_the_bus_passes_for_a_reader():
    for miso in range(256):
        pad = Pad(25)
        pad.chip.stuck = miso
        pad.advance(2200 if miso == 0x83 else 200)  # 83 passes the health check, not the reset.
        assert pad.taps.fault and not pad.events, miso


def test_starting_with_no_reader():
    pad = Pad(warm_up=False)
    pad.chip.stuck = 0
    assert longest_busy(pad, 500) < 60
    assert (pad.taps.fault, pad.taps.version) == (NO_ANSWER, 0)


@pytest.mark.parametrize("version", [0x12, 0x88, 0x91, 0xB2])
def test_clones_with_slow_crystals_are_accepted(version):
    pad, _ = resting(version=version, start_us=45_000)
    assert (pad.taps.version, pad.taps.fault) == (version, 0)


@pytest.mark.parametrize("trouble", ["garble", "crowd", "masked"])
def test_busy_is_bounded(trouble):
    pad, other = Pad(), Tag(WREN)
    pad.chip.place(Tag(ROBIN))
    if trouble == "garble":
        pad.chip.garble = break_parity
    else:
        other.weak = trouble == "masked"
        pad.chip.place(other)
    assert 0 < longest_busy(pad, 200) < 50
    assert longest_busy(pad, 1000) == 0


def test_a_loop_that_is_always_late_still_gets_to_draw():
    pad = Pad()
    busy = []
    for _ in range(10):
        pad.ms += 90
        pad.poll()
        busy.append(pad.taps.busy)
    assert busy == [True, False] * 5


def test_the_tick_wrap_changes_nothing():
    def story(start):
        pad = Pad(7, ms=start)
        pad.hold(100, Tag(ROBIN))
        pad.advance(WOBBLE_MS)
        pad.hold(100, Tag(ROBIN))
        pad.advance(AWAY_MS)
        pad.hold(100, Tag(ROBIN))
        return pad.events, pad.chip.transactions

    expected = story(10_000)
    assert expected[0] == [ROBIN, ROBIN]
    for before_wrap in [*range(8, 25), *range(25, 1200, 29)]:
        assert story(TICKS - before_wrap) == expected, before_wrap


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
