"""From blank stickers to a deck that plays."""

import pytest

from birdtable.rules import events as ev
from birdtable.storage.decks import MOST_STICKERS as MOST
from host_tools.sim.flash import PowerCut
from host_tools.sim.simulator import spare_sticker, stickered
from host_tools.stored import Stored
from tests.support.table import GROSBEAK, TOWHEE, Table, alike, begun, deck

NEW = spare_sticker(1)


def enrolling(table):
    table.pick("stickers", "enrol", "shrubbery")
    return table


def blank(cards=None):
    stored = Stored()
    stored.add_deck(cards or deck("shrubbery"))
    return enrolling(Table(stored))


def known(table, card):
    app = table.sim.app
    return app.find(app.store.stickers.key_of(table.sim.tag("shrubbery", card).uid))[1]


def test_one_tap_a_card_through_power_cuts():
    table = blank(alike(200))
    steps = iter(range(10_000))
    table.sim.flash.step = lambda operation, sector: next(steps) % 37 == 36
    while "All 200 cards" not in table.says:
        card = table.page.bird.card
        assert f"{200 - card} to go" in table.says and f"Bird {card} " in table.says
        try:
            table.touch(card, game="shrubbery")
        except PowerCut:
            table.sim.power_on()
            table.close_notes()
            if known(table, card) == 199:
                break
            assert enrolling(table).page.bird.card in (card, card + 1)
    table.sim.power_on()
    assert [known(table, card) for card in range(200)] == list(range(200))


@pytest.mark.parametrize("stop", [True, False])
def test_nobody_loses_a_sticker_by_leaving_with_undo(stop):
    table = blank()
    table.touch(*range(12), game="shrubbery")
    if stop:
        table.press("ok")
        enrolling(table)
    table.press(*["undo"] * 5)
    assert [known(table, card) for card in range(12)] == list(range(12))
    assert not (stop and table.sim.depth)


def test_undo_asks_and_then_takes_back_one_sticker():
    table = blank()
    table.touch(0, 1, 2, game="shrubbery")
    table.press("right", "undo")
    assert deck("shrubbery").cards[2]["name"] in table.says and known(table, 2) == 2
    table.press("ok")
    assert (table.page.bird.card, known(table, 2), known(table, 1)) == (2, -1, 1)


def test_a_deck_that_has_all_its_stickers_gets_new_ones_in_order():
    table = enrolling(Table())
    for card in range(3):
        assert table.page.bird.card == card and f"{72 - card} to go" in table.says
        table.sim.tap(spare_sticker(card))
    assert known(table, 2) == -1 and known(table, 3) == 3


def test_a_sticker_that_is_moved_names_both_cards_and_asks_for_the_bare_one():
    table = blank()
    table.touch(0, 0, game="shrubbery")
    other = deck("shrubbery").cards[1]["name"]
    assert f"If it moves to {other}, American Robin needs a new one" in table.says
    table.confirm()
    assert (known(table, 0), table.page.bird.card) == (1, 0) and "71 to go" in table.says
    table.press("undo", "ok")
    assert (known(table, 0), table.page.bird.card) == (0, 1)


def test_a_full_table_is_refused_in_words_and_trimmed_only_when_asked():
    table = blank()
    store = table.sim.app.store
    for number in range(MOST - 1):
        store.stick(b"\x05" + number.to_bytes(3), number.to_bytes(4))
    table.touch(0, 1, game="shrubbery")
    assert "room for no more stickers" in table.says
    assert (store.stickers.count(), known(table, 1)) == (MOST, -1)
    table.confirm()
    assert (store.stickers.count(), known(table, 0), known(table, 1)) == (2, 0, 1)


def test_pressing_ok_at_a_stranger_costs_no_card_its_sticker():
    table = begun()
    before = bytes(table.sim.app.store.stickers.table)
    table.sim.tap(NEW)
    table.press(*["ok"] * 8)
    assert table.sim.app.store.stickers.table == before


def test_a_lost_sticker_is_replaced():
    table = Table()
    table.pick("stickers", "replace", "shrubbery")
    table.choose("E", TOWHEE)
    table.sim.tap(NEW)
    table.press("ok")
    table.sim.tap(NEW)
    assert table.page.bird.name == TOWHEE and known(table, table.card(TOWHEE, "shrubbery")) == -1


def test_a_stranger_in_mid_game_is_enrolled_and_counts():
    table = begun()
    table.touch(TOWHEE)
    table.sim.app.store.stick(b"", table.game.deck.key(table.card(GROSBEAK)))
    table.sim.tap(NEW)
    table.press("ok")
    table.choose(GROSBEAK)
    table.press("ok")
    assert table.game.layout.facing(0) == 9


def checked(cards):
    table = Table()
    table.pick("stickers", "check", "birds")
    table.touch(*cards, game="birds")
    return table


def test_games_count_without_the_missing_cards():
    table = checked([*range(71), 5])
    table.press("ok")
    assert "1 card is missing. " + deck("birds").cards[71]["name"] in table.says
    table.press("ok")
    table.sim.power_on()
    table.set_up("birds", 0, 1)
    table.play(ev.event(ev.BOOK, 0, range(card, card + 3)) for card in range(0, 69, 3))
    assert table.game.winners == [0]


def test_a_card_that_is_enrolled_after_the_check_is_not_missing():
    table = blank()
    table.touch(*range(12), game="shrubbery")
    table.press("ok")
    table.pick("stickers", "check", "shrubbery")
    table.touch(*range(11), game="shrubbery")
    table.press("ok", "ok", "ok", "menu")
    enrolling(table).touch(*range(12, 72), game="shrubbery")
    app = table.sim.app
    assert app.missing(app.decks["shrubbery"]) == [11]
    table.press("ok")
    table.pick("stickers", "replace", "shrubbery")
    table.choose(*(deck("shrubbery").cards[11]["name"][:end] for end in (1, 99)))
    table.sim.tap(NEW)
    assert app.missing(app.decks["shrubbery"]) == []


def test_a_card_that_is_played_is_not_missing():
    table = Table()
    table.pick("stickers", "check", "shrubbery")
    table.touch(*(card for card in range(72) if card not in (9, 71)), game="shrubbery")
    table.press("ok", "ok", "ok", "menu")
    table.set_up("shrubbery", 1, 2)
    table.touch(0, TOWHEE, GROSBEAK)
    table.press("ok")
    assert table.game.tree == 71 - 8 - 1 - 1 and table.sim.app.missing(table.game.deck) == [71]
    table.enter(ev.event(ev.END_ROUND))
    table.play([ev.event(ev.ALLOWED_HAND, player) for player in (0, 1)])
    table.touch(0)
    table.restart()
    assert table.game.tree == 71 - 8 - 1


def test_undo_and_menu_do_not_throw_a_deck_check_away():
    table = checked(range(20))
    table.press("undo", "menu")
    table.pick("help")
    table.press("undo", "menu", "menu")
    assert table.page.figure == "19/72"


def test_a_card_that_has_turned_up_is_added():
    table = checked(range(70))
    table.press("ok")
    table.confirm()
    table.confirm()
    table.pick("check", "birds")
    table.touch(71, game="birds")
    table.press("ok")
    assert "New games count on 71 cards" in table.says


def test_the_read_test_tells_a_steady_sticker_from_a_poor_one():
    table = Table()
    table.pick("stickers", "read_test")
    assert "ISO 15693" in table.says
    table.sim.chip.place(NEW)
    table.sim.advance(2000)
    assert "100 % Good" in table.says
    for _ in range(10):
        table.sim.chip.lift(NEW)
        table.sim.advance(120)
        table.sim.chip.place(NEW)
        table.sim.advance(150)
    assert "Poor" in table.says
    table.sim.chip.lift(NEW)
    table.press("right")
    assert "Gain 38 dB" in table.says


@pytest.mark.parametrize("card", [20, 30, 40])
def test_an_unknown_sticker_goes_on_whichever_bare_card_is_chosen(card):
    table = begun()
    store, cards = table.sim.app.store, table.sim.app.decks["shrubbery"]
    for bare in (20, 30, 40):
        store.stick(b"", cards.key(bare))
    table.sim.tap(NEW)
    table.confirm()
    table.pick(card)
    assert store.stickers.key_of(NEW.uid) == cards.key(card) and table.pending == [card]


def test_names_are_listed_in_order_whatever_their_accents():
    cards = alike(12)
    for card, name in zip(cards.cards, ["Zeisig", "Auerhuhn", "Ährenhuhn", "Amsel"], strict=False):
        card["name"] = name
    table = Table(stickered(cards))
    table.pick("stickers", "replace", "shrubbery")
    assert [option.label for option in table.page.options] == ["A", "B", "Z"]
    table.confirm()
    assert [option.label for option in table.page.options] == ["Ährenhuhn", "Amsel", "Auerhuhn"]
