"""Game of Birds, as the rest of the device knows it."""

from birdtable.games.kind import Kind
from birdtable.rules.cards import BIRDS, hand_size
from birdtable.shell.app import DEVICE
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from birdtable.games.kind import Rules
    from birdtable.games.table import Table
    from birdtable.pages import Card, Order, Verdict
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Mode
    from birdtable.storage.decks import StoredDeck


class BirdsKind(Kind):
    name = BIRDS
    most_together = 3
    first_by_chance = True  # the dealer (B3)

    def title(self) -> str:
        return _("Game of Birds")

    def most_players(self, cards: int) -> int:
        return min(9, cards)

    def ways(self) -> "list[tuple[str, str, Rules]]":
        return [(self.title(), _("Ask for cards. Tap each book of three."), {})]

    def can_sit(self, rules: "Rules") -> bool:
        return True

    def house_rules(self, app: "App", deck: "StoredDeck") -> "Rules":
        """The misprint remedy, if its two cards are in the deck."""
        pair = [deck.card(bytes.fromhex(key)) for key in app.setting("remedy") or ()]
        return {"counts_as": [pair]} if pair and -1 not in pair else {}

    def settings(self, app: "App") -> "list[Item]":
        from birdtable.games.birds.about import settings

        return settings(app, self)

    def how_to_deal(self, names: "Sequence[str]", first: int, cards: int) -> str:
        text = _(
            "{dealer} shuffles the whole deck, and deals {count} cards each. The rest is the pile."
            "\n{name} begins."
        )
        count, dealer = hand_size(BIRDS, len(names), cards), names[first]
        if dealer == DEVICE:  # it has no hands
            dealer = names[first - 1]
        return text.format(dealer=dealer, count=count, name=names[(first + 1) % len(names)])

    def how_to_play(self, rules: "Rules") -> str:
        from birdtable.games.birds.about import how_to_play

        return how_to_play()

    def table(self, app: "App", header: "dict[str, Any]") -> "Table":
        from birdtable.games.birds.table import BirdsTable

        return BirdsTable(app, header)

    def ending(self, table: "Any") -> str:
        game = table.game
        return _("{name} deals next.").format(name=table.names[game.next_dealer])

    def corrections(self, table: "Any") -> "list[Item]":
        from birdtable.games.birds.corrections import corrections

        return corrections(table)

    def sheet(self, table: "Any", player: int) -> "list[Item]":
        from birdtable.games.birds.corrections import books_to_give

        return books_to_give(table, player)

    def before_ending(self, table: "Any") -> "Mode | None":
        from birdtable.games.birds.corrections import unlaid_book

        return unlaid_book(table)

    def last_entry(self, table: "Any") -> str:
        from birdtable.games.birds.undo import last_entry

        return last_entry(table)

    def take_back(self, table: "Any") -> "list[Order]":
        from birdtable.games.birds.undo import take_back

        return take_back(table)

    def card(self, deck: "StoredDeck", card: int, rules: "Rules", note: str) -> "Card":
        from birdtable.games.birds.judging import card_page

        return card_page(deck, card, rules, note)

    def verdict(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> "Verdict":
        from birdtable.games.birds.judging import verdict

        return verdict(deck, cards, rules)

    def why(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> tuple[str, list[str]]:
        from birdtable.games.birds.judging import why

        return why(deck, cards, rules)

    def agree(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> bool:
        from birdtable.games.birds.judging import agree

        return agree(deck, cards, rules)


KIND = BirdsKind()
