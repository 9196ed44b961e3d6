"""The device's own cards, which lie face down in a numbered row."""

from birdtable.games.table import Playing
from birdtable.pages import Tally, Tap
from birdtable.rules import events as ev
from birdtable.shell.mode import refuse
from birdtable.text import _, listed, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.table import Table
    from birdtable.pages import Actions, Order
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck


def refusal(table: "Table", card: int) -> "Step | None":
    """For a card that the device cannot be given. It never says which card that is."""
    game = table.game
    if card in game.row:
        text = _("That is my card {place} already.").format(place=game.row.index(card) + 1)
        return refuse(table.app, _("I have that one"), text)
    if game.seen[card]:
        text = _("That card is already out of play. Give me another.")
        return refuse(table.app, _("Not that one"), text)
    return None


def turn_over(table: "Table", cards: list[int]) -> tuple[str, str]:
    """The cards' places, as figures and as an order."""
    places = [str(at + 1) for at, card in enumerate(table.game.row) if card in cards]
    order = ngettext("Turn over my card {places}.", "Turn over my cards {places}.", len(places))
    return ", ".join(places), order.format(places=listed(places))


def mending(table: "Table", before: list[int], public: bool) -> "list[Order]":
    """How the row must change after Undo. A card is shown only if everybody has seen it."""
    game, orders = table.game, []
    for at, was in enumerate(before):
        card = game.row[at] if at < len(game.row) else ev.NOBODY
        if card == was:
            continue
        if card == ev.NOBODY:
            text = _("Take my card {place} out of the row.")
        elif public:
            text = _("Back to place {place} of my row:")
        else:
            text = _("The card that I gave goes back to place {place}.")
        shown = [card] if public and card != ev.NOBODY else []
        orders.append(table.order("row", text.format(place=at + 1), game.seat, shown))
    return orders


class Holding(Playing):
    """The device takes a card into its row."""

    takes_row = True

    def __init__(self, table: "Table", drawn: bool, orders: "list[Order]") -> None:
        super().__init__(table)
        self.drawn = drawn
        self.orders = orders

    def page(self) -> Tally:
        table, place = self.table, self.game.free_place() + 1
        title = _("Draw a card for me") if self.drawn else _("Deal me a card")
        text = _("Lay it face down in place {place} of my row.").format(place=place)
        orders = self.orders + [table.order("row", text, self.game.seat)]
        return Tally(title, table.players[self.game.seat], [None], str(place), orders)

    def actions(self) -> "Actions":
        tap = Tap("row", self.table.name, self.game.seat, (), ())
        return self.offer(_("Tap my card, face down"), tap=tap)

    def tap(self, deck: "StoredDeck", card: int) -> "Step":
        event = ev.event(ev.HOLD, ev.NOBODY, (card,))
        return refusal(self.table, card) or self.table.enter(event, sound="taken")
