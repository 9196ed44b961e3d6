"""Telling the device which sticker is on which card."""

from birdtable.app import pick
from birdtable.app.menu import TITLES
from birdtable.app.mode import Choose, Mode, menu
from birdtable.rules.cards import BIRDS
from birdtable.storage.stickers import MOST
from birdtable.view import BLANK, DIM, GOLD, GOOD, PLAIN, WIDTH, apart, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.shell import App
    from birdtable.storage.decks import StoredDeck
    from birdtable.view import Row


def bare_cards(app: "App", deck: "StoredDeck") -> list[int]:
    return [card for card in range(deck.size) if not app.store.stickers.uid_of(deck.key(card))]


def stick(app: "App", deck: "StoredDeck", card: int, uid: bytes) -> None:
    store = app.store
    if store.stickers.count() >= MOST:
        # Two decks never fill the table, so some stickers belong to a deck no longer here.
        for key in store.stickers.card_keys():
            if all(known.card(key) < 0 for known in app.decks.values()):
                store.stick(b"", key)
                break
    store.stick(uid, deck.key(card))


class Enrol(Mode):
    """Names each card in print order. It starts at the first one that has no sticker."""

    def __init__(self, app: "App", deck: "StoredDeck", only: int = -1) -> None:
        super().__init__(app)
        self.deck = deck
        self.only = only
        self.bare = bare_cards(app, deck)
        self.card = only if only >= 0 else (self.bare or [0])[0]
        # The card just done, and the entries that would take it back.
        self.last: tuple[int, list[tuple[bytes, bytes]]] | None = None

    def view(self) -> "list[Row]":
        deck, card = self.deck, self.card
        done = deck.size - len(self.bare)
        where = f"Card {card + 1}"
        if deck.game == BIRDS:
            where = apart(where, f"sheet B-{card // 8 + 1}")
        body = [(GOOD, "#" * (done * WIDTH // deck.size)), BLANK, (DIM, where)]
        body += [(GOLD, deck.name(card)), (PLAIN, deck.text(card)[1]), BLANK]
        if card in self.bare:
            body += lines("Put a sticker on its back, then tap it.")
        else:
            body += lines("It has a sticker. Tap a new one to replace it.", DIM)
        prompt = "Undo: back" if self.only >= 0 else "<back  skip>    OK: stop"
        return screen(f"Stickers: {done} of {deck.size}", body, prompt)

    def sticker(self, uid: bytes) -> bool:
        app = self.app
        deck, card = app.identify(uid)
        if deck is None or (deck is self.deck and card == self.card):
            self._stick(uid)
        else:
            whose = "one of my cards" if app.is_hidden(deck, card) else deck.name(card)
            text = f"That sticker is on {whose}, in {TITLES[deck.game]}."
            app.refuse("Already in use", text, ("move it to this card", lambda: self._stick(uid)))
        return True

    def _stick(self, uid: bytes) -> None:
        app, deck, card = self.app, self.deck, self.card
        moved = app.store.stickers.key_of(uid)
        former = [(app.store.stickers.uid_of(deck.key(card)), deck.key(card))]
        self.last = (card, former + [(uid, moved)] if moved else former)
        stick(app, deck, card, uid)
        app.sound("tap")
        if moved:
            self.bare = bare_cards(app, deck)
        elif card in self.bare:
            self.bare.remove(card)
        if self.only >= 0:
            app.back(len(app.stack) - 3)
            app.tell("Done", deck.name(card) + " has its new sticker.", GOOD)
        elif self.bare:
            self.card = ([later for later in self.bare if later > card] or self.bare)[0]
        else:
            app.sound("win")
            app.back()
            app.tell("Done", f"All {deck.size} cards have a sticker.", GOOD)

    def move(self, by: int) -> None:
        if self.only < 0:
            self.card = (self.card + by) % self.deck.size

    def ok(self) -> None:
        self.app.back()

    def undo(self) -> None:
        if not self.last:
            self.app.back()
            return
        self.card, former = self.last
        self.last = None
        for uid, key in former:
            self.app.store.stick(uid, key)
        self.app.sound("undo")
        self.bare = bare_cards(self.app, self.deck)


def whole_deck(app: "App", deck: "StoredDeck") -> None:
    app.push(Enrol(app, deck))


def replace(app: "App", deck: "StoredDeck") -> None:
    pick.by_name(app, deck, lambda card: app.push(Enrol(app, deck, card)))


def stray(app: "App", uid: bytes) -> None:
    """Enrol a sticker that turned up in play, then count the tap."""
    depth = len(app.stack)

    def choose(deck: "StoredDeck") -> None:
        def chosen(card: int) -> None:
            if card in bare:
                enrol(card)
                return
            choices = [("Keep the old one", lambda: app.back(depth))]
            choices.append(("Use the new one", lambda: enrol(card)))
            app.push(menu(app, "It has a sticker already", choices))

        def enrol(card: int) -> None:
            stick(app, deck, card, uid)
            app.back(depth)
            if app.stack[-1].takes_cards:
                app.take(deck, card)
            else:
                app.tell("Done", deck.name(card) + " has its sticker.", GOOD)

        bare = bare_cards(app, deck)
        if not 0 < len(bare) < 8:
            pick.by_name(app, deck, chosen)
            return

        def likely(at: int) -> None:
            if at < len(bare):
                chosen(bare[at])
            else:
                pick.by_name(app, deck, chosen)

        names = [deck.name(card) for card in bare] + ["Another card..."]
        app.push(Choose(app, "Which card is it on?", names, likely))

    if app.game and not app.game.winners:
        choose(app.game.deck)
    else:
        app.load("app.stickers").which_deck(app, choose)
