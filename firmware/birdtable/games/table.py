"""The game in play: its state as plain values, and how an entry comes to count."""

import sys

from birdtable.games import kind_of
from birdtable.pages import Actions, Order, Player, Standings
from birdtable.rules.events import END_GAME, cards_of
from birdtable.rules.refusal import Refusal
from birdtable.shell.app import bird
from birdtable.shell.mode import RETURN, Mode, offer, show
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from birdtable.games.kind import Kind
    from birdtable.pages import Bird, Score
    from birdtable.rules.game import Game
    from birdtable.shell.app import App
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck
    from birdtable.tools.number import Typed

_LONGEST_GAME = 20000  # bytes of events, which all stay in RAM
_NO_WINNER = 15  # the store calls a game over once it has a winner, and this is no player


class Entry:
    """What has been tapped and chosen, and does not count yet. It outlasts the mode."""

    def __init__(self, cards: "Sequence[int]" = ()) -> None:
        self.cards = list(cards)
        self.facing: list[int] = []  # counted, while a hand is tapped
        self.interrupted: Entry | None = None  # by a turn that nobody tapped
        self.player: int | None = None
        self.stage = ""
        self.chosen = 0
        self.allowed = False  # "the table is right"
        self.ago: int | None = None  # for a turn that nobody tapped: entries since then
        self.near: int | None = None  # a card on the table that a play must join
        self.typed: Typed | None = None  # the feathers facing the player, or their whole score
        self.typed_hand: Typed | None = None


class Table:
    """Each kind of game extends it. It alone, with the rules, stays in RAM while a tool is open."""

    rules_class: "type[Game]"

    def __init__(self, app: "App", header: "dict[str, Any]") -> None:
        self.app = app
        self.name: str = header["game"]
        self.deck = app.decks[self.name]
        players = len(header["players"])
        self.game = self.rules_class(self.deck, players, header["first"], header["rules"])
        self.entry = Entry()
        self.fresh = False  # the last entry has just been made, so its orders are still to do
        self.players: list[Player] = []
        self.changed()
        # The shell must not drop what the game's own objects are made of.
        self.modules = [name for name in sys.modules if name.startswith("birdtable.rules.")]
        self.modules.append(__name__)

    def playing(self) -> Mode:
        """The mode that the game's state and its entry call for, while it is not over."""
        raise NotImplementedError

    def score(self, player: int) -> "Score":
        raise NotImplementedError

    def target(self) -> int | None:
        """The total that the standings race to. With None they are shelves of books."""
        return None

    @property
    def kind(self) -> "Kind":
        return kind_of(self.name)

    @property
    def header(self) -> "dict[str, Any]":
        return self.app.store.games[self.name]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def changed(self, players: bool = False) -> None:
        """Call it when the game, or anybody's name or bird, has changed."""
        self.entries = self.game.log.count  # that the waiting entry follows
        self._scores: list[Score] = []
        self.deck.forget()
        if players or len(self.players) != self.game.players:
            self.players = []
            for number, name in enumerate(self.app.names(self.name, self.game.joined)):
                picture = self.app.favorite(name) or bird(self.deck, number * 19 % self.deck.size)
                self.players.append(Player(number, name, picture))

    def birds(self, cards: "Sequence[int]") -> "list[Bird]":
        return [bird(self.deck, card) for card in cards]

    def scores(self) -> "list[Score]":
        """Of those at the table, in seat order."""
        if not self._scores:
            self._scores = [self.score(player) for player in self.game.order]
        return self._scores

    def standings(
        self, title: str, orders: "Sequence[Order]", chosen: int | None = None
    ) -> Standings:
        return Standings(title, self.scores(), self.target(), chosen, orders)

    def order(self, do: str, text: str, player: int | None = None, cards: "Any" = ()) -> Order:
        """`text` may name the player as {name}."""
        who = None if player is None else self.players[player]
        return Order(do, text.replace("{name}", who.name) if who else text, who, self.birds(cards))

    def mode(self) -> Mode:
        if self.game.over:
            from birdtable.games.winner import GameOver

            return GameOver(self)
        return self.playing()

    def enter(self, event: bytes, entry: Entry | None = None, sound: str = "saved") -> "Step":
        """Apply an event, save it, and only then let it be heard. Go on with `entry`."""
        game, store, name = self.game, self.app.store, self.name
        if (game.log.size > _LONGEST_GAME or store.game_is_full(name)) and event[0] != END_GAME:
            raise Refusal("too_long")
        rounds, back = len(game.rounds), [card for card in cards_of(event) if card in game.missing]
        game.apply(event)
        store.add(name, event, self.winners(), game.memo())
        if back:
            self.app.found(self.deck, back)
        self.app.sound(
            "winner" if game.winners else "round" if len(game.rounds) > rounds else sound
        )
        self.entry, self.fresh = entry or Entry(), True
        self._saved()
        return RETURN

    def undo(self) -> bytes:
        event = self.game.undo()
        self.app.store.undo(self.name, self.winners())
        self.app.sound("undo")
        self.entry, self.fresh = Entry(), False
        self._saved()
        return event

    def _saved(self) -> None:
        """The first screen names the players without reading the game, so they are kept apart."""
        game = self.game
        if (game.order, game.joined) != self.app.seating(self.name):
            seating = [self.header.get("number"), game.order, game.joined]
            self.app.store.set("seating_" + self.name, seating)
        self.changed()

    def winners(self) -> list[int]:
        """As the store is told them."""
        return self.game.winners or [_NO_WINNER] * self.game.ended


class Playing(Mode):
    """A mode of the game in play. All that it must remember goes in the entry."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.app)
        self.table = table
        self.game = table.game
        self.entry = table.entry

    def wants(self, deck: "StoredDeck", card: int) -> bool:
        return deck is self.table.deck

    def offer(
        self,
        say: str,
        ok: str = "",
        left: str = "",
        right: str = "",
        tap: "Any" = None,
        usual: str = "",
    ) -> Actions:
        return offer(say, ok, left, right, tap, usual, _("Undo"))

    def press(self, button: str) -> "Step | None":
        if button != "ok":  # whoever comes back from a false start must not get the orders again
            self.table.fresh = False
        return super().press(button)

    def undo(self) -> "Step | None":
        if self.entry.cards:
            self.entry.cards.pop()
        elif self.entry.allowed:
            self.entry.allowed = False
        else:
            from birdtable.games.undo import question

            return show(question(self.table))
        return RETURN
