"""Choosing a player: with the buttons, their token or their bird."""

from birdtable.pages import ANYBODY, Tap
from birdtable.shell.mode import Menu, item, offer
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from birdtable.pages import Actions, Player
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Step
    from birdtable.storage.decks import StoredDeck


class Who(Menu):
    def __init__(
        self,
        app: "App",
        title: str,
        players: "Sequence[Player]",
        pick: "Callable[[int], Step]",
        chosen: int = 0,
    ) -> None:
        def choice(player: "Player") -> "Item":
            return item(player.number, player.name, lambda: pick(player.number), picture=player)

        super().__init__(app, title, [choice(player) for player in players], chosen)
        self.players = players

    def actions(self) -> "Actions":
        tap = Tap("token", "", ANYBODY, (), ())
        return offer("", _("Choose"), _("Up"), _("Down"), tap, "ok")

    def _owners(self, deck: "StoredDeck", card: int) -> list[str]:
        key = deck.key(card)
        names = [player.name for player in self.players]
        return [
            each.name for each in self.app.store.players if each.bird == key and each.name in names
        ]

    def wants(self, deck: "StoredDeck", card: int) -> bool:
        return bool(self._owners(deck, card))

    def tap(self, deck: "StoredDeck", card: int) -> "Step | None":
        return self.token(self._owners(deck, card)[0])

    def token(self, name: str) -> "Step | None":
        names = [player.name for player in self.players]
        if name not in names:
            return super().token(name)
        self.app.sound("taken")
        self.chosen = names.index(name)
        return self.ok()
