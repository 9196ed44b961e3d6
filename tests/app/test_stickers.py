"""From blank stickers to a deck that plays."""

from birdtable.rules import events as ev
from host_tools.sim.flash import PowerCut
from host_tools.sim.tags import Tag
from host_tools.stored import Stored
from tests.support.table import GROSBEAK, TOWHEE, Table, alike, begun, deck

NEW = Tag(b"\x04\x09\x08\x07\x06\x05\x04")


def blank(cards=None):
    stored = Stored()
    stored.add_deck(cards or deck("shrubbery"))
    table = Table(stored)
    table.choose("Stickers", "Enrol a deck", "Shrubbery")
    return table


def known(table, card):
    return table.sim.app.identify(table.sim.tag("shrubbery", card).uid)[1]


def test_one_tap_a_card_through_power_cuts():
    table = blank(alike(200))
    steps = iter(range(10_000))
    table.sim.flash.step = lambda operation, sector: next(steps) % 37 == 36
    while "All 200 cards" not in table.says:
        card = table.mode.card
        assert f"Stickers: {card} of 200" in table.says and f"Bird {card} " in table.says
        try:
            table.touch(card, game="shrubbery")
        except PowerCut:
            table.sim.power_on()
            table.choose("Stickers", "Enrol a deck", "Shrubbery")
            assert table.mode.card in (card, card + 1)
    table.sim.power_on()
    assert [known(table, card) for card in range(200)] == list(range(200))


def test_skip_go_back_undo_and_a_sticker_in_use():
    table = blank()
    table.touch(0, game="shrubbery")
    table.press("right")
    table.touch(0, game="shrubbery")
    assert "That sticker is on American Robin" in table.says
    table.touch(2, game="shrubbery")
    table.press("undo")
    assert (known(table, 0), known(table, 2), table.mode.card) == (0, -1, 2)
    table.press("left")
    table.touch(0, game="shrubbery")
    table.press("ok")
    assert known(table, 0) == 1 and "Stickers: 1 of 72" in table.says
    table.press("undo")
    assert known(table, 0) == 0


def test_pressing_ok_at_a_stranger_costs_no_card_its_sticker():
    table = begun()
    before = bytes(table.sim.app.store.stickers.table)
    table.sim.tap(NEW)
    table.press(*["ok"] * 8)
    assert table.sim.app.store.stickers.table == before


def test_a_lost_sticker_is_replaced():
    table = Table()
    table.choose("Stickers", "Replace a sticker", "Shrubbery", "E", TOWHEE)
    table.sim.tap(NEW)
    table.press("ok", "undo")
    table.choose("What card is this?")
    table.sim.advance(1000)
    table.sim.tap(NEW)
    assert TOWHEE in table.says and known(table, table.card(TOWHEE, "shrubbery")) == -1


def test_a_stranger_in_mid_game_is_enrolled_and_counts():
    table = begun()
    table.touch(TOWHEE)
    table.sim.app.store.stick(b"", table.game.deck.key(table.card(GROSBEAK)))
    table.sim.tap(NEW)
    table.press("ok")
    table.choose(GROSBEAK)
    table.press("ok")
    assert table.game.layout.facing(0) == 9


def test_games_count_without_the_missing_cards():
    table = Table()
    table.choose("Stickers", "Check the deck", "Game of Birds")
    table.touch(*range(71), 5, game="birds")
    table.press("ok")
    assert "Missing: 1 " + deck("birds").cards[71]["name"] in table.says
    table.press("ok")
    table.sim.power_on()
    table.choose("New game", "Game of Birds", "2 players", 0, 0)
    table.press("ok")
    table.touch(71)
    assert "counted as missing" in table.says
    table.play(ev.event(ev.BOOK, 0, range(card, card + 3)) for card in range(0, 69, 3))
    assert table.game.winners == [0]


def test_the_read_test_tells_a_steady_sticker_from_a_poor_one():
    table = Table()
    table.choose("Stickers", "Read test")
    table.sim.chip.place(NEW)
    table.sim.advance(2000)
    assert "100% Good" in table.says
    for _ in range(10):
        table.sim.chip.lift(NEW)
        table.sim.advance(120)
        table.sim.chip.place(NEW)
        table.sim.advance(150)
    assert "Poor" in table.says
    table.press("right")
    assert "gain 38 dB" in table.says
