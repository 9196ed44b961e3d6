"""Seating players, and giving them names, birds and tokens."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from birdtable import storage, widgets
from birdtable.pages import ANYBODY, LONGEST_NAME, Actions, Note, Player, Seats, Tap
from birdtable.shell.app import DEVICE, App
from birdtable.shell.mode import (
    CLOSE,
    RETURN,
    Item,
    Menu,
    Mode,
    Notice,
    Step,
    instead,
    item,
    offer,
    refuse,
    replace,
    show,
)
from birdtable.storage.decks import StoredDeck
from birdtable.text import _

_STAND_INS = ("Robin", "Wren", "Owl", "Finch", "Jay", "Heron", "Swift", "Lark", "Puffin")


class Seating(Mode):
    """Adds to `names` until there are from `fewest` to `most`.

    A tapped bird becomes a player's picture, and brings back their name.
    """

    has_work = True
    takes_stickers = True

    def __init__(
        self,
        app: App,
        deck: StoredDeck,
        names: list[str],
        fewest: int,
        most: int,
        done: Callable[[list[str]], Step],
    ) -> None:
        super().__init__(app)
        self.deck = deck
        self.names = names
        self.fixed = len(names)
        self.known = [player.name for player in app.store.players]  # before this seating
        self.fewest = fewest
        self.most = most
        self.done = done

    def players(self) -> list[Player]:
        return self.app.players(self.deck, self.names)

    def _last(self) -> str:
        """The person just seated, if there is one."""
        return self.names[-1] if len(self.names) > self.fixed and self.names[-1] != DEVICE else ""

    def page(self) -> Seats:
        note = _("No bird to tap, or playing against me? See the list.")
        if self.names:
            note = _("Next is whoever sits on {name}'s left.").format(name=self.names[-1])
        return Seats(
            _("Who is playing?"), self.players(), (), note if len(self.names) < self.most else ""
        )

    def actions(self) -> Actions:
        room, enough = len(self.names) < self.most, len(self.names) >= self.fewest
        rename = _("Rename") if self._last() else ""
        if not room:
            return offer(_("Everybody is here"), _("Start"), "", rename)
        tap = Tap("favorite", "", len(self.names), (), ())
        names = _("List of players")
        ok = _("Start") if enough else names
        say = _("Next player: tap your bird") if self.names else _("Tap your favorite bird")
        return offer(say, ok, names if enough else "", rename, tap)

    def sticker(self, uid: bytes) -> Step | None:
        app = self.app
        key = app.store.stickers.key_of(uid)
        deck, card = app.find(key)
        for known in app.store.players:
            if known.token == uid:
                return self._seat(known.name)
        if not deck:
            return self._give_token(uid)
        if owner := app.owner(deck, card):
            return self._seat(owner)
        if len(self.names) >= self.most:
            return self._seat("")
        app.sound("taken")
        name = self._unused(*deck.text(card)[:2])

        def whose(known: str, label: str) -> Item:
            def choose() -> Step:
                self._seat(known, key)
                return CLOSE

            return item(known, label, choose)

        # Names that came from the computer, or were spelled, have no bird yet.
        items = [
            whose(each.name, each.name)
            for each in app.store.players
            if not each.bird and each.name not in self.names
        ]
        if not items:
            self.names.append(name)
            return remember(app, name, key)
        return show(Menu(app, _("Whose bird is this?"), items + [whose(name, _("Somebody new"))]))

    def _unused(self, bird: str, category: str) -> str:
        """A name for a player: the noun of their bird's, as in Mute Swan or Cygne tuberculé."""
        word, noun_first = "", _("{adjective} {noun}").startswith("{noun}")
        for each in bird.split():
            if word and noun_first and not "A" <= each[0] <= "Z":
                break
            word = each
        taken = self.names + [known.name for known in self.app.store.players] + [DEVICE]
        if word.isdigit() or bird == category:  # it has no name
            word = ([it for it in _STAND_INS if it not in taken] or list(_STAND_INS))[0]
        if len(word) > LONGEST_NAME:
            word = word.split("-")[-1] or word
        if len(word) > LONGEST_NAME:
            word = word[: LONGEST_NAME - 1].rstrip("aeiou") + "."
        word = word[:1].upper() + word[1:]
        name, count = word, 1
        while name in taken:
            count += 1
            name = word[: LONGEST_NAME - len(str(count))] + str(count)
        return name

    def _seat(self, name: str, bird: bytes = b"") -> Step | None:
        app = self.app
        if name in self.names:
            text = _("That is {name}'s. Choose another bird.").format(name=name)
            return refuse(app, _("Already seated"), text)
        if len(self.names) >= self.most:
            text = _("This game takes {count} players at most.").format(count=self.most)
            return refuse(app, _("The table is full"), text)
        app.sound("taken")
        self.names.append(name)
        if not bird:
            return None
        return remember(app, name, bird=bird)

    def _give_token(self, uid: bytes) -> Step:
        if not self._last():
            text = _("This sticker is on no card that I know. See Stickers, on the first screen.")
            return refuse(self.app, _("Unknown sticker"), text)
        return give_token(self.app, self._last(), uid)

    def seat_and_close(self, names: Sequence[str]) -> Step:
        self.names += names
        return CLOSE

    def others(self) -> list[Item]:
        """The ways of being seated without a tap."""

        def choice(name: str) -> Item:
            picture = self.app.favorite(name)
            return item(name, name, lambda: self.seat_and_close([name]), picture=picture)

        known = [player.name for player in self.app.store.players]
        items = [choice(name) for name in known if name not in self.names]
        items.append(item("spell", _("Spell a name"), lambda: replace(self._spelling(""))))
        spare = [name for name in _STAND_INS if name not in self.names + known]
        return items + [choice(name) for name in spare[:2]]

    def _spelling(self, old: str, in_their_place: bool = False) -> Mode:
        def named(name: str) -> Step:
            if old or in_their_place:
                self.names.pop()
            if old in self.known:
                self.known.append(name)
            return self.seat_and_close([name])

        return naming(self.app, old, self.names, named, old in self.known)

    def move(self, by: int) -> Step | None:
        name = self._last()
        if by < 0:
            return show(Menu(self.app, _("Who is next?"), self.others()))
        if name not in self.known:
            return show(self._spelling(name))
        note = _("{name} keeps the bird and the past games.").format(name=name)
        items = [item("new", _("Somebody new"), lambda: replace(self._spelling("", True)), note)]
        note = _("Their past games go with them.")
        items.append(
            item("same", _("The same person"), lambda: replace(self._spelling(name)), note)
        )
        return show(Menu(self.app, _("Is this {name}?").format(name=name), items))

    def ok(self) -> Step | None:
        return self.done(self.names) if len(self.names) >= self.fewest else self.move(-1)

    def undo(self) -> Step | None:
        if len(self.names) == self.fixed:
            return CLOSE
        self.names.pop()
        return None


def remember(app: App, name: str, bird: bytes = b"", token: bytes = b"") -> Step | None:
    """What is not given stays as it was."""
    for known in app.store.players:
        if known.name == name:
            bird, token = bird or known.bird, token or known.token
    if not storage.players.remember(app.store, name, bird, token):
        text = _("{name} can play, but I have no room to remember more players. See Menu, Players.")
        return refuse(app, _("Not remembered"), text.format(name=name))
    if app.table:
        app.table.changed(players=True)
    return None


def give_token(app: App, name: str, uid: bytes) -> Step:
    """It counts at once, so that the next player's tap cannot drop it."""
    if app.starts(uid):
        return refuse(app, _("Already in use"), _("That sticker is on a card."))
    former = [known for known in app.store.players if known.name == name]
    refused = remember(app, name, token=uid)
    if refused:
        return refused
    app.sound("taken")
    return show(_NewToken(app, name, former[0].token if former else b""))


class _NewToken(Notice):
    def __init__(self, app: App, name: str, former: bytes) -> None:
        text = _("This sticker is now {name}'s token. Tapping it answers the question who.")
        super().__init__(app, _("A token"), text.format(name=name), mood="good")
        self.name = name
        self.former = former

    def actions(self) -> Actions:
        return offer("", _("Yes"), undo=_("No"))

    def undo(self) -> Step:
        store = self.app.store
        storage.players.remember(store, self.name, store.players[0].bird, self.former)
        return CLOSE


def naming(
    app: App, old: str, taken: Sequence[str], then: Callable[[str], Step], past: bool = True
) -> Mode:
    """Spell a new player's name, or another for `old`, who may have no `past` to take along."""

    def done(name: str) -> Step:
        known = [player.name for player in app.store.players]
        in_games = [each for header in app.store.games.values() for each in header["players"]]
        clash = name in taken or name == DEVICE or (old and name in known)
        # One game cannot have two players of one name, even a game that is put aside.
        if name != old and (clash or (past and old in in_games and name in in_games)):
            return refuse(app, _("That name is taken"), _("Each player needs a different name."))
        if old and name != old and past:
            storage.players.rename(app.store, old, name)
            levels = app.setting("levels") or {}
            if old in levels:
                app.store.set("levels", {name if it == old else it: levels[it] for it in levels})
        elif old and name != old:
            for former in [player for player in app.store.players if player.name == old]:
                storage.players.forget(app.store, old)
                storage.players.remember(app.store, name, former.bird, former.token)
        step, refused = then(name), remember(app, name)
        return instead(refused) if refused else step

    return widgets.typing_in.Spelling(app, done)


def menu(app: App) -> Mode:
    def choice(name: str) -> Item:
        picture = app.favorite(name)
        return item(name, name, lambda: show(_one(app, name)), picture=picture)

    names = [name for name in (app.table.names if app.table else ()) if name != DEVICE]
    names += [player.name for player in app.store.players if player.name not in names]
    if not names:
        return Notice(app, _("Players"), _("Nobody has played yet. Choose New game."))
    return Menu(app, _("Players"), [choice(name) for name in names])


def _one(app: App, name: str) -> Menu:
    def rename() -> Step:
        others = app.table.names if app.table else []
        return show(naming(app, name, others, lambda new: RETURN))

    def forget() -> Step:
        storage.players.forget(app.store, name)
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

    def __init__(self, app: App, name: str, spare: bool) -> None:
        super().__init__(app)
        self.name = name
        self.spare = spare

    def page(self) -> Note:
        token = _("Any spare sticker can be a token. Tapping it then answers the question who.")
        return Note(self.name, token if self.spare else _("The bird becomes their picture."), "")

    def actions(self) -> Actions:
        if self.spare:
            return offer(_("Tap a spare sticker"), tap=Tap("spare", "", ANYBODY, (), ()))
        return offer(_("Tap your favorite bird"), tap=Tap("favorite", "", ANYBODY, (), ()))

    def sticker(self, uid: bytes) -> Step:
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
