"""Mistakes and disputes. Whatever is put right must also come out of the record."""

import pytest

from birdtable.rules import events as ev
from birdtable.rules.layout import cell_at
from host_tools.records.history import read_history
from host_tools.records.reading import Record, parse_record
from host_tools.records.replay import replay
from host_tools.selfplay import played
from host_tools.sim.headless import Run
from tests.support.table import GROSBEAK, NAMES, ROBIN, TOWHEE, Table, begun, deck, state


def recorded(table):
    """The game's events as a record has them, once `replay` and `sim --play` agree with it."""
    kept = read_history(table.sim.flash.stored()).games[-1]
    record = parse_record(kept.record(), kept.deck)
    assert state(replay(record).game) == state(table.game)
    assert Run(record).play() == replay(record).outcome()
    return kept.record()["events"]


def two_rounds(**rules):
    table = Table.playing("shrubbery", 3, first=1, **rules)
    for event in played(deck("shrubbery"), 3, 1).events:
        if len(table.game.rounds) < 2:
            table.enter(event)
    return table


def correct_a_score(table):
    table.enter(ev.event(ev.CORRECT, 0, ev.pack(1) + ev.pack(0)))


def test_undo_goes_back_across_rounds_and_a_power_cut_saying_what_it_takes():
    table = two_rounds()
    table.press("undo")
    assert "leftover hand. Round 2 opens again" in table.says
    table.press("undo")
    assert len(table.game.rounds) == 2
    table.restart()
    said = []
    while table.game.log.count:
        table.until(lambda: table.sim.depth, "no question", "undo")
        said.append(table.says)
        table.confirm()
        table.close_notes()
    assert "The first card:" in said[-1] and any(" laid " in text for text in said)
    table.restart()
    table.press("undo")
    assert "nothing to take back" in table.says and table.game.totals == [0, 0, 0]


def test_after_undo_it_says_how_the_real_cards_go_back_and_repeats_no_order():
    table = begun()
    table.enter(ev.play([9, 18], cell_at(1, 0) * 2))
    table.enter(ev.play([1, 2], cell_at(0, 1) * 2 + 1, allowed=True))
    table.take_back()
    orders = [(it.do, it.player.name, [bird.card for bird in it.birds]) for it in table.page.orders]
    assert orders == [("put_back", "Bo", []), ("pick_up", "Bo", [1, 2]), ("turn", "Ann", [0])]
    table.confirm()
    assert "draws" not in table.says
    table.restart()
    assert "draw" not in table.says and "These should face Ann" in table.says


def test_one_card_comes_out_of_the_pending_taps():
    table = begun()
    table.touch(TOWHEE, GROSBEAK, "Wood Thrush")
    table.put_right("take_out", table.card("Wood Thrush"))
    table.put_right("reverse")
    assert table.pending == [table.card(GROSBEAK), table.card(TOWHEE)] and table.kind == "Place"


def test_a_pass_that_nobody_pressed_keeps_the_next_players_taps():
    table = begun()
    table.touch(TOWHEE, GROSBEAK)
    table.put_right("missed", 0, "passed")
    table.press("ok")
    assert table.game.layout.facing(1) == 9 and table.game.hands == [5, 3]
    assert recorded(table)[1] == {"do": "pass", "late": 0, "ago": 0}


def test_a_missed_play_goes_in_where_it_happened():
    table = begun(3, first=1)
    table.put_right("whose_turn", 2)
    later = [table.card("Lark Bunting"), table.card("American Redstart")]
    table.enter(ev.play(later, cell_at(0, 1) * 2 + 1))
    table.put_right("missed", 1)
    table.choose("Played", "Before Lark Bunting")
    table.put_right("by_name")
    table.choose("E", TOWHEE)
    table.touch(GROSBEAK)
    table.press("ok")
    assert "These should face Bo: Eastern Towhee, Rose-breasted Grosbeak" in table.says
    assert [table.game.layout.facing(player) for player in range(3)] == [0, 5, 12]
    assert (table.game.turn, table.game.tree) == (0, 57)
    assert recorded(table)[-1]["ago"] == 2


@pytest.mark.parametrize("players", [2, 3, 4])
def test_two_missed_passes_may_be_entered_latest_first(players):
    table = begun(players)
    table.put_right("missed", 1, "passed")
    table.put_right("missed", 0)
    table.choose("Passed", "After American Robin")
    assert (table.game.turn, table.game.hands[:2]) == (2 % players, [5, 5])
    assert len(recorded(table)) == 3


def test_a_late_turn_of_an_older_record_still_plays_on_the_device():
    events = [ev.event(ev.START, payload=[0]), ev.event(ev.TURN, 1), ev.event(ev.PASS)]
    events += [ev.play([9, 18], cell_at(1, 0) * 2, late=0), ev.event(ev.PASS)]
    record = Record(deck("shrubbery"), NAMES[:3], 0, {}, events)
    run, game = Run(record), replay(record).game
    run.play()
    played_here = run.sim.app.table.game
    assert (played_here.hands, played_here.turn) == (game.hands, game.turn) == ([3, 5, 5], 0)


def test_a_correction_leaves_a_missed_turn_that_is_being_entered_as_it_is():
    table = two_rounds()
    table.touch(ROBIN, 30)
    turn = table.game.turn
    other = table.game.after(turn)
    table.put_right("missed", other, "played")
    table.touch(TOWHEE, GROSBEAK)
    correct_a_score(table)
    assert table.page.player.number == other
    table.press("ok")
    assert table.game.layout.facing(other) == 9 and table.pending == [30]


@pytest.mark.parametrize("stage", ["facing", "hand", "typed", "leftover"])
def test_a_correction_keeps_what_is_being_counted(stage):
    table = two_rounds()
    table.touch(ROBIN)
    table.enter(
        ev.event(ev.END_ROUND) if stage == "leftover" else ev.event(ev.SCORE_ONLY, payload=[0])
    )
    if stage != "leftover":
        table.confirm()
    table.press("right", "right") if stage == "typed" else table.touch(1, 2, 3)
    if stage == "hand":
        table.press("ok")
        table.touch(4)
    before = table.page
    correct_a_score(table)
    assert table.page == before


def test_the_table_is_right_about_a_play():
    table = begun()
    table.touch(TOWHEE, "Wood Thrush")
    assert table.kind == "Verdict"
    table.put_right("allow")
    table.press("ok", "ok")
    table.put_right("allow")
    table.press("ok")
    table.touch(2)
    table.press("left", "ok")
    assert len(table.game.layout.cards) == 4
    assert [event.get("allowed") for event in recorded(table)] == [None, True, True]


def test_a_round_ends_early_and_a_hand_is_not_as_counted():
    table = begun()
    table.put_right("end_round")
    table.press("ok")
    table.touch(1, 2, 3)
    table.press("ok")
    assert "Tap 1 card" in table.says
    table.put_right("allow")
    table.press("ok", "ok")
    table.touch(4, 5, 6, 7)
    count = table.game.deck.count_feathers
    assert table.game.rounds == [[-count([1, 2, 3]), -count([4, 5, 6, 7])]]
    assert recorded(table)[2]["allowed"]


@pytest.mark.parametrize(("rest", "then"), [(0, "first_card"), (1, "counts")])
def test_a_followed_round_drops_to_score_only(rest, then):
    table = two_rounds()
    totals = table.game.totals
    table.play([ev.event(ev.START, payload=[0]), ev.event(ev.PASS)])
    table.put_right("score_only", rest)
    table.play(
        [ev.event(ev.COUNT, 0, [1, 0]), *(ev.event(ev.SCORE, p, ev.pack(p)) for p in (2, 1))]
    )
    assert table.game.totals == [totals[0] + 4, totals[1] + 1, totals[2] + 2]
    assert table.game.phase == then and recorded(table)[-4]["do"] == "score_only"


def test_a_score_is_corrected_on_the_standings():
    table = two_rounds()
    last = table.page.scores[-1].player.number
    before = table.game.totals[last]
    table.press("left", "ok", "right", "right", "ok")
    assert table.game.totals[last] == before + 2 and table.page.chosen is None


def test_an_earlier_score_is_corrected_on_its_sheet_and_the_game_ended():
    table = two_rounds()
    before = table.game.totals[2]
    table.menu("sheets")
    table.press("ok")
    first, second = (scores[2] for scores in table.game.rounds)
    assert f"Round 1: {first} > Round 2: {second}" in table.says
    table.choose("Round 1")
    table.set_number(first + 99)
    assert table.game.totals[2] == before + 99
    table.put_right("end_game")
    table.confirm()
    assert "Cy wins!" in table.says and recorded(table)[-1] == {"do": "end_game"}


@pytest.mark.parametrize("game", ["birds", "shrubbery"])
def test_a_game_that_is_ended_before_anything_is_scored_has_no_winner(game):
    table = Table.playing(game)
    table.enter(ev.event(ev.END_GAME))
    assert "No winner" in table.says and recorded(table) == [{"do": "end_game"}]
    table.menu("evening")
    assert "Nobody has won" in table.says
    table.sim.power_on()
    assert "Resume" not in table.says


def test_a_book_is_allowed_and_given_to_another_player():
    table = Table.playing("birds", 3)
    table.put_right("allow")
    table.press("ok")
    table.touch(0, 1, 9)
    table.press("right", "ok")
    table.put_right("give")
    assert table.page.options[0][:2] == ("SONG BIRDS", "Ann") and table.page.options[0].picture
    table.pick(0, 2)
    table.menu("sheets")
    table.press("ok")
    assert "SONG BIRDS: Cy" in table.says and table.game.totals == [0, 0, 1]
    assert [event["do"] for event in recorded(table)] == ["book", "give"]


def test_a_nervous_ok_or_a_stray_press_spoils_no_count():
    table = Table.playing("shrubbery", score_only=True)
    table.press(*["ok"] * 8)
    assert not table.game.log.count
    table.press("undo")
    table.touch(ROBIN)
    table.press("ok", "ok", "ok")
    table.touch(TOWHEE)
    table.put_right("by_name")
    table.choose("R", GROSBEAK)
    table.press("right", "ok")
    assert table.game.scores == [4 - 3 - 2, None]


def test_a_correction_first_offers_the_player_who_is_most_likely_meant():
    table = begun(3)
    table.menu("right", "whose_turn")
    table.confirm()
    assert table.game.turn == 1
    table.menu("right", "missed")
    assert table.page.options[table.page.chosen].label == "Ann"

    table = Table.playing("birds")
    table.enter(ev.event(ev.BOOK, 0, (0, 1, 2)))
    table.menu("right", "give", 0)
    table.confirm()
    assert table.game.totals == [0, 1]
