from random import Random

import pytest

from birdtable.rules import events as ev
from birdtable.rules.birds import Birds
from birdtable.rules.game import Refusal
from host_tools import selfplay
from host_tools.asking import Deal
from tests.support.table import deck, state


def birds(players=3, name="birds", **rules):
    return Birds(deck(name).rules, players, 0, rules)


@pytest.mark.parametrize(("players", "hand", "pile"), [(2, 6, 60), (3, 8, 48), (9, 8, 0)])
def test_the_deal(players, hand, pile):
    deal = Deal(birds(players), range(72))
    assert ({len(cards) for cards in deal.hands}, len(deal.pile), deal.turn) == ({hand}, pile, 1)


def test_a_met_ask_moves_one_card_and_keeps_the_turn():
    deal = Deal(birds(), range(72)[::-1])
    song = deal.game.category[0]
    assert deal.ask(0, song) == 0
    assert ([len(hand) for hand in deal.hands], deal.turn) == ([7, 9, 8], 1)


def test_an_unmet_ask_draws_and_ends_the_turn():
    deal = Deal(birds(), range(72)[::-1])
    assert deal.ask(0, deal.game.category[71]) is None
    assert (deal.hands[1][-1], deal.turn) == (24, 2)


def test_an_empty_hand_may_ask_and_an_empty_pile_gives_nothing():
    deal = Deal(birds(9), range(72)[::-1])
    deal.hands[1] = []
    assert (deal.ask(0, deal.game.category[71]), deal.hands[1], deal.turn) == (None, [], 2)


def test_nobody_asks_themselves_or_lays_what_they_lack():
    deal = Deal(birds(), range(72)[::-1])
    with pytest.raises(Refusal, match="ask_another"):
        deal.ask(1, 0)
    with pytest.raises(Refusal, match="not_held"):
        deal.lay(1, [0, 1, 2])


@pytest.mark.parametrize(
    ("name", "rules", "books"),
    [
        ("birds", {}, 24),
        ("birds-misprint", {}, 23),
        ("birds-misprint", {"counts_as": [[15, 16]]}, 24),
        ("birds", {"missing": [0]}, 23),
        ("birds", {"seat": 1}, 24),
    ],
)
@pytest.mark.parametrize("players", [2, 4, 9])
def test_a_game_ends_at_the_decks_own_book_count(name, rules, books, players):
    game = birds(players, name, **rules)
    list(selfplay.play_birds(game, Random(players)))
    assert sum(game.totals) == books
    assert game.winners == [p for p in range(players) if game.totals[p] == max(game.totals)]
    while game.log.count:
        game.undo()
    assert state(game) == state(birds(players, name, **rules))


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        ([0, 1, 71], "mixed_book"),
        ([3, 4], "book_size"),
        ([3, 3, 4], "repeated"),
        ([2, 3, 4], "seen"),
    ],
)
def test_a_refused_book_changes_nothing(cards, why):
    game = birds()
    game.apply(ev.event(ev.BOOK, 0, [2, 5, 6]))
    before = state(game)
    with pytest.raises(Refusal, match=why):
        game.apply(ev.event(ev.BOOK, 1, cards))
    assert state(game) == before
