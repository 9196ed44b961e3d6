"""The device learns a deck from sorted piles, with no computer."""

import csv
import random
from dataclasses import replace
from functools import cache
from itertools import combinations, count

import pytest

from birdtable.rules.cards import DETAILS
from birdtable.storage import page, results
from birdtable.storage.games import begin
from host_tools.decks import learned
from host_tools.decks.reading import read_deck
from host_tools.history.games import read_entries
from host_tools.install.device_data import LEARNING
from host_tools.selfplay import played
from host_tools.sim.headless import with_game
from host_tools.sim.simulator import spare_sticker
from host_tools.stored import device_deck
from tests.storage.stores import changed, cut_in
from tests.storage.test_results import lap, small
from tests.support.standin import StandIn, fresh_drive, put_stored
from tests.support.table import Table, deck

BIRDS = [{"number": 1 + at % 6} for at in range(18)]
SHRUBBERY = deck("shrubbery").cards[::3]


def sleeve(card, game="birds"):
    return spare_sticker(card + (100 if game == "birds" else 400))


def lesson(table, game):
    table.close_notes()
    table.pick("stickers", "learn", game)


def sort(table, game, cards, detail):
    """Taps a pile for each value. Numbers are their own piles."""
    values = [card[detail] for card in cards]
    piles = range(1, max(values) + 1) if isinstance(values[0], int) else dict.fromkeys(values)
    table.pick(detail)
    for pile in piles:
        for at, value in enumerate(values):
            if value == pile:
                table.sim.tap(sleeve(at, game))
        table.press("ok" if pile in values else "right")
    table.press("ok")


def teach(table, game, cards):
    lesson(table, game)
    for detail in ("number",) if game == "birds" else DETAILS[1:]:
        sort(table, game, cards, detail)
    table.pick("check")
    said = table.says
    table.confirm()
    return said


@cache
def taught(game):
    table = Table(small())
    teach(table, game, BIRDS if game == "birds" else SHRUBBERY)
    return table.sim.flash.stored()


def card_of(table, game, at):
    found, card = table.sim.app.find(table.sim.app.store.stickers.key_of(sleeve(at, game).uid))
    return card if found and found.game == game else None


def numbers(table):
    held = table.sim.app.decks["birds"]
    cards = (card_of(table, "birds", at) for at in range(len(BIRDS)))
    return [None if card is None else held.numbers[card] for card in cards]


def at_a_game(stored):
    """The usual way to tap a card is by its key, and these have other stickers."""
    table = Table(stored)
    uid_of = table.sim.app.store.stickers.uid_of
    decks = table.sim.app.decks
    table.sim.tag = lambda game, card: type(sleeve(0))(uid_of(decks[game].key(card)))
    return table


def begun(stored, game):
    record = played(learned.in_use(stored.open())[game], 2, 0)
    fingerprint = stored.open().settings["learned"][game][0]
    header = {"game": game, "deck": fingerprint, "players": record.players}
    header |= {"first": record.first, "rules": record.rules}
    return changed(stored, lambda store: begin(store, header)), record


def test_game_of_birds_is_learned_by_its_corner_numbers():
    table = Table(changed(taught("birds"), lap))
    assert numbers(table) == [card["number"] for card in BIRDS]
    table.sim.tap(sleeve(2))
    assert "Number 3" in table.says and table.page.bird.deck == "learned"
    table.sim.picture()


def test_shrubbery_is_learned_a_detail_at_a_time_and_judges_like_the_original():
    table, real = Table(taught("shrubbery")), deck("shrubbery").rules
    held = table.sim.app.decks["shrubbery"]
    cards = [card_of(table, "shrubbery", at) for at in range(len(SHRUBBERY))]
    for three in combinations(range(len(cards)), 3):
        ours, theirs = [cards[at] for at in three], [3 * at for at in three]
        assert held.broken(ours) == real.broken(theirs)
        assert held.count_feathers(ours) == real.count_feathers(theirs)


def test_cards_of_the_same_bird_share_a_name():
    table = Table(taught("shrubbery"))
    lesson(table, "shrubbery")
    table.pick("name")
    for at in (0, 1):
        table.sim.tap(sleeve(at, "shrubbery"))
    table.press("ok", "ok")
    table.pick("check")
    table.confirm()
    held = table.sim.app.decks["shrubbery"]
    cards = [card_of(table, "shrubbery", at) for at in range(3)]
    assert held.name(cards[0]) == held.name(cards[1]) and 0 in held.broken(cards)
    assert learned.in_use(table.sim.app.store)["shrubbery"].rules.columns == held.columns


def test_it_is_checked_as_a_deck_file_is():
    said = teach(Table(small()), "birds", BIRDS[:10])
    assert "2 players need 12 cards" in said and "The 1s do not divide by three" in said
    table = Table(small())
    lesson(table, "shrubbery")
    sort(table, "shrubbery", SHRUBBERY[:4], "color")
    table.pick("check")
    assert "Not yet" in table.says
    table.confirm()
    for detail in DETAILS[2:]:
        sort(table, "shrubbery", SHRUBBERY[:3], detail)
    table.pick("check")
    assert "3 cards" in table.says and "Left out" in table.says


def test_a_wrong_tap_is_undone_moved_or_taken_out():
    table = Table(taught("birds"))
    lesson(table, "birds")
    table.pick("number")
    assert "6s" in table.says
    table.sim.tap(sleeve(1))
    table.press("undo")
    table.sim.tap(sleeve(0))
    assert "Moved from 1" in table.says and "4 cards" in table.says
    table.press("ok", "ok")
    table.pick("out")
    table.sim.tap(sleeve(2))
    table.press("ok")
    table.pick("check")
    table.confirm()
    table.sim.power_on()
    assert numbers(table)[:4] == [6, 2, None, 4]


def test_a_sticker_leaves_another_deck_only_if_the_owner_agrees():
    table = Table(small())
    lesson(table, "birds")
    table.pick("number")
    table.touch(0, game="birds")
    table.press("undo")
    assert "0 cards" in table.says
    table.touch(0, game="birds")
    table.confirm()
    table.touch(1, game="birds")
    assert "2 cards" in table.says


def test_there_is_a_way_back_to_the_installed_deck_and_forth():
    table = Table(taught("birds"))
    for choice, size in (("installed", 72), ("check", 18)):
        lesson(table, "birds")
        table.pick(choice)
        if choice == "check":
            table.confirm()
        table.sim.power_on()
        held = table.sim.app.decks["birds"]
        assert held.size == size and not table.sim.app.bare(held)


@pytest.mark.parametrize("game", ["birds", pytest.param("shrubbery", marks=pytest.mark.slow)])
def test_a_learned_deck_is_played_and_its_result_is_kept(game):
    stored, record = begun(taught(game), game)
    table = at_a_game(stored)
    table.resume()
    for event in record.events[:60]:
        table.enter(event)
        table.sim.picture()
    totals = list(table.game.totals)
    entries, warnings = read_entries(table.sim.flash.stored())
    assert entries[0].totals == totals and any(totals) and entries[0].moves and not warnings
    table.sim.power_on()
    lesson(table, game)
    table.pick("installed")
    table = Table(with_game(table.sim.flash.stored(), played(deck(game), 2, 0)))
    (result,) = results.read(table.sim.app.store)
    assert results.totals(result) == totals and not result.flags & results.PARTLY_LOST


@pytest.mark.parametrize("game", ["birds", "shrubbery"])
def test_its_csv_takes_names_and_keeps_stickers_and_the_saved_game(birdtable, tmp_path, game):
    stored, record = begun(taught(game), game)
    table = at_a_game(stored)
    table.resume()
    table.play(record.events[:2])
    table.sim.flash.stored().save(backup := tmp_path / "backup.zip")
    path = tmp_path / "mine.csv"
    assert birdtable("deck", "new", path, "--from", backup).status == 0
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == [f"Bird {at + 1}" for at in range(len(rows))]
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(
            row | {"name": card["name"]} for row, card in zip(rows, deck(game).cards, strict=False)
        )
    stored = replace(table.sim.flash.stored(), decks=dict(stored.decks))
    stored.add_deck(read_deck(path))
    table = Table(stored)
    table.resume()
    held = table.sim.app.decks[game]
    assert held.name(0) == deck(game).cards[0]["name"] and not table.sim.app.bare(held)
    assert table.game.log.count == 2 and not table.sim.app.store.settings["learned"]


def test_a_backup_without_a_learned_deck_says_so(birdtable, tmp_path):
    small().save(backup := tmp_path / "backup.zip")
    result = birdtable("deck", "new", tmp_path / "mine.csv", "--from", backup)
    assert result.status == 2 and "no learned deck" in result.err


@pytest.mark.slow
def test_no_cut_loses_a_saved_pile_or_the_deck_in_use():
    def add_a_pile(table):
        lesson(table, "birds")
        table.pick("number")
        table.press("right")
        for at in (18, 19, 20):
            table.sim.tap(sleeve(at))
        table.press("ok", "ok")
        table.pick("check")
        table.confirm()

    def nearly_full(store):
        while store.journal.sequence < 7 or store.journal.end < page.MARKS - 50:
            store.set("filler", "x" * 900 if store.journal.sequence < 7 else 1)

    stored, wanted = changed(taught("birds"), nearly_full), [card["number"] for card in BIRDS]
    for step in count():
        table = Table(stored, seed=step)
        was_cut = cut_in(table.sim.flash, step, lambda table=table: add_a_pile(table))
        table.sim.power_on()
        assert numbers(table) == wanted and not table.sim.app.store.trouble
        add_a_pile(table)
        held = table.sim.app.decks["birds"]
        assert held.size == 21 and not table.sim.app.bare(held) and numbers(table) == wanted
        if not was_cut:
            break
    assert step > 20


def test_a_damaged_deck_is_told_and_the_installed_one_stands_in():
    stored = changed(taught("birds"), lap)
    store = stored.open()
    name = "birds " + store.settings["learned"]["birds"][0]
    sequence, at = divmod(store.long_settings()[name], page.SIZE)
    at += store.journal.file.page_at(sequence)
    spoilt = replace(stored, store=stored.store.replace(stored.store[at : at + 30], bytes(30)))
    table = Table(spoilt)
    assert "learned deck is damaged" in table.says and table.sim.app.decks["birds"].size == 72
    assert "damaged" in read_entries(spoilt)[1][0]


@pytest.mark.slow
@pytest.mark.parametrize("board", ["raspberry_pi_pico", "raspberry_pi_pico2"])
def test_a_restored_deck_plays_on_either_board(birdtable, tmp_path, board):
    """A Pico does not get the part that learns, so `restore` installs the deck."""
    stored, record = begun(taught("birds"), "birds")
    stored.save(backup := tmp_path / "backup.zip")
    birdtable("install", "--drive", drive := fresh_drive(tmp_path / "drive", board=board))
    assert any((drive / name).exists() for name in LEARNING) == board.endswith("2")
    with StandIn(drive) as standin:
        assert birdtable("restore", backup, "--port", standin.port).status == 0
    assert device_deck(standin.stored().decks, "birds").size == (72 if board.endswith("2") else 18)
    table = at_a_game(standin.stored())
    table.resume()
    table.play(record.events[:1])
    assert numbers(table) == [card["number"] for card in BIRDS] and table.game.log.count == 1


@pytest.mark.parametrize("game", ["birds", "shrubbery"])
def test_any_taps_and_presses_leave_a_sound_lesson(game):
    table, chance = Table(taught(game)), random.Random(1)
    for _ in range(500):
        if not table.sim.depth:
            lesson(table, game)
        if chance.random() < 0.3:
            table.sim.tap(sleeve(chance.randrange(30), game))
        else:
            table.press(chance.choice(("ok", "ok", "left", "right", "right", "undo")))
    before = learned.newest(table.sim.app.store)
    table.sim.power_on()
    assert learned.newest(table.sim.app.store) == before and not table.sim.app.store.trouble


def test_a_pile_is_kept_when_the_menu_stops_the_lesson():
    table = Table(small())
    lesson(table, "birds")
    table.pick("number")
    for at in range(3):
        table.sim.tap(sleeve(at))
    table.menu("stop")
    lesson(table, "birds")
    assert table.page.options[0].value == "3"


def test_the_check_knows_a_misprint():
    cards = [{"number": 2 if at == 2 else card["number"]} for at, card in enumerate(BIRDS)]
    assert "I will offer a remedy" in teach(Table(small()), "birds", cards)


def test_install_tells_the_truth_about_a_learned_deck(birdtable, tmp_path):
    stored = changed(taught("birds"), lap)
    stored.save(backup := tmp_path / "backup.zip")
    drive = fresh_drive(tmp_path / "drive", board="raspberry_pi_pico2")
    birdtable("install", "--drive", drive)
    put_stored(drive, stored)
    told = birdtable("install", "--drive", drive, "--deck", "birds")
    assert "goes on with the deck that it learned" in " ".join(told.err.split())
    birdtable("deck", "new", mine := tmp_path / "mine.csv", "--from", backup)
    told = birdtable("install", "--drive", drive, "--deck", mine)
    words = " ".join((told.out + told.err).split())
    assert "18 of them were in the learned deck" in words and "in progress" not in words

    table = Table(replace(stored, decks=StandIn(drive).stored().decks))
    lesson(table, "birds")
    table.pick("out")
    table.sim.tap(sleeve(0))
    table.confirm()
    table.pick("check")
    assert "correct your file" in table.says


def test_a_dead_sticker_is_replaced_on_a_card_that_has_no_name():
    table = Table(taught("birds"))
    table.pick("stickers", "check", "birds")
    for at in range(1, len(BIRDS)):
        table.sim.tap(sleeve(at))
    table.press("ok", "ok", "ok")
    table.sim.power_on()
    dead = card_of(table, "birds", 0)
    table.sim.tap(sleeve(50))
    table.confirm()
    table.pick("birds")
    table.confirm()
    assert card_of(table, "birds", 50) == dead
