"""No fault adds or repeats a tap, and the reader is ready after each."""

import random

import pytest

from birdtable.drivers.taps import FOREIGN, SEVERAL, UNREADABLE
from host_tools.sim.noise import FAULTS, Noise
from host_tools.sim.tags import Tag
from tests.support.pad import ROBIN, WREN, Pad

EXACTLY = {
    "crowd": [SEVERAL],
    "shared_prefix": [SEVERAL],
    "second_card": [ROBIN, SEVERAL],
    "phone": [FOREIGN, ROBIN],
    "bank_card": [FOREIGN, ROBIN],
}


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault(fault):
    outcomes = set()
    for seed in range(24):
        pad = Pad(step=(10, 17, 25)[seed % 3], absolute_coll_pos=seed % 2 == 1)
        logged = []
        noise = Noise(seed, pad.chip, pad.advance, logged.append, rate=0)
        noise.tap(Tag(WREN))
        noise.tap(Tag(ROBIN), fault)
        assert (pad.chip.tags, pad.taps.fault, pad.taps.present) == ([], 0, None)
        noise.tap(Tag(WREN))
        assert (logged, noise.faults) == ([fault], 1)
        assert pad.events[0] == pad.events[-1] == WREN
        outcomes.add(tuple(pad.events[1:-1]))
    if fault == "unknown_sticker":
        assert all(len(o) == 2 and o[0] not in (ROBIN, WREN) and o[1] == ROBIN for o in outcomes)
    elif fault == "false_collision":
        assert outcomes <= {(ROBIN,), (ROBIN, SEVERAL), (SEVERAL,), (UNREADABLE,)}
    elif fault == "deaf":
        assert outcomes <= {(ROBIN,), ()}
    elif fault == "snatch":  # Gone before any of its UID was heard, it passes for the last card.
        assert {(UNREADABLE,)} < outcomes <= {(ROBIN,), (UNREADABLE,), ()}
    elif fault.endswith("_error"):
        assert outcomes == {(ROBIN,), (UNREADABLE,)}
    else:
        assert outcomes == {tuple(EXACTLY.get(fault, [ROBIN]))}


def noisy_evening(seed, taps, reader="rc522", faults=()):
    """Taps cards until each counts. Returns those meant, those counted and the faults."""
    chance = random.Random(seed)
    deck = [b"\x04" + chance.randbytes(6) for _ in range(5)]
    pad = Pad(step=chance.randint(10, 25), reader=reader)
    logged = []
    noise = Noise(seed, pad.chip, pad.advance, logged.append, rate=0.6)
    meant = chance.choices(deck, k=taps)
    for uid in meant:
        before = len(pad.events)
        for _ in range(20):
            noise.tap(Tag(uid), chance.choice(faults) if faults else None)
            if uid in pad.events[before:]:
                break
    return meant, [event for event in pad.events if event in deck], logged


def test_an_evening_of_noise_counts_exactly_the_cards_meant():
    meant, counted, logged = noisy_evening(0, 250)
    assert counted == meant
    assert set(logged) == set(FAULTS)


def test_the_same_evening_on_a_pn532():
    faults = [fault for fault in FAULTS if not fault.endswith("_error")]
    meant, counted, logged = noisy_evening(1, 150, "pn532", faults)
    assert counted == meant
    assert set(logged) == set(faults)


@pytest.mark.parametrize("fault", ["crc_error", "parity_error", "bcc_error"])
def test_damage_on_the_air_gives_a_pn532_no_wrong_card(fault):
    """It hides such damage, so a card that keeps failing looks like one that was lifted."""
    pad = Pad(step=17, reader="pn532")
    noise = Noise(0, pad.chip, pad.advance, print)
    for _ in range(20):
        noise.tap(Tag(ROBIN), fault)
    assert set(pad.events) == {ROBIN}


def test_a_seed_decides_the_faults():
    assert noisy_evening(7, 20) == noisy_evening(7, 20) != noisy_evening(8, 20)


@pytest.mark.parametrize("fault", ["bus_ff", "crc_error", "crowd"])
def test_an_interrupted_fault_is_cleared_away(fault):
    chip = Pad().chip

    def advance(ms, **_):
        if chip.stuck or chip.garble or len(chip.tags) > 1:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        Noise(0, chip, advance, lambda _: None).tap(Tag(ROBIN), fault)
    assert (chip.tags, chip.stuck, chip.garble) == ([], None, None)


def test_an_unknown_fault_is_refused():
    pad = Pad()
    with pytest.raises(ValueError, match="gremlins"):
        Noise(0, pad.chip, pad.advance, print).tap(Tag(ROBIN), "gremlins")
