"""Game of Birds: tap three cards, choose whose book it is, OK."""

from birdtable.app.table import Playing, commit, row_news, standings
from birdtable.rules import events as ev
from birdtable.rules.refusal import Refusal
from birdtable.view import BIG, BLANK, BODY, GOLD, PLAIN, PLAYER, apart, bar, lines, screen, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.mode import Action
    from birdtable.app.shell import App
    from birdtable.view import Row

_FACT_ROWS = 5


class Books(Playing):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        game = self.game
        self.people = [player for player in range(game.players) if player != game.seat]
        self.whose = 0  # among the people
        self.choice = 0

    def choices(self) -> "list[tuple[str, Action]]":
        """What OK can do while no card is pending."""
        return [("Read aloud", self._read_aloud)] if self.game.books else []

    def check(self, card: int) -> None:
        game, cards = self.game, self.pending + [card]
        game.check_cards(cards, -1, self.allowed)
        if len(cards) > 3:
            raise Refusal("book_size", "B4", cards)
        if game.category[card] != game.category[cards[0]] and not self.allowed:
            raise Refusal("mixed_book", "B4", cards)

    def view(self) -> "list[Row]":
        return self._card() if self.pending else self._standings()

    def _standings(self) -> "list[Row]":
        choices = self.choices()
        body = (standings(self.app) + row_news(self.app))[:BODY]
        prompt = "Tap the cards of a book"
        if choices and len(body) < BODY:
            body += [BLANK] * (BODY - 1 - len(body)) + [(GOLD, "Tap a book's cards, or")]
        if len(choices) > 1:
            prompt = apart(f"< {choices[self.choice][0]} >", "OK")
        elif choices and body[-1][0] == GOLD:
            prompt = "OK: read the last aloud"
        title = "The table is right" if self.allowed else f"Books left: {self.game.books_left()}"
        return screen(title, body, prompt)

    def _card(self) -> "list[Row]":
        """B10: the corner number for those who cannot read, the fact for those who can."""
        app, deck = self.app, self.game.deck
        name, _, fact = deck.text(self.pending[-1])
        model = self.game.example(self.game.category[self.pending[-1]])
        body = [(GOLD | BIG, str(deck.numbers[model]))]
        body += [(PLAIN, " " * 7 + line) for line in (wrap(name, 19) + [""])[:2]]
        if len(wrap(name, 19)) > 2:
            body[1:] = [(PLAIN, " " * 7 + name[:19]), (PLAIN, " " * 7 + name[19:])]
        reading = lines(fact)
        if len(reading) > _FACT_ROWS:
            reading[_FACT_ROWS - 1 :] = [(GOLD, "(more once it is laid)")]
        count, player = len(self.pending), self.people[self.whose]
        if count == 3 and app.setting("large"):
            reading = [BLANK, (PLAYER + player | BIG, f"  <{player + 1}>")]
        title = apart(deck.text(model)[1], f"{count}/3")
        rows = screen(title, body + reading, "Tap the next card")
        if count == 3:
            rows[-1] = bar(apart(f"For < {app.label(player)} >", "OK"), PLAYER + player)
        return rows

    def move(self, by: int) -> None:
        if len(self.pending) == 3:
            self.whose = (self.whose + by) % len(self.people)
        elif not self.pending and len(self.choices()) > 1:
            self.choice = (self.choice + by) % len(self.choices())
        else:
            super().move(by)

    def ok(self) -> None:
        if len(self.pending) == 3:
            kind = ev.ALLOWED_BOOK if self.allowed else ev.BOOK
            commit(self.app, ev.event(kind, self.people[self.whose], self.pending))
        elif not self.pending and self.choices():
            self.choices()[self.choice][1]()
        else:
            super().ok()

    def _read_aloud(self) -> None:
        book = self.game.books[-1]
        pages = []
        for card in book[1:]:
            name, _, fact = self.game.deck.text(card)
            page = [name, ""] + wrap(fact)
            pages += page + [""] * (-len(page) % BODY)
        self.app.tell(self.app.names[book[0]] + "'s book", "\n".join(pages), PLAYER + book[0])


def start(app: "App") -> Books:
    return Books(app)
