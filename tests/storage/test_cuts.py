"""The power fails in every flash operation of whole games, and again in the recovery."""

from itertools import count

import pytest

from birdtable.storage import page
from host_tools.board.layouts import resized
from host_tools.sim.flash import Flash
from host_tools.stored import Stored
from tests.storage.stores import (
    PICO_W,
    blank,
    changed,
    cut_in,
    frozen,
    header,
    history,
    kept,
    opened,
    play,
    stick,
)


def actions():
    """Two games at once, among all the other things that are saved, over two hand-overs."""
    yield lambda store: store.begin(header("x"))
    yield lambda store: store.begin(header("y"))
    for at in range(8):
        kind = "xy"[at % 3 == 0]
        yield lambda store, k=kind, n=at: store.add(k, bytes([n]) * 5, [], b"m" * (n % 2))
        yield lambda store, n=at: store.set("filler", "x" * 900 + str(n))
    yield lambda store: store.undo("x", [])
    yield lambda store: store.stick(b"\x04abcdef", b"key1")
    yield lambda store: store.remember("Ann", b"key1", b"\x04token")
    yield lambda store: store.rename("Ann", "Zoë")
    yield lambda store: store.add("x", b"last", [1])
    yield lambda store: store.self_test()


def sound(flash):
    store = opened(flash)
    assert not store.trouble
    return kept(store)


def cut_everywhere(flash, action):
    """Leaves `flash` with the action done, and returns how many cuts were tried."""
    start, before = bytes(flash.data), sound(flash)
    action(opened(flash))
    end, after, cuts = bytes(flash.data), sound(flash), 0
    for step in count():
        flash.data[:] = start
        if not cut_in(flash, step, lambda: action(opened(flash))):
            break
        torn = bytes(flash.data)
        for again in count():
            cuts += 1
            flash.data[:] = torn
            was_cut = cut_in(flash, again, lambda: opened(flash).save(page.SETTINGS, b"{}"))
            if (found := sound(flash)) != after:
                assert found == before
                action(opened(flash))
                assert sound(flash) == after
            if not was_cut:
                assert not history(flash.stored())[1]
                break
    assert flash.others_are_whole()
    flash.data[:] = end
    return cuts


def migrated():
    return Stored(frozen(1).nvm, resized(frozen(1), PICO_W))


@pytest.mark.parametrize(("start", "skew"), [(blank, 0), (lambda: frozen(1), 3), (migrated, 5)])
def test_no_cut_loses_what_was_confirmed(start, skew):
    flash = Flash(start(), skew, skew)
    first = opened(flash).journal.sequence
    cuts = sum(cut_everywhere(flash, action) for action in actions())
    assert opened(flash).journal.sequence > first
    print(f"cuts tried: {cuts}")


def test_no_cut_loses_a_game_that_is_being_carried_forward():
    def begin(store):
        stick(store, range(5))
        play(store, "aside", 45)

    flash = Flash(changed(blank(), begin), skew=2)
    store = opened(flash)
    while store.places["aside"]["pages"][0] == 0:
        before = bytes(flash.data)
        store.set("filler", "x" * 1000)
    flash.data[:] = before
    cuts = cut_everywhere(flash, lambda store: store.set("filler", "y" * 1000))
    assert opened(flash).places["aside"]["pages"][0] > 0
    print(f"cuts tried: {cuts}")
