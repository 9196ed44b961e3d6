"""Warnings, and the stand-ins that the device shows."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_tools.decks.advice import advise
from host_tools.decks.fit_text import stand_in
from host_tools.decks.reading import read_deck
from host_tools.typeface import BOLD, glyphs


def warnings_after(game, size=72, **changes):
    """The warnings for a built-in deck whose last card is changed."""
    cards = read_deck(game).cards[:size]
    cards[-1] |= changes
    return advise(game, list(enumerate(cards, 2)))


@pytest.mark.parametrize(
    ("column", "typed", "meant"),
    [
        ("color", "Blakc", "Black"),
        ("color", "Grey", "Gray"),
        ("color", "Yelow", "Yellow"),
        ("family", "Thrushes", "Thrush"),
        ("range", "Wide-spread", "Widespread"),
        ("name", "Stellers Jay", "Steller's Jay"),
    ],
)
def test_a_likely_typo(column, typed, meant):
    warning = warnings_after("shrubbery", **{column: typed})[-1]
    assert warning.startswith(f'row 73, column "{column}": is "{typed}" a typo for "{meant}"')


def test_values_that_differ_on_purpose_are_no_typos():
    cards = read_deck("shrubbery").cards[:24]
    for at, card in enumerate(cards):
        card.update(name=f"Bird {at}", family=f"Group {chr(65 + at)}")
        card["range"] = ("Northeast", "Northwest", "East", "West")[at % 4]
    assert advise("shrubbery", list(enumerate(cards))) == []


def test_categories_that_do_not_divide_by_three():
    [warning] = warnings_after("birds", size=71)
    assert '"TOWN BIRDS" has 2 cards' in warning
    [warning] = read_deck("birds-misprint").warnings
    assert "known misprint" in warning and "23 books" in warning


@pytest.mark.parametrize(
    ("game", "size", "players"), [("birds", 9, 2), ("shrubbery", 9, 2), ("shrubbery", 17, 4)]
)
def test_a_deck_too_small_to_deal(game, size, players):
    [warning] = warnings_after(game, size)
    assert f"too small to deal to {players} players" in warning


def test_an_unknown_color_is_named():
    [warning] = warnings_after("shrubbery", color="Czerwony")
    assert 'not known as a color: "Czerwony".' in warning
    for known in ("Dunkelgrün", "Bleu clair", "Marrón", "#12ab9F"):
        assert warnings_after("shrubbery", color=known) == []


def test_text_that_the_device_changes():
    [warning] = warnings_after("shrubbery", name="Black-throated Green Warbler")
    assert 'shortens it to "Black-thr. Green Warbler"' in warning
    assert not any("shows both" in it for it in warnings_after("shrubbery", color="Réd"))
    assert 'shows both as "Red"' in warnings_after("shrubbery", color="\uff32ed")[-1]


@pytest.mark.parametrize(
    ("text", "limit", "shown"),
    [
        ("Mésange à tête noire", 24, "Mésange à tête noire"),
        ("Me\u0301sange\tnoire", 24, "Mésange noire"),
        ("Łabędź \u2013 \u201cČáp\u201d", 24, "Łabędź \u2013 \u201cČáp\u201d"),
        ("Снегирь", 24, "Снегирь"),
        ("スズメ", 24, "suzume"),
        ("\u0301", 24, "?"),
        ("", 24, ""),
        ("One of the big old red hens", 20, "One of the big. hens"),
        ("It sings all day. " * 30, 400, ("It sings all day. " * 22).strip()),
        ("tweet " * 90, 400, ("tweet " * 66).strip() + "..."),
    ],
)
def test_stand_ins(text, limit, shown):
    assert stand_in(text, limit) == shown


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.text(min_size=1), min_size=1).map(" ".join), st.integers(1, 60))
def test_a_stand_in_is_short_printable_and_never_empty(text, limit):
    shown = stand_in(text, limit)
    assert 0 < len(shown) <= limit
    assert shown.isprintable() and set(shown) <= glyphs(BOLD).keys()
