"""What a person can do at the table."""

from contextlib import suppress

from birdtable.drivers.controls import HOLD_MS
from birdtable.opponent import greediest
from birdtable.rules import events as ev
from birdtable.text import _
from host_tools.sim.autoplayer import Hand
from host_tools.sim.fingers import Stuck
from host_tools.sim.tags import Tag
from host_tools.web import stickers
from host_tools.web.card_positions import Ask, BirdsCards, ShrubberyCards, Slip
from host_tools.web.table import Table


class NotNow(Exception):
    """The table says why it does not do this. Nothing has changed."""


class Moves:
    """Its attributes tell of the last move."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.sim = table.sim
        self.pad: tuple[str, int | None] | None = None  # the card just tapped; None is face down
        self.pressed = ""
        self.notice = ""
        self._held = ""
        self._kept_ms: int | None = None  # how long it has been held without the device's knowing

    def press(self, button: str) -> None:
        self._begin()
        table = self.table
        if button == "left" and self._must_hand_over():
            text = _("{name} holds a card of that category, and must hand it over.")
            raise NotNow(text.format(name=table.names[table.wanted.player]))
        self.pressed = button
        if button == "undo" and self._ask_was_last():
            table.shuffle.asks.pop()
            self.notice = _("The last ask was taken back.")
        else:
            self.sim.press(button)
        table.follow()

    def down(self, button: str, ms: int) -> None:
        """Hold a button, or go on holding it, for this long."""
        sim = self.sim
        if button != self._held:
            self._begin()
            self._held = button
            ours = {"left": self._must_hand_over(), "undo": self._ask_was_last()}
            if ours.get(button) or button not in sim.buttons:
                self._kept_ms = 0
            else:
                sim.down(button)
        if self._kept_ms is not None:
            self._kept_ms += ms
            if button != "undo" or "menu" in sim.buttons or self._kept_ms < HOLD_MS:
                return
            ms, self._kept_ms = self._kept_ms, None  # it is Menu after all
            sim.down(button)
        self.table.follow(ms)

    def up(self) -> None:
        if self._kept_ms is not None:
            self.press(self._held)
        elif self._held:
            self._begin()
            self.table.follow()

    def tap(self, game: str, card: int) -> None:
        self._begin()
        table, wanted = self.table, self.table.wanted
        holder = table.holder(card) if game == table.game else None
        if table.cards and holder not in (None, table.cards.game.seat):
            if wanted.source == "row":
                raise NotNow(_("That card is in a hand. Tap the device's face-down card."))
            if wanted.source == "tree" and holder == table.shown:
                raise NotNow(_("That card is in a hand. Tap the top card of the tree."))
        self.pad = (game, card)
        self._present(stickers.on_card(self.sim, game, card))
        taken = table.wanted.source == "play" and card in table.wanted.taken
        slip = table.shuffle.slip if taken else None
        if taken and holder != table.wanted.player and not (slip and card in slip.cards):
            name = table.names[table.wanted.player]
            if holder is None:  # the guide says what to do about another player's card
                text = _("{name} does not hold that card. If it is laid, the table exchanges it.")
                self.notice = text.format(name=name)

    def tap_row(self, place: int | None) -> None:
        """The top card of one of the device's places, or else the next that it has not seen."""
        self._begin()
        table, wanted, cards = self.table, self.table.wanted, self.table.cards
        pile: list[int] = []
        if cards and place is None:
            pile = [card for card in cards.untapped() if card not in wanted.taken][:1]
        elif cards and place is not None and place < len(cards.game.piles):
            pile = cards.game.piles[place]
        if not (table.cards and pile):
            raise NotNow(_("No card lies there."))
        # Anywhere else the device would take it for an ordinary card, and name it.
        theirs = wanted.source in ("row", "hand", "play") and wanted.player == table.cards.game.seat
        if not (theirs or (wanted.source == "named" and pile[-1] in wanted.cards)):
            raise NotNow(_("The device's cards stay where they are until it asks for one."))
        self.pad = (table.game, None)
        self._present(stickers.on_card(self.sim, table.game, pile[-1]))

    def tap_spare(self) -> None:
        self._begin()
        self._present(stickers.spare(self.sim))

    def tap_token(self, name: str) -> None:
        self._begin()
        if name not in self.table.people:
            raise NotNow(_("Nobody of that name is at the table."))
        token = stickers.token(self.sim, name)
        if token is None:
            raise NotNow(_("The device has no room to remember another player's token."))
        self._present(token)

    def ask(self, asked: int, category: int) -> None:
        """The person in turn asks. The device is asked through its buttons."""
        table, cards = self.table, self.table.cards
        if not (isinstance(cards, BirdsCards) and table.may_ask()):
            raise NotNow(_("Nobody can ask just now."))
        game, asker = cards.game, cards.deal.turn
        if asked == asker or asked >= game.players or category not in cards.open_categories():
            raise NotNow(_("Ask another player, for a category that can still make a book."))
        self._begin()
        if asked == game.seat:
            with suppress(Stuck):  # the device's screen then says why
                event = ev.event(ev.ASK, asker, (asked, game.example(category), ev.NOBODY))
                Hand(self.sim).enter(event)
        else:
            table.shuffle.asks.append(Ask(len(table.events), asked, category))
        table.follow()

    def slip_up(self) -> None:
        """The person in turn plays or passes, and draws, and the device is not told."""
        table, cards = self.table, self.table.cards
        if not (isinstance(cards, ShrubberyCards) and table.may_slip()):
            raise NotNow(_("Slip up at the start of a person's turn of Shrubbery."))
        self._begin()
        player = table.wanted.player
        hand = cards.hands[player]
        play = greediest(cards.layout, hand, player)
        if play and len(play.cards) == len(hand):  # nobody forgets the turn that ends a round
            play = greediest(cards.layout, hand[1:], player)
        place, laid = (play.place, list(play.cards)) if play else (0, [])
        table.shuffle.slip = Slip(len(table.events), player, place, laid)
        table.follow()

    def plug(self, plugged: bool) -> None:
        table = self.table
        self._clear()
        if plugged and not table.on:
            self.sim.power_on()
        table.on = plugged
        table.follow()

    def take_tones(self) -> list[tuple[int, int]]:
        """What the piezo has played since the last call: milliseconds from its start, and hertz."""
        tones = list(self.sim.tones)
        self.sim.tones.clear()
        return [(ms - tones[0][0], hertz) for ms, hertz in tones]

    def take_said(self) -> list[str]:
        """What the loudspeaker has said since the last call. The table has no recorded songs."""
        said = list(self.sim.said)
        self.sim.said.clear()
        return said

    def _must_hand_over(self) -> bool:
        cards, wanted = self.table.cards, self.table.wanted
        if not (isinstance(cards, BirdsCards) and wanted.source == "asked"):
            return False
        return bool(cards.of_category(wanted.player, wanted.cards[0]))

    def _ask_was_last(self) -> bool:
        """The device never heard of it, so Undo is the table's to do."""
        table = self.table
        asks = table.shuffle.asks if table.awaits("book") else []
        return bool(asks) and asks[-1].after == len(table.events)

    def _present(self, tag: Tag) -> None:
        if self.table.wanted.source == "rest":
            self.table.pause()
            self.sim.chip.place(tag)
        else:
            self.sim.tap(tag)
        if self.table.wanted.source != "play":
            self.table.suggesting = False
        self.table.follow()

    def _begin(self) -> None:
        if not self.table.on:
            raise NotNow(_("The device has no power. Put the plug back in."))
        self._clear()

    def _clear(self) -> None:
        """Also lets go of a button: the page that held it may be gone."""
        if self._held and self._kept_ms is None:
            self.sim.up(self._held)
        self.pad, self.pressed, self.notice, self._held, self._kept_ms = None, "", "", "", None
        for tag in list(self.sim.chip.tags):
            self.sim.chip.lift(tag)
