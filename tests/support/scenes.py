"""A tour of every screen. Each scene yields a name whenever the screen is worth a picture."""

from dataclasses import replace
from itertools import pairwise

from birdtable.rules import events as ev
from birdtable.rules.shrubbery import Shrubbery
from host_tools.bench.figure import played
from host_tools.sim.tags import Phone, Tag
from host_tools.stored import BLANK_STORE, Stored
from tests.support.table import GROSBEAK, ROBIN, TOWHEE, Table, both_decks, deck, longest

STRANGER = b"\x04\x01\x02\x03\x04\x05\x06"


def set_up(long):
    table = Table(both_decks(long))
    yield "start", table
    table.choose("New game")
    yield "which-game", table
    table.choose("Game of Birds")
    yield "how-many", table
    table.choose("9 players")
    yield "names", table
    table.choose("Spell")
    table.press(*["ok", "right"] * (10 if long else 3))
    yield "spell", table
    table.move(table.mode.at, 0, 28)
    table.press("ok")
    yield "next-name", table
    table.choose("Birdtable (keen)", *[0] * 7)
    yield "deal-birds", table
    table.press(*["undo"] * 11)
    table.choose("Shrubbery", "2 players", 0, 0)
    yield "youngest", table
    table.choose(1)
    yield "deal", table


def shrubbery(long):
    table = Table.playing("shrubbery", 4 if long else 3, long)
    yield "first-card", table
    table.touch(ROBIN)
    yield "first-card-tapped", table
    table.press("ok")
    table.touch(TOWHEE)
    yield "no-place-yet", table
    table.press("ok")
    yield "too-short", table
    table.touch(GROSBEAK)
    yield "first-place", table
    table.press("ok")
    table.touch(1, 2)
    table.press("ok")
    yield "no-place", table
    table.press(*["ok"] * (table.mode.pages - 1))
    table.press("ok")
    yield "rule", table
    table.press("undo", "undo", "undo", "undo")
    yield "undo", table
    table.press("ok", "right")
    yield "pass", table


def _late_play(deck, players, events):
    """The play of two cards that meets the largest shrubbery, and does not end its round."""
    game, sizes = Shrubbery(deck.rules, players, 1, {}), []
    for at, (event, after) in enumerate(pairwise(events)):
        if len(event) == 7 and event[0] == ev.PLAY and after[0] != ev.HAND and len(game.rounds) < 5:
            sizes.append((len(game.layout.cards), at))
        game.apply(event)
    return max(sizes)[1]


def match(long):
    players = 4 if long else 3
    table, events = (
        Table.playing("shrubbery", players, long, 1),
        played(deck("shrubbery"), players, 1).events,
    )
    table.sim.app.store.set("hints", True)
    rich = _late_play(deck("shrubbery"), players, events)
    table.play(events[:rich])
    table.touch(*events[rich][5:])
    yield "place", table
    table.press("menu")
    yield "menu", table
    table.choose("Put it right")
    yield "put-it-right", table
    table.press("menu", "undo", "undo")
    table.menu("Hint")
    table.touch(*events[rich][5:])
    yield "hint-hand", table
    table.press("ok")
    yield "hint", table
    table.press("undo")
    table.enter(events[rich])
    yield "turn", table
    table.press("left")
    yield "map", table
    table.press("ok")
    table.menu("Turn the map")
    table.press("right")
    yield "map-turned", table
    table.press("left", "ok")
    table.sim.app.store.set("large", True)
    table.restart()
    yield "turn-large", table
    table.sim.app.store.set("large", False)
    hands = next(at for at in range(rich, len(events)) if events[at][0] == ev.HAND)
    table.play(events[rich + 1 : hands])
    table.touch(events[hands][2])
    yield "hands", table
    table.press("undo")
    while table.game.begun:
        table.enter(events[table.game.log.count])
    yield "round", table
    table.press("ok")
    yield "best-play", table
    table.play(events[table.game.log.count :])
    yield "winner", table
    table.menu("Score sheets")
    yield "totals", table
    table.press("right")
    yield "rounds", table
    table.press("left", "left")
    yield "evening", table
    table.sim.power_on()
    yield "start-again", table
    table.choose("Same players")
    table.press("ok")
    yield "new-evening", table


def score_only(long):
    table = Table.playing("shrubbery", 4, long, score_only=True)
    table.touch(0, 1, 2)
    yield "count-facing", table
    table.press("ok")
    table.touch(3)
    yield "count-hand", table
    table.touch(0)
    yield "counted-twice", table
    table.press("undo", "ok", "ok")
    table.choose("Type")
    table.press(*["left"] * 12)
    yield "number", table
    table.press("ok", "ok")
    table.play([ev.event(ev.SCORE, player, ev.pack(-135)) for player in (2, 3)])
    yield "score-only", table
    table.sim.app.store.set("large", True)
    table.restart()
    yield "score-only-large", table


def birds(long):
    players = 9 if long else 4
    table, events = Table.playing("birds", players, long), played(deck("birds"), players, 1).events
    table.touch(9)
    yield "book-card", table
    table.touch(0)
    yield "no-book", table
    table.touch(10, 11)
    yield "whose-book", table
    table.sim.app.store.set("large", True)
    table.press("right")
    yield "whose-book-large", table
    table.press("ok")
    yield "books-large", table
    table.sim.app.store.set("large", False)
    table.press("ok")
    yield "read-aloud", table
    table.press("undo", "undo", "ok")
    table.play(events[:14])
    yield "books", table
    table.menu("Score sheets")
    table.press("right")
    yield "books-of-a-player", table
    table.press("menu")
    table.put_right("Give a book")
    yield "give", table
    table.press("menu")
    table.play(events[14:])
    yield "birds-winner", table
    table = Table.playing("birds", players, long)
    table.enter(ev.event(ev.END_GAME))
    yield "tie", table


def seated(long):
    table = Table.playing("shrubbery", 2, long, seat=0)
    table.play([ev.event(ev.START, payload=[0]), ev.event(ev.HOLD, payload=[9])])
    yield "seat-deal", table
    table.play([ev.event(ev.HOLD, payload=[card]) for card in (1, 2, 18)])
    yield "seat-turn", table
    table.press("ok")
    yield "seat-cards", table
    table.press("ok")
    yield "seat-place", table
    table.press("ok")
    yield "seat-draw", table
    table = Table.playing("birds", 2, long, seat=0)
    table.play([ev.event(ev.HOLD, payload=[card]) for card in (0, 9, 1, 30, 40, 2)])
    yield "seat-book", table
    table.press("ok")
    yield "seat-waits", table
    table.press("ok")
    yield "seat-asks", table
    table.press("undo", "right", "ok")
    yield "seat-asked", table
    table.choose(" 2 ")
    yield "seat-answers", table


def referee(long):
    table = Table(both_decks(long))
    table.choose("Referee")
    yield "referee", table
    table.touch(ROBIN, game="shrubbery")
    yield "referee-one", table
    table.touch(TOWHEE, GROSBEAK, game="shrubbery")
    yield "group", table
    table.press("undo")
    table.touch(1, game="shrubbery")
    yield "no-group", table
    table.press("ok")
    yield "why", table
    table.touch(0, 1, 2, game="birds")
    yield "book", table
    table.press("menu")
    table.choose("How to play", "Shrubbery")
    yield "how-to-play", table


def stickers(long):
    stored = Stored()
    stored.add_deck((longest if long else deck)("birds-misprint"))
    table = Table(stored)
    table.choose("Settings")
    yield "settings", table
    table.choose("Misprint")
    yield "remedy", table
    table.press("menu")
    table.choose("Stickers")
    yield "stickers", table
    table.choose("Enrol", 0)
    table.touch(*range(20), game="birds")
    yield "enrol", table
    table.touch(3, game="birds")
    yield "in-use", table
    table.press("undo", "ok", "undo")
    table.choose("What card")
    table.touch(9, game="birds")
    yield "what-card", table
    table.press("undo")
    table.choose("Check the deck", 0)
    table.touch(*range(20), game="birds")
    yield "deck-check", table
    table.press("ok")
    yield "missing", table
    table.press("undo", "undo", "undo")
    table.choose("Read test")
    table.sim.chip.place(Tag(STRANGER))
    table.sim.advance(1000)
    yield "read-test", table


def trouble(long):
    table = Table.playing("shrubbery", 2, long)
    table.sim.tap(Tag(STRANGER))
    yield "unknown-sticker", table
    table.press("ok")
    yield "by-name", table
    table.sim.tap(Phone())
    yield "phone", table
    table.sim.chip.stuck = 0
    table.sim.advance(500)
    yield "no-reader", table
    table.sim.chip.stuck = None
    table.sim.power_on(menu_held=True)
    yield "not-saving", table
    stored = table.sim.flash.stored()
    stored = replace(stored, decks={})
    table = Table(stored)
    table.choose("Resume")
    yield "another-deck", table
    yield "damaged", Table(replace(both_decks(), store=BLANK_STORE, nvm=_second_page()))
    table = Table()
    table.choose("Self-test")
    for part, presses in enumerate(
        [["ok"], ["left", "right", "ok", "undo", "menu"], ["ok"], ["right"]]
    ):
        yield f"self-test-{part}", table
        table.press(*presses)
    yield "self-test", table
    table = Table(report=lambda error: None)
    table.sim.app.stack[0].pick = None
    table.press("ok")
    yield "error", table


def _second_page():
    table = Table()
    table.sim.app.store.accept_damage()
    return table.sim.flash.stored().nvm


SCENES = [set_up, shrubbery, match, score_only, birds, seated, referee, stickers, trouble]
