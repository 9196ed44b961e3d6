"""Seating players. A tapped bird becomes a player's picture, and brings back their name."""

from birdtable.pages import LONGEST_NAME, Player, Seats, Tap
from birdtable.shell.app import DEVICE
from birdtable.shell.mode import CLOSE, Menu, Mode, item, offer, refuse, replace, show
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from birdtable.pages import Actions
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Step

_STAND_INS = ("Robin", "Wren", "Owl", "Finch", "Jay", "Heron", "Swift", "Lark", "Puffin")


class Seating(Mode):
    """Adds to `names` until there are from `fewest` to `most`."""

    has_work = True
    takes_stickers = True

    def __init__(self, app: "App", names: list[str], fewest: int, most: int) -> None:
        super().__init__(app)
        self.names = names
        self.fixed = len(names)
        self.known = [player.name for player in app.store.players]  # before this seating
        self.fewest = fewest
        self.most = most

    def done(self) -> "Step":
        raise NotImplementedError

    def players(self) -> list[Player]:
        return [Player(at, name, self.app.favorite(name)) for at, name in enumerate(self.names)]

    def _last(self) -> str:
        """The person just seated, if there is one."""
        return self.names[-1] if len(self.names) > self.fixed and self.names[-1] != DEVICE else ""

    def page(self) -> Seats:
        note = _("Go round to the left.")
        if self._last():
            note = _("{name} may tap a spare sticker, as a token.").format(name=self._last())
        return Seats(_("Who is playing?"), self.players(), note)

    def actions(self) -> "Actions":
        room, enough = len(self.names) < self.most, len(self.names) >= self.fewest
        rename = _("Rename") if self._last() else ""
        if not room:
            return offer(_("Everybody is here"), _("Start"), "", rename)
        tap = Tap("favorite", "", len(self.names), (), ())
        ok = _("Start") if enough else _("List")
        say = _("Next player: tap your bird") if self.names else _("Tap your favorite bird")
        return offer(say, ok, _("List") if enough else "", rename, tap)

    def sticker(self, uid: bytes) -> "Step | None":
        app = self.app
        key = app.store.stickers.key_of(uid)
        deck, card = app.find(key)
        for known in app.store.players:
            if known.token == uid or (deck and known.bird == key):
                return self._seat(known.name)
        if not deck:
            return self._give_token(uid)
        if len(self.names) >= self.most:
            return self._seat("")
        name = self._unused(deck.name(card))

        def whose(known: str, label: str) -> "Item":
            def choose() -> "Step":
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
            return self._seat(name, key)
        app.sound("taken")
        return show(Menu(app, _("Whose bird is this?"), items + [whose(name, _("Somebody new"))]))

    def _unused(self, bird: str) -> str:
        """A name for a player: the noun of their bird's, as in Mute Swan or Cygne tuberculé."""
        word, noun_first = "", _("{adjective} {noun}").startswith("{noun}")
        for each in bird.split():
            if word and noun_first and not "A" <= each[0] <= "Z":
                break
            word = each
        if len(word) > LONGEST_NAME:
            word = word.split("-")[-1] or word
        if len(word) > LONGEST_NAME:
            word = word[: LONGEST_NAME - 1].rstrip("aeiou") + "."
        word = word[:1].upper() + word[1:]
        taken = self.names + [known.name for known in self.app.store.players] + [DEVICE]
        name, count = word, 1
        while name in taken:
            count += 1
            name = word[: LONGEST_NAME - len(str(count))] + str(count)
        return name

    def _seat(self, name: str, bird: bytes = b"") -> "Step | None":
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
        from birdtable.tools.players import remember

        return remember(app, name, bird=bird)

    def _give_token(self, uid: bytes) -> "Step":
        if not self._last():
            text = _("This sticker is on no card that I know. See Stickers, on the first screen.")
            return refuse(self.app, _("Unknown sticker"), text)
        from birdtable.tools.players import give_token

        return give_token(self.app, self._last(), uid)

    def seat_and_close(self, names: "Sequence[str]") -> "Step":
        self.names += names
        return CLOSE

    def others(self) -> "list[Item]":
        """The ways of being seated without a tap."""

        def choice(name: str) -> "Item":
            picture = self.app.favorite(name)
            return item(name, name, lambda: self.seat_and_close([name]), picture=picture)

        known = [player.name for player in self.app.store.players]
        items = [choice(name) for name in known if name not in self.names]
        items.append(item("spell", _("Spell a name"), lambda: replace(self._spelling(""))))
        spare = [name for name in _STAND_INS if name not in self.names + known]
        return items + [choice(name) for name in spare[:2]]

    def _spelling(self, old: str, in_their_place: bool = False) -> Mode:
        from birdtable.tools.players import naming

        def named(name: str) -> "Step":
            if old or in_their_place:
                self.names.pop()
            if old in self.known:
                self.known.append(name)
            return self.seat_and_close([name])

        return naming(self.app, old, self.names, named, old in self.known)

    def move(self, by: int) -> "Step":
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

    def ok(self) -> "Step":
        return self.done() if len(self.names) >= self.fewest else self.move(-1)

    def undo(self) -> "Step | None":
        if len(self.names) == self.fixed:
            return CLOSE
        self.names.pop()
        return None
