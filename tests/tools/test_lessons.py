"""The practice round, with whole decks, small ones, and those that have only some stickers."""

import pytest

from birdtable.pages import Verdict
from host_tools.decks.model import DeckFile
from host_tools.sim.simulator import stickered
from tests.support.child import Child
from tests.support.table import Table, alike, begun, deck

GAMES = ["birds", "shrubbery"]


def practising(game, stored=None, stuck=None, **options):
    child = Child(stored, game, **options)
    if stuck is not None:
        child.sim.app.store.forget_stickers(lambda key: child.deck.card(key) in stuck)
        child.sim.power_on()
    child.point("help", game)
    return child


def check(child, pages):
    """The rules themselves must bear out what was shown."""
    verdicts = [page for page in pages if isinstance(page, Verdict)]
    assert sorted(page.good for page in verdicts) == [False, True]
    last = [bird.card for bird in pages[-1].birds]
    if child.name == "birds":
        assert len(set(last)) == 3 and len({child.deck.numbers[card] for card in last}) == 1
    else:
        assert child.deck.is_group(last) and len(set(last)) == len(last)
        before, after = (page for page in pages[5:7])
        assert list(before.signs) == ["up"] * (len(last) - 1) + [""]
        assert list(after.signs) == ["down"] * len(last)


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_deck_is_taught_by_tapping_and_every_word_is_spoken(game):
    child = practising(game, speaker=True)
    pages, tapped = child.follow_lesson()
    check(child, pages)
    assert len(set(tapped)) == (5 if game == "birds" else 6) and not child.sim.unsaid


@pytest.mark.parametrize("game", GAMES)
def test_a_starter_set_of_24_cards(game):
    cards = DeckFile(game, deck(game).cards[:24])
    child = practising(game, stickered(cards))
    check(child, child.follow_lesson(range(24))[0])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("stuck", [range(40, 64), range(2), ()])
def test_only_cards_with_stickers_must_be_tapped(game, stuck):
    child = practising(game, stuck=stuck)
    pages, tapped = child.follow_lesson(stuck)
    check(child, pages)
    assert len(stuck) < 24 or len(set(tapped)) >= 5


def test_decks_in_which_everything_or_nothing_goes_together():
    child = practising("shrubbery", stickered(alike(5)))
    pages = child.follow_lesson(range(5))[0]
    assert [page.good for page in pages if isinstance(page, Verdict)] == [True]
    child = practising("shrubbery", stickered(alike(4, lambda at: 1 + at // 2)))
    assert "No three cards" in child.says


@pytest.mark.parametrize("game", GAMES)
def test_slips_in_a_lesson(game):
    child = practising(game)
    first, second, third = child.seen
    child.put(second, second)
    assert list(child.page.signs) == ["", "tick", ""]
    child.put(71)
    assert (child.seen, child.page.signs[1]) == ([first, 71], "cross")
    child.touch(first, game=GAMES[GAMES.index(game) - 1])
    assert "cross" not in child.page.signs and "from the other deck" in child.says
    child.put(first, third, third)
    assert child.kind == "Verdict"
    child.press("undo")
    check(child, child.follow_lesson()[0])


def test_any_card_of_the_hand_asks_for_its_number():
    child = practising("birds", speaker=True)
    first, second, odd = child.seen
    child.put(first, second, odd)
    assert child.sim.said[-1] == "Press OK."
    child.press("ok", "right", "right", "ok")
    assert child.seen == [first] and child.sim.said[-1] == "Number 1"
    child.put(second)
    assert "I must give you mine" in child.says


def test_any_card_of_the_number_will_do_for_a_book():
    child = practising("birds")
    first = child.seen[0]
    numbers = child.deck.numbers
    other = max(card for card in range(72) if numbers[card] == numbers[first])
    child.put(other)
    assert (child.seen[0], child.page.signs[0]) == (other, "tick")


def test_in_a_game_it_follows_the_house_rules_needs_no_card_and_changes_nothing():
    table = begun(details=["color"])
    before = bytes(table.sim.flash.data)
    table.menu("help", "shrubbery")
    table.press("right")
    assert [mark.mark for mark in table.page.marks].count("ignored") == 3
    while table.sim.depth:
        table.press("right" if table.sim.view.actions.right else "ok")
    assert table.kind == "Turn" and table.sim.flash.data == before


def test_a_new_table_is_offered_it_beside_new_game():
    assert [option.key for option in Table().page.options][:2] == ["new", "help"]


@pytest.mark.parametrize("game", GAMES)
def test_a_games_first_deal_offers_it_and_later_ones_do_not(game):
    child = Child(game=game)
    child.pick("new", game)
    child.put(20, 30)
    child.until(lambda: child.sim.view.actions.left == "Practice round", "not offered", "ok")
    deal = child.page
    child.press("left")
    check(child, child.follow_lesson()[0])
    child.press("ok")
    assert child.page == deal
    child.press("ok")
    child.menu("new", game)
    child.put(20, 30)
    child.until(lambda: "Give up" in child.says, "no question", "ok")
    child.pick("yes")
    child.until(lambda: "deal" in child.says.lower(), "no deal", "ok")
    assert not child.sim.view.actions.left
