"""Finding the card that somebody has named."""

from difflib import get_close_matches

from birdtable.text import listed
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput


def find_card(deck: DeckFile, given: str) -> int:
    wanted = " ".join(given.split()).casefold()
    if wanted in deck.by_id:
        return deck.by_id[wanted]
    named = [at for at, card in enumerate(deck.cards) if card["name"].casefold() == wanted]
    if len(named) > 1:
        ids = listed([deck.cards[at]["id"] for at in named])
        raise BadInput(f"{deck.source}: {given!r} is the name of {ids}; give the id")
    if not named:
        near = get_close_matches(given, [card["name"] for card in deck.cards], 1)
        guess = f"; did you mean {near[0]!r}?" if near else ""
        raise BadInput(f"{deck.source}: no card has the id or name {given!r}{guess}")
    return named[0]
