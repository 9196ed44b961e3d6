"""The power fails in every flash operation of whole games, and again in the recovery."""

from itertools import count

import pytest

from birdtable.device import open_store
from birdtable.storage.games import SavedGame
from host_tools.bench.figure import played
from host_tools.sim.flash import Flash, PowerCut
from tests.support.table import both_decks, deck

HEADER = {"game": "x", "players": ["Ann", "Bo"]}


def opened(flash):
    return open_store(flash.nvm, flash.open, flash.sync)


def kept(store):
    assert not store.trouble
    saved = SavedGame()
    for record in store.game_records() if store.game else ():
        saved.take(*record)
    assert not saved.damaged
    events = list(saved.log.since(0))
    return store.game, events, store.winners, dict(store.settings), bytes(store.stickers.table)


def actions(name):
    """A whole game with an Undo now and then, among settings and new stickers."""
    events = played(deck(name), 3, 1).events
    yield lambda store: store.begin(HEADER)
    for at, event in enumerate(events):
        winners = [1] if at == len(events) - 1 else []
        yield lambda store, e=event, w=winners: store.add(e, w)
        if at % 9 == 0:
            yield lambda store: store.undo([])
            yield lambda store, e=event, w=winners: store.add(e, w)
        if at % 20 == 0:
            yield lambda store, n=at: store.set("roster", ["x" * 150, n])
            yield lambda store, n=at: store.stick(
                b"\x04abcd" + n.to_bytes(2), b"key" + bytes([n % 7])
            )
    for _ in range(8):  # so that even the short game meets a hand-over
        yield lambda store: store.set("filler", "x" * 900)


def recover(flash):
    """Opening the store, and the first write after it, which changes nothing."""
    store = opened(flash)
    uid = store.stickers.uid_of(list(store.stickers.card_keys())[-1])
    store.stick(uid, store.stickers.key_of(uid))


def cut_in(flash, number, do):
    """True if `do` came to its flash operation of that number, and was cut there."""
    steps = count()
    flash.step = lambda operation, sector: next(steps) == number
    try:
        do()
    except PowerCut:
        return True
    finally:
        flash.step = lambda operation, sector: False
    return False


@pytest.mark.parametrize(
    ("name", "skew"), [("shrubbery", 1), ("shrubbery", 4)] + [("birds", skew) for skew in range(8)]
)
def test_no_cut_loses_what_was_confirmed(name, skew):
    flash = Flash(both_decks(), skew, skew)
    cuts = 0
    for action in actions(name):
        start, before = bytes(flash.data), kept(opened(flash))
        action(opened(flash))
        end, after = bytes(flash.data), kept(opened(flash))
        for step in count():
            flash.data[:] = start
            if not cut_in(flash, step, lambda: action(opened(flash))):  # noqa: B023
                break
            torn = bytes(flash.data)
            for again in count():
                cuts += 1
                flash.data[:] = torn
                was_cut = cut_in(flash, again, lambda: recover(flash))
                store = opened(flash)
                found = kept(store)
                assert found in (before, after)
                if found == before:
                    action(store)
                    assert kept(opened(flash)) == after
                if not was_cut:
                    break
        assert flash.others_are_whole()
        flash.data[:] = end
    assert opened(flash).journal.sequence >= 2
    print(f"cuts tried: {cuts}")
