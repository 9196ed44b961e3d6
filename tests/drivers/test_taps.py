"""One placing is one tap on either reader, whatever the hand, the loop or the reader does."""

import pytest

from birdtable.drivers import ALL_ONES, BAD_LINK, NO_ANSWER, TICKS
from birdtable.drivers.taps import AWAY_MS, AWAY_POLLS, FOREIGN, SEVERAL, WOBBLE_MS
from host_tools.sim.tags import BankCard, Phone, Tag, Type4Sticker
from tests.support.pad import ROBIN, WREN, Pad, break_parity, longest_busy, resting

pytestmark = pytest.mark.parametrize("reader", ["rc522", "pn532"])

TWIN = ROBIN[:3] + WREN[3:]  # The same as ROBIN at the first cascade level.
UPSETS = {
    "brown-out": lambda chip: chip.brown_out(),
    "heat": lambda chip: chip.overheat(),
    "deaf": lambda chip: setattr(chip, "deaf", True),
}
any_pace = pytest.mark.parametrize("step", [1, 10, 25, 45, 90])


def test_a_resting_card_counts_once_and_never_holds_up_the_screen(reader):
    pad, _ = resting(reader=reader)
    assert longest_busy(pad, 5000) == 0
    assert (pad.events, pad.taps.present, pad.taps.misses) == ([ROBIN], ROBIN, 0)
    assert pad.taps.answers > 100


@any_pace
def test_a_wobble_does_not_count_again_and_a_removal_does(reader, step):
    for phase in range(4):
        pad, tag = resting(step, reader=reader)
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
def test_a_tap_of_150_ms_is_never_missed_in_a_redraw(reader, step):
    pad = Pad(step, reader=reader)
    for _ in range(40):  # The lengths are chosen to drift through the gaps and the resets.
        pad.hold(150, Tag(ROBIN))
        pad.advance(max(1101, AWAY_POLLS * step + 1))
    assert pad.events == [ROBIN] * 40


def test_no_tap_is_lost_to_the_periodic_reset(reader):
    for arrival in range(200, 500, 3):
        pad = Pad(45, reader=reader)
        pad.advance(arrival)
        pad.hold(150, Tag(ROBIN))
        assert pad.events == [ROBIN], arrival


@pytest.mark.parametrize(("other", "step"), [(WREN, 1), (WREN, 25), (WREN, 45), (TWIN, 25)])
def test_a_different_card_counts_at_once(reader, other, step):
    for phase in range(4 * step):
        pad, tag = resting(step, reader=reader)
        pad.advance(phase)
        pad.chip.lift(tag)
        pad.hold(150 if step > 1 else 60, Tag(other))
        assert pad.events == [ROBIN, other], phase


@pytest.mark.parametrize("step", [15, 25, 34, 45])
def test_a_run_of_cards_with_no_pause_between_them(reader, step):
    pad = Pad(step, reader=reader)
    for uid in [ROBIN, WREN] * 50:
        pad.hold(150, Tag(uid))
    assert pad.events == [ROBIN, WREN] * 50


@pytest.mark.parametrize("other", [WREN, TWIN])
@pytest.mark.parametrize("lifted_first", [0, 1])
def test_after_a_second_card_nothing_counts_until_the_pad_is_clear(reader, other, lifted_first):
    for phase in range(4):
        pad, tag = resting(reader=reader)
        pad.advance(phase)
        tags = [tag, Tag(other)]
        pad.chip.place(tags[1])
        pad.advance(100)
        pad.chip.lift(tags.pop(lifted_first))
        pad.hold(1000, *tags)
        assert pad.events == [ROBIN, SEVERAL]
        pad.advance(AWAY_MS)
        pad.hold(30, *tags)
        assert pad.events == [ROBIN, SEVERAL, tags[0].uid]


@pytest.mark.parametrize("stranger", [Phone(), BankCard(), Tag(b"\x08\x01\x02\x03")], ids=repr)
def test_phones_and_bank_cards_are_refused_once_a_placing(reader, stranger):
    pad = Pad(reader=reader)
    for _ in range(3):  # A phone has a new UID after each wobble.
        pad.hold(100, stranger)
        pad.advance(50)
    assert (pad.events, pad.taps.present) == ([FOREIGN], None)
    pad.advance(AWAY_MS)
    pad.hold(100, stranger)
    assert pad.events == [FOREIGN, FOREIGN]


def test_a_stall_is_no_removal_even_with_a_wobble_on_either_side(reader):
    pad, tag = resting(10, reader=reader)
    pad.chip.lift(tag)
    pad.advance(100)
    pad.advance(60_000, stalled=True)
    pad.advance(100)
    pad.hold(200, tag)
    assert pad.events == [ROBIN]


@any_pace
@pytest.mark.parametrize("upset", UPSETS)
def test_the_reader_recovers_under_a_resting_card(reader, upset, step):
    for phase in range(4):
        pad, tag = resting(step, reader=reader)
        pad.advance(phase * step)
        UPSETS[upset](pad.chip)
        pad.advance(200 + 80 * step)
        answers = pad.taps.answers
        pad.advance(50 + 8 * step)
        assert pad.taps.answers > answers and not pad.taps.fault
        pad.chip.lift(tag)
        pad.hold(60 + 4 * step, Tag(WREN))
        assert pad.events == [ROBIN, WREN]


@pytest.mark.parametrize("upset", UPSETS)
def test_the_reader_recovers_with_an_empty_pad(reader, upset):
    pad = Pad(10, reader=reader)
    UPSETS[upset](pad.chip)
    pad.hold(600, Tag(ROBIN))
    assert pad.events == [ROBIN]


@any_pace
@pytest.mark.parametrize(("miso", "fault"), [(0x00, NO_ANSWER), (0xFF, ALL_ONES), (0x4A, BAD_LINK)])
def test_a_wiring_fault_is_named_and_clears_itself(reader, miso, fault, step):
    pad, _ = resting(step, reader=reader)
    pad.chip.stuck = miso
    pad.advance(2000)
    assert pad.taps.fault == fault
    assert longest_busy(pad, 200) == 0
    pad.chip.stuck = None
    pad.advance(2000)
    assert (pad.taps.fault, pad.events, pad.taps.present) == (0, [ROBIN], ROBIN)


def test_starting_with_no_reader(reader):
    pad = Pad(warm_up=False, reader=reader)
    pad.chip.stuck = 0
    assert longest_busy(pad, 500) < 60
    assert (pad.taps.fault, pad.taps.version) == (NO_ANSWER, 0)


@pytest.mark.parametrize("trouble", ["garble", "crowd", "masked"])
def test_busy_is_bounded(reader, trouble):
    pad, other = Pad(reader=reader), Tag(WREN)
    pad.chip.place(Tag(ROBIN))
    if trouble == "garble":
        pad.chip.garble = break_parity
    else:
        other.weak = trouble == "masked"
        pad.chip.place(other)
    assert longest_busy(pad, 200) < 50
    assert longest_busy(pad, 1000) <= 1


def test_a_loop_that_is_always_late_still_gets_to_draw(reader):
    pad = Pad(reader=reader)
    busy = []
    for _ in range(30):
        pad.ms += 90
        pad.poll()
        busy.append(pad.taps.busy)
    assert busy[:2] == [True, False] and busy.count(False) >= 3


def test_the_tick_wrap_changes_nothing(reader):
    def story(start):
        pad = Pad(7, ms=start, reader=reader)
        pad.hold(100, Tag(ROBIN))
        pad.advance(WOBBLE_MS)
        pad.hold(100, Tag(ROBIN))
        pad.advance(AWAY_MS)
        pad.hold(100, Tag(ROBIN))
        return pad.events, pad.chip.transactions

    expected = story(10_000)
    assert expected[0] == [ROBIN, ROBIN]
    for before_wrap in [*range(48, 60), *range(25, 1200, 59)]:
        assert story(TICKS - before_wrap) == expected, before_wrap


def test_a_type_4_sticker_counts_like_any_other(reader):
    pad = Pad(reader=reader)
    pad.hold(500, Type4Sticker(ROBIN))
    assert pad.events == [ROBIN]


@pytest.mark.parametrize("uid", [ROBIN[3:], ROBIN + b"abc"], ids=len)
def test_short_and_long_uids(reader, uid):
    pad = Pad(reader=reader)
    pad.hold(100, Tag(uid))
    assert pad.events == [uid]


@pytest.mark.parametrize("step", [1, 25, 45])
def test_a_deaf_reader_is_cured_within_half_a_second(reader, step):
    for phase in range(0, 450, 37):
        pad = Pad(step, reader=reader)
        pad.advance(phase)
        pad.chip.deaf = True
        pad.hold(500, Tag(ROBIN))
        assert pad.events == [ROBIN], phase
