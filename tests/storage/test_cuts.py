"""The power fails in every flash operation of whole games, and again in the recovery."""

from itertools import count

import pytest

from birdtable import storage
from birdtable.storage import page
from host_tools.install.store_layout import resized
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
    yield lambda store: storage.games.begin(store, header("x"))
    yield lambda store: storage.games.begin(store, header("y"))
    for at in range(8):
        kind = "xy"[at % 3 == 0]
        yield lambda store, k=kind, n=at: store.add(k, bytes([n]) * 5, [], b"m" * (n % 2))
        yield lambda store, n=at: store.set("filler", "x" * 900 + str(n))
    yield lambda store: store.undo("x", [])
    yield lambda store: store.stick(b"\x04abcdef", b"key1")
    yield lambda store: storage.players.remember(store, "Ann", b"key1", b"\x04token")
    yield lambda store: storage.players.rename(store, "Ann", "Zoë")
    yield lambda store: store.add("x", b"last", [1])
    yield lambda store: storage.rollover.self_test(store)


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


@pytest.mark.slow
@pytest.mark.parametrize(("start", "skew"), [(blank, 0), (lambda: frozen(1), 3), (migrated, 5)])
def test_no_cut_loses_what_was_confirmed(start, skew):
    flash = Flash(start(), skew, skew)
    first = opened(flash).journal.sequence
    cuts = sum(cut_everywhere(flash, action) for action in actions())
    assert opened(flash).journal.sequence > first
    print(f"cuts tried: {cuts}")


@pytest.mark.slow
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


@pytest.mark.parametrize("ring", [10, 61, pytest.param(146, marks=pytest.mark.slow)])
def test_no_number_of_cuts_loses_a_game_that_is_being_carried_forward(ring):
    def begin(store):
        play(store, "aside", 0)
        while not store.game_is_full("aside") and store.places["aside"]["size"] < 20_000:
            store.add("aside", bytes([store.places["aside"]["step"]]) * 30, [])

    flash, numbers, cuts = (
        Flash(changed(blank(page.file_size(ring)), begin)),
        (tries // 10 for tries in count()),
        0,
    )
    wanted, store = sound(flash)["games"], opened(flash)
    while store.places["aside"]["pages"][0] == 0:
        before = bytes(flash.data)
        store.set("filler", "x" * 1000)
    flash.data[:] = before
    store = opened(flash)
    while store.places["aside"]["pages"][0] == 0:
        number = next(numbers)
        if cut_in(flash, number, lambda: opened(flash).set("filler", "x" * 1000)):
            cuts += 1
        store = flash.stored().open()
    assert sound(flash)["games"] == wanted and not history(flash.stored())[1] and cuts > 40
