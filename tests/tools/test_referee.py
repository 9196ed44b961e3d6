"""Asking about cards, in a game and outside one."""

import pytest

from birdtable.rules import events as ev
from birdtable.rules.layout import cell_at
from host_tools.records.reading import Record
from host_tools.sim.headless import with_game
from host_tools.sim.simulator import stickered
from host_tools.sim.tags import Phone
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


def test_a_card_that_is_not_wanted_shows_itself_and_play_goes_on():
    table = begun()
    table.touch(ROBIN)
    assert table.page.bird.name == ROBIN and "judge" not in table.says
    table.touch(TOWHEE)
    table.touch(0, game="birds")
    assert (table.kind, table.page.number) == ("Card", 1)
    table.touch(GROSBEAK)
    assert table.kind == "Place"


def test_cards_tapped_on_the_first_screen_are_judged_with_no_press():
    table = Table()
    table.touch(ROBIN, game="shrubbery")
    assert table.kind == "Card" and deck("shrubbery").cards[0]["fact"] in table.says
    table.touch(TOWHEE, game="shrubbery")
    assert "With American Robin" in table.says
    tones(table)
    table.touch(GROSBEAK, game="shrubbery")
    assert table.page.good and "9 feathers" in table.says and tones(table) == tune("taken", "group")


def asked(table):
    page = table.page
    return [bird.card for bird in page.birds] if table.kind == "Verdict" else [page.bird.card]


def in_a_turn():
    table = begun()
    table.press("left")
    return table


def from_the_menu():
    table = begun()
    table.menu("referee")
    return table


def between_rounds():
    table = Table.playing("shrubbery", score_only=True)
    table.play([ev.event(ev.SCORE, player, ev.pack(1)) for player in (0, 1)])
    return table


EXAMPLE, NO_GROUP = [0, 9, 18], [1, 2, 9]
everywhere = pytest.mark.parametrize("opened", [Table, in_a_turn, from_the_menu, between_rounds])


@everywhere
@pytest.mark.parametrize("look", [[], ["ok"], ["ok", "ok"], ["ok", "right"], ["ok", "right", "ok"]])
@pytest.mark.parametrize("before", [NO_GROUP, [3, 22, 34]])
def test_the_sheets_example_is_a_group_after_any_dispute(opened, look, before):
    table = opened()
    table.touch(*before, game="shrubbery")
    table.press(*look)
    table.touch(*EXAMPLE, game="shrubbery")
    assert (asked(table), table.page.good, table.heard()[-1]) == (EXAMPLE, True, "group")


def crossing():
    """Cards 0 to 3 are alike, and so are 1 and 4 to 6; but 4 does not go with the first three."""
    cards = alike(12)
    for at, card in enumerate(cards.cards):
        card["family"] = f"Family {at}" if at > 3 else "Crow"
    return Table(stickered(cards))


def test_after_a_group_the_next_card_is_judged_with_it():
    table = crossing()
    table.touch(0, 1, 2, 3, game="shrubbery")
    assert (asked(table), table.heard()[-1]) == ([0, 1, 2, 3], "group")
    table.touch(4, game="shrubbery")
    assert (asked(table), table.heard()[-1]) == ([0, 1, 2, 3, 4], "no_group")
    assert "The last card begins a new question" in table.says


@pytest.mark.parametrize("row", [[1, 4, 5, 6], [4, 1, 5, 6], [4, 5, 1, 6], [4, 5, 6, 1]])
def test_a_card_that_two_questions_share_counts_in_the_second(row):
    table = crossing()
    table.touch(0, 1, 2, *row, game="shrubbery")
    assert asked(table) == row and table.page.good


def test_no_card_leaves_a_question_unsaid():
    table = Table()
    table.touch(0, 9, 0, game="shrubbery")
    table.sim.tap(Phone())
    table.touch(18, game="shrubbery")
    assert sorted(asked(table)) == EXAMPLE
    table.touch(1, 2, game="shrubbery")
    table.touch(0, game="birds")
    assert "Another deck, so a new question" in table.says


def test_the_card_after_a_book_begins_the_next_question():
    table = Table()
    table.touch(0, 1, 2, 9, 10, 11, game="birds")
    assert asked(table) == [9, 10, 11] and table.page.good


@pytest.mark.parametrize("refused", [[0, 1, 9], [0, 9, 30], [9, 0, 1]])
@pytest.mark.parametrize("then", [[], ["undo"], ["ok", "ok"]])
def test_a_refused_book_leaves_nothing_waiting(refused, then):
    table = Table.playing("birds")
    table.enter(ev.event(ev.BOOK, 1, (3, 4, 5)))
    table.touch(*refused)
    assert table.heard()[-1] == "no_group" and not table.pending
    table.press(*then)
    table.touch(9, 10, 11)
    assert table.heard()[-1] == "group"
    table.point_at(0)
    table.confirm()
    assert table.game.totals == [1, 1]


@pytest.mark.parametrize("order", [[0, 9, 1], [1, 0, 9], [0, 1, 9]])
def test_two_cards_of_the_shrubbery_and_one_of_the_hand_are_judged(order):
    table = begun()
    table.enter(ev.play([9, 18], cell_at(1, 0) * 2))
    table.touch(*order)
    assert sorted(asked(table)) == [0, 1, 9] and table.heard()[-1] == "no_group"
    assert not table.pending


def test_one_card_of_the_shrubbery_before_the_play_is_its_neighbour():
    table = begun()
    table.touch(ROBIN, TOWHEE, GROSBEAK)
    assert table.kind == "Place" and ROBIN in table.page.caption


@pytest.mark.parametrize(
    ("cards", "game", "sentence"),
    [
        (
            EXAMPLE,
            "shrubbery",
            "alike in color, and all differ in name, family, range and feathers.",
        ),
        (
            [0, 9, 1],
            "shrubbery",
            f"{ROBIN} and {TOWHEE} are alike in color, but Wood Thrush is not.",
        ),
        ([0, 1, 9], "birds", "Their numbers are 1, 1 and 2, and not all the same."),
    ],
)
def test_why_is_one_sentence_about_these_cards_with_their_pictures(cards, game, sentence):
    table = Table()
    table.touch(*cards, game=game)
    table.press("ok")
    assert asked(table) == cards and table.page.summary.endswith(sentence) and table.sim.parts == 1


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
    assert table.page.good != count
    assert ("Feathers count too" if count else "By a house rule") in table.says
    table.press("ok", "right")
    assert "Our ruling: feathers" in table.says


def test_help_and_referee_follow_the_saved_game_before_it_is_resumed():
    cards = alike(12, lambda at: 1 + at // 2)
    rules = {"feathers_count": False, "target": 50}
    table = Table(with_game(stickered(cards), Record(cards, ["Ann", "Bo"], 0, rules, [])))
    table.touch(0, 1, 2, game="shrubbery")
    assert table.page.good
    table.press("left")
    table.pick("help", "shrubbery")
    table.press("right")
    assert (table.page.marks[-1].detail, table.page.marks[-1].mark) == ("feathers", "ignored")


def two_lines():
    """A row from the robin, and two cards that go with the robin alone."""
    table = begun()
    table.enter(ev.play([9, 18], cell_at(1, 0) * 2))
    return table, ["Lark Bunting", "American Redstart"]


@pytest.mark.parametrize("lifted_after", [0, 1])
def test_a_look_at_a_lifted_card_never_makes_a_legal_play_no_group(lifted_after):
    table, play = two_lines()
    table.touch(*play[:lifted_after], 18, *play[lifted_after:])
    assert table.kind == "Place" and ROBIN in table.page.caption
    table.press("undo")
    assert len(table.pending) == 1


def test_a_card_that_is_lifted_after_the_play_says_where_it_is_meant_to_lie():
    table, play = two_lines()
    table.touch(*play, 18)
    assert table.kind == "Verdict" and not table.page.good
    table.press("undo")
    assert table.kind == "Place"


def test_the_right_neighbour_after_a_wrong_one_keeps_the_play():
    table, play = two_lines()
    table.touch(*play, 18, ROBIN)
    assert table.kind == "Place" and len(table.pending) == 2


@pytest.mark.parametrize("taps", [[9, 3, 10, 11], [9, 10, 3, 11]])
def test_a_laid_card_in_the_middle_of_a_book_is_refused_alone(taps):
    table = Table.playing("birds")
    table.enter(ev.event(ev.BOOK, 1, (3, 4, 5)))
    table.touch(*taps)
    assert "refused" in table.heard() and table.pending == [9, 10, 11]


def test_the_referee_knows_the_misprinted_book():
    table = Table(stickered(deck("birds-misprint")))
    table.touch(16, 17, 9, game="birds")
    table.press("ok")
    assert "Settings has a remedy" in table.says
