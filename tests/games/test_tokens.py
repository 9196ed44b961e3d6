"""Tokens say who, and without them "that was somebody else's" is one step."""

from random import Random

import pytest

from birdtable.rules import events as ev
from birdtable.rules.game import Refusal
from birdtable.rules.layout import cell_at
from birdtable.rules.shrubbery import Shrubbery
from host_tools import selfplay
from host_tools.records.reading import Record
from host_tools.records.replay import replay
from host_tools.sim.headless import Run, with_game, without_passes
from host_tools.sim.simulator import spare_sticker
from tests.games.test_putting_right import recorded
from tests.support.table import (
    GROSBEAK,
    NAMES,
    ROBIN,
    TOWHEE,
    Table,
    begun,
    both_decks,
    deck,
    state,
)

ROW = ev.play([9, 18], cell_at(1, 0) * 2)


def with_tokens(game="shrubbery", players=4, **rules):
    record = Record(deck(game), NAMES[:players], 0, rules, [])
    table = Table(with_game(both_decks(), record, tokens=True))
    table.resume()
    table.says_who = lambda player: table.sim.tap(spare_sticker(player + 1))
    return table


def test_a_token_says_whose_play_it_is_and_one_undo_takes_the_passes_back_too():
    table = with_tokens()
    table.touch(ROBIN)
    before = state(table.game)
    table.touch(TOWHEE, GROSBEAK)
    table.says_who(2)
    assert (table.game.hands, table.game.turn, table.game.tree) == ([5, 5, 3, 4], 3, 52)
    assert "Ann and Bo have passed." in table.says and "Cy 9" in table.says
    assert recorded(table)[-1]["player"] == 2
    table.take_back()
    assert state(table.game) == before and "Cy picks up" in table.says


def test_a_token_alone_enters_nothing():
    table = with_tokens()
    table.touch(ROBIN)
    table.says_who(1)
    table.says_who(1)
    assert table.game.log.count == 1 and table.page.player.name == "Bo"
    table.press("right")
    table.says_who(1)
    assert table.game.hands == [5, 5, 4, 4]


def test_no_token_skips_the_device():
    table = with_tokens(players=3, seat=1)
    table.touch(ROBIN, 1, 2, 3, 4, TOWHEE, GROSBEAK)
    table.says_who(2)
    assert "The device's turn comes before" in table.says and table.game.log.count == 5


def test_a_refused_claim_changes_nothing():
    game = Shrubbery(deck("shrubbery").rules, 3, 0, {})
    game.apply(ev.event(ev.START, payload=[0]))
    before = state(game)
    with pytest.raises(Refusal):
        game.apply(ev.event(ev.CLAIM, 2, ev.play([1, 2], cell_at(1, 0) * 2)))
    assert state(game) == before


@pytest.mark.parametrize("missed", [0, 1])
def test_an_untapped_play_takes_the_place_of_the_pass_that_a_token_implied(missed):
    table = with_tokens()
    table.touch(ROBIN, "Lark Bunting", "American Redstart")
    table.until(lambda: table.page.map.new[0] == cell_at(0, 1), "no place below")
    table.says_who(2)
    table.enter(ev.missed(missed, 1, ROW))
    assert table.game.hands == [[3, 5, 3, 4], [5, 3, 3, 4]][missed] and table.game.turn == 3
    assert recorded(table)


@pytest.mark.parametrize("way", ["before", "after", "undo"])
def test_without_tokens_a_play_goes_to_somebody_else_in_one_step(way):
    table = begun(4)
    table.touch(TOWHEE, GROSBEAK)
    table.press(
        *{"before": ["menu"], "after": ["ok", "menu"], "undo": ["ok", "undo", "right"]}[way]
    )
    assert "Bo" in table.page.options[0].label
    table.confirm()
    if way == "before":
        assert table.page.player.name == "Bo"
        table.confirm()
    assert (table.game.hands, table.game.turn) == ([5, 3, 4, 4], 2) and "Bo 9" in table.says
    assert "Ann has passed." in table.says and recorded(table)


def test_a_players_bird_from_the_other_deck_is_their_token_and_seats_them():
    table = Table()
    table.set_up("birds", "Northern Cardinal", "Wood Thrush")
    table.menu("new", "shrubbery")
    table.touch("Wood Thrush", "Northern Cardinal", game="shrubbery")
    assert [player.name for player in table.page.players] == ["Thrush", "Cardinal"]
    table.start()
    table.touch(ROBIN, TOWHEE, GROSBEAK)
    table.touch("Northern Cardinal", game="birds")
    assert table.game.layout.facing(1) == 9


def test_a_book_is_nobodys_until_somebody_says_so():
    table = Table()
    table.set_up("birds", 46, 27, 36)
    table.touch(15, 16, 17)
    table.press("ok")
    assert table.page.chosen is None and not table.game.log.count
    table.touch(27)
    assert table.game.totals == [0, 1, 0]
    table.press("undo", "right")
    table.pick(2)
    assert table.game.totals == [0, 0, 1]


def test_the_cards_of_a_book_confirm_a_player_who_was_chosen_for_that_book_alone():
    table = Table.playing("birds", 4)
    table.press("right", "right")
    table.touch(15, 16)
    assert "Bo: Card 2 of 3" in table.says
    table.touch(17)
    assert table.game.totals == [0, 1, 0, 0] and table.kind == "Standings"
    table.touch(0, 1, 2)
    assert table.page.chosen is None and table.game.totals == [0, 1, 0, 0]


def test_a_book_that_is_laid_by_its_last_card_is_still_spoken():
    table = Table.playing("birds", device={"speaker": True})
    table.press("left")
    table.touch(15, 16, 17)
    owner = table.sim.app.table.players[1].bird.name
    assert list(table.sim.said)[-5:] == [
        "Eurasian Skylark",
        "Number 3",
        "MEADOW BIRDS",
        "A book",
        owner,
    ]


def test_ok_after_choosing_a_books_player_does_not_count_the_book_twice():
    table = Table.playing("birds", 4)
    table.press("left", "ok")
    table.touch(15, 16, 17)
    assert table.game.totals == [0, 0, 0, 1]


@pytest.mark.parametrize("dropped_by", ["no book", "undo", "a token tapped twice"])
def test_no_choice_is_left_over_for_somebody_elses_book(dropped_by):
    table = with_tokens("birds")
    table.press("right")
    if dropped_by == "no book":
        table.touch(3, 20, 40)
    elif dropped_by == "undo":
        table.press("undo")
    else:
        table.touch(0, 1, 2)
        table.says_who(0)
    table.touch(15, 16, 17)
    assert table.kind == "Book" and table.page.chosen is None


@pytest.mark.parametrize("players", [2, 4])
def test_a_round_with_tokens_has_the_same_outcome_and_no_pass_that_can_be_inferred(players):
    record = Record(deck("shrubbery"), NAMES[:players], 0, {"one_round": True}, [])
    game = selfplay.play_match(record.new_game(), Random(5), selfplay.at_random)
    record.events = list(game.log.since(0))
    entered = [event for _, event in without_passes(record, list(enumerate(record.events)))]
    assert len(entered) < len(record.events)
    assert (
        Run(record, tokens=True, cuts=1, noise=1).play().items() >= replay(record).outcome().items()
    )


def test_score_only_by_tokens_in_any_order_and_mixed_with_typing():
    table, count = with_tokens(score_only=True), deck("shrubbery").rules.count_feathers
    table.says_who(2)
    table.touch(0, 1)
    table.says_who(2)
    table.touch(2)
    table.says_who(0)
    table.press("left", "left", "right")
    table.touch(3)
    table.says_who(3)
    table.touch(4)
    table.says_who(3)
    table.says_who(1)  # Di went out, and has no hand to tap
    table.confirm()
    table.touch(5)
    table.press("ok", "right", "right", "ok")
    scores = [21 - count([3]), count([5]) - 2, count([0, 1]) - count([2]), count([4])]
    assert table.game.rounds == [scores] and table.kind == "Standings"
    assert [score.total for score in table.page.scores] == sorted(scores, reverse=True)


def test_at_rest_in_score_only_three_cards_get_a_verdict_and_score_nothing():
    table = with_tokens(score_only=True)
    table.touch(ROBIN, TOWHEE, GROSBEAK)
    assert table.page.good and not table.game.log.count
    table.says_who(1)
    assert "Facing Bo" in table.says and not table.pending


def test_a_token_after_ok_does_not_claim_the_next_turn():
    table = with_tokens()
    table.touch(ROBIN, TOWHEE, GROSBEAK)
    assert "OK, or tap your token" in table.says
    table.press("ok")
    table.says_who(0)
    assert table.page.player.name == "Bo" and "passed" not in table.says
    table.press("right", "ok")
    assert table.game.hands == [3, 5, 4, 4]


@pytest.mark.parametrize("twice", range(3))
@pytest.mark.parametrize("twin", [0, 1], ids=["first player", "last player"])
@pytest.mark.parametrize("typed", [False, True])
def test_no_token_that_is_tapped_twice_changes_a_score(twin, twice, typed):
    table, count = with_tokens(players=2, score_only=True), deck("shrubbery").rules.count_feathers
    for player in range(2):
        for step, cards in enumerate(([player], [player + 2], [])):
            for _ in range(1 + ((player, step) == (twin, twice))):
                table.says_who(player)
            if typed and not step:
                table.close_notes()
                table.press(*["right"] * count(cards))
            else:
                table.touch(*cards)
    assert table.game.rounds == [[count([at]) - count([at + 2]) for at in range(2)]]


@pytest.mark.parametrize("reached_the_hand", [False, True])
def test_the_next_token_asks_for_a_hand_that_may_have_been_forgotten(reached_the_hand):
    table, count = with_tokens(score_only=True), deck("shrubbery").rules.count_feathers
    table.says_who(1)
    table.touch(0, 1)
    if reached_the_hand:
        table.says_who(1)
    table.says_who(2)
    table.touch(5)  # Bo's hand, or a card that faces Cy: nobody can tell
    assert "Is Bo's hand empty?" in table.says and table.heard()[-1] == "refused"
    assert table.page.chosen == reached_the_hand and not (table.game.log.count or table.pending)
    table.pick("no")
    table.touch(2)
    table.says_who(2)
    assert table.game.scores[1] == count([0, 1]) - count([2])
    table.says_who(1)
    assert "Bo is counted already." in table.says


def test_only_the_first_empty_hand_of_a_round_takes_a_single_press():
    table = with_tokens(score_only=True)
    for player, scored in ((0, True), (1, False)):
        table.says_who(player)
        table.says_who(player)
        table.confirm()  # no card faces them
        table.says_who(player)
        table.confirm()
        assert (table.game.scores[player] == 0) == scored


def test_an_order_to_draw_is_not_given_again_after_a_dispute():
    table = begun(2)
    table.touch(TOWHEE, GROSBEAK)
    table.press("ok")
    assert "draw a card" in table.says
    table.touch(ROBIN, TOWHEE, GROSBEAK)
    table.press("left")
    assert table.kind == "Turn" and "draw" not in table.says


def test_a_card_that_was_tapped_first_is_asked_for():
    table = with_tokens("birds", 2, seat=1)
    table.touch(0, 3, 20, 30, 40, 50)
    table.close_notes()
    table.touch(1)
    table.press("left")
    assert table.page.title == "Yes" and not table.pending


def test_undo_names_the_passes_that_go_with_a_play():
    table = with_tokens()
    table.touch(ROBIN, TOWHEE, GROSBEAK)
    table.says_who(2)
    table.press("undo")
    assert "Ann and Bo have passed. Cy laid" in table.says
    table.confirm()
    assert [it.player.name for it in table.page.orders if it.do == "put_back"] == [
        "Cy",
        "Bo",
        "Ann",
    ]


def test_a_players_bird_is_still_their_token_after_a_stray_card():
    table = Table()
    table.set_up("shrubbery", "Wood Thrush", "Northern Cardinal")
    table.touch(ROBIN, TOWHEE, GROSBEAK)
    table.touch(3, "Northern Cardinal", game="birds")
    assert table.game.layout.facing(1) == 9


@pytest.mark.parametrize("opened_by", ["a button", "a lifted card"])
def test_a_play_that_went_to_the_referee_is_not_dropped_unsaid(opened_by):
    table = with_tokens()
    table.touch(ROBIN)
    table.enter(ROW)
    if opened_by == "a button":
        table.press("left")
    play = ["Lark Bunting", "American Redstart"]
    table.touch(0, 9, 1, *play)
    table.says_who(1)
    assert "tap them again" in table.says and table.heard()[-1] == "refused"
    table.touch(*play)
    table.says_who(1)
    assert table.game.hands == [3, 3, 4, 4]


def test_one_card_that_joined_a_question_is_not_dropped_unsaid():
    table = with_tokens()
    table.touch(ROBIN)
    table.enter(ROW)
    table.touch(0, 9, 18, 52)
    table.says_who(1)
    assert "tap them again" in table.says


def test_a_book_that_went_to_the_referee_is_not_dropped_by_a_players_bird():
    table = Table()
    table.set_up("birds", 46, 27)
    table.enter(ev.event(ev.BOOK, 1, (3, 4, 5)))
    table.touch(3, 4, 5, 15, 16, 17, 27)
    assert "tap them again" in table.says


def test_in_score_only_cards_before_the_first_token_are_asked_for_again():
    table = with_tokens(score_only=True)
    table.touch(*range(10))
    table.says_who(1)
    assert "Facing Bo" in table.says and "tap them again" in table.says
