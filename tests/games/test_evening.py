"""A family's evening: levels, bedtime, no stickers, the misprint, and the device's row."""

from random import Random

import pytest

from birdtable.rules import events as ev
from birdtable.rules.birds import Birds
from birdtable.rules.layout import cell_at
from host_tools import selfplay
from host_tools.records.reading import Record
from host_tools.records.replay import replay
from host_tools.stored import Stored
from tests.games.test_putting_right import recorded
from tests.support.table import GROSBEAK, NAMES, ROBIN, TOWHEE, Table, begun, deck

BLACK = [at for at, card in enumerate(deck("shrubbery").cards) if card["color"] == "Black"]
LOOSE = next(
    [a, b]
    for a in BLACK[1:]
    for b in BLACK[1:]
    if a < b and deck("shrubbery").rules.broken([0, a, b])
)


def test_under_new_game_a_card_chooses_its_own_game():
    table = Table()
    table.pick("new")
    table.touch(5, game="birds")
    table.touch(0, 9, game="birds")
    table.start()
    assert table.game.deck.game == "birds" and table.game.players == 2


def test_one_button_on_the_deal_screen_changes_the_length_and_one_players_level():
    table = Table()
    table.pick("new", "shrubbery")
    table.touch(ROBIN, TOWHEE, game="shrubbery")
    table.press("ok", "ok", "right")
    table.pick("target", "target", "Towhee")
    table.press("undo")
    assert (table.page.title, table.page.levels) == ("Play to 50", ["all details", "color"])
    table.confirm()
    assert table.game.rules["player_details"] == [None, ["color"]] and table.game.target == 50


def test_the_easier_rule_never_goes_to_the_device():
    table = Table()
    table.pick("settings", "details")
    table.press("menu")
    table.pick("new", "shrubbery")
    table.touch(ROBIN, game="shrubbery")
    table.press("ok")
    table.pick("keen")
    table.start()
    assert table.game.rules["player_details"] == [["color"], None]
    assert "details" not in table.game.rules


def test_an_easier_rule_is_its_players_alone_in_play_referee_hints_and_records():
    table = begun(player_details=[None, ["color"]])
    table.sim.app.store.set("hints", True)
    table.touch(*LOOSE)
    assert not table.page.good and "But a group for Bo" in table.says
    table.press("undo", "undo")
    table.enter(ev.event(ev.PASS))
    table.press("left")
    table.touch(0, *LOOSE)
    assert table.page.good
    table.press("left")
    table.menu("hint")
    table.touch(*LOOSE)
    table.press("ok", "ok")
    table.touch(*LOOSE)
    assert (
        "refused" not in table.heard() and deck("shrubbery").cards[LOOSE[0]]["name"] in table.says
    )
    table.confirm()
    assert table.game.layout.facing(1) and recorded(table)
    events = [ev.event(ev.START, payload=[0]), ev.play(LOOSE, cell_at(1, 0) * 2)]
    assert replay(Record(deck("shrubbery"), NAMES[:2], 0, table.game.rules, events)).reason


def test_a_refusal_that_rests_on_a_ruling_cites_the_ruling():
    events = [ev.event(ev.START, payload=[0]), ev.play([9, 18], cell_at(1, 0) * 2)]
    events.append(ev.play([1, 13], cell_at(3, 0) * 2))
    assert replay(Record(deck("shrubbery"), NAMES[:2], 0, {}, events)).reason.endswith("(S6)")


@pytest.mark.parametrize("rules", [{}, {"score_only": True}])
def test_at_bedtime_the_round_is_scored_first(rules):
    table = Table.playing("shrubbery", **rules)
    if not rules:
        table.touch(ROBIN, TOWHEE, GROSBEAK)
        table.confirm()
    table.put_right("end_game", "with")
    table.restart()
    if rules:
        table.play([ev.event(ev.SCORE, 0, ev.pack(9)), ev.event(ev.SCORE, 1, ev.pack(1))])
    else:
        assert "Round over." in table.says
        table.touch(*range(1, 8))
    assert "Ann wins!" in table.says and {"do": "last_round"} in recorded(table)
    table.enter(ev.event(ev.CORRECT, 1, ev.pack(99) + ev.pack(0)))
    table.restart()
    assert "Bo wins!" in table.says


def test_game_of_birds_is_scored_with_no_sticker_at_all():
    stored = Stored()
    stored.add_deck(deck("birds"))
    table = Table(stored)
    assert table.page.options[0].label == "Let's put the stickers on"
    table.pick("new", "birds")
    for name in ("Robin", "Wren"):
        table.press("ok")
        table.pick(name)
    table.start()
    table.press("left", "ok", "ok")
    assert table.game.totals == [0, 1] and "23 books left" in table.says
    table.menu("counts")
    table.set_number(30)
    assert "23 books at most" in table.says
    table.press("undo")
    table.set_number(11)
    table.set_number(13)
    assert "Wren wins!" in table.says and len(recorded(table)) == 3


def test_the_misprints_remedy_is_offered_at_the_odd_book_and_counts_in_that_game():
    table = Table.playing("birds-misprint")
    assert table.game.books_left() == 23
    table.touch(16, 17, 9)
    assert "this one card of number 2 count as number 3" in table.says
    table.press("ok", "right", "ok")
    assert (table.game.totals, table.game.books_left()) == ([1, 0], 23)
    assert recorded(table)[0] == {"do": "counts_as", "card": "B10", "category": "MEADOW BIRDS"}
    table.menu("settings")
    table.move_to(len(table.page.options) - 1, len(table.page.options))
    assert "from the next game" in table.says


def test_a_remedy_that_is_taken_back_is_not_kept_for_later_games():
    table = Table.playing("birds-misprint")
    table.touch(16, 17, 9)
    table.press("ok")
    table.take_back()
    assert not table.sim.app.setting("remedy") and table.game.books_left() == 23


def test_the_devices_row_has_a_place_for_each_category_at_most():
    longest = hand = 0
    for seed in range(10):
        game = Birds(deck("birds").rules, 2, 0, {"seat": 1, "strength": "gentle", "piles": True})
        for _ in selfplay.play_birds(game, Random(seed)):
            longest, hand = max(longest, len(game.piles)), max(hand, len(game.held()))
    assert longest <= 17 < hand


def test_it_is_asked_by_a_card_and_yes_and_no_look_and_sound_different():
    table = Table.playing("birds", seat=1, first=1, piles=True)
    table.touch(0, 9, 1)
    order = table.page.orders[0]
    assert (order.text, order.row) == ("Lay my card face down on top of place 1.", ([2, 1], [0]))
    table.touch(30, 40, 50)
    assert "Ann: tap a book, or ask me" in table.says
    table.press("left")
    table.touch(5)
    assert (table.page.title, table.page.mood, table.heard()[-1]) == ("Yes", "good", "group")
    assert 1 not in table.game.row and table.page.orders[0].row.lit == [0]
    table.press("left")
    table.touch(60)
    assert (table.page.title, table.page.mood, table.heard()[-1]) == ("No", "bad", "no_group")
    table.press("left", "undo")
    table.restart()
    assert "If it is not done yet: Ann draws one card." in table.says


def test_its_own_book_may_be_tapped_and_it_never_deals():
    table = Table.playing("birds", seat=1, piles=True)
    table.touch(30, 40, 50, 0, 1, 2)
    table.confirm()
    assert "Turn over place 4." in table.says
    table.touch(0, 1, 2)
    assert "refused" not in table.heard()
    table.confirm()
    table.enter(ev.event(ev.END_GAME))
    assert "Birdtable wins!" in table.says and "Ann deals next" in table.says
