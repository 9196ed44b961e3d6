"""What every mode may use: the store, the decks, sound, chance, and the game in play."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from birdtable.pages import Bird, Player
from birdtable.rules.cards import house_rule
from birdtable.storage.decks import StoredDeck
from birdtable.storage.store import Store

if TYPE_CHECKING:
    from birdtable.ports import Reader, Screen, Speaker, Speech
    from birdtable.shell.table import Table
    from birdtable.storage.ports import Header

DEVICE = "Birdtable"  # its name as a player
_USUAL_SETTINGS: dict[str, Any] = {
    "sound": True,
    "volume": 4,
    "gain": 4,
    "hints": False,
    "map_turn": 0,
    "brightness": 100,
}


class App:
    """`chance(n)` draws a number below n."""

    def __init__(
        self,
        store: Store,
        decks: dict[str, StoredDeck],
        reader: Reader,
        speaker: Speaker,
        chance: Callable[[int], int],
    ) -> None:
        self.store = store
        self.decks = decks
        self.reader = reader
        self.speaker = speaker
        self.voice: Speech | None = None  # only with a loudspeaker
        self.screen: Screen | None = None
        self.chance = chance
        self.table: Table | None = None
        self.same_evening = False  # unknown after power-on: the board has no clock
        self.to_file = False  # a new game has closed the last, whose result is still to be filed

    def setting(self, name: str) -> Any:
        settings = self.store.settings if name in self.store.settings else _USUAL_SETTINGS
        return settings[name] if name in settings else house_rule({}, name)

    def cycle(self, name: str, choices: Sequence[Any], by: int = 1) -> None:
        """Move a setting on to its next choice."""
        now = self.setting(name)
        at = list(choices).index(now) if now in choices else 0
        self.store.set(name, choices[(at + by) % len(choices)])
        self.reader.set_gain(self.setting("gain"))

    def sound(self, name: str) -> None:
        if self.setting("sound"):
            self.speaker.play(name)

    def names(self, game: str, joined: Sequence[str]) -> list[str]:
        """The names of that game's players, and of those who joined it later."""
        header = self.store.games[game]
        return list(header["players"]) + [header.get("renamed", {}).get(it, it) for it in joined]

    def seating(self, game: str) -> tuple[list[int], list[str]]:
        """Who is at that game's table now, by number and going left; and who joined it later."""
        header, kept = self.store.games[game], self.setting("seating_" + game)
        if kept and kept[0] == header.get("number"):
            return kept[1], kept[2]
        return list(range(len(header["players"]))), []

    def at_table(self, game: str) -> list[str]:
        order, joined = self.seating(game)
        names = self.names(game, joined)
        return [names[player] for player in order]

    def unfinished(self, game: str) -> Header | None:
        """The header of that game, if one is waiting to be finished."""
        return None if self.store.winners(game) else self.store.games.get(game)

    def find(self, key: bytes) -> tuple[StoredDeck | None, int]:
        for deck in self.decks.values():
            card = deck.card(key)
            if card >= 0:
                return deck, card
        return None, -1

    def bare(self, deck: StoredDeck) -> bytes:
        """The cards that have no sticker."""
        stuck = bytearray(deck.size + 1)  # the last is for the cards of other decks
        for key in self.store.stickers.card_keys():  # A deck is quicker to search than these.
            stuck[deck.card(key)] = 1
        return bytes(card for card in range(deck.size) if not stuck[card])

    def missing(self, deck: StoredDeck) -> list[int]:
        """The cards that the last deck check did not find, and that have not turned up since."""
        keys = bytes.fromhex(self.setting("missing_" + deck.game) or "")
        cards = {deck.card(keys[at : at + 4]) for at in range(0, len(keys), 4)}
        if self.setting("without_bare_" + deck.game):
            cards.update(self.bare(deck))
        return sorted([card for card in cards if card >= 0])

    def set_missing(self, deck: StoredDeck, cards: Sequence[int]) -> None:
        """Cards without a sticker are not listed, so each is back as soon as it has one."""
        cards, bare = list(cards), list(self.bare(deck))
        without = bool(bare) and all(card in cards for card in bare)
        listed = [deck.key(card).hex() for card in cards if not (without and card in bare)]
        self.store.set("missing_" + deck.game, "".join(listed))
        if without != bool(self.setting("without_bare_" + deck.game)):
            self.store.set("without_bare_" + deck.game, without)

    def found(self, deck: StoredDeck, cards: Sequence[int]) -> None:
        """A card that is enrolled or played is not missing."""
        missing, cards = self.missing(deck), list(cards)
        if any(card in missing for card in cards):
            self.set_missing(deck, [card for card in missing if card not in cards])

    def stick(self, uid: bytes, deck: StoredDeck, card: int) -> bool:
        """False if the store has no room for another sticker."""
        stuck = self.store.stick(uid, deck.key(card))
        if stuck and deck.key(card).hex() in (self.setting("missing_" + deck.game) or ""):
            self.found(deck, [card])
        return stuck

    def token_of(self, deck: StoredDeck, card: int) -> str:
        """The player at the table for whom this card of the other deck is a token; or nobody."""
        table = self.table
        name = self.owner(deck, card) if table and deck is not table.deck else ""
        return name if table and name in table.names else ""

    def owner(self, deck: StoredDeck, card: int) -> str:
        """The player whose bird this is, from either deck; or nobody."""
        key, name = deck.key(card), deck.name(card)
        for player in self.store.players:
            if player.bird == key:
                return player.name
        for player in self.store.players:
            other, theirs = self.find(player.bird)
            if other and other is not deck and other.name(theirs) == name:
                return player.name
        return ""

    def starts(self, uid: bytes) -> str:
        """The little game whose printed card has this sticker, or none."""
        return str(dict(self.setting("starters") or ()).get(uid.hex(), ""))

    def favorite(self, name: str) -> Bird | None:
        for player in self.store.players:
            if player.name == name and player.bird:
                deck, card = self.find(player.bird)
                return bird(deck, card) if deck else None
        return None

    def players(self, deck: StoredDeck, names: Sequence[str]) -> list[Player]:
        """Whoever has no favorite, as the device has none, gets a bird that is nobody's."""
        pictures = [self.favorite(name) for name in names]
        for number in range(len(names)):
            if not pictures[number]:
                taken = [each.name for each in pictures if each]
                for card in range(number * 19, number * 19 + deck.size):
                    if deck.name(card % deck.size) not in taken:
                        break
                pictures[number] = bird(deck, card % deck.size)
        return [Player(number, name, pictures[number]) for number, name in enumerate(names)]


def bird(deck: StoredDeck, card: int) -> Bird:
    return Bird(deck.art, card, deck.name(card))
