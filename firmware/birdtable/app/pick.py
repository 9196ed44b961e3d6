"""Choosing a card by name: its first letter, then the name."""

from birdtable.app.mode import Choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.app.shell import App
    from birdtable.storage.decks import StoredDeck


def by_name(app: "App", deck: "StoredDeck", pick: "Callable[[int], None]") -> None:
    initials = [deck.name(card)[0].upper() for card in range(deck.size)]
    letters = sorted(set(initials))

    def letter(at: int) -> None:
        cards = [card for card in range(deck.size) if initials[card] == letters[at]]
        among(app, deck, cards, pick)

    app.push(Choose(app, "Its name begins with", letters, letter))


def among(app: "App", deck: "StoredDeck", cards: list[int], pick: "Callable[[int], None]") -> None:
    named = sorted([(deck.name(card), card) for card in cards])
    names = [name for name, _ in named]
    app.push(Choose(app, "Which card?", names, lambda at: pick(named[at][1])))
