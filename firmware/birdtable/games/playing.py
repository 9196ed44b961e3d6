"""The modes that games share: a game in play, the device's row of cards, and the end."""

from __future__ import annotations

from birdtable import games
from birdtable.pages import Actions, Order, Orders, Tap, Winner
from birdtable.rules import events as ev
from birdtable.shell.mode import MENU, RETURN, Mode, Step, offer, refuse, show
from birdtable.shell.table import Table, ranked
from birdtable.storage.decks import StoredDeck
from birdtable.text import _, listed, ngettext


class Playing(Mode):
    """A mode of the game in play. All that it must remember goes in the entry."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.app)
        self.table = table
        self.game = table.game
        self.entry = table.entry

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return deck is self.table.deck

    def offer(
        self,
        say: str,
        ok: str = "",
        left: str = "",
        right: str = "",
        tap: Tap | None = None,
        usual: str = "",
    ) -> Actions:
        return offer(say, ok, left, right, tap, usual, _("Undo"))

    def press(self, button: str) -> Step | None:
        # Whoever comes back from a false start must not get the orders again.
        if button not in ("ok", "menu"):
            self.table.fresh = False
        return super().press(button)

    def undo(self) -> Step | None:
        if self.entry.cards:
            self.entry.cards.pop()
        elif self.entry.allowed:
            self.entry.allowed = False
        else:
            return show(games.corrections.undo_question(self.table))
        return RETURN


class GameOver(Mode):
    def __init__(self, table: Table) -> None:
        super().__init__(table.app)
        self.table = table

    def page(self) -> Winner:
        table = self.table
        winners = [table.players[player] for player in table.game.winners]
        names = listed([player.name for player in winners])
        if not winners:
            title = _("No winner")
        elif len(winners) == 1:
            title = _("{name} wins!").format(name=names)
        else:
            title = (
                _("{names} win!").format(names=names) if len(winners) == 2 else _("A shared win!")
            )
        return Winner(title, winners, ranked(table.scores()), table.ending())

    def actions(self) -> Actions:
        return Actions(_("Game over"), "", "", _("What next?"), _("Undo"), None, "ok")

    def ok(self) -> Step:
        return MENU

    def undo(self) -> Step:
        return show(games.corrections.undo_question(self.table))


class Holding(Playing):
    """The device takes a card into its row. The next screen says where it goes."""

    takes_row = True

    def __init__(self, table: Table, drawn: bool, orders: list[Order]) -> None:
        super().__init__(table)
        self.drawn = drawn
        self.orders = orders

    def page(self) -> Orders:
        title = _("Draw a card for me") if self.drawn else _("Deal me a card")
        text = _("My cards lie face down, in numbered places.")
        if self.drawn:
            text = _("Take the top card, and do not look at it.")
        return Orders(title, self.orders or [self.table.row_order(text, ())], "")

    def actions(self) -> Actions:
        tap = Tap("row", self.table.name, self.game.seat, (), ())
        say = _("Tap my card, face down")
        if self.orders:
            say = _("Then draw for me, and tap it") if self.drawn else _("Then tap my next card")
        return self.offer(say, tap=tap)

    def tap(self, deck: StoredDeck, card: int) -> Step:
        event = ev.event(ev.HOLD, ev.NOBODY, (card,))
        return refuse_for_row(self.table, card) or self.table.enter(event, sound="taken")


class Revealing(Playing):
    """The device has named some of its cards. People tap them out of habit, which does no harm."""

    takes_row = True

    def named(self) -> list[int]:
        raise NotImplementedError

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return deck is self.table.deck and card in self.named()

    def tap(self, deck: StoredDeck, card: int) -> None:
        self.app.sound("taken")

    def turn_over(self, title: str) -> Orders:
        places = sorted({self.game.place_of(card) for card in self.named()})
        text = ngettext("Turn over place {places}.", "Turn over places {places}.", len(places))
        return Orders(title, [self.table.row_order(text, places)], "")


def refuse_for_row(table: Table, card: int) -> Step | None:
    """The refusal of a card that the device cannot be given. It never says which card that is."""
    game = table.game
    if card in game.row:
        text = _("That is my card {place} already.").format(place=game.place_of(card) + 1)
        return refuse(table.app, _("I have that one"), text)
    if game.seen[card]:
        text = _("That card is already out of play. Give me another.")
        return refuse(table.app, _("Not that one"), text)
    return None
