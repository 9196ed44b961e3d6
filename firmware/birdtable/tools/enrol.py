"""Telling the device which sticker is on which card."""

from birdtable.games import kind_of
from birdtable.pages import ANYBODY, Card, Tap
from birdtable.shell.mode import CLOSE, Mode, Notice, offer, refuse, replace, show
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.pages import Actions
    from birdtable.shell.app import App
    from birdtable.shell.mode import Action, Step
    from birdtable.storage.decks import StoredDeck

_MOST_STEPS = 20  # that Undo remembers


def table_full(app: "App", again: "Action") -> "Step":
    def make_room() -> "Step | None":
        app.store.forget_stickers(lambda key: app.find(key)[0] is not None)
        return again()

    text = _(
        "I have room for no more stickers, unless I forget those of decks that are not installed."
    )
    return refuse(app, _("No room"), text, _("Forget those"), make_room)


class Enrolling(Mode):
    """Names each card in print order, from the first that has no sticker. Or `only` one."""

    takes_stickers = True
    repeats = True

    def __init__(self, app: "App", deck: "StoredDeck", only: int | None = None) -> None:
        super().__init__(app)
        self.deck = deck
        self.only = only is not None
        self.bare = app.bare(deck)
        self.again = not (self.bare or self.only)  # every card is to have a new sticker
        self.card = (self.bare or b"\0")[0] if only is None else only
        # For each sticker: the card that was shown, and the stickers that would take it back.
        self.steps: list[tuple[int, list[tuple[bytes, bytes]]]] = []

    def page(self) -> Card:
        deck, card = self.deck, self.card
        note = _("Card {number} of {count}").format(number=card + 1, count=deck.size)
        page = kind_of(deck.game).card(deck, card, {}, note)
        text = _("Put a sticker on its back, then tap it.")
        if card not in self.bare:
            text = _("It has a sticker. Tap a new one to replace it.")
        return Card(page.bird, page.number, page.category, page.details, text, note)

    def actions(self) -> "Actions":
        tap = Tap("sticker", self.deck.game, ANYBODY, (self.card,), ())
        if self.only:
            return offer(_("Tap its new sticker"), tap=tap)
        left = self.deck.size - self.card if self.again else len(self.bare)
        say = _("{count} to go").format(count=left)
        undo = _("Undo") if self.steps else _("Stop")
        return offer(say, _("Stop"), _("Back"), _("Skip"), tap, undo=undo)

    def sticker(self, uid: bytes) -> "Step | None":
        app, mine = self.app, self.deck.name(self.card)
        deck, card = app.find(app.store.stickers.key_of(uid))
        owners = [player.name for player in app.store.players if player.token == uid]
        if owners:
            return refuse(
                app, _("Already in use"), _("This is {name}'s token.").format(name=owners[0])
            )
        if not deck or (deck is self.deck and card == self.card):
            return self._stick(uid)
        from birdtable.tools.peeking import is_hidden

        other = _("one of my cards") if is_hidden(app, deck, card) else deck.name(card)
        text = _(
            "That sticker is on {other}, in {game}. If it moves to {card}, {other} needs a new one."
        )
        text = text.format(other=other, game=kind_of(deck.game).title(), card=mine)
        return refuse(app, _("Already in use"), text, _("Move it"), lambda: self._move(uid))

    def _move(self, uid: bytes) -> "Step | None":
        """The card that loses its sticker is asked for next."""
        deck, robbed = self.app.find(self.app.store.stickers.key_of(uid))
        return self._stick(uid, robbed if deck is self.deck else None)

    def _stick(self, uid: bytes, robbed: int | None = None) -> "Step | None":
        app, deck, card = self.app, self.deck, self.card
        stickers = app.store.stickers
        moved, former = stickers.key_of(uid), [(stickers.uid_of(deck.key(card)), deck.key(card))]
        if not app.stick(uid, deck, card):
            return table_full(app, lambda: self._stick(uid, robbed))
        app.sound("taken")
        self.steps = self.steps[1 - _MOST_STEPS :]
        self.steps.append((card, former + [(uid, moved)] if moved else former))
        self.bare = self.bare.replace(bytes((card,)), b"")
        if robbed is not None:
            self.bare = app.bare(deck)
            self.card = robbed
        elif self.again and card + 1 < deck.size:
            self.card += 1
        elif self.bare and not self.only:
            self.card = (bytes(later for later in self.bare if later > card) or self.bare)[0]
        else:
            return self._finish()
        return None

    def _finish(self) -> "Step":
        text = _("{card} has its sticker.").format(card=self.deck.name(self.card))
        if not self.only:
            self.app.sound("winner")
            text = _("All {count} cards have a sticker.").format(count=self.deck.size)
        return replace(Notice(self.app, _("Done"), text, mood="good"))

    def move(self, by: int) -> None:
        self.card = (self.card + by) % self.deck.size

    def undo(self) -> "Step":
        """It asks, since Undo is also how people try to leave."""
        if not self.steps:
            return CLOSE

        def take_back() -> None:
            self.card, former = self.steps.pop()
            for uid, key in former:
                self.app.store.stick(uid, key)
            self.app.sound("undo")
            self.bare = self.app.bare(self.deck)

        text = _("The sticker on {card}.").format(card=self.deck.name(self.steps[-1][0]))
        return show(Notice(self.app, _("Take this back?"), text, _("Take it back"), take_back))
