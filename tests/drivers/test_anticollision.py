"""Whole UIDs come out of the field, alone or from a crowd."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from birdtable.drivers import CARD, CROWD
from birdtable.drivers.taps import SEVERAL
from host_tools.sim.tags import Tag
from tests.support.pad import ROBIN, Pad

# A last level never begins with the cascade tag.
uids = st.one_of(st.binary(min_size=n, max_size=n) for n in (4, 7, 10)).filter(
    lambda uid: uid[-4] != 0x88
)
seeded = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def flipped(uid, *bits):
    value = int.from_bytes(uid, "little") ^ sum(1 << bit for bit in bits)
    return value.to_bytes(len(uid), "little")


def first_read(in_field, absolute, parity=True):
    """The scanner's first news, which a failed attempt would spoil, and the UID with it."""
    pad = Pad(warm_up=False, absolute_coll_pos=absolute, collision_parity=parity)
    for uid in in_field:
        pad.chip.place(Tag(uid))
    scanner = pad.reader.scanner
    for pad.ms in (0, 1, *range(60, 190)):
        if news := scanner.step(pad.ms):
            return news, scanner.uid
    return None, None


@seeded
@given(uids)
def test_any_uid_is_read_whole(uid):
    assert first_read([uid], False) == (CARD, uid)


@pytest.mark.parametrize("absolute", [False, True])
@pytest.mark.parametrize("uid", [ROBIN[3:], ROBIN, ROBIN + b"\x01\x02\x03"], ids=len)
def test_two_cards_colliding_at_every_bit_of_every_level(uid, absolute):
    for bit in range(8 * len(uid)):
        pair = [uid, flipped(uid, bit)]
        for parity in (True, False):
            news, read = first_read(pair, absolute, parity)
            assert news == CROWD and read in pair, bit


@pytest.mark.parametrize("absolute", [False, True])
def test_three_cards_colliding_at_every_pair_of_bits_of_a_level(absolute):
    base = bytes.fromhex("04000000000000")
    for level in (range(24), range(24, 56)):
        for first in level:
            for second in range(first + 1, level.stop):
                three = [base, flipped(base, first), flipped(base, first, second)]
                news, read = first_read(three, absolute)
                assert news == CROWD and read in three, (first, second)


@seeded
@given(st.lists(uids, min_size=2, max_size=6, unique=True), st.booleans())
def test_any_crowd_yields_one_of_its_uids(crowd, absolute):
    news, read = first_read(crowd, absolute)
    assert news == CROWD and read in crowd


@pytest.mark.parametrize("step", [1, 45])
def test_a_pair_is_refused_whichever_bit_tells_them_apart(step):
    """From bit 24 on they share their first three bytes, and pass the first SELECT together."""
    for bit in range(56):
        pad = Pad(step)
        pad.hold(150, Tag(ROBIN), Tag(flipped(ROBIN, bit)))
        assert pad.events == [SEVERAL], bit
