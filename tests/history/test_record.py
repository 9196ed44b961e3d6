"""The family's record, on the device and in `history`: seasons, strikes, ranges and joining."""

import json
from dataclasses import replace
from functools import cache
from itertools import count

import pytest

from birdtable import storage
from birdtable.pages import Note
from birdtable.rules import events as ev
from birdtable.shell.mode import show
from birdtable.storage import results
from birdtable.tools.record import Record
from host_tools.history.games import read_entries
from host_tools.history.joining import joined
from host_tools.history.standings import standings
from host_tools.sim.flash import Flash
from tests.history.reading import table as read_csv
from tests.storage.stores import changed, cut_in, frozen
from tests.storage.stores import opened as reopened
from tests.storage.test_results import game, lap, small, with_records
from tests.support.table import Table

EARLY = replace(game("shrubbery"), events=[*game("shrubbery").events[:150], ev.event(0)])


@cache
def family():
    """Two evenings. The latest game of each kind has not been filed."""
    stored = with_records(small(), game("birds"), wins={})
    stored = with_records(stored, game("shrubbery"), game("birds", 1))
    return with_records(with_records(stored, game("birds", 2), wins={}), EARLY)


def opened(stored, *keys):
    table = Table(stored)
    table.pick("record", *keys)
    return table


def wins_shown(table, kind):
    table.pick("wins " + kind)
    rows = [(it.label, it.value) for it in getattr(table.page, "options", ())]
    table.press("undo")
    return rows


def wins_due(stored, kind, season=1):
    entries = [entry for entry in read_entries(stored)[0] if entry.season == season]
    return [
        (it.player, f"{it.won} win{'' if it.won == 1 else 's'}, best {it.best}")
        for it in standings(entries).get(kind, ())
    ]


@pytest.mark.parametrize("stored", [family, lambda: frozen(1), lambda: frozen(2)])
def test_the_device_shows_the_standings_that_history_does(stored):
    table = opened(stored())
    for kind in table.sim.app.store.games:
        assert wins_shown(table, kind) == wins_due(stored(), kind)


def test_past_games_come_newest_first_and_an_early_end_is_marked():
    table, entries = opened(changed(family(), lap), "games shrubbery"), read_entries(family())[0]
    first, second = table.page.options
    assert first.value == "ended early" and second.value == str(max(entries[1].totals))
    assert second.label == f"1. {entries[1].players[entries[1].winners[0]]}"
    assert all(str(total) in table.page.note for total in entries[4].totals)


def test_a_long_record_is_read_a_block_at_a_time():
    stored = with_records(small(), *[game("birds", at % 3) for at in range(70)])
    table, keys = opened(stored, "games birds"), []
    assert len(stored.open().results) > 1
    for _ in range(70):
        keys.append(table.page.options[table.page.chosen].key)
        table.press("right")
    assert keys == list(range(70, 0, -1))


@pytest.mark.parametrize("number", [3, 4])
def test_a_game_is_struck_after_a_question_and_can_count_again(number):
    table = opened(family(), "games birds", number, "no")
    assert not any(entry.struck for entry in read_entries(table.sim.flash.stored())[0])
    table.pick(number, "yes")
    assert table.page.options[table.page.chosen].value == "struck"
    table.press("undo")
    stored = table.sim.flash.stored()
    assert wins_shown(table, "birds") == wins_due(stored, "birds") != wins_due(family(), "birds")
    stored = changed(with_records(stored, game("birds")), lap)
    assert [entry.number for entry in read_entries(stored)[0] if entry.struck] == [number]
    table = opened(stored, "games birds", number, "yes")
    assert not any(entry.struck for entry in read_entries(table.sim.flash.stored())[0])


@cache
def two_seasons():
    table = opened(family(), "new", "yes")
    assert "Season 2" in table.says and not wins_shown(table, "birds")
    table.pick("new")
    assert "no game yet" in table.says
    return with_records(table.sim.flash.stored(), game("birds", 3))


def test_a_season_starts_from_nothing_and_can_be_taken_back():
    table = opened(two_seasons())
    assert wins_shown(table, "birds") == wins_due(two_seasons(), "birds", 2)
    table.pick("season")
    assert wins_shown(table, "birds") == wins_due(family(), "birds")
    table.pick("season", "join", "yes")
    assert {entry.season for entry in read_entries(table.sim.flash.stored())[0]} == {1}


def test_no_cut_loses_a_season_while_a_game_is_struck():
    def strike(store):
        results.write_marks(store, [6], [1])
        store.turn_page()

    for step in count():
        flash = Flash(two_seasons(), step)
        was_cut = cut_in(flash, step, lambda flash=flash: strike(reopened(flash)))
        assert results.read_marks(reopened(flash)) in (([6], []), ([6], [1]))
        if not was_cut:
            break


def test_history_shows_seasons_and_evenings(birdtable, saved, tmp_path):
    said = birdtable("history", saved(two_seasons()), "--csv", path := tmp_path / "s.csv").out
    assert "Season 1, evening 2\n  4 " in said and "Game of Birds, season 2" in said
    assert "ended early" in said
    head, *rows = read_csv(path)
    assert head[-3:] == ["season", "evening", "ended early"]
    assert ["".join(row[-3:]) for row in rows[::4]] == ["110"] * 3 + ["120", "121", "230"]
    found = json.loads(birdtable("history", saved(two_seasons()), "--season", 2, "--json").out)
    assert [each["number"] for each in found["games"]] == [6]
    assert (
        "no game of that season"
        in birdtable("history", saved(family()), "--season", 2, status=2).err
    )


def test_a_match_that_was_ended_early_stays_out_of_the_averages():
    entries = read_entries(family())[0]
    for row in standings(entries)["shrubbery"]:
        seat = entries[1].players.index(row.player)
        assert row.played == 2 and row.average == entries[1].totals[seat]
    assert {row.average for row in standings(entries[4:])["shrubbery"]} == {None}


def test_ranges_of_games(birdtable, saved):
    found = json.loads(
        birdtable("history", saved(family()), "--game", "1-3", "--game", 5, "--json").out
    )
    assert [each["number"] for each in found["games"]] == [1, 2, 3, 5]
    for wrong in ("0", "4-6", "1-", "x", "1-999999999999"):
        assert (
            f"--game {wrong}"
            in birdtable("history", saved(family()), "--game", wrong, status=2).err
        )


def outcomes(*backups):
    return [(it.game, it.players, it.totals, it.state) for it in joined(list(backups))[0]]


def test_joined_backups_count_each_game_once(birdtable, tmp_path):
    def forget_and_rename(store):
        lap(store)
        results.save(store, None)
        storage.players.rename(store, "Ann", "Anna")

    later = with_records(changed(family(), forget_and_rename), game("birds", 3), game("birds", 4))
    whole = changed(
        with_records(family(), game("birds", 3), game("birds", 4)),
        lambda store: storage.players.rename(store, "Ann", "Anna"),
    )
    later = changed(later, lambda store: storage.players.rename(store, "Ann", "Anna"))
    assert len(outcomes(later)) < len(outcomes(whole))
    assert outcomes(later, family(), later) == outcomes(family(), later) == outcomes(whole)
    later.save(tmp_path / "a.zip")
    family().save(tmp_path / "b.zip")
    found = json.loads(birdtable("history", tmp_path / "a.zip", tmp_path / "b.zip", "--json").out)
    assert [each["number"] for each in found["games"]] == list(range(1, 8))
    assert not found["warnings"]


@pytest.mark.parametrize("laps", [0, 1])
def test_a_game_that_went_on_after_a_backup_counts_as_it_ended(laps):
    before = with_records(small(), game("shrubbery"), events=150)
    after = with_records(small(), game("shrubbery"), game("shrubbery", 1))
    after = changed(after, lap) if laps else after
    assert outcomes(before, after) == outcomes(after)


def test_two_boards_keep_their_own_games_though_numbers_and_names_agree():
    one, other = (with_records(small(), game("birds", at), game("birds", at + 1)) for at in (0, 2))
    assert outcomes(one, other) == outcomes(one) + outcomes(other)
    assert outcomes(frozen(1), frozen(1)) == outcomes(frozen(1))


def typed(*scores, names=("Ann", "Bo")):
    """A match of one round in score only, which is over and has not been filed."""
    match = replace(game("shrubbery"), players=list(names), first=0, events=[])
    match.rules = {"score_only": True, "one_round": True}
    match.events = [ev.event(ev.SCORE, seat, ev.pack(it)) for seat, it in enumerate(scores)]
    return with_records(small(), match)


def test_a_game_whose_first_entries_were_typed_again_after_a_backup_counts_once():
    table = Table(before := typed(23, 10))
    table.pick("last")
    for _ in range(2):
        table.take_back()
    table.play([ev.event(ev.SCORE, seat, ev.pack(it)) for seat, it in enumerate((5, 30))])
    after = table.sim.flash.stored()
    assert outcomes(before, after) == outcomes(after) != outcomes(before)


def test_two_tables_that_typed_the_same_scores_keep_their_own_games():
    one, other = typed(23, 10), typed(23, 10, names=("Cy", "Di"))
    assert outcomes(one, other) == outcomes(one) + outcomes(other)


def test_an_owner_who_does_not_wait_gets_the_same_figures():
    """Even if they go back while the results are being read."""
    table = Table(family())
    shell = table.sim.device.shell
    shell.do(show, Record(table.sim.app))
    for button in ("ok", "undo", "ok"):
        shell.press(button)
        shell.work()
    assert isinstance(shell.current().page, Note)
    table.sim.settle()
    assert [(it.label, it.value) for it in table.page.options] == wins_due(family(), "shrubbery")
