"""Which cards keep their stickers when another deck is installed."""

from random import Random

from host_tools.decks.compiled import current
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.stored import Stored

DECK = read_deck("shrubbery")


def keys_after(*decks):
    stored, found = Stored(), []
    for deck in decks:
        stored.add_deck(deck)
        found.append(current(stored.decks, "shrubbery")[1])
    return found


def box(letter, more=0, cards=DECK.cards):
    return DeckFile(
        "shrubbery",
        [
            card | {"id": f"{letter}{at}", "feathers": card["feathers"] + more}
            for at, card in enumerate(cards)
        ],
    )


def test_two_boxes_of_the_same_birds_share_no_sticker():
    first, second, third, first_again, second_again = keys_after(
        DECK, box("T", 1), box("U"), DECK, box("T", 1)
    )
    assert len({*first, *second, *third}) == 3 * 72
    assert (first_again, second_again) == (first, second)


def test_a_box_that_comes_back_edited_has_its_own_stickers():
    _, second, _, edited = keys_after(DECK, box("T", 1), DECK, box("T", 2))
    assert edited == second


def test_a_few_birds_in_common_do_not_make_an_edit():
    others = [card | {"name": f"Bird {at}"} for at, card in enumerate(DECK.cards[9:])]
    first, second = keys_after(DECK, DeckFile("shrubbery", DECK.cards[:9] + others))
    assert not set(first) & set(second)


def test_editing_a_deck_keeps_the_stickers_of_the_cards_that_remain():
    cards = [card | {"was": at} for at, card in enumerate(DECK.cards)]
    cards[0]["name"] = "Amercan Robin"
    cards[1]["feathers"] = 9
    cards[2] |= {"name": "Dodo", "family": "Pigeon", "was": None}
    del cards[5]
    Random(1).shuffle(cards)
    origins = [card.pop("was") for card in cards]
    old, new = keys_after(DECK, box("", cards=cards))
    assert [old.index(key) if key in old else None for key in new] == origins
