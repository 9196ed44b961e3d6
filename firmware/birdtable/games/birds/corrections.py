"""Game of Birds' ways of getting back in step with the table."""

from birdtable.games.corrections import allowing
from birdtable.rules import events as ev
from birdtable.rules.asking import find_book
from birdtable.shell.mode import RETURN, Menu, item, show
from birdtable.text import _
from birdtable.tools.who import Who

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.birds.table import BirdsTable
    from birdtable.shell.mode import Item, Mode, Step


def corrections(table: "BirdsTable") -> "list[Item]":
    game = table.game
    items = [] if game.over else [allowing(table)]

    def give() -> "Step":
        books = books_to_give(table, None)
        return show(Menu(table.app, _("Which book?"), books, len(books) - 1))

    def my_turn() -> "Step":
        table.entry.stage = "asking"
        return RETURN

    if game.books:
        items.append(item("give", _("Give a book away"), give))
    if game.seat != ev.NOBODY and not game.over:
        if game.turn != game.seat and not table.entry.cards:
            items.append(item("my_turn", _("It is Birdtable's turn"), my_turn))
        if game.pile_empty:
            left = ev.event(ev.PILE_LEFT)
            items.append(item("pile_left", _("The pile is not empty"), lambda: table.enter(left)))
    return items


def books_to_give(table: "BirdsTable", owner: int | None) -> "list[Item]":
    """Everybody's, or one player's."""
    game = table.game

    def choice(number: int) -> "Item":
        def give(to: int) -> "Step":
            return table.enter(ev.event(ev.GIVE, to, (number,)), table.entry)

        def whom() -> "Step":
            other = (book[0] + 1) % game.players
            return show(Who(table.app, _("Give it to"), table.players, give, other))

        book = game.books[number]
        model = game.example(game.category[book[1]])
        label, picture = game.deck.text(model)[1], table.birds([book[1]])[0]
        return item(number, label, whom, note, table.names[book[0]], picture)

    note = _("OK gives it to another player.")
    return [choice(at) for at, book in enumerate(game.books) if owner in (None, book[0])]


def unlaid_book(table: "BirdsTable") -> "Mode | None":
    game = table.game
    if not find_book(game, game.held()):
        return None

    def end(lay: bool) -> "Step":
        while lay and not game.over and find_book(game, game.held()):
            table.enter(ev.event(ev.BOOK, game.seat, find_book(game, game.held())))
        return RETURN if game.over else table.enter(ev.event(ev.END_GAME))

    items = [item("with", _("Count it, and end"), lambda: end(True))]
    items.append(item("without", _("End without it"), lambda: end(False)))
    return Menu(table.app, _("I still hold a book"), items)
