"""How to play Game of Birds, and its house rule."""

from birdtable.shell.mode import CLOSE, Notice, item, show
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.kind import Kind
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Step
    from birdtable.storage.decks import StoredDeck


def settings(app: "App", kind: "Kind") -> "list[Item]":
    deck = app.decks.get(kind.name)
    if not deck:
        return []
    on = bool(kind.house_rules(app, deck))

    def change() -> "Step | None":
        if not on:
            return _remedy(app, deck)
        app.store.set("remedy", [])
        return None

    note = _("One card of a misprinted deck counts as another category.")
    return [item("remedy", _("Misprint remedy"), change, note, _("on") if on else _("off"))]


def _remedy(app: "App", deck: "StoredDeck") -> "Step":
    """A card from a category with one over counts as the category that is one short."""
    from birdtable.tools.pick import among

    column = deck.columns[0]
    spare = bytes(column.count(column[card : card + 1]) % 3 for card in range(deck.size))
    if 1 not in spare or 2 not in spare:
        text = _("This deck has no card over that could fill another book.")
        return show(Notice(app, _("No misprint"), text))
    model = spare.find(b"\2")

    def pick(card: int) -> "Step":
        app.store.set("remedy", [deck.key(card).hex(), deck.key(model).hex()])
        return CLOSE

    title = _("Which counts as number {number}?").format(number=deck.numbers[model])
    over = [card for card in range(deck.size) if spare[card] == 1]
    return show(among(app, title, deck, over, pick))


def how_to_play() -> str:
    parts = (
        _("Collect books: three cards with the same corner number."),
        _("Two players get 6 cards each. More get 8."),
        _("On your turn, ask one player for a category. If you get a card, ask again."),
        _("If not, draw a card. Play goes to the left."),
        _("When you hold a book, tap its cards. Then choose your name, or tap your token."),
        _("When all books are made, the most books win."),
        _("Our rulings: one card an ask; lay a book at any time; a tie is a shared win."),
    )
    return "\n".join(parts)
