"""The drawn birds can be told apart, and agree with what their cards say."""

from itertools import combinations

import numpy
import pytest

from birdtable.screen.theme import THUMB
from host_tools.decks.reading import read_deck
from host_tools.printing.anatomy import BODIES, TAILS
from host_tools.printing.drawing import Shape, bounds
from host_tools.printing.looks import listed_looks
from host_tools.printing.portraits import portrait


@pytest.mark.parametrize("name", ["birds", "shrubbery"])
def test_any_two_birds_of_a_deck_differ_in_an_eighth_of_their_smallest_picture(name):
    deck = read_deck(name)
    pictures = {
        card["id"]: numpy.asarray(portrait(deck, at, THUMB, THUMB), int)
        for at, card in enumerate(deck.cards)
    }
    alike = [
        (one, other)
        for one, other in combinations(pictures, 2)
        if (abs(pictures[one] - pictures[other]).max(2) > 48).mean() < 1 / 8
    ]
    assert not alike


@pytest.mark.parametrize(
    ("name", "least", "most"), [("resplendent quetzal", 1, 1.5), ("great-tailed grackle", 0.7, 1)]
)
def test_a_tail_is_as_long_beside_its_body_as_the_card_says(name, least, most):
    look = listed_looks()[name]
    tail, body = (
        numpy.hypot(*bounds(Shape(path))[2:])
        for path in (TAILS[look.tail], BODIES[look.body].outline)
    )
    assert least < tail / body < most
