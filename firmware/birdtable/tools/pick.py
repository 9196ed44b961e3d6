"""Choosing a deck, or a card by its name."""

from birdtable.games import GAMES, kind_of
from birdtable.shell.app import bird
from birdtable.shell.mode import LongMenu, Menu, item, refuse, replace, show
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Step
    from birdtable.storage.decks import StoredDeck

    Pick = Callable[[int], Step]


def which_deck(app: "App", pick: "Callable[[StoredDeck], Step]") -> "Step":
    def choice(game: str) -> "Item":
        return item(game, kind_of(game).title(), lambda: pick(app.decks[game]))

    items = [choice(game) for game in GAMES if game in app.decks]
    if not items:
        return refuse(app, _("No deck"), _("Run birdtable install on a computer."))
    return show(_Decks(app, _("Which deck?"), items))


class _Decks(Menu):
    """Any card of a deck chooses it."""

    def wants(self, deck: "StoredDeck", card: int) -> bool:
        return True

    def tap(self, deck: "StoredDeck", card: int) -> "Step | None":
        self.app.sound("taken")
        self.chosen = [each.option.key for each in self.items].index(deck.game)
        return self.ok()


def by_name(app: "App", deck: "StoredDeck", pick: "Pick") -> Menu:
    """First the letter, then in its place the names."""
    initials = ""
    for card in range(deck.size):
        initials += deck.name(card)[0].upper()[0]

    # One action serves every row, since a closure for each would cost 2 KB.
    def names() -> "Step":
        letter = menu.items[menu.chosen].option.key
        cards = bytes(card for card, initial in enumerate(initials) if initial == letter)
        return replace(among(app, _("Which card?"), deck, cards, pick))

    items = [item(letter, letter, names) for letter in sorted(set(initials))]
    menu = Menu(app, _("Its name begins with"), items)
    return menu


def among(app: "App", title: str, deck: "StoredDeck", cards: "Sequence[int]", pick: "Pick") -> Menu:
    def choice(at: int) -> "Item":
        picture = bird(deck, cards[at])
        return item(picture.card, picture.name, lambda: pick(picture.card), picture=picture)

    return LongMenu(app, title, len(cards), choice)
