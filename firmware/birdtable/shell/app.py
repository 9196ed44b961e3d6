"""What every mode may use: the store, the decks, sound, chance, and the game in play."""

from birdtable.pages import Bird
from birdtable.rules.cards import USUAL_RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from birdtable.games.table import Table
    from birdtable.ports import Reader, Speaker
    from birdtable.storage.decks import StoredDeck
    from birdtable.storage.store import Store

DEVICE = "Birdtable"  # its name as a player
_USUAL_SETTINGS: "dict[str, Any]" = {
    "sound": True,
    "gain": 4,
    "hints": False,
    "map_turn": 0,
    "brightness": 100,
}


class App:
    """`chance(n)` draws a number below n."""

    def __init__(
        self,
        store: "Store",
        decks: "dict[str, StoredDeck]",
        reader: "Reader",
        speaker: "Speaker",
        chance: "Callable[[int], int]",
    ) -> None:
        self.store = store
        self.decks = decks
        self.reader = reader
        self.speaker = speaker
        self.chance = chance
        self.table: Table | None = None
        self.same_evening = False  # unknown after power-on: the board has no clock

    def setting(self, name: str) -> "Any":
        return self.store.settings.get(name, _USUAL_SETTINGS.get(name, USUAL_RULES.get(name)))

    def sound(self, name: str) -> None:
        if self.setting("sound"):
            self.speaker.play(name)

    def names(self, game: str, joined: "Sequence[str]") -> list[str]:
        """Of that kind's players, with those who joined it later."""
        header = self.store.games[game]
        return list(header["players"]) + [header.get("renamed", {}).get(it, it) for it in joined]

    def unfinished(self, game: str) -> "dict[str, Any] | None":
        """The header of that kind's game, if one is waiting to be finished."""
        return None if self.store.winners(game) else self.store.games.get(game)

    def find(self, key: bytes) -> "tuple[StoredDeck | None, int]":
        for deck in self.decks.values():
            card = deck.card(key)
            if card >= 0:
                return deck, card
        return None, -1

    def missing(self, deck: "StoredDeck") -> list[int]:
        """The cards that the last deck check did not find."""
        keys = bytes.fromhex(self.setting("missing_" + deck.game) or "")
        cards = [deck.card(keys[at : at + 4]) for at in range(0, len(keys), 4)]
        return [card for card in cards if card >= 0]

    def favorite(self, name: str) -> "Bird | None":
        for player in self.store.players:
            if player.name == name and player.bird:
                deck, card = self.find(player.bird)
                return bird(deck, card) if deck else None
        return None


def bird(deck: "StoredDeck", card: int) -> Bird:
    return Bird(deck.game, card, deck.name(card))
