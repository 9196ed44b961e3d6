"""Mistakes and disputes. Whatever is put right must also come out of the record."""

import pytest

from birdtable.rules import events as ev
from host_tools.bench.figure import played
from host_tools.records.history import read_history
from host_tools.records.reading import parse_record
from host_tools.records.replay import replay
from host_tools.sim.headless import Run
from tests.support.table import GROSBEAK, ROBIN, TOWHEE, Table, begun, deck, state


def recorded(table):
    """The game's events as a record has them, once `replay` and `sim --play` agree with it."""
    kept = read_history(table.sim.flash.stored()).games[-1]
    record = parse_record(kept.record(), kept.deck)
    assert state(replay(record).game) == state(table.game)
    assert Run(record).play() == replay(record).outcome()
    return kept.record()["events"]


def two_rounds():
    table = Table.playing("shrubbery", 3, first=1)
    for event in played(deck("shrubbery"), 3, 1).events:
        if len(table.game.rounds) < 2:
            table.enter(event)
    return table


def test_undo_goes_back_across_rounds_and_a_power_cut_saying_what_it_takes():
    table = two_rounds()
    table.press("undo")
    assert "leftover hand. Round 2 opens again" in table.says
    table.press("undo")
    assert len(table.game.rounds) == 2
    table.restart()
    said = []
    while table.game.log.count:
        table.press("undo")
        said.append(table.says)
        table.press("ok")
    assert "The first card:" in said[-1] and any("'s play: " in text for text in said)
    table.restart()
    table.press("undo")
    assert "nothing to take back" in table.says and table.game.totals == [0, 0, 0]


def test_one_card_comes_out_of_the_pending_taps():
    table = begun()
    table.touch(TOWHEE, "Wood Thrush", GROSBEAK)
    table.put_right("Take a card out", "Wood Thrush")
    table.put_right("The other way round")
    assert table.mode.pending == [table.card(GROSBEAK), table.card(TOWHEE)] and table.mode.places


def test_a_pass_that_nobody_pressed_keeps_the_next_players_taps():
    table = begun()
    table.touch(TOWHEE, GROSBEAK)
    table.put_right("A turn nobody tapped", "1 Ann", "Passed")
    table.press("ok")
    assert table.game.layout.facing(1) == 9 and table.game.hands == [5, 3]
    assert recorded(table)[1] == {"do": "pass", "late": 0}


def test_a_play_that_nobody_tapped_goes_in_later_by_name():
    table = begun(3)
    table.put_right("Change whose turn", "2 Bo")
    table.press("right", "ok")
    table.put_right("A turn nobody tapped", "1 Ann", "Played")
    table.put_right("Pick a card by name", "E", TOWHEE)
    table.touch(GROSBEAK)
    table.press("ok")
    assert (table.game.layout.facing(0), table.game.turn, table.game.tree) == (9, 2, 57)
    assert recorded(table)[-1]["late"] == 0


def test_the_table_is_right_about_a_play():
    table = begun()
    table.touch(TOWHEE, "Wood Thrush")
    assert not table.mode.places
    table.put_right("The table is right")
    table.press("ok", "ok")
    table.put_right("The table is right")
    table.press("ok")
    table.touch(2)
    table.press("left", "ok")
    assert len(table.game.layout.cards) == 4
    assert [event.get("allowed") for event in recorded(table)] == [None, True, True]


def test_a_round_ends_early_and_a_hand_is_not_as_counted():
    table = begun()
    table.put_right("End the round")
    table.press("ok")
    table.touch(1, 2, 3)
    table.press("ok")
    assert "holds 4, not 3" in table.says
    table.put_right("The table is right")
    table.press("ok", "ok")
    table.touch(4, 5, 6, 7)
    table.press("ok")
    count = table.game.deck.count_feathers
    assert table.game.rounds == [[-count([1, 2, 3]), -count([4, 5, 6, 7])]]
    assert recorded(table)[2]["allowed"]


@pytest.mark.parametrize(
    ("choice", "then"), [("For this", "first_card"), ("For the whole", "counts")]
)
def test_a_followed_round_drops_to_score_only(choice, then):
    table = two_rounds()
    totals = table.game.totals
    table.play([ev.event(ev.START, payload=[0]), ev.event(ev.PASS)])
    table.put_right("Score only", choice)
    table.play(
        [ev.event(ev.COUNT, 0, [1, 0]), *(ev.event(ev.SCORE, p, ev.pack(p)) for p in (1, 2))]
    )
    assert table.game.totals == [totals[0] + 4, totals[1] + 1, totals[2] + 2]
    assert table.game.phase == then and recorded(table)[-4]["do"] == "score_only"


def test_an_earlier_score_is_corrected_and_the_game_ended():
    table = two_rounds()
    before = table.game.totals[2]
    table.put_right("Correct a score", "Round 1", "3 Cy")
    table.press(*["right"] * 10, "ok", "left", "ok")
    assert table.game.totals[2] == before + 99
    table.menu("Score sheets")
    table.press("right", "right", "right")
    first, second = (scores[2] for scores in table.game.rounds)
    assert f"1 {first} {first} 2 {second} {first + second}" in table.says
    table.press("ok")
    table.put_right("End the game")
    table.press("ok")
    assert "Cy wins!" in table.says and recorded(table)[-1] == {"do": "end_game"}


def test_a_book_is_allowed_and_given_to_another_player():
    table = Table.playing("birds", 3)
    table.put_right("The table is right")
    table.press("ok")
    table.touch(0, 1, 9)
    table.press("ok")
    table.put_right("Give a book", 0, "3 Cy")
    table.menu("Score sheets")
    table.press("left", "left")
    assert "3 Cy 1 SONG BIRDS" in table.says and table.game.totals == [0, 0, 1]
    assert [event["do"] for event in recorded(table)] == ["book", "give"]


def test_a_nervous_ok_or_a_stray_press_spoils_no_count():
    table = Table.playing("shrubbery", score_only=True)
    table.touch(ROBIN)
    table.press("ok", "ok")
    table.touch(TOWHEE)
    table.put_right("Pick a card by name", "R", GROSBEAK)
    table.press("right", "ok")
    assert table.game.scores == [4 - 3 - 2, None]
