"""The starter sets: 24 cards of each built-in deck."""

import pytest

from host_tools.decks.compiled import current
from host_tools.decks.reading import read_deck
from host_tools.drive_decks import deck_files
from host_tools.playtest import playtest


@pytest.mark.parametrize("game", ["birds", "shrubbery"])
def test_a_starter_card_keeps_its_sticker_in_the_whole_deck(game):
    starter, whole = read_deck(f"{game}-starter"), read_deck(game)
    before = deck_files(starter, {})
    after = before | deck_files(whole, before)
    keys = dict(zip(current(after, game)[1], whole.cards, strict=True))
    assert len(starter.cards) == 24
    assert [keys[key] for key in current(before, game)[1]] == starter.cards


@pytest.mark.parametrize("game", ["birds", "shrubbery"])
def test_two_can_play_it_well(game):
    deck = read_deck(f"{game}-starter")
    report = playtest(deck, 2, 4, 1, [])
    assert deck.warnings == report["advice"] == []
    assert report["books"] == 8 if game == "birds" else report["legal_play_share"] > 0.8
