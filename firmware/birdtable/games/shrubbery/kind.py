"""Shrubbery, as the rest of the device knows it."""

from birdtable.games.kind import Kind
from birdtable.rules.cards import SHRUBBERY, counted_details
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from birdtable.games.kind import Rules
    from birdtable.games.table import Table
    from birdtable.pages import Card, Order, Verdict
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Step
    from birdtable.storage.decks import StoredDeck


class ShrubberyKind(Kind):
    name = SHRUBBERY

    def title(self) -> str:
        return _("Shrubbery")

    def most_players(self, cards: int) -> int:
        return min(4, (cards - 1) // 4)

    def ways(self) -> "list[tuple[str, str, Rules]]":
        followed = _("Tap every turn. It referees and scores.")
        counted = _("Play without taps. Count when a round ends.")
        return [
            (self.title(), followed, {}),
            (_("Shrubbery, score only"), counted, {"score_only": True}),
        ]

    def can_sit(self, rules: "Rules") -> bool:
        return not rules.get("score_only")

    def house_rules(self, app: "App", deck: "StoredDeck") -> "Rules":
        rules = {name: app.setting(name) for name in ("feathers_count", "strict_touch", "starter")}
        rules["target"] = app.setting("target") or 200
        if not app.setting("target"):
            rules["one_round"] = True
        if app.setting("details"):
            rules["details"] = app.setting("details")
        return rules

    def settings(self, app: "App") -> "list[Item]":
        from birdtable.games.shrubbery.about import settings

        return settings(app)

    def how_to_deal(self, names: "Sequence[str]", first: int, cards: int) -> str:
        text = _(
            "Shuffle the whole deck, and deal 4 cards each. The rest is the tree.\n{name} begins."
        )
        return text.format(name=names[first])

    def how_to_play(self, rules: "Rules") -> str:
        from birdtable.games.shrubbery.about import how_to_play

        return how_to_play(rules)

    def table(self, app: "App", header: "dict[str, Any]") -> "Table":
        from birdtable.games.shrubbery.table import ShrubberyTable

        return ShrubberyTable(app, header)

    def menu(self, table: "Any") -> "list[Item]":
        from birdtable.games.shrubbery.menu import menu

        return menu(table)

    def corrections(self, table: "Any") -> "list[Item]":
        from birdtable.games.shrubbery.corrections import corrections

        return corrections(table)

    def sheet(self, table: "Any", player: int) -> "list[Item]":
        from birdtable.games.shrubbery.sheet import sheet

        return sheet(table, player)

    def last_entry(self, table: "Any") -> str:
        from birdtable.games.shrubbery.undo import last_entry

        return last_entry(table)

    def lesser_cure(self, table: "Any") -> "tuple[str, Callable[[int], Step]] | None":
        from birdtable.games.shrubbery.sheet import change_a_score

        if table.game.begun or not table.game.rounds:
            return None
        return _("Change a score"), lambda by: change_a_score(table, by)

    def take_back(self, table: "Any") -> "list[Order]":
        from birdtable.games.shrubbery.undo import take_back

        return take_back(table)

    def card(self, deck: "StoredDeck", card: int, rules: "Rules", note: str) -> "Card":
        from birdtable.games.shrubbery.judging import card_page

        return card_page(deck, card, note)

    def verdict(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> "Verdict":
        from birdtable.games.shrubbery.judging import verdict

        return verdict(deck, cards, rules)

    def why(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> tuple[str, list[str]]:
        from birdtable.games.shrubbery.judging import why

        return why(deck, cards, rules)

    def agree(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> bool:
        return not deck.broken(cards, True, counted_details(rules))


KIND = ShrubberyKind()
