"""A sticker that the device does not know: enrol it on the spot, and count its tap."""

from birdtable.shell.app import bird
from birdtable.shell.mode import CLOSE, Menu, Notice, Step, instead, item, replace, show, take
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item
    from birdtable.storage.decks import StoredDeck

_FEW = 8  # with fewer bare cards than this, it is most likely on one of them


def unknown_sticker(app: "App", uid: bytes) -> Notice:
    def enrol() -> Step:
        from birdtable.tools.pick import which_deck

        if app.table and not app.table.game.over:
            return _which_card(app, app.table.deck, uid)
        return which_deck(app, lambda deck: instead(_which_card(app, deck, uid)))

    text = _("This sticker is on no card that I know.")
    return Notice(app, _("Unknown sticker"), text, _("Enrol it"), enrol, "bad")


def _which_card(app: "App", deck: "StoredDeck", uid: bytes) -> Step:
    """Each question takes the place of the last."""
    from birdtable.tools.enrol import table_full
    from birdtable.tools.pick import by_name

    def stick(card: int) -> Step:
        if not app.stick(uid, deck, card):
            return instead(table_full(app, lambda: stick(card)))
        return take(deck, card)

    def chosen(card: int) -> Step:
        if card in bare:
            return stick(card)
        items = [item("old", _("Keep the old one"), lambda: CLOSE)]
        items.append(item("new", _("Use the new one"), lambda: stick(card)))
        return replace(Menu(app, _("It has a sticker already"), items))

    def likely(card: int) -> "Item":
        picture = bird(deck, card)
        return item(card, picture.name, lambda: stick(card), picture=picture)

    bare = app.bare(deck)
    if not 0 < len(bare) < _FEW:
        return show(by_name(app, deck, chosen))
    another = item("other", _("Another card"), lambda: replace(by_name(app, deck, chosen)))
    return show(Menu(app, _("Which card is it on?"), [likely(card) for card in bare] + [another]))
