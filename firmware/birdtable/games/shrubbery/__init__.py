"""Shrubbery, as the rest of the device knows it."""

from birdtable.games import Kind
from birdtable.pages import Score
from birdtable.rules.cards import SHRUBBERY, counted_details
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from birdtable.games import Rules
    from birdtable.games.table import Table
    from birdtable.pages import Card, Order, Verdict
    from birdtable.rules.game import Game
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Mode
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
        text = _("Deal 4 cards each. The rest is the tree.\n{name} begins.")
        return text.format(name=names[first])

    def how_to_play(self, rules: "Rules") -> str:
        from birdtable.games.shrubbery.about import how_to_play

        return how_to_play(rules)

    def new_game(self, deck: "StoredDeck", players: int, first: int, rules: "Rules") -> "Game":
        from birdtable.rules.shrubbery import Shrubbery

        return Shrubbery(deck, players, first, rules)

    def mode(self, table: "Table") -> "Mode":
        from birdtable.rules.shrubbery import COUNTS, FIRST_CARD, HANDS

        game: Any = table.game
        if game.phase == FIRST_CARD or (game.rounds and not (game.begun or table.entry.stage)):
            from birdtable.games.shrubbery.between import BetweenRounds

            return BetweenRounds(table)
        if game.phase == COUNTS:
            from birdtable.games.shrubbery.counts import Counting

            return Counting(table)
        if game.owed():
            from birdtable.games.row import Holding
            from birdtable.games.shrubbery.news import news

            return Holding(table, game.mover == game.seat, news(table))
        if game.phase == HANDS:
            from birdtable.games.shrubbery.hands import LeftoverHands

            return LeftoverHands(table)
        if game.turn == game.seat and table.entry.player is None:
            from birdtable.games.shrubbery.own_turn import OwnTurn

            return OwnTurn(table)
        from birdtable.games.shrubbery.turn import TakingTurn

        return TakingTurn(table)

    def score(self, table: "Table", player: int) -> Score:
        game: Any = table.game
        gain = game.scores[player]
        if not game.begun:
            gain = game.rounds[-1][player] if game.rounds else None
        elif gain is None and game.phase != "counts":
            gain = game.layout.facing(player)
        return Score(table.players[player], game.totals[player], gain, ())

    def target(self, table: "Table") -> int:
        game: Any = table.game
        return max([1] + table.game.totals) if game.rules.get("one_round") else int(game.target)

    def menu(self, table: "Table") -> "list[Item]":
        from birdtable.games.shrubbery.menu import menu

        return menu(table)

    def corrections(self, table: "Table") -> "list[Item]":
        from birdtable.games.shrubbery.corrections import corrections

        return corrections(table)

    def sheet(self, table: "Table", player: int) -> "list[Item]":
        from birdtable.games.shrubbery.sheet import sheet

        return sheet(table, player)

    def last_entry(self, table: "Table") -> str:
        from birdtable.games.shrubbery.undo import last_entry

        return last_entry(table)

    def take_back(self, table: "Table") -> "list[Order]":
        from birdtable.games.shrubbery.undo import take_back

        return take_back(table)

    def card(self, deck: "StoredDeck", card: int, rules: "Rules", note: str) -> "Card":
        from birdtable.games.shrubbery.judging import card_page

        return card_page(deck, card, note)

    def verdict(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> "Verdict":
        from birdtable.games.shrubbery.judging import verdict

        return verdict(deck, cards, rules)

    def why(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> str:
        from birdtable.games.shrubbery.judging import why

        return why(deck, cards, rules)

    def agree(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> bool:
        return not deck.broken(cards, True, counted_details(rules))


KIND = ShrubberyKind()
