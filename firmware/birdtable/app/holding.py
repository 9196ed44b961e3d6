"""The device takes a card into its row, face down."""

from birdtable.app.table import Playing, commit, row_news
from birdtable.rules import events as ev
from birdtable.rules.cards import BIRDS
from birdtable.rules.wording import listed
from birdtable.view import BIG, BLANK, BODY, PLAIN, PLAYER, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.shell import App
    from birdtable.storage.decks import StoredDeck
    from birdtable.view import Row


def may_take(app: "App", deck: "StoredDeck", card: int) -> bool:
    """Refuses a card that the device cannot be given, and never says which card it is."""
    game = app.game
    if deck is not game.deck:
        app.refuse("The other deck", "That card belongs to the other game.")
    elif card in game.row:
        app.refuse("I have that one", f"That is my card {game.row.index(card) + 1} already.")
    elif game.seen[card] or card in game.missing:
        app.refuse("Not that one", "That card is already out of play. Give me another.")
    else:
        return True
    return False


def my_cards(app: "App", cards: list[int]) -> str:
    """For example "my cards 2 and 4"."""
    places = sorted([app.game.row.index(card) + 1 for card in cards])
    return ("my cards " if len(cards) > 1 else "my card ") + listed([str(at) for at in places])


class Holding(Playing):
    takes_row = True

    def tap(self, deck: "StoredDeck", card: int) -> None:
        if may_take(self.app, deck, card):
            commit(self.app, ev.event(ev.HOLD, ev.NOBODY, (card,)), sound="tap")

    def _draws(self) -> bool:
        """In Game of Birds a draw follows a "no", and the pile may turn out to be empty."""
        game = self.game
        return bool(game.deck.game == BIRDS and game.log.count and game.log.last()[0] == ev.ASK)

    def view(self) -> "list[Row]":
        app, game = self.app, self.game
        color, place = PLAYER + game.seat, game.free_place() + 1
        ask = f"Tap it face down, and lay it in place {place} of my row."
        if game.deck.game != BIRDS and game.mover != ev.NOBODY:
            body = app.load("app.last_turn").last_turn(app, BODY - 2) + lines(ask)
        else:
            body = [(color | BIG, f"   {place}"), BLANK, BLANK, BLANK] + lines(ask)
            body += [BLANK] + row_news(app)
        if self._draws():
            body.append((PLAIN, "No pile left? Press >"))
        drawn = self._draws() or (game.deck.game != BIRDS and game.mover == game.seat)
        title = "Draw a card for me" if drawn else "Deal me a card"
        return screen(title, body, "Tap my card, face down", color)

    def move(self, by: int) -> None:
        if by > 0 and self._draws():
            # It asks, since this press may be the second half of the "no" before it.
            empty = ("it is empty", lambda: commit(self.app, ev.event(ev.PILE_EMPTY)))
            self.app.tell("Is the pile empty?", "If not, tap a card for me.", offer=empty)
        else:
            super().move(by)


def start(app: "App") -> Holding:
    return Holding(app)
