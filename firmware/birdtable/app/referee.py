"""The referee: is this a group, or a book? It changes nothing in a game."""

from birdtable.app.mode import Mode
from birdtable.rules.birds import categories
from birdtable.rules.cards import BIRDS, DETAILS
from birdtable.rules.wording import counted, why_broken, why_no_book, why_no_group
from birdtable.view import BAD, BLANK, DIM, GOLD, GOOD, PLAIN, apart, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.app.shell import App
    from birdtable.storage.decks import StoredDeck
    from birdtable.view import Row


class Referee(Mode):
    takes_cards = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.deck: Any = None
        self.cards: list[int] = []

    def _rules(self) -> "dict[str, Any]":
        app = self.app
        if app.game and app.game.deck is self.deck and not app.game.winners:
            return dict(app.game.rules)
        return {"feathers_count": app.setting("feathers_count"), "counts_as": app.remedy()}

    def tap(self, deck: "StoredDeck", card: int) -> None:
        if deck is self.deck and card in self.cards:
            self.app.refuse("Once is enough", deck.name(card) + " is there already.")
            return
        if deck is not self.deck or (deck.game == BIRDS and len(self.cards) == 3):
            self.deck, self.cards = deck, []
        self.app.sound("tap")
        self.cards.append(card)

    def _verdict(self) -> tuple[bool, bool]:
        """Do the cards agree so far, and does that hang on a house rule?"""
        deck, cards = self.deck, self.cards
        if deck.game == BIRDS:
            category = categories(deck, self._rules())
            agree = len({category[card] for card in cards}) == 1
            return agree, agree != (len({deck.columns[0][card] for card in cards}) == 1)
        feathers = self._rules().get("feathers_count", True)
        return not deck.broken(cards, feathers), deck.broken(cards) == [4]

    def view(self) -> "list[Row]":
        deck, cards = self.deck, self.cards
        if not cards:
            text = "Tap three cards or more, to see if they make a group or a book."
            return screen("Referee", [BLANK] + lines(text), apart("Tap a card", "Undo: back"))
        agree, hangs = self._verdict()
        thing = "book" if deck.game == BIRDS else "group"
        if agree and len(cards) < 3:
            title, color = counted(len(cards), "card") + ": tap another", GOLD
        else:
            title, color = (f"A {thing}!", GOOD) if agree else ("Not a " + thing, BAD)
            title += " (house rule)" if hangs else ""
        body: list[Row] = []
        for card in cards[-3:]:
            body.append((PLAIN, deck.name(card)))
            if deck.game == BIRDS:
                body.append((DIM, f"{deck.numbers[card]:>3} {deck.text(card)[1]}"))
        if deck.game != BIRDS:
            broken = deck.broken(cards, self._rules().get("feathers_count", True))
            why = lines(why_broken(deck, cards, broken[0])) if broken else []
            body = why if 0 < len(why) <= 3 else body
            body += [BLANK] * (3 - len(body)) + self._details()
        return screen(title, body, apart("OK: the rule", "start again>"), color)

    def _details(self) -> "list[Row]":
        rows = []
        for detail, name in enumerate(DETAILS):
            kinds = len({self.deck.columns[detail][card] for card in self.cards})
            if len(self.cards) == 1:
                row = (DIM, self.deck.text(self.cards[0])[detail] if detail else "")
            elif detail == 4 and not self._rules().get("feathers_count", True):
                row = (DIM, "not counted")
            elif 1 < kinds < len(self.cards):
                row = (BAD, "BROKEN")
            else:
                row = (GOOD, "same" if kinds == 1 else "different")
            text = apart(name, row[1])
            rows.append((row[0], text if len(text) <= 26 else row[1]))
        return rows

    def move(self, by: int) -> None:
        self.cards = []

    def ok(self) -> None:
        if not self.cards:
            super().ok()
            return
        deck, (agree, hangs) = self.deck, self._verdict()
        if deck.game == BIRDS:
            why = "" if agree else why_no_book(deck, self.cards)
            rules = ["misprint", "B4"] if hangs else ["B4"]
        else:
            why = why_no_group(deck, self.cards, self._rules().get("feathers_count", True))
            rules = ["S4", "S3"] if hangs else ["S3"]
        explain = self.app.load("app.help").rule_text
        self.app.tell("The rule", "\n\n".join([explain(r) for r in rules] + ([why] if why else [])))

    def undo(self) -> None:
        if self.cards:
            self.cards.pop()
        else:
            self.app.back()


def start(app: "App") -> Mode:
    return Referee(app)
