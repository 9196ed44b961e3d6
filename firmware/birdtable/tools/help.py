"""How to play, by the rules of the game in hand."""

from birdtable.games import GAMES, kind_of
from birdtable.shell.mode import Menu, Notice, item, show
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.kind import Kind
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Step


def how_to_play(app: "App") -> Menu:
    def game(kind: "Kind") -> "Item":
        def read() -> "Step":
            deck = app.decks.get(kind.name)
            text = kind.how_to_play(kind.rules_now(app, deck) if deck else {})
            return show(Notice(app, kind.title(), text))

        return item(kind.name, kind.title(), read)

    def buttons() -> "Step":
        parts = (
            _("Left and Right choose. Hold one to go faster."),
            _("OK confirms."),
            _("Undo goes back, or takes back the last thing done."),
            _("Menu opens and closes the menu. With four buttons, hold Undo."),
            _("Tap one card at a time, face up or face down, and listen for the chirp."),
        )
        return show(Notice(app, _("Buttons and taps"), "\n".join(parts)))

    items = [game(kind_of(name)) for name in GAMES]
    return Menu(app, _("How to play"), items + [item("buttons", _("Buttons and taps"), buttons)])
