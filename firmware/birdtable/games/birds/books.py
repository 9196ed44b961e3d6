"""Tap three cards, then say whose book it is: with the buttons, or with a token."""

from birdtable.games.birds.judging import agree, card_page, verdict
from birdtable.games.table import Playing
from birdtable.pages import ANYBODY, Book, Tap
from birdtable.rules import events as ev
from birdtable.rules.refusal import Refusal
from birdtable.shell.mode import CLOSE, Mode, offer, refuse, show, showing
from birdtable.text import _, ngettext
from birdtable.tools.refusals import reasons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.games.birds.table import BirdsTable
    from birdtable.pages import Actions, Card, Order
    from birdtable.rules.birds import Birds
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck


class Books(Playing):
    """The entry's `chosen` counts among the people."""

    game: "Birds"
    table: "BirdsTable"

    def __init__(self, table: "BirdsTable") -> None:
        super().__init__(table)
        self.people = [player for player in table.players if player.number != self.game.seat]

    def news(self) -> "list[Order]":
        return []

    def page(self) -> "Any":
        table, game, cards = self.table, self.game, self.entry.cards
        if not cards:
            left = game.books_left()
            title = ngettext("{count} book left", "{count} books left", left).format(count=left)
            return table.standings(
                _("The table is right") if self.entry.allowed else title, self.news()
            )
        note = _("Card {number} of {count}").format(number=len(cards), count=3)
        card = card_page(table.deck, cards[-1], game.rules, note)
        if len(cards) < 3:
            return card
        return Book(card.category, card.number, table.birds(cards), self.people[self.entry.chosen])

    def actions(self) -> "Actions":
        cards, name = self.entry.cards, self.table.name
        if len(cards) == 3:
            other = _("Who?") if len(self.people) > 1 else ""
            tap = Tap("token", name, ANYBODY, (), cards)
            return self.offer(_("Whose book?"), _("Lay it"), other, other, tap, "ok")
        tap = Tap("book", name, ANYBODY, (), cards)
        if cards:
            return self.offer(_("Tap the next card"), tap=tap)
        return self.offer(
            _("Tap a book's cards"), _("Read aloud") if self.game.books else "", tap=tap
        )

    def tap(self, deck: "StoredDeck", card: int) -> "Step | None":
        """Cards are judged three at a time, so that a refused book leaves none waiting."""
        game, entry, cards = self.game, self.entry, self.entry.cards + [card]
        if card in entry.cards:
            raise Refusal("repeated", "", (card,))
        if len(cards) > 3:
            return refuse(self.app, _("Whose book?"), _("First say whose these three cards are."))
        entry.cards = []
        if len(cards) == 3:
            game.check_cards(cards, -1, entry.allowed)
        self.app.sound("taken")
        if len(cards) == 3 and not (entry.allowed or agree(deck, cards, game.rules)):
            self.app.sound("no_group")
            page = verdict(deck, cards, game.rules)
            return show(
                showing(self.app, page, _("Why?"), lambda: show(reasons(self.app, deck, cards)))
            )
        entry.cards = cards
        if len(cards) == 3:
            self.app.sound("group")
        return None

    def wants(self, deck: "StoredDeck", card: int) -> bool:
        return deck is self.table.deck and bool(self.entry.cards or not self.game.seen[card])

    def token(self, name: str) -> "Step | None":
        names = [player.name for player in self.people]
        if len(self.entry.cards) < 3 or name not in names:
            return super().token(name)
        self.entry.chosen = names.index(name)
        return self.ok()

    def move(self, by: int) -> "Step | None":
        self.entry.chosen = (self.entry.chosen + by) % len(self.people)
        return None

    def ok(self) -> "Step":
        entry = self.entry
        if not entry.cards:
            return show(ReadingAloud(self.table, self.game.books[-1][1:]))
        kind = ev.ALLOWED_BOOK if entry.allowed else ev.BOOK
        return self.table.enter(ev.event(kind, self.people[entry.chosen].number, entry.cards))


class ReadingAloud(Mode):
    """The last book's cards, one after another (B10)."""

    passing = True

    def __init__(self, table: "BirdsTable", cards: bytes) -> None:
        super().__init__(table.app)
        self.table = table
        self.cards = cards
        self.at = 0

    def page(self) -> "Card":
        note = _("Card {number} of {count}").format(number=self.at + 1, count=3)
        return card_page(self.table.deck, self.cards[self.at], self.table.game.rules, note)

    def actions(self) -> "Actions":
        return offer(_("Read it aloud"), _("Next") if self.at < 2 else _("Done"))

    def ok(self) -> "Step | None":
        self.at += 1
        return CLOSE if self.at == 3 else None
