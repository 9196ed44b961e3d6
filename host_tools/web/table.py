"""One table: the simulated device, the cards beside it, and what a person can do there."""

import random
import traceback
from collections.abc import Callable
from contextlib import suppress

from birdtable.app.books import Books
from birdtable.app.holding import Holding
from birdtable.app.mode import Mode
from birdtable.app.seat_books import Asking, SeatBooks
from birdtable.rules import events as ev
from birdtable.rules.shrubbery import COUNTS
from host_tools.sim.hand import Hand, Stuck
from host_tools.sim.simulator import Simulator
from host_tools.stored import Stored
from host_tools.web.keeping import Shuffle
from host_tools.web.whereabouts import Ask, BirdsCards, ShrubberyCards, whereabouts

_PAUSE_MS = 1500  # between two actions: longer than any tune


class NotNow(Exception):
    """The table says why it does not do this. Nothing has changed."""


class Table:
    """`report` is given each exception that the firmware catches."""

    def __init__(
        self,
        stored: Stored,
        shuffle: Shuffle,
        seed: int | None = None,
        report: Callable[[Exception], None] = traceback.print_exception,
    ) -> None:
        self._random = random.Random(seed)
        self.sim = Simulator(stored, self._random.getrandbits(32), report=report)
        self.shuffle = shuffle
        self.on = True
        self.cards: ShrubberyCards | BirdsCards | None = None
        self.pad: tuple[str, int | None] | None = None  # the card just tapped; None is face down
        self.pressed = ""
        self.open_hands = False  # the hand in turn is shown unasked
        self.shown: int | None = None  # whose hand is face up
        self.suggesting = False
        self._actor: int | None = None
        self._source: object = None  # what `cards` was worked out from
        self._header = self.sim.app.store.game
        self._follow()

    @property
    def names(self) -> list[str]:
        return list(self._header["players"]) if self._header else []

    @property
    def mode(self) -> Mode | None:
        """The device's mode that a tap would reach."""
        stack = [mode for mode in self.sim.app.stack if not mode.passing]
        return stack[-1] if self.on and stack else None

    @property
    def actor(self) -> int | None:
        """The player whom the game waits for."""
        cards, stack = self.cards, self.sim.app.stack
        if cards is None or cards.game.winners:
            return None
        base = stack[0] if self.on and stack else None
        if isinstance(cards, ShrubberyCards):
            return int(getattr(base, "player", cards.game.turn))
        return base.question[0] if isinstance(base, Asking) else cards.deal.turn

    def is_shown(self, player: int) -> bool:
        seated = self.cards is not None and player == self.cards.game.seat
        return player == self.shown and not seated

    def press(self, button: str) -> None:
        self._need_power()
        self._clear_pad()
        self.pressed = button
        self.sim.press(button)
        self._follow()

    def tap(self, game: str, card: int, face_down: bool = False) -> None:
        self._need_power()
        self._clear_pad()
        self.pad = (game, None if face_down else card)
        tag = self.sim.tag(game, card)
        if self.mode and self.mode.live:  # the read test wants a card that rests on the pad
            self.sim.advance(_PAUSE_MS)
            self.sim.chip.place(tag)
        else:
            self.sim.tap(tag)
        self._follow()

    def tap_row(self, place: int) -> None:
        """One of the device's own cards, face down."""
        self._need_power()
        cards, mode = self.cards, self.mode
        row = cards.row() if cards else []
        if cards is None or place >= len(row) or row[place] == ev.NOBODY:
            raise NotNow("No card lies there.")
        counting = isinstance(cards, ShrubberyCards) and cards.game.phase == COUNTS
        # Any other mode would take it for an ordinary card, and name it.
        wanted = row[place] in cards.game.row or counting or isinstance(mode, Holding)
        if not (mode and mode.takes_row and wanted):
            raise NotNow("The device's cards stay where they are until it asks for one.")
        self.tap(cards.game.deck.game, row[place], face_down=True)

    def may_ask(self) -> bool:
        cards, mode = self.cards, self.mode
        if not (isinstance(cards, BirdsCards) and isinstance(mode, Books)):
            return False
        return cards.deal.turn != cards.game.seat and not mode.pending

    def ask(self, asked: int, category: int) -> None:
        """The person in turn asks. The device is asked through its buttons."""
        cards = self.cards
        if not (isinstance(cards, BirdsCards) and self.may_ask()):
            raise NotNow("Nobody can ask just now.")
        game, asker = cards.game, cards.deal.turn
        if asked == asker or asked >= game.players or category not in cards.open_categories():
            raise NotNow("Ask another player, for a category that can still make a book.")
        self._clear_pad()
        hand = Hand(self.sim)
        hand.close_notes()
        if asked == game.seat and isinstance(self.mode, SeatBooks):
            with suppress(Stuck):  # the device's screen then says why
                hand.enter(ev.event(ev.ASK, asker, (asked, game.example(category), ev.NOBODY)))
        else:
            self.shuffle.asks.append(Ask(game.log.count, asked, category))
        self._follow()

    def plug(self, plugged: bool) -> None:
        if plugged and not self.on:
            self.sim.power_on()
            self._header = self.sim.app.store.game
        self.on = plugged
        self._clear_pad()
        self._follow()

    def show(self, player: int | None) -> None:
        self.shown = player

    def keep_open(self, hands: bool) -> None:
        self.open_hands = hands
        self.shown = self.actor if hands else None

    def suggest(self) -> None:
        self.suggesting, self.shown = True, self.actor

    def take_tones(self) -> list[tuple[int, int]]:
        """What the piezo has played since the last call: milliseconds from its start, and hertz."""
        tones = list(self.sim.tones)
        self.sim.tones.clear()
        return [(ms - tones[0][0], hertz) for ms, hertz in tones]

    def _need_power(self) -> None:
        if not self.on:
            raise NotNow("The device has no power. Put the plug back in.")

    def _clear_pad(self) -> None:
        self.pad, self.pressed = None, ""
        for tag in list(self.sim.chip.tags):
            self.sim.chip.lift(tag)

    def _follow(self) -> None:
        """Let the device finish, then put the cards where its game has them."""
        if self.on:
            self.sim.advance(_PAUSE_MS)
            self.sim.settle()
        header = self.sim.app.store.game
        # Two games in a row can have equal headers, but the store makes a new one for each.
        if header is not self._header or header != self.shuffle.game:
            self.shuffle = Shuffle(header, self._random.getrandbits(48))
            self.shown = self._actor = None
        self._header = header
        deck = self.sim.app.decks.get(header["game"]) if header else None
        if not (header and deck and deck.fingerprint == header["deck"]):
            self.cards = self._source = None
            return
        events, shuffle = self._events(), self.shuffle
        # Undo takes the table back to the moment before the entry, and so the asks since then.
        shuffle.asks = [ask for ask in shuffle.asks if ask.after <= len(events)]
        source = (shuffle.seed, list(shuffle.asks), events)
        if source != self._source:
            self.cards = whereabouts(deck, header, events, shuffle.seed, shuffle.asks)
            self._source, self.suggesting = source, False
        actor, seat = self.actor, header["rules"].get("seat")
        if actor != self._actor:
            if self.open_hands and actor != seat:
                self.shown = actor
            elif len(header["players"]) - (seat is not None) > 1:
                self.shown = None  # the next player is about to take the screen
        self._actor = actor

    def _events(self) -> list[bytes]:
        if self.sim.app.game:
            return list(self.sim.app.game.log.since(0))
        store = self.sim.flash.stored().open()
        return list(store.saved(store.latest).log.since(0)) if store.game else []
