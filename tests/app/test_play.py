"""Journeys through both games, by taps and presses."""

from itertools import pairwise

import pytest

from birdtable.drivers.piezo import TUNES
from birdtable.rules import events as ev
from birdtable.rules.layout import cell_at
from host_tools.bench.figure import played
from host_tools.records.reading import Record
from host_tools.sim.headless import with_game
from host_tools.sim.simulator import spare_sticker, stickered
from host_tools.sim.tags import BankCard
from tests.support.table import GROSBEAK, ROBIN, TOWHEE, Table, alike, begun, deck, state


def tones(table):
    table.sim.advance(1500)
    found = [hertz for _, hertz in table.sim.tones if hertz]
    table.sim.tones.clear()
    return found


def tune(*names):
    return [hertz for name in names for hertz in TUNES[name][::2] if hertz]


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
    assert "A goes right of American Robin" in table.says and table.page.gain == 9
    table.press("ok")
    assert (
        "Ann 0 (+9) Bo 0 (+0) Bo Turn this to face Ann: American Robin Ann draws a card"
        in table.says
    )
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
        (lambda table: table.touch(ROBIN), "three birds or more"),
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


def test_a_card_that_is_not_wanted_shows_itself_and_play_goes_on():
    table = begun()
    table.touch(ROBIN)
    assert table.page.bird.name == ROBIN and "judge" not in table.says
    table.touch(TOWHEE)
    table.touch(0, game="birds")
    assert (table.kind, table.page.number) == ("Card", 1)
    table.touch(GROSBEAK)
    assert table.kind == "Place"


def test_a_refusal_teaches_and_one_press_gives_the_reason_and_the_rule():
    table = begun()
    table.touch("Wood Thrush", TOWHEE)
    table.press("ok")
    assert (table.page.marks[0].detail, table.page.marks[0].mark) == ("color", "broken")
    table.press("ok")
    assert "The colors must be all the same, or all different" in table.says
    assert "Black, Black and Brown. Wood Thrush is the odd one" in table.says
    assert "The sheet says: a group is" in table.says


def test_three_cards_that_can_never_be_a_group_are_told_so():
    table = begun()
    table.touch(TOWHEE, GROSBEAK, "Wood Thrush")
    assert "can never be a group" in table.says and table.sim.view.actions.usual == "undo"


def test_a_card_that_suits_is_explained_by_its_whole_line():
    table = begun()
    table.enter(ev.play([1, 2], cell_at(1, 0) * 2, allowed=True))
    table.enter(ev.play([3, 4], cell_at(0, 1) * 2 + 1, allowed=True))
    table.touch(TOWHEE, GROSBEAK, ROBIN)
    assert "The whole line must be the group" in table.says
    table.confirm()
    assert "Our ruling: a turn's cards go in one line" in table.says


def test_cards_tapped_on_the_first_screen_are_judged_with_no_press():
    table = Table()
    table.touch(ROBIN, game="shrubbery")
    assert table.kind == "Card" and deck("shrubbery").cards[0]["fact"] in table.says
    table.touch(TOWHEE, game="shrubbery")
    assert "With American Robin" in table.says
    tones(table)
    table.touch(GROSBEAK, game="shrubbery")
    assert table.page.good and "9 feathers" in table.says and tones(table) == tune("taken", "group")
    table.touch("Eastern Bluebird", "Lazuli Bunting", "Elegant Euphonia", game="shrubbery")
    assert len(table.page.birds) == 6 and not table.page.good
    assert table.heard()[-1] == "no_group"
    table.touch(0, 1, 2, 3, game="birds")
    assert len(table.page.birds) == 4 and "A book is three cards" in table.says
    table.press("right")
    table.touch(0, 1, 2, game="birds")
    assert table.page.good
    table.touch(1, game="birds")
    assert table.kind == "Card"


def test_the_referee_is_one_press_away_and_leaves_the_game_alone():
    table = begun()
    table.press("left")
    assert "Referee" in table.says
    table.press("undo")
    table.touch(TOWHEE)
    before = state(table.game)
    table.menu("referee")
    table.touch(ROBIN, TOWHEE, GROSBEAK)
    marks = {mark.detail: mark.mark for mark in table.page.marks}
    assert "A group" in table.says and (marks["color"], marks["family"]) == ("same", "different")
    table.touch(0, 1, 9, game="birds")
    assert "No book" in table.says
    table.press("menu")
    assert state(table.game) == before and table.pending == [table.card(TOWHEE)]


@pytest.mark.parametrize("count", [True, False])
def test_the_referee_says_when_a_verdict_hangs_on_a_ruling(count):
    table = Table(stickered(alike(12, lambda at: 1 + at // 2)))
    table.sim.app.store.set("feathers_count", count)
    table.touch(0, 1, 2, game="shrubbery")
    assert table.page.good != count and "By a house rule" in table.says
    table.press("ok")
    assert "Our ruling: feathers" in table.says


def test_help_and_referee_follow_the_saved_game_before_it_is_resumed():
    cards = alike(12, lambda at: 1 + at // 2)
    rules = {"feathers_count": False, "target": 50}
    table = Table(with_game(stickered(cards), Record(cards, ["Ann", "Bo"], 0, rules, [])))
    table.touch(0, 1, 2, game="shrubbery")
    assert table.page.good
    table.press("left")
    table.pick("help", "shrubbery")
    assert "name, color, family and range." in table.says and "Play to 50." in table.says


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
    assert "Turn over my cards" in table.says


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
        assert "A" in table.sim.screen.words()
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
    table.until(lambda: "A goes right of American Robin" in table.says, "not offered")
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
    table.touch(ROBIN, TOWHEE)
    table.press("ok")
    table.touch(ROBIN)
    assert "counted already" in table.says
    table.touch(GROSBEAK)
    table.press("ok")
    assert "Robin: 7 - 2 = 5" in table.says
    table.touch(TOWHEE)
    assert "counted already" in table.says
    table.press("undo", *["left"] * 9, "ok")
    assert "Robin 5 (+5) Wren -9 (-9) Deal again. Wren starts." in table.says
    table.play([ev.event(ev.SCORE, 1, ev.pack(59)), ev.event(ev.COUNT, 0, [0, 5])])
    assert "Wren wins!" in table.says


def test_a_held_button_repeats_ever_faster_and_stops_when_it_is_let_go():
    table = Table.playing("shrubbery", score_only=True)
    table.sim.down("right")
    figures = []
    for _ in range(4):
        table.sim.advance(1000, stride=5)
        figures.append(int(table.page.figure))
    table.sim.up("right")
    table.sim.advance(1000)
    assert 1 < figures[0] < figures[1] - figures[0] < figures[3] - figures[2]
    assert int(table.page.figure) == figures[-1]


def test_a_held_right_does_not_answer_twice():
    table = Table.playing("birds", first=1, seat=0)
    table.touch(0, 10, 20, 30, 40, 50)
    table.sim.hold("right", 3000)
    assert table.game.log.count == 6 and "have you any" in table.says


def test_with_four_buttons_a_held_undo_is_menu():
    table = begun(device={"buttons": ("left", "right", "ok", "undo")})
    table.touch(TOWHEE, GROSBEAK)
    table.sim.hold("undo", 900)
    assert table.page.title == "Menu" and len(table.pending) == 2
    table.press("undo", "undo")
    assert len(table.pending) == 1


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
    table.press("ok")
    assert table.game.totals == [1, 0]


def test_with_the_sound_off_and_an_old_large_setting_a_card_still_shows_everything():
    table = Table.playing("birds")
    table.sim.app.store.set("large", True)
    table.menu("settings", "sound")
    table.press("menu")
    table.touch(9)
    assert table.page.number == 2 and deck("birds").cards[9]["fact"] in table.says
    table.touch(10, 11)
    table.press("right", "ok")
    assert table.game.totals == [0, 1] and tones(table) == []


def test_every_screen_of_an_unsaved_game_says_so():
    table = Table.playing("shrubbery", score_only=True)
    table.sim.power_on(menu_held=True)
    table.resume()
    for step in (ROBIN, "ok", TOWHEE, "ok", "right", "ok", "menu", "menu", "undo"):
        table.press(step) if step.islower() else table.touch(step)
        assert "Not saved" in table.sim.screen.words()
    table.menu("home")
    table.resume()
    assert table.game.rounds == [[1, 1]]


def test_an_error_shows_a_screen_and_comes_back_to_the_saved_game():
    errors = []
    table = begun(device={"report": errors.append})
    before = state(table.game)
    table.sim.device.shell.mode.move = None
    table.press("right")
    assert "Something went wrong" in table.says and len(errors) == 1
    table.sim.advance(5000)
    table.confirm()
    assert table.page.player.name == "Ann" and state(table.game) == before and len(errors) == 1


def out_of_memory(*_):
    raise MemoryError


def test_when_memory_runs_out_it_comes_back_where_it_was():
    errors = []
    table = begun(device={"report": errors.append})
    table.touch(TOWHEE, GROSBEAK)
    table.press("right")
    before = table.says
    table.sim.app.store.add = out_of_memory  # the rules have taken the play, and the store has not
    table.press("ok")
    assert table.says == before and table.game.log.count == 1 and len(errors) == 1


def test_when_freeing_does_not_help_it_asks_for_a_restart_and_then_resumes():
    table = begun(device={"report": lambda error: None})
    table.sim.screen.show = out_of_memory
    with pytest.raises(MemoryError):
        table.press("right")
    table.sim.power_on()
    table.sim.device.resume()
    table.sim.settle()
    assert table.kind == "Turn" and table.game.log.count == 1


def test_an_error_at_every_poll_leaves_the_buttons_working():
    errors = []
    table = begun(device={"report": errors.append})
    table.sim.taps.poll = None
    table.sim.advance(5000)
    assert "Something went wrong" in table.says and len(errors) == 3


def test_the_reader_may_come_and_go():
    table = begun()
    table.touch(TOWHEE)
    table.sim.chip.stuck = 0xFF
    table.sim.advance(2000)
    assert "Check its wires" in table.says
    table.sim.chip.stuck = None
    table.sim.advance(2000)
    table.touch(GROSBEAK)
    assert table.page.gain == 9


def test_the_tick_counter_wraps_under_a_resting_card_and_a_tune():
    table = begun()
    table.sim.advance(64_980 - table.sim.ms)
    heard_before = len(table.sim.tones)
    table.sim.chip.place(table.sim.tag("shrubbery", 9))
    table.sim.advance(3000)
    assert table.pending == [9]
    assert [hertz for _, hertz in list(table.sim.tones)[heard_before:]] == [*tune("taken"), 0]


def test_the_self_test_passes_on_a_sound_device_and_keeps_the_game():
    table = begun()
    table.menu("self_test")
    table.press("ok", "left", "right", "ok", "undo", "menu", "ok")
    table.touch(3)
    assert table.says.count("works") == 5
    table.restart()
    assert table.game.log.count == 1


def test_the_self_test_gives_up_on_a_button_after_three_presses_of_another():
    table = Table()
    table.pick("self_test")
    table.press("ok", "left", "left")
    assert "three times" in table.says
    table.press("left")
    assert "Did you hear" in table.says


def test_a_pass_speaks_of_drawing_only_once():
    table = begun()
    table.press("right")
    assert "Ann passes, and draws a card." in table.says
    table.press("ok")
    assert "Ann should hold 5 cards." in table.says and "draws" not in table.says


def test_a_zero_that_nervous_oks_have_reached_can_be_changed():
    table = Table.playing("shrubbery", score_only=True)
    table.press(*["ok"] * 5)
    assert table.page.figure == "0" and not table.game.log.count
    table.press("right", "right", "ok")
    assert table.game.scores[0] == 2


def test_a_false_start_does_not_bring_back_the_last_turns_orders():
    table = begun()
    table.touch(TOWHEE, GROSBEAK)
    table.confirm()
    assert "Ann draws a card" in table.says
    table.touch("Wood Thrush")
    table.press("undo")
    assert "Ann should hold 3 cards" in table.says and "draws" not in table.says
