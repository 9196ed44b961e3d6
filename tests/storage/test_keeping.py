"""Damage, other versions, other decks, and a history that fills up."""

import struct
from binascii import crc32
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from birdtable.rules import events as ev
from birdtable.storage import page, slots, stickers
from host_tools.bench.figure import played
from host_tools.decks.model import DeckFile
from host_tools.records.history import read_history
from host_tools.sim.headless import with_game
from host_tools.sim.tags import Tag
from host_tools.stored import BLANK_STORE, Stored
from tests.support.table import ROBIN, Table, both_decks, deck


def filled(records, stored=None):
    stored = stored or both_decks()
    for record in records:
        stored = with_game(stored, record, played=True)
    return stored


def unfinished(events=-5):
    record = played(deck("shrubbery"), 4, 1)
    record.events = record.events[:events]
    return filled([record]), record.events


def flipped(data, at, bit=1):
    return data[:at] + bytes([data[at] ^ bit]) + data[at + 1 :]


def test_a_full_history_keeps_the_last_fifty_matches_and_says_so_first():
    matches = [played(deck("shrubbery"), 4, seed) for seed in range(6)] * 24
    stored = filled(matches)
    games = read_history(stored).games
    assert 50 <= len(games) < len(matches)
    assert [list(kept.game.log.since(0)) for kept in games] == [
        m.events for m in matches[-len(games) :]
    ]
    table = Table(stored)
    table.choose("Same players again")
    assert "history is full" in " ".join(table.mode.lines)
    assert stored.open().stickers.count() == 144
    print(f"matches kept: {len(games)}")


def test_a_flipped_bit_is_reported_and_never_misread():
    stored, events = unfinished()
    chance, reported = Random(1), 0
    live = stored.open().journal.reader.start
    for _ in range(60):
        bit = 1 << chance.randrange(8)
        if chance.random() < 0.5:
            spoilt = replace(
                stored, nvm=flipped(stored.nvm, chance.randrange(page.HEADER, live), bit)
            )
        else:
            at = slots.page_at(0) + chance.randrange(3100, 4080)
            spoilt = replace(stored, store=flipped(stored.store, at, bit))
        history = read_history(spoilt)
        found = list(history.games[-1].game.log.since(0))
        assert found == events[: len(found)]
        assert len(found) == len(events) or history.warnings
        reported += bool(history.warnings)
    assert reported == 60


def test_the_players_may_go_on_from_before_the_damage():
    stored, events = unfinished()
    table = Table(replace(stored, nvm=flipped(stored.nvm, 500)))
    before = bytes(table.sim.flash.data)
    assert "Damaged data" in table.says
    table.press("ok")
    assert table.sim.flash.data == before
    table.choose("Go on saving", "Resume")
    assert "Only the first" in table.says
    table.press("ok")
    count = table.game.log.count
    table.enter(events[count])
    table.restart()
    assert list(table.game.log.since(0)) == events[: count + 1]


@pytest.mark.parametrize("what", ["nvm header", "snapshot"])
def test_damage_that_can_be_made_good_loses_nothing(what):
    stored, events = unfinished()
    if what == "snapshot":
        stored = replace(stored, store=flipped(stored.store, slots.snapshot_at(0) + 600))
    else:
        stored = replace(stored, nvm=flipped(stored.nvm, 5))
    table = Table(stored)
    table.restart()
    assert list(table.game.log.since(0)) == events
    assert table.sim.app.store.stickers.count() == 144


def newer(stored):
    start = page.MAGIC + struct.pack(">BI", page.VERSION + 1, 0)
    return replace(stored, nvm=start + struct.pack(">I", crc32(start)) + stored.nvm[page.HEADER :])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (newer, "newer Birdtable"),
        (lambda stored: replace(stored, store=BLANK_STORE), "damaged"),
        (lambda stored: replace(stored, store=stored.store[:5120]), "store file is missing"),
    ],
)
def test_what_cannot_be_read_is_reported_and_left_alone(spoil, words):
    table = Table(spoil(unfinished()[0]))
    before = bytes(table.sim.flash.data)
    assert words in table.says
    table.press("undo")
    table.choose("New game", "Shrubbery, score only", "2 players", 0, 0, 0)
    while not table.game:
        table.press("ok")
    table.enter(ev.event(ev.SCORE, 0, ev.pack(3)))
    assert table.game.scores[0] == 3 and table.sim.flash.data == before


def test_with_menu_held_it_plays_on_and_says_that_nothing_is_saved():
    stored, events = unfinished(20)
    table = Table(stored)
    table.sim.power_on(menu_held=True)
    assert "nothing will be saved" in table.says
    table.press("ok")
    table.choose("Resume")
    table.enter(played(deck("shrubbery"), 4, 1).events[20])
    assert "unsaved" in table.says
    table.restart()
    assert list(table.game.log.since(0)) == events


def test_what_other_firmware_left_in_nvm_is_cleared():
    table = Table(replace(Stored(), nvm=Random(1).randbytes(page.SIZE)))
    table.sim.app.store.set("sound", False)
    table.sim.power_on()
    assert table.sim.app.setting("sound") is False and not table.sim.app.store.trouble


def edited(change):
    cards = [dict(card) for card in deck("shrubbery").cards]
    change(cards)
    return DeckFile("shrubbery", cards)


def test_a_game_of_another_deck_is_kept_until_that_deck_is_back():
    stored, events = unfinished(20)
    stored = replace(stored, decks=dict(stored.decks))
    stored.add_deck(edited(list.reverse))
    table = Table(stored)
    table.choose("Resume")
    assert "another deck" in table.says and not table.game
    stored.add_deck(deck("shrubbery"))
    table.restart()
    assert list(table.game.log.since(0)) == events


def test_editing_a_deck_keeps_the_stickers_of_the_cards_that_remain():
    def change(cards):
        cards[0]["name"] = "Amercan Robin"
        cards[1]["feathers"] = 9
        cards[2] = cards[2] | {"name": "Dodo", "family": "Pigeon"}
        del cards[5]
        Random(1).shuffle(cards)
        for at, card in enumerate(cards):
            card["id"] = str(at + 1)

    old = Table()
    stored = replace(both_decks(), decks=dict(both_decks().decks))
    stored.add_deck(edited(change))
    new = Table(stored).sim.app
    for card, before in enumerate(deck("shrubbery").cards):
        found, at = new.identify(old.sim.tag("shrubbery", card).uid)
        wanted = None if card in (2, 5) else before["name"].replace(ROBIN, "Amercan Robin")
        assert (found and found.name(at)) == wanted


def test_a_full_sticker_table_drops_one_of_a_deck_that_is_gone():
    table = Table()
    store = table.sim.app.store
    store.stick(b"", table.sim.app.decks["birds"].key(0))
    for number in range(stickers.MOST - 143):
        store.stick(b"\x05" + number.to_bytes(3), number.to_bytes(4))
    table.choose("Stickers", "Enrol", "Game of Birds")
    table.sim.tap(Tag(b"\x04" * 10))
    store.accept_damage()  # a hand-over, so that the full table goes through a snapshot
    table.sim.power_on()
    app = table.sim.app
    assert app.store.stickers.count() == stickers.MOST and app.identify(b"\x04" * 10)[1] == 0
    assert all(app.store.stickers.uid_of(d.key(c)) for d in app.decks.values() for c in range(72))


def test_what_format_1_stored_still_opens():
    """The file is never made again: it stands for the devices that are out there."""
    stored = Stored.load(Path(__file__).with_name("format-1.zip"))
    assert [kept.game.totals for kept in read_history(stored).games] == [
        [164, 211, 186, 83],
        [13, 6, 5],
        [55, 76, 82],
    ]
    table = Table(stored)
    table.restart()
    assert table.game.log.count == 100 and table.sim.app.store.stickers.count() == 144
