"""The players that the device remembers: their names, birds and tokens."""

from birdtable.pages import ANYBODY, Note, Tap
from birdtable.shell.app import DEVICE
from birdtable.shell.mode import (
    CLOSE,
    RETURN,
    Menu,
    Mode,
    Notice,
    instead,
    item,
    offer,
    refuse,
    show,
)
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from birdtable.pages import Actions
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Step


def remember(app: "App", name: str, bird: bytes = b"", token: bytes = b"") -> "Step | None":
    """What is not given stays as it was."""
    for known in app.store.players:
        if known.name == name:
            bird, token = bird or known.bird, token or known.token
    if not app.store.remember(name, bird, token):
        text = _("{name} can play, but I have no room to remember more players. See Menu, Players.")
        return refuse(app, _("Not remembered"), text.format(name=name))
    if app.table:
        app.table.changed(players=True)
    return None


def give_token(app: "App", name: str, uid: bytes) -> "Step":
    """It counts at once, so that the next player's tap cannot drop it."""
    former = [known for known in app.store.players if known.name == name]
    refused = remember(app, name, token=uid)
    if refused:
        return refused
    app.sound("taken")
    return show(_NewToken(app, name, former[0].token if former else b""))


class _NewToken(Notice):
    def __init__(self, app: "App", name: str, former: bytes) -> None:
        text = _("This sticker is now {name}'s token. Tapping it answers the question who.")
        super().__init__(app, _("A token"), text.format(name=name), mood="good")
        self.name = name
        self.former = former

    def actions(self) -> "Actions":
        return offer("", _("Yes"), undo=_("No"))

    def undo(self) -> "Step":
        store = self.app.store
        store.remember(self.name, store.players[0].bird, self.former)
        return CLOSE


def naming(
    app: "App", old: str, taken: "Sequence[str]", then: "Callable[[str], Step]", past: bool = True
) -> Mode:
    """Spell a new player's name, or another for `old`, who may have no `past` to take along."""
    from birdtable.tools.spell import Spelling

    def done(name: str) -> "Step":
        known = [player.name for player in app.store.players]
        in_games = [each for header in app.store.games.values() for each in header["players"]]
        clash = name in taken or name == DEVICE or (old and name in known)
        # One game cannot have two players of one name, even a game that is put aside.
        if name != old and (clash or (past and old in in_games and name in in_games)):
            return refuse(app, _("That name is taken"), _("Each player needs a different name."))
        if old and name != old and past:
            app.store.rename(old, name)
        elif old and name != old:
            for former in [player for player in app.store.players if player.name == old]:
                app.store.forget(old)
                app.store.remember(name, former.bird, former.token)
        step, refused = then(name), remember(app, name)
        return instead(refused) if refused else step

    return Spelling(app, done)


def remembered(app: "App") -> Mode:
    def choice(name: str) -> "Item":
        picture = app.favorite(name)
        return item(name, name, lambda: show(_one(app, name)), picture=picture)

    names = [name for name in (app.table.names if app.table else ()) if name != DEVICE]
    names += [player.name for player in app.store.players if player.name not in names]
    if not names:
        return Notice(app, _("Players"), _("Nobody has played yet. Choose New game."))
    return Menu(app, _("Players"), [choice(name) for name in names])


def _one(app: "App", name: str) -> Menu:
    def rename() -> "Step":
        others = app.table.names if app.table else []
        return show(naming(app, name, others, lambda new: RETURN))

    def forget() -> "Step":
        app.store.forget(name)
        if app.table:
            app.table.changed(players=True)
        return RETURN

    text = _("I forget the name, the bird and the token. Past games are kept.")
    question = Notice(app, _("Forget {name}?").format(name=name), text, _("Forget"), forget)
    items = [
        item("rename", _("Rename"), rename, _("Their past games go with them.")),
        item("bird", _("Another bird"), lambda: show(_Tapping(app, name, False))),
        item("token", _("A token"), lambda: show(_Tapping(app, name, True))),
        item("forget", _("Forget"), lambda: show(question)),
    ]
    return Menu(app, name, items)


class _Tapping(Mode):
    """Waits for a player's new bird, or their token."""

    takes_stickers = True

    def __init__(self, app: "App", name: str, spare: bool) -> None:
        super().__init__(app)
        self.name = name
        self.spare = spare

    def page(self) -> Note:
        token = _("Any spare sticker can be a token. Tapping it then answers the question who.")
        return Note(self.name, token if self.spare else _("The bird becomes their picture."), "")

    def actions(self) -> "Actions":
        if self.spare:
            return offer(_("Tap a spare sticker"), tap=Tap("spare", "", ANYBODY, (), ()))
        return offer(_("Tap your favorite bird"), tap=Tap("favorite", "", ANYBODY, (), ()))

    def sticker(self, uid: bytes) -> "Step":
        app = self.app
        key = app.store.stickers.key_of(uid)
        if self.spare and key:
            return refuse(app, _("Already in use"), _("That sticker is on a card."))
        if not self.spare and not app.find(key)[0]:
            return refuse(app, _("Unknown sticker"), _("This sticker is on no card that I know."))
        for known in app.store.players:
            if known.name != self.name and (known.token == uid or (key and known.bird == key)):
                text = _("That is {name}'s. Choose another.").format(name=known.name)
                return refuse(app, _("Already in use"), text)
        if self.spare:
            return instead(give_token(app, self.name, uid))
        app.sound("taken")
        return remember(app, self.name, key) or CLOSE
