"""Choosing a player, or a card by its name."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from birdtable.pages import ACCENTS, ANYBODY, Actions, Player, Tap
from birdtable.shell.app import App, bird
from birdtable.shell.mode import Item, LongMenu, Menu, Step, item, offer, replace
from birdtable.storage.decks import StoredDeck
from birdtable.text import _


class Who(Menu):
    """A player is chosen with the buttons, their token or their bird."""

    def __init__(
        self,
        app: App,
        title: str,
        players: Sequence[Player],
        pick: Callable[[int], Step],
        chosen: int = 0,
    ) -> None:
        def choice(player: Player) -> Item:
            return item(player.number, player.name, lambda: pick(player.number), picture=player)

        super().__init__(app, title, [choice(player) for player in players], chosen)
        self.players = players

    def actions(self) -> Actions:
        tap = Tap("token", "", ANYBODY, (), ())
        return offer("", _("Choose"), _("Up"), _("Down"), tap, "ok")

    def _owners(self, deck: StoredDeck, card: int) -> list[str]:
        key = deck.key(card)
        names = [player.name for player in self.players]
        return [
            each.name for each in self.app.store.players if each.bird == key and each.name in names
        ]

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return bool(self._owners(deck, card))

    def tap(self, deck: StoredDeck, card: int) -> Step | None:
        return self.token(self._owners(deck, card)[0])

    def token(self, name: str) -> Step | None:
        names = [player.name for player in self.players]
        if name not in names:
            return super().token(name)
        self.app.sound("taken")
        self.chosen = names.index(name)
        return self.ok()


def _plain(name: str) -> str:
    """For sorting: in capitals, and without accents."""
    letters = ""
    for letter in name:
        for some in ACCENTS.split() if letter > "z" else ():
            if letter in some:
                letter = some[0]
        letters += letter
    return letters.upper()


def by_name(app: App, deck: StoredDeck, pick: Callable[[int], Step]) -> Menu:
    """First the letter, then in its place the names."""
    initials = ""
    for card in range(deck.size):
        initials += _plain(deck.name(card)[0])[0]

    # One action serves every row, since a closure for each would cost 2 KB.
    def names() -> Step:
        letter = menu.items[menu.chosen].option.label
        cards = bytes(card for card, initial in enumerate(initials) if initial == letter)
        cards = bytes(sorted(cards, key=lambda card: _plain(deck.name(card))))
        return replace(among(app, _("Which card?"), deck, cards, pick))

    items = [item(letter, letter, names) for letter in sorted(set(initials))]
    menu = Menu(app, _("Its name begins with"), items)
    return menu


def among(
    app: App, title: str, deck: StoredDeck, cards: Sequence[int], pick: Callable[[int], Step]
) -> Menu:
    def choice(at: int) -> Item:
        picture = bird(deck, cards[at])
        return item(picture.card, picture.name, lambda: pick(picture.card), picture=picture)

    return LongMenu(app, title, len(cards), choice)
