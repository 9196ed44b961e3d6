"""Game of Birds, as the rest of the device knows it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from birdtable import games, rules, widgets
from birdtable.games import Kind, birds
from birdtable.pages import Bird, Card, Mark, Order, Score, Verdict
from birdtable.rules import events as ev
from birdtable.rules.birds import Birds
from birdtable.rules.cards import BIRDS, hand_size
from birdtable.rules.events import NOBODY
from birdtable.shell.app import DEVICE, App, bird
from birdtable.shell.mode import CLOSE, Item, Mode, Notice, Step, item, show
from birdtable.shell.table import Entry, Table
from birdtable.storage.decks import StoredDeck
from birdtable.text import _, listed

if TYPE_CHECKING:
    from birdtable.games import Rules
    from birdtable.shell.table import Cure
    from birdtable.storage.ports import Header


class BirdsKind(Kind):
    name = BIRDS
    most_together = 3
    first_by_chance = True  # the dealer (B3)

    def title(self) -> str:
        return _("Game of Birds")

    def most_players(self, cards: int) -> int:
        return min(9, cards)

    def ways(self) -> list[tuple[str, str, Rules]]:
        return [(self.title(), _("Ask for cards. Tap each book of three."), {})]

    def can_sit(self, rules: Rules) -> bool:
        return True

    def house_rules(self, app: App, deck: StoredDeck, names: Sequence[str] = ()) -> Rules:
        """The misprint remedy, if its two cards are in the deck."""
        pair = [deck.card(bytes.fromhex(key)) for key in app.setting("remedy") or ()]
        chosen: Rules = {"counts_as": [pair]} if pair and -1 not in pair else {}
        if DEVICE in names:
            chosen["piles"] = True
        return chosen

    def how_to_deal(self, names: Sequence[str], first: int, cards: int) -> str:
        text = _(
            "{dealer} shuffles the whole deck, and deals {count} cards each. The rest is the pile."
            "\n{name} begins."
        )
        count, dealer = hand_size(BIRDS, len(names), cards), _dealer(names, first)
        return text.format(dealer=dealer, count=count, name=names[(first + 1) % len(names)])

    def new_game(self, deck: StoredDeck, header: Header) -> Birds:
        return rules.birds.Birds(deck, len(header["players"]), header["first"], header["rules"])

    def table(self, app: App, header: Header) -> Table:
        return BirdsTable(app, header, self.new_game(app.decks[BIRDS], header))

    def settings(self, app: App) -> list[Item]:
        deck = app.decks.get(self.name)
        if not deck:
            return []
        on = bool(self.house_rules(app, deck))

        def change() -> Step | None:
            if not on:
                return _remedy(app, deck)
            app.store.set("remedy", [])
            return None

        note = _("One card of a misprinted deck counts as another category.")
        if app.unfinished(BIRDS):
            note = _("A change counts from the next game.")
        return [item("remedy", _("Misprint remedy"), change, note, _("on") if on else _("off"))]

    def agree(self, deck: StoredDeck, cards: Sequence[int], rules: Rules) -> bool:
        return len({deck.columns[0][_counts_as(card, rules)] for card in cards}) == 1

    def card(self, deck: StoredDeck, card: int, rules: Rules, note: str) -> Card:
        """B10: the corner number for those who cannot read, the fact for those who can."""
        name, category, fact = deck.text(card)
        model = _counts_as(card, rules)
        category = category if model == card else deck.text(model)[1]
        return Card(Bird(deck.art, card, name), deck.numbers[model], category, (), fact, note)

    def verdict(self, deck: StoredDeck, cards: Sequence[int], rules: Rules) -> Verdict:
        same, models = self.agree(deck, cards, rules), [_counts_as(card, rules) for card in cards]
        numbers = [str(deck.numbers[model]) for model in models]
        marks = [Mark("category", _("Number"), numbers, "same" if same else "broken")]
        good, summary = same and len(cards) == 3, deck.text(models[0])[1]
        if len(cards) != 3:
            summary = _("A book is three cards")
        elif same != self.agree(deck, cards, {}):
            summary = _("By a house rule")
        elif not same:
            summary = _("The numbers must be all the same")
        shown = [bird(deck, card) for card in cards]
        return Verdict(_("A book") if good else _("No book"), good, shown, marks, summary)

    def why(self, deck: StoredDeck, cards: Sequence[int], rules: Rules) -> tuple[str, list[str]]:
        numbers = [str(deck.numbers[_counts_as(card, rules)]) for card in cards]
        text = _("Their numbers are {numbers}, and not all the same.")
        if self.agree(deck, cards, rules):
            text = _("All three have the number {number}.")
        elif _odd_book(deck, cards, rules):
            text = _("This deck is misprinted. Settings has a remedy.")
        remedied = any(_counts_as(card, rules) != card for card in cards)
        text = text.format(numbers=listed(numbers), number=numbers[0])
        return text, ["misprint", "B4"] if remedied else ["B4"]


KIND = BirdsKind()


def _dealer(names: Sequence[str], player: int) -> str:
    """The device has no hands, so its neighbour deals for it."""
    return names[player - 1] if names[player] == DEVICE else names[player]


def _misprint(deck: StoredDeck) -> tuple[bytes, bytes]:
    """The cards of a category that has one over, and those of one that is one short."""
    column = deck.columns[0]
    spare = bytes(column.count(column[card : card + 1]) % 3 for card in range(deck.size))
    over, short = [bytes(it for it in range(deck.size) if spare[it] == left) for left in (1, 2)]
    return over, short


def _odd_book(deck: StoredDeck, cards: Sequence[int], rules: Rules) -> list[int]:
    """If these are the misprinted book: the card that is over, and one of the two that it joins."""
    over, short = [list(some) for some in _misprint(deck)]
    odd = [card for card in cards if card in over]
    pair = [card for card in cards if card in short]
    alike = len(pair) == 2 and deck.columns[0][pair[0]] == deck.columns[0][pair[1]]
    return odd + pair[:1] if len(odd) == 1 and alike and not rules.get("counts_as") else []


def _counts_as(card: int, rules: Rules) -> int:
    """The card whose category this one has, after the misprint remedy."""
    return int(dict(rules.get("counts_as", ())).get(card, card))


def _remedy(app: App, deck: StoredDeck) -> Step:
    """A card from a category with one over counts as the category that is one short."""
    over, short = _misprint(deck)
    if not (over and short):
        text = _("This deck has no card over that could fill another book.")
        return show(Notice(app, _("No misprint"), text))
    model = short[0]

    def pick(card: int) -> Step:
        app.store.set("remedy", [deck.key(card).hex(), deck.key(model).hex()])
        return CLOSE

    title = _("Which counts as number {number}?").format(number=deck.numbers[model])
    return show(widgets.choosing.among(app, title, deck, over, pick))


class BirdsEntry(Entry):
    chosen: int | None = None  # whose book it is, counted among the people
    asking = False  # the device has been told that its turn has come


class BirdsTable(Table):
    game: Birds
    entry: BirdsEntry
    entry_class = BirdsEntry

    def mode(self) -> Mode:
        if self.game.over:
            return games.playing.GameOver(self)
        return birds.books.Books(self) if self.game.seat == NOBODY else birds.seated.mode(self)

    def score(self, player: int) -> Score:
        game = self.game
        # A shelf shows no names, so none is read from the drive. A card with no art has its number.
        art, numbers = self.deck.art, self.deck.numbers
        books: list[Bird | None] = [
            Bird(art, book[1], str(numbers[book[1]])) for book in game.books if book[0] == player
        ]
        untapped = [None] * game.untapped[player]
        return Score(self.players[player], game.totals[player], None, books + untapped)

    def misprint(self, cards: Sequence[int]) -> list[int]:
        return _odd_book(self.deck, cards, self.game.in_force)

    def lesser_cure(self) -> Cure | None:
        last = self.game.log.last()
        if (
            ev.kind_of(last) not in (ev.BOOK, ev.ALLOWED_BOOK)
            or ev.player_of(last) == self.game.seat
        ):
            return None
        book = len(self.game.books) - 1
        return _("Somebody else's"), lambda by: birds.books.give_away(self, book)

    def ending(self) -> str:
        return _("{name} deals next.").format(name=_dealer(self.names, self.game.next_dealer))

    def last_entry(self) -> str:
        return birds.books.last_entry(self)

    def take_back(self) -> list[Order]:
        return birds.books.take_back(self)

    def menu(self) -> list[Item]:
        if self.game.over or self.game.seat != NOBODY:
            return []
        return [item("counts", _("Type the counts"), lambda: birds.books.count_books(self, 0))]

    def corrections(self) -> list[Item]:
        return birds.books.corrections(self)

    def sheet(self, player: int) -> list[Item]:
        return birds.books.books_to_give(self, player)

    def before_ending(self) -> Mode | None:
        return None if self.game.seat == NOBODY else birds.seated.unlaid_book(self)
