"""All that a deck puts on a drive: its compiled files, and the art made of its photos."""

from birdtable.storage import decks
from host_tools.decks import compiled
from host_tools.decks.model import DeckFile


def deck_files(deck: DeckFile, present: compiled.Files) -> dict[str, bytes]:
    """The files that make `deck` the device's deck for its game, given those `present`."""
    files = compiled.deck_files(deck, present)
    fingerprint, path = files[decks.path(deck.game)][5:9], compiled.photos_path(deck.game)
    if deck.photos:
        from host_tools.art import birds, deck_art  # which take a while to load

        return files | {path: deck_art.deck_art(fingerprint, birds.drawn(deck))}
    # A deck read back from a drive names its photos but has none: its art then stays as it is.
    named = any(card.get("picture") for card in deck.cards)
    stale = present.get(path) and not (named and present[path][12:16] == fingerprint)
    return files | {path: b""} if stale else files
