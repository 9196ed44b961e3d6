"""The PN532's frames on the bus: the model against Adafruit's own driver, and ours against it."""

import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from adafruit_pn532 import adafruit_pn532
from adafruit_pn532.spi import PN532_SPI

from birdtable.drivers import BAD_LINK
from birdtable.drivers.pn532 import PN532
from birdtable.drivers.taps import AWAY_MS, UNREADABLE
from host_tools.program.trim_pn532 import pn532_frames
from host_tools.sim.pn532 import ACK, SYNTAX_ERROR, Pn532Chip, frame
from host_tools.sim.tags import Tag
from host_tools.sim.wires import ChipSelect, Spi
from tests.support.pad import ROBIN, WREN, Pad, resting

LISTED = b"\xd5\x4b"


@pytest.fixture
def stock(monkeypatch):
    """The library as it comes, on a clock that only its sleeps move."""
    clock = [0.0]
    its_time = SimpleNamespace(
        monotonic=lambda: clock[0], sleep=lambda seconds: clock.append(clock.pop() + seconds)
    )
    # For the library alone: displayio may have a thread here, which sleeps too.
    monkeypatch.setattr("adafruit_pn532.spi.time", its_time)
    monkeypatch.setattr("adafruit_pn532.adafruit_pn532.time", its_time)
    chip = Pn532Chip(lambda: round(clock[0] * 1e6))
    select = ChipSelect(chip)
    select.switch_to_output = lambda value: None
    return chip, PN532_SPI(Spi(chip), select)


def test_the_frames_are_those_of_the_manual():
    assert frame(b"\xd4\x4a\x01\x00").hex() == "0000ff04fcd44a0100e100"
    assert frame(b"\x7f") == SYNTAX_ERROR


def test_the_stock_library_reads_a_card_from_the_model(stock):
    chip, library = stock
    assert library.firmware_version == (0x32, 1, 6, 7)
    assert library.read_passive_target(timeout=0.1) is None
    chip.place(Tag(ROBIN))
    assert library.read_passive_target(timeout=0.1) == ROBIN


def test_a_card_that_was_halted_needs_a_gap_in_the_field(stock):
    chip, library = stock
    chip.place(Tag(ROBIN))

    def search():
        return library.call_function(0x4A, 40, b"\2\0", timeout=0.1)

    assert search()[6:] == ROBIN and search() is None
    library.call_function(0x32, params=b"\1\0")
    adafruit_pn532.time.sleep(0.03)
    assert search()[6:] == ROBIN


def test_the_model_refuses_what_the_chip_would(stock):
    _, library = stock
    with pytest.raises(RuntimeError, match="unexpected"):
        library.call_function(0x4A, params=b"\3\0")
    library._write_data(frame(b"\xd4\x02")[:-2] + b"\1\0")
    assert not library._wait_ready(0.1)


def test_no_flipped_bit_in_an_answer_gives_another_uid():
    for bit in range(8 * 22):
        pad = Pad(10, reader="pn532")

        def flip(sent, bit=bit):
            if LISTED in sent:
                sent[bit // 8] ^= 1 << bit % 8

        pad.chip.spoil = flip
        pad.hold(100, Tag(ROBIN))
        pad.advance(AWAY_MS + 100)
        assert pad.events == [ROBIN if bit >= 8 * 21 else UNREADABLE], bit


@pytest.mark.parametrize(
    "wrong",
    [b"", ACK, SYNTAX_ERROR, frame(LISTED), frame(LISTED + b"\1\1\0\x44\0\7\4"), b"\xff" * 40],
)
@pytest.mark.parametrize("nth", range(1, 5))
def test_any_frame_may_be_wrong_once_under_a_resting_card(wrong, nth):
    pad, tag = resting(10, reader="pn532")
    seen = []

    def replace(sent):
        seen.append(sent)
        if len(seen) == nth:
            sent[:] = wrong

    pad.chip.spoil = replace
    pad.advance(600)
    pad.chip.lift(tag)
    pad.hold(150, Tag(WREN))
    assert pad.events == [ROBIN, WREN] and not pad.taps.fault


def test_a_link_that_spoils_every_frame_is_a_fault():
    pad = Pad(reader="pn532")
    pad.chip.spoil = bytearray.reverse
    pad.advance(1000)
    assert (pad.taps.fault, pad.events) == (BAD_LINK, [])


def test_it_never_sleeps_and_a_poll_is_a_few_transactions(monkeypatch):
    slept = []  # displayio may have a thread here, which sleeps
    monkeypatch.setattr(time, "sleep", lambda seconds: slept.append(threading.current_thread()))
    pad = Pad(warm_up=False, reader="pn532")
    costs = [pad.tick() for _ in range(1000)]
    pad.chip.place(Tag(ROBIN))
    costs += [pad.tick() for _ in range(300)]
    assert pad.events == [ROBIN] and max(costs) <= 6 and pad.taps.version == 0x32
    assert threading.current_thread() not in slept


def test_a_tap_during_a_stall_is_kept():
    pad = Pad(reader="pn532")
    pad.advance(50)
    pad.chip.place(tag := Tag(ROBIN))
    pad.advance(100, stalled=True)
    pad.chip.lift(tag)
    pad.advance(10)
    assert pad.events == [ROBIN]


@pytest.mark.parametrize("bits", [0, 0x08, 0x7E])
def test_an_empty_pad_never_restarts_the_chip_whatever_else_its_status_says(bits, monkeypatch):
    pad = Pad(reader="pn532")
    pad.chip.status_bits = bits
    monkeypatch.setattr(PN532, "_trouble", lambda *_: pytest.fail("the chip was restarted"))
    pad.advance(1500)
    pad.hold(150, Tag(ROBIN))
    assert pad.events == [ROBIN]


def test_the_gain_reaches_the_chip():
    pad = Pad(reader="pn532")
    assert pad.chip.analog[0] == 0x59
    pad.taps.set_gain(5)
    pad.advance(500)
    assert pad.chip.analog[0] == 0x69


def test_the_part_of_the_library_that_goes_on_the_board_is_enough(monkeypatch):
    kept = {}
    exec(pn532_frames(Path(adafruit_pn532.__file__).read_bytes()), kept)
    for name in vars(adafruit_pn532.PN532).keys() - vars(kept["PN532"]).keys():
        monkeypatch.delattr(adafruit_pn532.PN532, name)
    assert not hasattr(PN532_SPI, "call_function")
    resting(reader="pn532")
