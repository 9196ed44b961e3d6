"""The game in play: its state as plain values, and how an entry comes to count."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from birdtable.pages import Bird, Order, Player, Row, Score, Standings
from birdtable.rules import events as ev
from birdtable.rules.game import Game, Refusal
from birdtable.shell.app import App, bird
from birdtable.shell.mode import RETURN, Item, Mode, Step
from birdtable.text import _, listed

if TYPE_CHECKING:
    from birdtable.storage.ports import Header

    Cure = tuple[str, Callable[[int], Step]]  # a label, and what Left (-1) or Right (1) does

_LONGEST_GAME = 20000  # bytes of events, which all stay in RAM
_NO_WINNER = 15  # the store calls a game over once it has a winner, and this is no player


class Entry:
    """What has been tapped and chosen, and does not count yet. A game adds fields of its own."""

    questioned = False  # a token came straight after cards that went to the referee

    def __init__(self, cards: Sequence[int] = ()) -> None:
        self.cards = list(cards)
        self.player: int | None = None  # if somebody has said whose it is
        self.allowed = False  # "the table is right"


class Table:
    """Each game extends it. The game's modes keep nothing, so this is all of its state."""

    entry_class = Entry

    def __init__(self, app: App, header: Header, game: Game) -> None:
        self.app = app
        self.name = header["game"]
        self.deck = app.decks[self.name]
        self.game = game
        self.entry = self.entry_class()
        self.fresh = False  # the last entry has just been made, so its orders are still to do
        self.players: list[Player] = []
        self.changed()

    def mode(self) -> Mode:
        """The one that the game's state and its entry call for."""
        raise NotImplementedError

    def score(self, player: int) -> Score:
        raise NotImplementedError

    def last_entry(self) -> str:
        """What Undo would take back."""
        raise NotImplementedError

    def take_back(self) -> list[Order]:
        """Undo, and say how to put the real cards back."""
        self.undo()
        return []

    def lesser_cure(self) -> Cure | None:
        """What may be wanted in place of Undo."""
        return None

    def whose_turn(self) -> int:
        """The player whose turn is being entered, or -1."""
        return -1

    def target(self) -> int | None:
        """The total that the standings race to. With None they are shelves of books."""
        return None

    def ending(self) -> str:
        """A line for the winner's page."""
        return ""

    def likely_cures(self) -> list[Item]:
        """What goes first in the menu, since it is most likely why the menu was opened."""
        return []

    def menu(self) -> list[Item]:
        """What the game adds to the menu."""
        return []

    def corrections(self) -> list[Item]:
        """What the game adds to "Put it right"."""
        return []

    def sheet(self, player: int) -> list[Item]:
        """What a player's total is made of. Choosing an item corrects it."""
        return []

    def before_ending(self) -> Mode | None:
        """A question to ask before the game is ended early."""
        return None

    @property
    def header(self) -> Header:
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
            names = self.app.names(self.name, self.game.joined)
            self.players = self.app.players(self.deck, names)

    def has_token(self, player: int) -> bool:
        name = self.players[player].name
        return any(known.token for known in self.app.store.players if known.name == name)

    def birds(self, cards: Sequence[int]) -> list[Bird]:
        return [bird(self.deck, card) for card in cards]

    def scores(self) -> list[Score]:
        """The scores of those at the table, in seat order."""
        if not self._scores:
            self._scores = [self.score(player) for player in self.game.order]
        return self._scores

    def standings(self, title: str, orders: Sequence[Order]) -> Standings:
        return Standings(title, ranked(self.scores()), self.target(), None, orders)

    def order(
        self, do: str, text: str, player: int | None = None, cards: Sequence[int] = ()
    ) -> Order:
        """`text` may name the player as {name}."""
        who = None if player is None else self.players[player]
        return Order(
            do, text.replace("{name}", who.name) if who else text, who, self.birds(cards), None
        )

    def row_order(self, text: str, places: Sequence[int], player: int | None = None) -> Order:
        """About the device's row. `text` may number the places as {places}."""
        text = text.replace("{places}", listed([str(place + 1) for place in places]))
        order = self.order("row", text, self.game.seat if player is None else player)
        row = Row([len(pile) for pile in self.game.piles], places)
        return Order(order.do, order.text, order.player, (), row)

    def just_held(self) -> list[Order]:
        """Where the card goes that the device has just been given, if it has."""
        game, last = self.game, self.game.log.last()
        if ev.kind_of(last) == ev.HOLD:
            card = ev.cards_of(last)[0]
        elif ev.kind_of(last) == ev.ASK and ev.player_of(last) == game.seat:
            card = ev.ask_of(last).card
        else:
            return []
        if card == ev.NOBODY:
            return []
        place, text = game.place_of(card), _("Lay my card face down in place {places}.")
        if len(game.piles[place]) > 1:
            text = _("Lay my card face down on top of place {places}.")
        return [self.row_order(text, [place])]

    def enter(self, event: bytes, entry: Entry | None = None, sound: str = "saved") -> Step:
        """Apply an event, save it, and only then let it be heard. Go on with `entry`."""
        game, store, name = self.game, self.app.store, self.name
        full = game.log.size > _LONGEST_GAME or store.game_is_full(name)
        if full and ev.kind_of(event) != ev.END_GAME:
            raise Refusal("too_long")
        rounds = len(game.rounds)
        back = [card for card in ev.cards_of(event) if card in game.missing]
        game.apply(event)
        store.add(name, event, self.winners(), game.memo())
        if back:
            self.app.found(self.deck, back)
        self.app.sound(
            "winner" if game.winners else "round" if len(game.rounds) > rounds else sound
        )
        self.entry, self.fresh = entry or self.entry_class(), True
        self._saved()
        return RETURN

    def undo(self) -> bytes:
        event = self.game.undo()
        self.app.store.undo(self.name, self.winners())
        self.app.sound("undo")
        self.entry, self.fresh = self.entry_class(), False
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
        """The winners as the store is told them."""
        return self.game.winners or ([_NO_WINNER] if self.game.ended else [])


def ranked(scores: Sequence[Score]) -> list[Score]:
    """The highest first, and those who are level in seat order."""
    return [scores[at] for _total, at in sorted([(-it.total, at) for at, it in enumerate(scores)])]
