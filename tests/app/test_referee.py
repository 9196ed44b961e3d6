"""Asking about cards, in a game and outside one."""

import pytest

from host_tools.records.reading import Record
from host_tools.sim.headless import with_game
from host_tools.sim.simulator import stickered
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
