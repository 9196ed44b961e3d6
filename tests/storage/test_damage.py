"""One damaged bit, byte or block costs at most what it touches, and never in silence."""

import json
import os
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from birdtable import storage
from birdtable.storage import page
from host_tools.sim.flash import Flash
from host_tools.stored import layout
from tests.storage.stores import (
    Format1,
    blank,
    changed,
    cut_in,
    flipped,
    frozen,
    header,
    history,
    kept,
    opened,
    patched,
    play,
    stick,
)

TRIALS = int(os.environ.get("BIRDTABLE_DAMAGE_TRIALS", 20))


@cache
def evenings():
    def fill(store):
        stick(store, range(60))
        play(store, "aside", 30, "Cy", "Di")
        for game in range(9):
            play(store, "often", 70, f"A{game}", f"B{game}", winners=[game % 2], first=game * 100)
            storage.players.remember(store, f"A{game}", bytes([game]) * 4, b"")
            store.set("game", game)
            stick(store, range(100 + 4 * game, 104 + 4 * game))
        store.add("aside", b"more", [])

    return changed(blank(), fill)


def format_2(chance, after):
    flash = Flash(evenings(), chance.getrandbits(32), chance.randrange(8))
    if after == "self-test":
        assert storage.rollover.self_test(opened(flash))
    elif after == "tear":
        size = chance.choice((5, 5, 250))  # so that now and then it is a hand-over that is cut
        adding = lambda: [opened(flash).add("aside", bytes(size), []) for _ in range(9)]  # noqa: E731
        cut_in(flash, chance.randrange(9 if size == 5 else 45), adding)
    if chance.random() < 0.7:
        store = opened(flash)
        for number in range(chance.randrange(1, 40)):
            store.add("aside", b"then" + bytes([number]), [])
    return flash.stored()


def format_1(chance, after):
    def tear(data):
        done = chance.randrange(1, len(data))
        return data[:done] + bytes([data[done] | chance.getrandbits(8)])

    old = Format1(frozen(1))
    if after == "self-test":
        old.self_test()
    elif after == "tear":
        old.add(page.EVENT, b"torn..", tear)
    for number in range(chance.randrange(12)):
        old.add(page.EVENT, b"then" + bytes([number]))
    return old.stored


def spoilt(stored, size, chance):
    """Mostly where something is stored, and as often in nvm as in the file."""
    part = chance.choice(("nvm", "store"))
    data = getattr(stored, part)
    at = chance.randrange(len(data) - 1)
    while data[at] == 0xFF and chance.random() < 0.995 if part == "store" else False:
        at = chance.randrange(len(data) - 1)
    if size == "block":
        at = min(at, len(data) - 512) // 512 * 512
        new = patched(data, at, chance.choice((bytes(512), b"\xff" * 512, chance.randbytes(512))))
    else:
        new = flipped(
            data, at, 1 << chance.randrange(8) if size == "bit" else chance.randrange(1, 256)
        )
    return replace(stored, **{part: new}), f"{part} at {at}"


def events_in(games):
    return sum(len(game[2]) for game in games)


@pytest.mark.parametrize("size", ["bit", "byte", "block"])
@pytest.mark.parametrize("after", ["nothing", "tear", "self-test"])
@pytest.mark.parametrize("make", [format_1, format_2])
def test_damage_costs_only_what_it_touches_and_is_told(make, after, size):
    for seed in range(TRIALS):
        chance = Random(f"{after} {size} {seed}")
        sound = make(chance, after)
        stored, where = spoilt(sound, size, chance)
        where = f"seed {seed}, {where}"
        had, (played, told) = kept(sound.open()), history(sound)
        assert not told, where
        flash = Flash(stored)
        untouched = bytes(flash.data)
        store = opened(flash)
        assert not store.trouble or (store.lost and flash.data == untouched), where
        has, (games, told) = kept(store), history(stored)
        if size == "bit" and after == "tear" and events_in(games) == events_in(played) + 1:
            continue  # the flip has finished the torn write
        if (has, games) != (had, played) and not (size == "byte" and store.cut_short):
            # A bit or a byte is mended, unless it looks like a cut, and is told as one.
            assert size == "block" or after == "tear" or make is format_1, where
            assert size != "bit" or events_in(games) == events_in(played), where
            if make is format_1 and size == "block" and "nvm" in where and not told:
                # Format 1 has no marks, so a page whose end has gone blank looks cut there.
                assert (
                    page.used(bytearray(stored.nvm), page.SIZE) <= int(where.split()[-1])
                    or store.cut_short
                ), where
                continue
            assert told, where
            assert has == had or store.trouble or any(game[-1] for game in has["games"].values()), (
                where
            )
        check_the_rest(had, has, played, games, where)
        if store.trouble:
            storage.rollover.accept_damage(store)
        stick(store, [999])
        again = opened(flash)
        assert not again.trouble and kept(again) == kept(store), where


def check_the_rest(had, has, played, games, where):
    assert has["stickers"].items() <= had["stickers"].items(), where
    assert len(had["stickers"]) - len(has["stickers"]) <= 512 // 20 + 2, where
    by_header = {json.dumps(game[0]): game for game in played}
    for game, won, events, _, _ in games:
        _, really_won, all_events, _, _ = by_header[json.dumps(game)]
        assert won in (0, really_won), where
        assert events == all_events[: len(events)] or len(events) == len(all_events) + 1, where
    assert sum(game not in games for game in played) <= 3, where


def books(old, *players):
    old.add(page.GAME, json.dumps(header("birds", *players)).encode())
    return old


def test_after_the_self_test_a_bit_of_the_header_loses_nothing():
    old = Format1()
    old.self_test()
    books(old).add(page.EVENT, b"book")
    for bit in range(96):
        flash = Flash(replace(old.stored, nvm=flipped(old.stored.nvm, bit // 8, 1 << bit % 8)))
        assert kept(opened(flash)) == kept(opened(flash)) == kept(old.stored.open())


def test_a_bit_of_a_filed_pages_header_loses_nothing():
    for stored in (frozen(1), evenings()):
        at = layout(stored.store).page_at(0)
        for byte in range(page.HEADER):
            assert history(replace(stored, store=flipped(stored.store, at + byte))) == history(
                stored
            )


def test_a_torn_entry_does_not_hide_damage_to_the_one_before():
    old = books(Format1())
    third = old.add(page.EVENT, b"third")
    old.add(page.EVENT, b"torn.", lambda data: data[:4])
    old.add(page.EVENT, b"again")
    for at in range(third, third + 10):
        for bits in (1, 0x81):
            store = replace(old.stored, nvm=flipped(old.stored.nvm, at, bits)).open()
            assert list(store.saved("birds").log.since(0)) == [b"third", b"again"]


def test_a_discarded_entry_stays_discarded_when_its_weak_bits_settle():
    old = books(Format1())
    at = old.add(page.EVENT, b"\0pass", lambda data: flipped(data, 2, 2))
    old.add(page.EVENT, b"again")
    new = changed(blank(), lambda store: play(store, "birds", 0))
    end = new.open().journal.end
    whole = changed(new, lambda store: store.add("birds", b"\0pass", []))
    torn = replace(whole, nvm=flipped(whole.nvm, end + 3, 6))
    new = changed(torn, lambda store: store.add("birds", b"again", []))
    for stored, weak, bits in ((old.stored, at + 2, 2), (new, end + 3, 6)):
        for nvm in (stored.nvm, flipped(stored.nvm, weak, bits)):
            store = replace(stored, nvm=nvm).open()
            assert game_events(store) == [b"again"] and not store.lost


def game_events(store):
    return list(store.saved("birds").log.since(0))


def test_a_game_whose_header_is_lost_gives_its_result_to_no_other():
    old = books(Format1(), "Robin", "Wren")
    old.add(3, b"\0\1last")
    second = old.end
    books(old, "Owl", "Finch").add(3, b"\0\2last")
    new = changed(blank(), lambda store: play(store, "birds", 1, "Robin", "Wren", winners=[0]))
    end = new.open().journal.end
    new = changed(new, lambda store: play(store, "birds", 1, "Owl", "Finch", winners=[1]))
    for stored, at in ((old.stored, second), (new, end)):
        store = replace(stored, nvm=patched(stored.nvm, at, bytes(20))).open()
        assert (
            store.games[store.latest]["players"] == ["Robin", "Wren"]
            and store.winners("birds") == 1
        )
        assert store.lost == ["game"] and not store.saved("birds").damaged


def test_what_is_played_before_the_damage_is_accepted_is_saved_then():
    stored = evenings()
    flash = Flash(replace(stored, nvm=patched(stored.nvm, 200, bytes(30))))
    store = opened(flash)
    assert store.trouble
    play(store, "often", 50)
    store.add("aside", b"unsaved", [])
    wanted = kept(store)
    assert wanted["games"]["aside"][2][-1] == b"unsaved"
    storage.rollover.accept_damage(store)
    assert kept(opened(flash)) == wanted


@pytest.mark.parametrize(
    "left", [Random(1).randbytes(page.SIZE), b"hello".ljust(page.SIZE, b"\xff")]
)
def test_what_other_firmware_left_in_a_new_boards_nvm_is_cleared(left):
    stored = changed(replace(blank(), nvm=left), lambda store: store.set("sound", False))
    assert stored.open().settings == {"sound": False}


@pytest.mark.parametrize("fill", [bytes(page.SIZE), Random(1).randbytes(page.SIZE)])
def test_a_used_boards_nvm_is_not_erased_unasked(fill):
    flash = Flash(replace(evenings(), nvm=fill))
    store = opened(flash)
    assert store.trouble and "stickers" in store.lost and flash.stored().nvm == fill
