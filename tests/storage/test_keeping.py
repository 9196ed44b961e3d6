"""What the store keeps: two open games, players, stickers, and a history that fills up."""

import sys
from dataclasses import replace

import pytest

from birdtable import storage
from birdtable.storage import DAMAGED, MOST_PLAYERS, NEWER, NO_FILE, READ_ONLY, page, results
from birdtable.storage.decks import MOST_STICKERS
from host_tools.decks.reading import read_deck
from host_tools.history.games import read_entries
from host_tools.install.store_layout import size_for
from host_tools.records.history import read_history
from host_tools.selfplay import played
from host_tools.sim.flash import Flash
from host_tools.stored import BLANK_STORE, Stored
from tests.storage.stores import (
    PICO_W,
    blank,
    changed,
    frozen,
    header,
    history,
    kept,
    opened,
    patched,
    play,
    save_record,
    stick,
)


@pytest.mark.parametrize(
    ("board", "most_bytes", "least_matches"),
    [("raspberry_pi_pico", 300_000, 50), ("raspberry_pi_pico_w", (490 - 400) * 1024, 9)],
)
def test_a_full_history_keeps_enough_matches(board, most_bytes, least_matches):
    stored = blank(size_for(board))
    assert len(stored.store) <= most_bytes
    stored.add_deck(deck := read_deck("shrubbery"))
    matches = [played(deck, 4, seed) for seed in range(6)]
    flash = Flash(stored)
    store, counts, count = opened(flash), [], 0
    stick(store, range(144))
    while len(counts) < 7:
        save_record(store, stored, matches[count % 6])
        count += 1
        if store.journal.oldest():
            games, damage = history(flash.stored())
            assert [game[2] for game in games] == [
                matches[n % 6].events for n in range(count - len(games), count)
            ]
            assert not damage
            counts.append(len(games))
    assert min(counts) >= least_matches and opened(flash).stickers.count() == 144
    print(f"{board}: {min(counts)} to {max(counts)} matches kept")


def test_a_game_put_aside_outlasts_any_number_of_others():
    flash = Flash(blank())
    store = opened(flash)
    play(store, "aside", 300, "Cy", "Di")
    for lap in range(6):
        wanted = kept(store)["games"]["aside"]
        for game in range(20):
            play(store, "often", 60, winners=[0])
            play(store, "third", game)
        store = opened(flash)
        assert kept(store)["games"]["aside"] == wanted and store.latest == "third"
        assert not store.game_is_full("aside")
        store.undo("aside", [])
        store.add("aside", bytes([lap]) * 255, [], b"m" * 20)
    games, damage = history(flash.stored())
    assert store.journal.oldest() > 20 and not damage
    assert [game[2] for game in games if game[0]["game"] == "aside"] == [
        kept(store)["games"]["aside"][2]
    ]


def test_games_that_fill_their_room_are_still_kept_whole():
    flash = Flash(blank())
    store = opened(flash)
    for kind in "xy":
        storage.games.begin(store, header(kind))
        while not store.game_is_full(kind):
            store.add(kind, b"an event", [])
    wanted = kept(store)["games"]
    for _ in range(150):
        store.set("filler", "x" * 900)
    assert kept(opened(flash))["games"] == wanted and len(wanted["y"][2]) > 100


def test_undo_drops_a_memo_and_a_win():
    def change(store):
        play(store, "x", 40, winners=[1, 8])
        assert store.winners("x") == 0x102 and store.saved("x").memos == {39: b"memo"}
        store.undo("x", [])

    store = changed(blank(), change).open()
    assert (store.winners("x"), store.saved("x").memos, store.saved("x").log.count) == (0, {}, 39)


def test_the_players_may_go_on_from_before_the_damage():
    stored = changed(blank(), lambda store: play(store, "x", 50))
    flash = Flash(replace(stored, nvm=patched(stored.nvm, 300, bytes(20))))
    store = opened(flash)
    storage.rollover.accept_damage(store)
    saved = store.saved("x")
    assert saved.damaged and 10 < saved.log.count < 50
    storage.games.recover(store, "x", saved.log.count, [])
    store.add("x", b"next", [])
    again = opened(flash).saved("x")
    assert not again.damaged and list(again.log.since(0)) == [*saved.log.since(0), b"next"]


def test_players_are_remembered_renamed_and_forgotten():
    def change(store):
        storage.games.begin(store, header("x", "Ann", "Bo"))
        storage.games.begin(store, header("x", "Bo", "Ann") | {"wins": {"Ann": 2}})
        for name in ("Cy", "Di", "Ann"):
            assert storage.players.remember(store, name, b"bird", name.encode())
        storage.players.remember(store, "Bo", b"", b"Cy")
        storage.players.rename(store, "Ann", "Zoë")
        storage.players.rename(store, "Di", "Dina")
        storage.players.forget(store, "Dina")

    stored = changed(blank(), change)
    for stored in (stored, changed(stored, lambda store: storage.rollover.accept_damage(store))):  # noqa: B020
        store = stored.open()
        assert store.players == [("Bo", b"", b"Cy"), ("Zoë", b"bird", b"Ann"), ("Cy", b"", b"")]
        assert (
            store.games[store.latest]["players"] == ["Bo", "Zoë"]
            and store.games[store.latest]["renamed"] == {"Di": "Dina"}
            and store.games[store.latest]["wins"] == {"Zoë": 2}
        )
        assert history(stored)[0][0][0]["players"] == ["Zoë", "Bo"]


def test_full_tables_are_refused_and_never_trimmed():
    flash = Flash(blank())
    store = opened(flash)
    stick(store, range(MOST_STICKERS))
    for number in range(MOST_PLAYERS):
        assert storage.players.remember(
            store, f"{number:x>20}", number.to_bytes(4), number.to_bytes(10)
        )
    for kind in "xy":
        storage.games.begin(store, header(kind, *[one.name for one in store.players[:9]]))
    # The snapshot must have room for the longest history too. On the board, a name has 20 bytes.
    store.results = [99_999_999] * 102
    names = ["marks", "birds", "shrubbery", "children", *(f"album{at}" for at in range(4))]
    decks = [f"{game} {number:08x}" for game in ("birds", "shrubbery") for number in (0, 1)]
    store.settings["long"] = dict.fromkeys([*names, *decks], 99_999_999)
    store.settings["learned"] = {game: ["0" * 8] * 2 for game in ("birds", "shrubbery")}
    store.settings["evening"] = {"birds": 9999, "shrubbery": 9999}
    store.renames = [(99_999_999, "x" * 20, "y" * 20)] * 12
    for game in store.games.values():
        game["wins"] = {one.name: 99 for one in store.players[:16]}
    before = kept(store)
    assert not store.stick(b"new", b"key!") and not storage.players.remember(store, "New", b"", b"")
    store.guarded(storage.rollover.hand_over)  # so that it all goes through a snapshot
    assert not store.trouble and kept(flash.stored().open()) == before
    store.results, store.settings["long"] = [], {}
    assert store.stick(b"new", (7).to_bytes(4))
    store.forget_stickers(lambda key: int.from_bytes(key) < 10)
    assert store.stick(b"newer", b"key!") and opened(flash).stickers.count() == 11


def test_the_rarer_modules_may_be_dropped_at_any_time(monkeypatch):
    store = opened(flash := Flash(blank()))
    for game in range(8):
        for name in ("opening", "players", "games", "rollover", "results", "salvage"):
            monkeypatch.delitem(sys.modules, f"birdtable.storage.{name}", raising=False)
            monkeypatch.delattr(storage, name)
        play(store, "often" if game else "aside", 450 if game else 5)
    assert store.saved("aside").log.count == 5 and kept(opened(flash)) == kept(store)


@pytest.mark.parametrize(
    ("trouble", "spoil"),
    [
        (NEWER, lambda was: replace(was, nvm=patched(was.nvm, 0, page.header(page.MAGIC, 0, 4)))),
        (DAMAGED, lambda was: replace(was, store=BLANK_STORE)),
        (NO_FILE, lambda was: replace(was, store=was.store[: PICO_W // 512 * 512])),
        (READ_ONLY, lambda was: was),
    ],
)
def test_what_cannot_be_saved_to_is_left_alone_and_play_goes_on(trouble, spoil):
    flash = Flash(spoil(frozen(2)))
    flash.writable = trouble != READ_ONLY
    before = bytes(flash.data)
    store = opened(flash)
    play(store, "x", 3)
    play(store, "y", 5)
    assert store.trouble == trouble and store.saved("x").log.count == 3 and flash.data == before


def test_the_old_roster_becomes_remembered_players():
    stored = changed(Stored(), lambda store: store.set("roster", ["Bo", "Ann"]))
    assert [one.name for one in stored.with_players(["Cy", "Ann"]).open().players] == [
        "Cy",
        "Bo",
        "Ann",
    ]


def test_an_event_of_an_unknown_kind_is_damage():
    def change(store):
        store.add("shrubbery", bytes((99, 0)), [])

    found = read_history(changed(frozen(1), change))
    assert found.games[-1].damaged and "damaged" in found.warnings[0]
    assert found.games[-1].record() == read_history(frozen(1)).games[-1].record()


def test_what_format_1_stored_still_opens():
    """Neither file is ever made again: they stand for the devices that are out there."""
    totals = [each.game.totals for each in read_history(frozen(1)).games]
    assert totals == [[164, 211, 186, 83], [13, 6, 5], [55, 76, 82]]
    store = frozen(1).open()
    assert store.saved("shrubbery").log.count == 100 and store.stickers.count() == 144


def test_what_format_2_stored_still_opens():
    found = read_history(frozen(2))
    assert [(each.players, each.game.totals, each.open) for each in found.games] == [
        (["Zoë", "Bo", "Cy", "Di"], [164, 211, 186, 83], False),
        (["Zoë", "Bo", "Cy"], [7, 9, 8], False),
        (["Zoë", "Bo", "Cy"], [100, 73, 55], True),
        (["Ann", "Bo"], [2, 8], True),
    ]
    store = frozen(2).open()
    assert not found.warnings and not frozen(2).faults and store.stickers.count() == 144
    assert [one.name for one in store.players] == ["Zoë", "Bo"] and store.players[0].token
    assert store.saved("shrubbery").memos and store.settings["sound"] is False


def test_what_format_3_stored_still_opens():
    entries, warnings = read_entries(frozen(3))
    assert [(it.players[0], it.totals, len(it.scores), bool(it.moves)) for it in entries] == [
        ("Änne", [49, 5, 50], 3, False),
        ("Änne", [2, 8, 8, 6], 0, False),
        ("Änne", [84, 90, 65, 93], 7, False),
        ("Änne", [4, 6, 6, 8], 0, True),
        ("Änne", [170, 168, 125, 73], 7, True),
        ("Ann", [0, 0, 4, 1], 0, True),
    ]
    store = frozen(3).open()
    assert not warnings and store.stickers.count() == 162 and entries[0].has_left(0)
    assert [result.flags for result in results.read(store)] == [1, 0, 2, 0]
    assert [(it.season, it.struck) for it in entries[1::4]] == [(1, True), (2, False)]
    assert sorted(card["number"] for card in frozen(3).learned_deck("birds").cards) == sorted(
        [*range(1, 7)] * 3
    )


def test_a_snapshot_written_in_pieces_is_the_same(monkeypatch):
    def crowd(store):
        stick(store, range(144))
        for at in range(MOST_PLAYERS):
            storage.players.remember(store, f'"Pläyér{at}', bytes([1, 2, 3, at]), b"")
        store.set("levels", {"Ann": ["color"]})
        storage.games.begin(store, header("birds", "Ann", "Bo"))
        store.turn_page()

    whole = changed(blank(), crowd)
    monkeypatch.setattr("birdtable.loader.is_small", lambda: True)
    assert changed(blank(), crowd) == whole and len(whole.open().players) == MOST_PLAYERS
