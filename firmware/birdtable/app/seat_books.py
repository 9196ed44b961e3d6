"""Game of Birds with the device seated: it asks, is asked, and lays its books."""

from birdtable.app.books import Books
from birdtable.app.holding import may_take, my_cards
from birdtable.app.mode import Choose
from birdtable.app.table import Playing, commit, row_news
from birdtable.rules import events as ev
from birdtable.rules.asking import find_book
from birdtable.seat.birds import choose
from birdtable.view import BIG, BLANK, GOLD, PLAIN, PLAYER, apart, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.mode import Action
    from birdtable.app.shell import App
    from birdtable.storage.decks import StoredDeck
    from birdtable.view import Row


class SeatBooks(Books):
    """Asks between people are not entered, so they tell the device when its turn comes."""

    def choices(self) -> "list[tuple[str, Action]]":
        return [
            ("Birdtable's turn", self._my_turn),
            ("Ask Birdtable", self._ask_me),
        ] + super().choices()

    def _my_turn(self) -> None:
        self.app.stack[0] = Asking(self.app)

    def _ask_me(self) -> None:
        app, people = self.app, self.people
        if len(people) == 1:
            self._asked_by(people[0])
        else:
            labels = [app.label(player) for player in people]
            app.push(Choose(app, "Who asks?", labels, lambda at: self._asked_by(people[at])))

    def _asked_by(self, player: int) -> None:
        app, game = self.app, self.game
        models = [game.example(kind) for kind, count in enumerate(game.unlaid) if count]
        models.sort(key=lambda card: game.deck.numbers[card])

        def pick(at: int) -> None:
            held = [c for c in game.held() if game.category[c] == game.category[models[at]]]
            answer = f"Take {my_cards(app, held[:1])}, and ask again." if held else "Draw a card."
            card = held[0] if held else ev.NOBODY
            if commit(app, ev.event(ev.ASK, player, (game.seat, models[at], card))):
                app.tell(
                    "Yes, I have one" if held else "No, I have none", answer, PLAYER + game.seat
                )
                if held:
                    app.stack[0].choice = 1  # type: ignore[attr-defined]

        labels = [f"{game.deck.numbers[card]:>2} {game.deck.text(card)[1]}" for card in models]
        app.push(Choose(app, "Ask me for", labels, pick))


class Asking(Playing):
    takes_row = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        player, category = choose(self.game)
        self.question = (player, self.game.example(category))

    def view(self) -> "list[Row]":
        app, game = self.app, self.game
        player, model = self.question
        body = [(GOLD | BIG, f"{game.deck.numbers[model]:>4}"), BLANK, BLANK]
        body += [(PLAIN, game.deck.text(model)[1] + "?"), BLANK]
        body += lines(f"If so, tap it and lay it in place {game.free_place() + 1}.")
        prompt = apart("Yes: tap it", "No: press >")
        return screen(
            app.names[player] + ", have you any", body + row_news(app), prompt, PLAYER + player
        )

    def _answer(self, card: int) -> None:
        event = ev.event(ev.ASK, self.game.seat, self.question + (card,))
        commit(self.app, event, sound="ok" if card == ev.NOBODY else "tap")

    def tap(self, deck: "StoredDeck", card: int) -> None:
        game = self.game
        if not may_take(self.app, deck, card):
            return
        if game.category[card] == game.category[self.question[1]]:
            self._answer(card)
        else:
            self.app.refuse("Not what I asked for", "That card is of another category.")

    def move(self, by: int) -> None:
        if by > 0:  # not OK, which may be the second half of a nervous double press
            self._answer(ev.NOBODY)
        else:
            super().move(by)

    def undo(self) -> None:
        if self.game.asking:
            super().undo()
        else:
            self.app.stack[0] = SeatBooks(self.app)


class Laying(Playing):
    takes_cards = False

    def view(self) -> "list[Row]":
        app, game = self.app, self.game
        cards = my_cards(app, find_book(game, game.held()))
        body = row_news(app) + [BLANK] + lines(f"Turn over {cards}, and lay them aside.")
        return screen("I have a book!", body, "OK: done", PLAYER + game.seat)

    def ok(self) -> None:
        game = self.game
        commit(self.app, ev.event(ev.BOOK, game.seat, find_book(game, game.held())))


def start(app: "App") -> Playing:
    game = app.game
    if find_book(game, game.held()):
        return Laying(app)
    return Asking(app) if game.asking else SeatBooks(app)
