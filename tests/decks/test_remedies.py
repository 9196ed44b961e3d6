"""A deck that is spoilt in one column gets advice on that column."""

import pytest

from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.playtest import playtest


def advice(game, change=lambda at: {}, every=1, **options):
    cards = [card | change(at) for at, card in enumerate(read_deck(game).cards)][::every]
    report = playtest(DeckFile(game.split("-")[0], cards), **{"matches": 2} | options)
    return {remedy["column"]: remedy["text"] for remedy in report["advice"]}


@pytest.mark.parametrize("game", ["birds", "shrubbery"])
def test_the_built_in_decks_need_none(game):
    assert advice(game, matches=4) == {}


@pytest.mark.parametrize(
    ("column", "value", "says"),
    [
        ("range", lambda at: "ABC"[at % 3], "only 3 values"),
        ("name", lambda at: f"Bird {at % 3}", '"Bird 0" is on 24 cards'),
        ("feathers", lambda at: 1, "only 1.0 on average"),
        ("feathers", lambda at: 40 + at % 6, "one round decides"),
    ],
)
def test_the_column_at_fault_is_named(column, value, says):
    found = advice("shrubbery", lambda at: {column: value(at)})
    assert list(found) == [column] and says in found[column]


def test_a_deck_in_which_anything_goes():
    found = advice(
        "shrubbery", lambda at: {"color": "Red", "range": str(at)}, details=["color", "range"]
    )
    assert "the same on nearly every card" in found["color"] and "few cards share" in found["range"]
    assert "family" not in found


def test_a_small_deck_is_not_blamed_on_a_column():
    assert "with 24 cards" in advice("shrubbery", every=3, matches=5)[None]


def test_a_game_of_birds_with_one_great_category():
    found = advice("birds", lambda at: {"category": "Big", "number": 50} if at < 30 else {})
    assert '"Big" is on 30 of the 72 cards' in found["category"]
    assert "can never be laid" in advice("birds-misprint")["category"]
