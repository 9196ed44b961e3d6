"""Tap every card that is in the box. The games can then count without the others."""

from birdtable.app.mode import Mode, Note
from birdtable.view import BIG, BLANK, GOLD, GOOD, PLAIN, apart, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.shell import App
    from birdtable.storage.decks import StoredDeck
    from birdtable.view import Row

_MOST_MISSING = 100  # their keys must fit one journal record


class DeckCheck(Mode):
    takes_cards = True

    def __init__(self, app: "App", deck: "StoredDeck") -> None:
        super().__init__(app)
        self.deck = deck
        self.found: list[int] = []

    def view(self) -> "list[Row]":
        count = f"{len(self.found)}/{self.deck.size}"
        body = [BLANK, (GOLD | BIG, count), BLANK, BLANK]
        if self.found:
            body += [BLANK, (PLAIN, self.deck.name(self.found[-1]))]
        elif self.app.missing(self.deck.game):
            count = str(len(self.app.missing(self.deck.game)))
            body += lines(f"Counted as missing: {count}. Press > if all are back.")
        return screen("Check the deck", body, apart("Tap every card", "OK: done"))

    def tap(self, deck: "StoredDeck", card: int) -> None:
        if deck is not self.deck:
            self.app.refuse("The other deck", deck.name(card) + " belongs to the other game.")
            return
        self.app.sound("tap")
        if card in self.found:
            self.found.remove(card)
        self.found.append(card)
        if len(self.found) == deck.size:
            self._save([])

    def move(self, by: int) -> None:
        if by > 0 and not self.found and self.app.missing(self.deck.game):
            self._save([])

    def ok(self) -> None:
        app, deck = self.app, self.deck
        missing = [card for card in range(deck.size) if card not in self.found]
        if not self.found or len(missing) > _MOST_MISSING:
            app.refuse("Keep tapping", "Too many cards are still to come.")
            return
        names = "\n".join([deck.name(card) for card in missing])
        offer = ("play without them", lambda: self._save(missing))
        app.push(Note(app, f"Missing: {len(missing)}", names, offer=offer, passing=True))

    def _save(self, missing: list[int]) -> None:
        app, deck = self.app, self.deck
        app.store.set("missing_" + deck.game, "".join([deck.key(card).hex() for card in missing]))
        app.back()
        app.tell("Done", f"New games count on {deck.size - len(missing)} cards.", GOOD)


def check(app: "App", deck: "StoredDeck") -> None:
    app.push(DeckCheck(app, deck))
