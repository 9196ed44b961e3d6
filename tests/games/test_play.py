"""Journeys through both games, by taps and presses."""

from itertools import pairwise

import pytest

from birdtable.rules import events as ev
from birdtable.rules.layout import cell_at
from birdtable.screen.art import PLACES
from birdtable.screen.canvas import WHAT, X
from host_tools.records.reading import Record
from host_tools.selfplay import played
from host_tools.sim.headless import with_game
from host_tools.sim.simulator import spare_sticker, stickered
from host_tools.sim.tags import BankCard
from tests.support.table import (
    GROSBEAK,
    ROBIN,
    TOWHEE,
    Table,
    alike,
    begun,
    deck,
    state,
    tones,
    tune,
)


def test_from_the_first_screen_to_a_winner_and_the_next_game():
    table = Table()
    table.pick("new", "birds")
    table.touch(0, 20, 40, game="birds")
    table.press("ok")
    assert "deals 8 cards each" in table.says
    table.confirm()
    dealer, names = table.game.first, table.sim.app.table.names
    table.play(played(deck("birds"), 3, 2).events)
    winner = names[table.game.winners[0]]
    assert f"{winner} wins!" in table.says and table.heard()[-1] == "winner"
    assert f"{names[(dealer + 1) % 3]} deals next" in table.says
    table.press("ok")
    table.pick("again")
    table.confirm()
    assert (table.game.first, table.game.totals) == ((dealer + 1) % 3, [0, 0, 0])
    table.menu("evening")
    assert f"This evening's wins {winner}: 1" in table.says


def test_a_play_says_what_is_won_what_to_turn_and_who_is_next():
    table = begun()
    table.touch(TOWHEE, GROSBEAK)
    table.press("right", "right")
    assert "Right of American Robin" in table.says and table.page.gain == 9
    table.press("ok")
    assert "Ann 9 Bo 0 Bo Ann, draw a card, and turn this to face you: American Robin" in table.says
    assert table.game.layout.cards[cell_at(2, 0)] == table.card(GROSBEAK)
    assert "4 in hand, 62 in the tree" in table.says


def test_a_nervous_ok_never_passes_for_the_next_player():
    table = begun()
    table.press("right", "ok", "ok", "ok", "ok")
    assert (table.game.log.count, table.game.turn) == (2, 1)
    table.touch(TOWHEE)
    assert table.pending == [table.card(TOWHEE)]


def test_the_next_players_first_card_confirms_a_pass():
    table = begun()
    table.press("right")
    assert "OK, or Bo taps a card" in table.says
    table.touch(TOWHEE, GROSBEAK)
    table.press("ok")
    assert (table.game.hands, table.game.layout.facing(1)) == ([5, 3], 9)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda table: table.touch(TOWHEE), "there already"),
        (lambda table: table.sim.tap(spare_sticker(1)), "no card that I know"),
        (lambda table: table.sim.tap(BankCard()), "a bank card"),
    ],
)
def test_a_wrong_tap_is_refused_aloud_and_changes_nothing(mistake, words):
    table = begun()
    tones(table)
    table.touch(TOWHEE)
    assert tones(table) == tune("taken")
    before = state(table.game)
    mistake(table)
    assert words in table.says and tones(table) == tune("refused")
    assert state(table.game) == before
    table.touch(GROSBEAK)
    assert len(table.pending) == 2 and table.kind == "Place"


def test_cards_that_can_never_be_a_group_are_told_so_at_once_and_why():
    table = begun()
    table.touch("Wood Thrush", TOWHEE)
    assert (table.page.marks[0].detail, table.page.marks[0].mark) == ("color", "broken")
    assert table.heard()[-1] == "no_group" and table.sim.view.actions.usual == "undo"
    table.press("ok")
    assert "Towhee and American Robin are alike in color, but Wood Thrush is not" in table.says
    table.press("right")
    assert "The printed rules say: a group is" in table.says


def test_after_no_group_the_next_card_begins_the_play_again_and_undo_takes_back_one():
    table = begun()
    table.touch(TOWHEE, GROSBEAK, "Wood Thrush")
    assert "No group" in table.says and "The next card starts again" in table.says
    table.press("undo")
    assert table.kind == "Place"
    table.touch("Wood Thrush", GROSBEAK, TOWHEE)
    assert [bird.name for bird in table.page.birds] == [GROSBEAK, TOWHEE] and table.page.gain == 9


def test_a_card_that_suits_is_explained_by_its_whole_line():
    table = begun()
    table.enter(ev.play([1, 2], cell_at(1, 0) * 2, allowed=True))
    table.enter(ev.play([3, 4], cell_at(0, 1) * 2 + 1, allowed=True))
    table.touch(ROBIN, TOWHEE, GROSBEAK)
    assert "The whole line must be the group" in table.says
    table.confirm()
    table.press("right")
    assert "Our ruling: a turn's cards go in one line" in table.says


def test_the_young_players_rule_holds_in_play_hints_referee_and_the_devices_seat():
    table = Table()
    table.pick("settings", "hints", "details")
    table.press("menu")
    table.set_up("shrubbery", 0, 9)
    assert table.game.rules["details"] == ["color"]
    black = [at for at, card in enumerate(deck("shrubbery").cards) if card["color"] == "Black"]
    pair = next(pair for pair in pairwise(black[1:]) if table.game.deck.broken([0, *pair]))
    table.touch(0)
    table.press("left")
    table.touch(0, *pair)
    assert table.page.good and {mark.mark for mark in table.page.marks[1:]} == {"ignored"}
    table.press("left")
    table.menu("hint")
    table.touch(*pair)
    table.press("ok", "ok", "ok")
    assert table.game.layout.facing(0) == table.game.deck.count_feathers([0, *pair])
    table = begun(seat=0, details=["color"])
    table.touch(*pair, 1, 2)
    table.press("ok")
    assert "Turn over places" in table.says


@pytest.mark.parametrize("turns", range(4))
def test_the_map_follows_a_shrubbery_of_25_cards_a_side(turns):
    big = alike(150)
    table = Table(with_game(stickered(big), Record(big, ["Ann", "Bo"], 0, {}, [])))
    table.resume()
    table.enter(ev.event(ev.START, payload=[0]))
    table.enter(ev.play([1, 2], cell_at(1, 0) * 2))
    for card in range(3, 25):
        table.enter(ev.play([card], cell_at(card, 0) * 2))
    table.enter(ev.play([25, 26], cell_at(24, 1) * 2 + 1))
    for card in range(27, 49):
        table.enter(ev.play([card], cell_at(24, card - 24) * 2 + 1))
    table.menu("turn_map")
    table.press(*["right"] * turns, "ok")
    table.touch(49, 50)
    first = table.page.map.new
    while True:
        canvas, (one, other) = table.sim.screen.canvas, table.page.map.new
        drawn = {item[WHAT] for item in canvas.items if item[X] < 196}
        seen = [bool(drawn & {*canvas.art.card(it)[PLACES:]}) for it in table.page.birds]
        # Cards for both ends of so long a line cannot be in view together.
        assert all(seen) if abs(one - other) in (1, 512) else any(seen)
        table.press("right")
        if table.page.map.new == first:
            break
    table.touch(0)  # somebody lifts the first card
    assert 0 < int(table.sim.view.actions.say.split()[-1]) < 12 and "Bird 0" in table.says


def test_the_turned_map_names_the_side_as_the_screen_has_it():
    table = begun()
    table.menu("turn_map")
    table.press("right", "right", "ok")
    table.touch(TOWHEE, GROSBEAK)
    table.until(lambda: "Right of American Robin" in table.says, "not offered")
    table.press("ok")
    assert table.game.layout.cards[cell_at(-1, 0)] == table.card(TOWHEE)


def test_a_hand_counts_on_its_last_tap_and_undo_takes_that_tap_back():
    table = begun()
    table.touch(TOWHEE, GROSBEAK)
    table.press("ok", "right", "ok")
    table.enter(ev.play([1, 2, 3], cell_at(0, 1) * 2 + 1, allowed=True))
    assert "Round over: Ann has no cards" in table.says
    table.touch(4, 5, 6, 7, 8)
    assert table.kind == "Standings" and table.heard()[-2:] == ["taken", "round"]
    table.take_back()
    assert table.pending == [4, 5, 6, 7] and not table.game.rounds


def test_score_only_by_taps_and_by_buttons():
    table = Table()
    table.pick("settings", "target", "target")  # one round, then 50
    table.press("menu")
    table.pick(
        "new",
        "shrubbery score_only",
    )
    table.press("ok")
    table.pick("Robin")
    table.press("ok")
    table.pick("Wren")
    table.press("ok")
    table.choose("Wren")
    table.confirm()
    table.press("ok")
    table.touch(ROBIN, TOWHEE)
    table.press("ok")
    table.touch(ROBIN)
    assert "counted already" in table.says
    table.touch(GROSBEAK)
    table.press("ok")
    assert "Robin: 7 - 2 = 5" in table.says
    table.touch(TOWHEE)
    assert "counted already" in table.says
    table.press("undo", "ok", *["right"] * 9, "ok")
    assert "Robin 5 (+5) Wren -9 (-9) Deal again. Wren starts." in table.says
    table.play([ev.event(ev.SCORE, 1, ev.pack(59)), ev.event(ev.COUNT, 0, [0, 5])])
    assert "Wren wins!" in table.says


def test_each_house_rule_reaches_the_next_game():
    table = Table()
    table.pick("settings", "target", "feathers_count", "strict_touch", "starter", "gain")
    table.sim.power_on()
    table.sim.advance(200)
    assert table.sim.chip.registers[0x26] >> 4 == 5
    table.set_up("shrubbery", 0, 1)
    wanted = {"feathers_count": False, "strict_touch": True, "starter": "round", "one_round": True}
    assert table.game.rules == wanted | {"target": 200}


def test_the_misprint_remedy_restores_the_24th_book():
    table = Table.playing("birds-misprint")
    assert "23 books left" in table.says
    table.menu("settings", "remedy")
    table.choose("Blue Mountain Lory")
    table.press("menu")
    table.menu("new", "birds")
    table.press("ok")
    table.pick("same")
    table.start()
    assert "24 books left" in table.says
    table.touch(16, 17, "Blue Mountain Lory")
    assert (table.kind, table.page.title) == ("Book", "MEADOW BIRDS")
    table.press("right", "ok")
    assert table.game.totals == [1, 0]


def test_a_pass_speaks_of_drawing_only_once():
    table = begun()
    table.press("right")
    assert "Ann passes, and draws a card." in table.says
    table.press("ok")
    assert "Ann should hold 5 cards." in table.says and "draws" not in table.says


def test_a_zero_that_nervous_oks_have_reached_can_be_changed():
    table = Table.playing("shrubbery", score_only=True)
    table.press(*["ok"] * 6)
    assert table.page.figure == "0" and not table.game.log.count
    table.press("right", "right", "ok")
    assert table.game.scores[0] == -2


def test_a_false_start_does_not_bring_back_the_last_turns_orders():
    table = begun()
    table.touch(TOWHEE, GROSBEAK)
    table.confirm()
    assert "draw a card" in table.says
    table.touch("Wood Thrush")
    table.press("undo")
    assert "These should face Ann" in table.says and "draw" not in table.says
