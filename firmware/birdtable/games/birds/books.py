"""Books: laying them, reading them aloud, giving them away and taking them back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable import games, widgets
from birdtable.games import kind_of
from birdtable.games.playing import Playing
from birdtable.pages import ANYBODY, Actions, Book, Card, Order, Orders, Standings, Tap
from birdtable.rules import events as ev
from birdtable.rules.birds import Birds
from birdtable.rules.cards import BIRDS
from birdtable.shell.mode import (
    CLOSE,
    RETURN,
    Item,
    Menu,
    Mode,
    Notice,
    Step,
    ask_why,
    item,
    offer,
    refuse,
    replace,
    return_to,
    show,
    showing,
)
from birdtable.storage.decks import StoredDeck
from birdtable.text import N_, _, listed, ngettext

if TYPE_CHECKING:
    from birdtable.games.birds.kind import BirdsEntry, BirdsTable

_ENTRIES = {
    ev.HOLD: N_("The last card that I took."),
    ev.BOOK: N_("{name}'s book: {cards}."),
    ev.ALLOWED_BOOK: N_("{name}'s book: {cards}."),
    ev.GIVE: N_("A book was given to {name}."),
    ev.SCORE: N_("{name}'s count of books."),
    ev.COUNTS_AS: N_("The remedy for the misprint."),
    ev.ASK: N_("{name}'s last ask."),
    ev.PILE_EMPTY: N_("That the pile is empty."),
    ev.PILE_LEFT: N_("That the pile is not empty."),
}


class Books(Playing):
    """A book is three cards and a player, in either order. Its cards confirm a chosen player."""

    game: Birds
    table: BirdsTable
    entry: BirdsEntry

    def __init__(self, table: BirdsTable) -> None:
        super().__init__(table)
        self.people = [player for player in table.players if player.number != self.game.seat]

    def news(self) -> list[Order]:
        return []

    def _asks_whose(self) -> bool:
        return len(self.entry.cards) == 3

    def page(self) -> Standings | Card | Book | Orders:
        table, game, cards = self.table, self.game, self.entry.cards
        chosen = self.entry.chosen
        if not cards and chosen is not None:
            return Book(_("Whose book?"), None, (), self.people, chosen)
        if not cards:
            left = game.books_left()
            title = ngettext("{count} book left", "{count} books left", left).format(count=left)
            title = _("The table is right") if self.entry.allowed else title
            return table.standings(title, self.news())
        note = _("Card {number} of {count}").format(number=len(cards), count=3)
        if chosen is not None:
            note = self.people[chosen].name + ": " + note
        card = kind_of(BIRDS).card(table.deck, cards[-1], game.in_force, note)
        if len(cards) < 3:
            return card
        return Book(card.category, card.number, table.birds(cards), self.people, self._chosen())

    def says(self) -> list[str] | None:
        """A book may be laid by its last card, which then has no page to speak for it."""
        table, entry, last = self.table, self.entry, self.game.log.last()
        if (
            entry.cards
            or entry.chosen is not None
            or not table.fresh
            or ev.kind_of(last) != ev.BOOK
        ):
            return None
        card = kind_of(BIRDS).card(table.deck, ev.cards_of(last)[-1], self.game.in_force, "")
        number = _("Number {number}").format(number=card.number)
        return [card.bird.name, number, card.category, _("A book"), table.names[ev.player_of(last)]]

    def _chosen(self) -> int | None:
        """Nobody is, until somebody says so."""
        return 0 if len(self.people) == 1 else self.entry.chosen

    def actions(self) -> Actions:
        cards, name = self.entry.cards, self.table.name
        if self._asks_whose():
            other = _("Choose") if len(self.people) > 1 else ""
            tap = Tap("token", name, ANYBODY, (), cards)
            if self._chosen() is None:
                return self.offer(
                    _("Whose? Tap your bird or token"), "", other, other, tap, "right"
                )
            return self.offer(_("Whose book?"), _("Lay it"), other, other, tap, "ok")
        tap = Tap("book", name, ANYBODY, (), cards)
        if cards:
            return self.offer(_("Tap the next card"), tap=tap)
        choose = _("Choose")
        if self.entry.chosen is not None:
            return self.offer(_("Now tap its three cards"), _("No cards"), choose, choose, tap)
        say = _("A book? Choose whose it is")
        if any(map(self.table.has_token, self.game.order)):
            say = _("Tap a book's cards")
        return self.offer(say, _("Show it") if self.game.books else "", choose, choose, tap)

    def tap(self, deck: StoredDeck, card: int) -> Step | None:
        """Three that are no book leave none waiting. A laid card is refused alone."""
        game, entry, cards = self.game, self.entry, self.entry.cards + [card]
        if self._asks_whose() and self.app.owner(deck, card) in self.table.names:
            return self.token(self.app.owner(deck, card))
        game.check_cards(cards, -1, entry.allowed)
        if len(cards) > 3:
            return refuse(self.app, _("Whose book?"), _("First say whose these three cards are."))
        if len(cards) < 3:
            self.app.sound("taken")
            entry.cards = cards
            return None
        chosen, entry.cards, entry.chosen = entry.chosen, [], None
        self.app.sound("taken")
        if not (entry.allowed or kind_of(BIRDS).agree(deck, cards, game.in_force)):
            self.app.sound("no_group")
            return self._no_book(cards)
        entry.cards, entry.chosen = cards, chosen
        self.app.sound("group")
        return None if chosen is None else self.ok()

    def _no_book(self, cards: list[int]) -> Step:
        table, game, deck = self.table, self.game, self.table.deck
        if pair := table.misprint(cards):

            def remedy() -> Step:
                self.app.store.set("remedy", [deck.key(card).hex() for card in pair])
                event = ev.event(ev.COUNTS_AS, ev.NOBODY, pair)
                return table.enter(event, table.entry_class(cards), "group")

            text = _(
                "This deck is misprinted. "
                "Shall this one card of number {odd} count as number {number} from now on?"
            )
            text = text.format(odd=deck.numbers[pair[0]], number=deck.numbers[pair[1]])
            return show(Notice(self.app, _("No book"), text, _("Count it"), remedy, "bad"))
        page = kind_of(BIRDS).verdict(deck, cards, game.in_force)
        assert page
        return show(showing(self.app, page, _("Why?"), lambda: ask_why(deck, cards)))

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return deck is self.table.deck and bool(self.entry.cards or not self.game.seen[card])

    def token(self, name: str) -> Step | None:
        names = [player.name for player in self.people]
        if name not in names or not (self._asks_whose() or self.entry.chosen is not None):
            return super().token(name)
        self.entry.chosen = names.index(name)
        if self._asks_whose():
            return self.ok()
        self.app.sound("taken")
        return None

    def move(self, by: int) -> Step | None:
        entry = self.entry
        start = entry.chosen if entry.chosen is not None else -1 if by > 0 else 0
        entry.chosen = (start + by) % len(self.people)
        return None

    def ok(self) -> Step:
        table, entry, game = self.table, self.entry, self.game
        if not entry.cards and entry.chosen is None:
            return show(ReadingAloud(table, game.books[-1][1:]))
        player = self.people[self._chosen() or 0]
        if entry.cards:
            kind = ev.ALLOWED_BOOK if entry.allowed else ev.BOOK
            return table.enter(ev.event(kind, player.number, entry.cards))
        # OK follows a choice by habit, and the book must not then count twice.
        added = ev.event(ev.SCORE, player.number, ev.pack(game.totals[player.number] + 1))
        text = _("Tap the book's cards. If they have no stickers, press OK.")
        return show(
            Notice(self.app, player.name, text, _("Add a book"), lambda: table.enter(added))
        )

    def undo(self) -> Step | None:
        if self.entry.cards or self.entry.chosen is None:
            return super().undo()
        self.entry.chosen = None
        return None


class ReadingAloud(Mode):
    """The last book's cards, one after another (B10)."""

    passing = True

    def __init__(self, table: BirdsTable, cards: bytes) -> None:
        super().__init__(table.app)
        self.table = table
        self.cards = cards
        self.at = 0

    def page(self) -> Card:
        note = _("Card {number} of {count}").format(number=self.at + 1, count=3)
        return kind_of(BIRDS).card(
            self.table.deck, self.cards[self.at], self.table.game.in_force, note
        )

    def actions(self) -> Actions:
        return offer(_("Read it aloud"), _("Next") if self.at < 2 else _("Done"))

    def ok(self) -> Step | None:
        self.at += 1
        return CLOSE if self.at == 3 else None


def count_books(table: BirdsTable, player: int) -> Step:
    """At the end of a game without stickers, each player's books are typed in turn."""
    game = table.game

    def done(books: int) -> Step:
        if books != game.totals[player]:
            table.enter(ev.event(ev.SCORE, player, ev.pack(books)))
        if game.over:
            return RETURN
        last = player + 1 == game.players
        step = games.corrections.end_game(table) if last else count_books(table, player + 1)
        return return_to(step.what)

    who = table.players[player]
    title = _("{name}'s books").format(name=who.name)
    return return_to(widgets.typing_in.Typing(table.app, title, who, game.totals[player], done))


def corrections(table: BirdsTable) -> list[Item]:
    game = table.game
    items = [] if game.over else [games.corrections.allowing(table)]

    def give() -> Step:
        books = books_to_give(table, None)
        return replace(Menu(table.app, _("Which book?"), books, len(books) - 1))

    def my_turn() -> Step:
        table.entry.asking = True
        return RETURN

    if game.books:
        items.append(item("give", _("Give a book away"), give))
    if game.seat != ev.NOBODY and not game.over:
        if game.turn != game.seat and not table.entry.cards:
            items.append(item("my_turn", _("It is Birdtable's turn"), my_turn))
        if game.pile_empty:
            left = ev.event(ev.PILE_LEFT)
            items.append(item("pile_left", _("The pile is not empty"), lambda: table.enter(left)))
    return items


def give_away(table: BirdsTable, number: int) -> Step:
    def give(to: int) -> Step:
        return table.enter(ev.event(ev.GIVE, to, (number,)), table.entry)

    other = table.game.after(table.game.books[number][0])
    return show(widgets.choosing.Who(table.app, _("Give it to"), table.players, give, other))


def books_to_give(table: BirdsTable, owner: int | None) -> list[Item]:
    """The books of everybody, or of one owner."""
    game = table.game

    def choice(number: int) -> Item:
        book = game.books[number]
        model = game.example(game.category[book[1]])
        label, picture = game.deck.text(model)[1], table.birds([book[1]])[0]
        return item(
            number, label, lambda: give_away(table, number), note, table.names[book[0]], picture
        )

    note = _("OK gives it to another player.")
    return [choice(at) for at, book in enumerate(game.books) if owner in (None, book[0])]


def last_entry(table: BirdsTable) -> str:
    event = table.game.log.last()
    player = ev.player_of(event)
    name = "" if player == ev.NOBODY else table.names[player]
    cards = listed([table.deck.name(card) for card in ev.cards_of(event)])
    return _(_ENTRIES[ev.kind_of(event)]).format(name=name, cards=cards)


def take_back(table: BirdsTable) -> list[Order]:
    game = table.game
    row, event = [list(pile) for pile in game.piles], table.undo()
    kind, player = ev.kind_of(event), ev.player_of(event)
    orders = games.corrections.row_orders(table, row, kind != ev.ASK)
    if kind in (ev.BOOK, ev.ALLOWED_BOOK) and player != game.seat:
        text = _("Whoever laid these picks them up:")
        orders.append(table.order("pick_up", text, player, ev.cards_of(event)))
    elif kind == ev.COUNTS_AS:
        table.app.store.set("remedy", [])
    elif kind == ev.ASK:
        ask = ev.ask_of(event)
        if ask.card == ev.NOBODY:
            text = _("If a card was drawn for {name}, it goes back on the pile.")
            orders.append(table.order("put_back", text, player))
        elif player == game.seat:
            orders.append(table.order("give_back", _("Give it back to {name}."), ask.asked))
    return orders
