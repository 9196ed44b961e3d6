"""What Undo would take back, and how the real cards then go back."""

from birdtable.games.row import mending
from birdtable.rules import events as ev
from birdtable.text import N_, _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.birds.table import BirdsTable
    from birdtable.pages import Order

_ENTRIES = {
    ev.HOLD: N_("The last card that I took."),
    ev.BOOK: N_("{name}'s book: {cards}."),
    ev.ALLOWED_BOOK: N_("{name}'s book: {cards}."),
    ev.GIVE: N_("A book was given to {name}."),
    ev.ASK: N_("{name}'s last ask."),
    ev.PILE_EMPTY: N_("That the pile is empty."),
    ev.PILE_LEFT: N_("That the pile is not empty."),
}


def last_entry(table: "BirdsTable") -> str:
    event = table.game.log.last()
    name = "" if event[1] == ev.NOBODY else table.names[event[1]]
    cards = listed([table.deck.name(card) for card in ev.cards_of(event)])
    return _(_ENTRIES[event[0]]).format(name=name, cards=cards)


def take_back(table: "BirdsTable") -> "list[Order]":
    game = table.game
    row, event = list(game.row), table.undo()
    kind, player = event[0], event[1]
    orders = mending(table, row, kind != ev.ASK)
    if kind in (ev.BOOK, ev.ALLOWED_BOOK) and player != game.seat:
        orders.append(table.order("pick_up", _("{name} picks up:"), player, ev.cards_of(event)))
    elif kind == ev.ASK and player == game.seat and event[-1] != ev.NOBODY:
        orders.append(table.order("give_back", _("Give it back to {name}."), event[2]))
    elif kind == ev.ASK and event[-1] == ev.NOBODY:
        text = _("If a card was drawn for {name}, it goes back on the pile.")
        orders.append(table.order("put_back", text, player))
    return orders
