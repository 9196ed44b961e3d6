"""Journeys through both games, by taps and presses."""

import pytest

from birdtable.drivers.piezo import TUNES
from birdtable.rules import events as ev
from birdtable.rules.layout import cell_at
from birdtable.view import BIG, LARGE, MAP
from host_tools.bench.figure import played
from host_tools.records.reading import Record
from host_tools.sim.headless import resume, with_game
from host_tools.sim.simulator import stickered
from host_tools.sim.tags import BankCard, Tag
from tests.support.table import GROSBEAK, ROBIN, TOWHEE, Table, alike, begun, deck, state


def heard(table):
    table.sim.advance(1200)
    tones = [hertz for _, hertz in table.sim.tones if hertz]
    table.sim.tones.clear()
    return tones


def test_from_the_first_screen_to_a_winner_and_the_next_game():
    table = Table()
    table.choose("New game", "Game of Birds", "3 players", "Owl", "Wren", "Jay")
    assert "deals 8 cards each" in table.says
    table.press("ok")
    dealer = table.game.first
    record = played(deck("birds"), 3, 2)
    table.play(record.events)
    names = table.sim.app.names
    assert f"{names[table.game.winners[0]]} wins!" in table.says
    assert f"{names[(dealer + 1) % 3]} deals next" in table.says
    winner = names[table.game.winners[0]]
    table.press("ok")
    table.choose("Same players again")
    table.press("ok")
    assert (table.game.first, table.game.totals) == ((dealer + 1) % 3, [0, 0, 0])
    table.menu("Score sheets")
    table.press("left")
    assert f"Games won this evening {winner} 1" in table.says


def test_a_spelled_name_is_offered_next_time():
    table = Table()
    table.choose("New game", "Shrubbery", "2 players", "Spell")
    table.press("right", "ok", "left", "ok", "ok", "undo", "left", "ok")
    table.sim.power_on()
    table.choose("New game", "Shrubbery", "2 players")
    assert table.mode.options[0] == "Ba"


def test_a_play_says_what_to_turn_what_was_won_and_who_is_next():
    table = begun()
    table.touch(TOWHEE, GROSBEAK)
    table.press("right", "right")
    assert "A: Eastern Towhee right of American Robin" in table.says
    table.press("ok")
    assert "2 Bo's turn Ann +9 feathers Turn to face Ann: American Robin" in table.says
    assert table.game.layout.cards[cell_at(2, 0)] == table.card(GROSBEAK)
    assert "Hand 4 Tree 62" in table.says


def test_a_nervous_ok_never_passes_for_the_next_player():
    table = begun()
    table.press("right", "ok", "ok", "ok")
    assert (table.game.log.count, table.game.turn) == (2, 1)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda table: table.touch(TOWHEE), "there already"),
        (lambda table: table.touch(ROBIN), "played or counted already"),
        (lambda table: table.touch(0, game="birds"), "the other game"),
        (lambda table: table.sim.tap(Tag(b"\x04" * 7)), "no card that I know"),
        (lambda table: table.sim.tap(BankCard()), "phone or a bank card"),
    ],
)
def test_a_wrong_tap_is_refused_aloud_and_changes_nothing(mistake, words):
    table = begun()
    heard(table)
    table.touch(TOWHEE)
    assert heard(table) == list(TUNES["tap"][::2])
    before = state(table.game)
    mistake(table)
    assert words in table.says and heard(table) == list(TUNES["no"][::2])
    assert state(table.game) == before
    table.touch(GROSBEAK)
    assert len(table.mode.pending) == 2 and table.mode.places


def test_a_refusal_teaches_and_one_press_shows_the_rule():
    table = begun()
    table.touch("Wood Thrush", TOWHEE)
    table.press("ok")
    assert "two Black and one Brown. Wood Thrush is the odd one" in table.says
    table.press("ok")
    assert "The sheet says: a group is" in table.says


def test_the_referee_leaves_the_game_and_its_pending_cards_alone():
    table = begun()
    table.touch(TOWHEE)
    before = state(table.game)
    table.menu("Referee")
    table.touch(ROBIN, TOWHEE, GROSBEAK)
    assert "A group!" in table.says and "color same family different" in table.says
    table.touch(0, 1, 9, game="birds")
    assert "Not a book" in table.says
    table.press("menu")
    assert state(table.game) == before and table.mode.pending == [table.card(TOWHEE)]


@pytest.mark.parametrize(("count", "title"), [(True, "Not a group"), (False, "A group!")])
def test_the_referee_says_when_a_verdict_hangs_on_a_ruling(count, title):
    table = Table(stickered(alike(12, lambda at: 1 + at // 2)))
    table.sim.app.store.set("feathers_count", count)
    table.choose("Referee")
    table.touch(0, 1, 2, game="shrubbery")
    assert title + " (house rule)" in table.says
    table.press("ok")
    assert "Our ruling: feathers" in table.says


@pytest.mark.parametrize("turns", range(4))
def test_the_map_follows_a_shrubbery_of_25_cards_a_side(turns):
    big = alike(150)
    table = Table(with_game(stickered(big), Record(big, ["Ann", "Bo"], 0, {}, [])))
    resume(table)
    table.enter(ev.event(ev.START, payload=[0]))
    table.enter(ev.play([1, 2], cell_at(1, 0) * 2))
    for card in range(3, 25):
        table.enter(ev.play([card], cell_at(card, 0) * 2))
    table.enter(ev.play([25, 26], cell_at(24, 1) * 2 + 1))
    for card in range(27, 49):
        table.enter(ev.play([card], cell_at(24, card - 24) * 2 + 1))
    table.menu("Turn the map")
    table.press(*["right"] * turns, "ok")
    table.touch(49, 50)
    for _ in table.mode.places:
        tiles = "".join(text for style, text in table.sim.rows if style & MAP)
        assert "A" in tiles and set(tiles) & set("abn")
        assert "B" not in tiles or tiles.index("A") < tiles.index("B")
        table.press("right")
    table.touch(0)  # somebody lifts the first card
    assert 0 < len(table.mode.places) < 12 and "Bird 0" in table.says


def test_the_turned_map_names_the_side_as_the_screen_has_it():
    table = begun()
    table.menu("Turn the map")
    table.press("right", "right", "ok")
    table.touch(TOWHEE, GROSBEAK)
    while "A: Eastern Towhee right of American Robin" not in table.says:
        table.press("right")
    table.press("ok")
    assert table.game.layout.cards[cell_at(-1, 0)] == table.card(TOWHEE)


def test_score_only_by_taps_and_by_buttons():
    table = Table()
    table.choose("Settings", "Play to", "Play to")  # one round, then 50
    table.press("menu")
    table.choose("New game", "Shrubbery, score only", "2 players", "Owl", "Jay", "Jay")
    table.press("ok")
    table.touch(ROBIN, TOWHEE)
    table.press("ok")
    table.touch(ROBIN)
    assert "counted already" in table.says
    table.touch(GROSBEAK)
    table.press("ok")
    table.touch(TOWHEE)
    assert "counted already" in table.says
    table.press("undo", "ok")
    table.choose("Type the score")
    table.press("left", "ok", "right", "ok")
    assert "Owl 7-2=5 5 Jay -9 -9 2 Jay starts" in table.says
    table.play([ev.event(ev.SCORE, 1, ev.pack(59)), ev.event(ev.COUNT, 0, [0, 5])])
    assert "Jay wins!" in table.says


def test_each_house_rule_reaches_the_next_game():
    table = Table()
    table.choose("Settings", "Play to", "Feathers", "Strict", "Lowest", "Reader gain")
    table.sim.power_on()
    assert table.sim.chip.registers[0x26] >> 4 == 5
    table.choose("New game", "Shrubbery", "2 players", 0, 0, 0)
    table.press("ok")
    wanted = {"feathers_count": False, "strict_touch": True, "starter": "round", "one_round": True}
    assert table.game.rules == wanted | {"target": 200}


def test_the_misprint_remedy_restores_the_24th_book():
    table = Table.playing("birds-misprint")
    assert "Books left: 23" in table.says
    table.menu("Settings", "Misprint remedy", "Blue Mountain Lory")
    table.press("menu")
    table.menu("New game", "Game of Birds", "The same players")
    while not table.game:
        table.press("ok")
    assert "Books left: 24" in table.says
    table.touch(16, 17, "Blue Mountain Lory")
    assert "MEADOW BIRDS 3/3" in table.says
    table.press("ok")
    assert table.game.totals == [1, 0]


def test_sound_off_and_large_numbers():
    table = Table.playing("birds")
    table.menu("Settings", "Sound", "Large")
    table.press("menu")
    table.touch(9)
    assert any(style & BIG and text == "2" for style, text in table.sim.rows)
    assert deck("birds").cards[9]["fact"] in table.says
    table.touch(10, 11)
    table.press("right", "ok")
    assert [text.split() for style, text in table.sim.rows if style & LARGE][1] == ["2", "Bo", "1"]
    assert heard(table) == []


def test_an_error_shows_a_screen_and_comes_back_to_the_saved_game():
    errors, table = [], begun()
    table.sim.device._report = errors.append
    before = state(table.game)
    table.mode.move = None
    table.press("right")
    assert "Something went wrong" in table.says and len(errors) == 1
    table.sim.advance(5000)
    table.press("ok")
    assert "Ann's turn" in table.says and state(table.game) == before and len(errors) == 1


def test_an_error_at_every_poll_leaves_the_buttons_working():
    errors, table = [], begun()
    table.sim.device._report = errors.append
    table.sim.taps.poll = None
    table.sim.advance(5000)
    assert "Something went wrong" in table.says and len(errors) == 3


def test_the_reader_may_come_and_go():
    table = begun()
    table.touch(TOWHEE)
    table.sim.chip.stuck = 0xFF
    table.sim.advance(500)
    assert "Check its wires" in table.says
    table.sim.chip.stuck = None
    table.sim.advance(1000)
    table.touch(GROSBEAK)
    assert "OK: +9" in table.says


def test_the_tick_counter_wraps_under_a_resting_card_and_a_tune():
    table = begun()
    table.sim.advance(64_980 - table.sim.ms)
    heard_before = len(table.sim.tones)
    table.sim.chip.place(table.sim.tag("shrubbery", 9))
    table.sim.advance(3000)
    assert table.mode.pending == [9]
    assert [hertz for _, hertz in list(table.sim.tones)[heard_before:]] == [*TUNES["tap"][::2], 0]


def test_the_self_test_passes_on_a_sound_device_and_keeps_the_game():
    table = begun()
    table.menu("Self-test")
    table.press("ok", "left", "right", "ok", "undo", "menu", "ok")
    table.touch(3)
    assert table.says.count("works") == 5
    table.restart()
    assert table.game.log.count == 1
