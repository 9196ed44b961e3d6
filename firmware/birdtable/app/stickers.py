"""The Stickers menu, and its two ways of looking at a sticker."""

from birdtable.app.menu import TITLES
from birdtable.app.mode import Choose, Mode, menu
from birdtable.app.settings import GAINS, next_value
from birdtable.rules.cards import BIRDS, DETAILS
from birdtable.view import BAD, BIG, BLANK, DIM, GOLD, GOOD, PLAIN, apart, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.app.shell import App
    from birdtable.storage.decks import StoredDeck
    from birdtable.view import Row


def which_deck(app: "App", pick: "Callable[[StoredDeck], object]") -> None:
    games = sorted(app.decks)
    if games:
        titles = [TITLES[game] for game in games]
        app.push(Choose(app, "Which deck?", titles, lambda at: pick(app.decks[games[at]])))
    else:
        app.refuse("No deck", "Run birdtable install on a computer.")


class Identify(Mode):
    takes_cards = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.title = "What card is this?"
        self.body: list[Row] = []

    def tap(self, deck: "StoredDeck", card: int) -> None:
        self.app.sound("tap")
        text = deck.text(card)
        self.title = text[0]
        self.body = [(DIM, f"{TITLES[deck.game]}, card {card + 1}"), BLANK]
        if deck.game == BIRDS:
            self.body += [(GOLD | BIG, str(deck.numbers[card])), BLANK, BLANK, (PLAIN, text[1])]
        else:
            self.body += [(PLAIN, text[at]) for at in range(1, 4)]
            self.body.append((PLAIN, f"{DETAILS[4]}: {text[4]}"))

    def view(self) -> "list[Row]":
        return screen(self.title, self.body, apart("Tap a card", "Undo: back"))


class ReadTest(Mode):
    """How steadily a resting sticker answers, enrolled or not."""

    live = True

    def sticker(self, uid: bytes) -> bool:
        self.app.sound("tap")
        return True

    def view(self) -> "list[Row]":
        reader = self.app.reader
        tries = reader.answers + reader.misses
        body = [BLANK] + lines("Put one sticker on a card, and rest the card on the pad.")
        if reader.present and tries:
            share = reader.answers * 100 // tries
            color, word = (GOOD, "Good") if share >= 95 else (BAD, "Poor: try another gain")
            body = [BLANK, (color | BIG, f"{share:>4}%"), BLANK, BLANK, (color, word)]
            body += [(DIM, f"of {tries} checks answered"), (DIM, reader.present.hex())]
        prompt = apart(f"< gain {dict(GAINS).get(self.app.setting('gain'))} >", "OK: done")
        return screen("Read test", body, prompt)

    def move(self, by: int) -> None:
        next_value(self.app, "gain", GAINS, by)
        self.app.reader.answers = self.app.reader.misses = 0

    def ok(self) -> None:
        self.app.back()


def start(app: "App") -> Mode:
    def with_deck(module: str, function: str) -> None:
        which_deck(app, lambda deck: getattr(app.load(module), function)(app, deck))

    return menu(
        app,
        "Stickers",
        [
            ("Enrol a deck", lambda: with_deck("app.enrol", "whole_deck")),
            ("Replace a sticker", lambda: with_deck("app.enrol", "replace")),
            ("What card is this?", lambda: app.push(Identify(app))),
            ("Read test", lambda: app.push(ReadTest(app))),
            ("Check the deck", lambda: with_deck("app.deck_check", "check")),
        ],
    )
