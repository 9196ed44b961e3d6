"""Two small games for one child and the real cards. They need no reading, and save nothing."""

from __future__ import annotations

from collections.abc import Sequence

from birdtable import games
from birdtable.games import kind_of
from birdtable.pages import ANYBODY, Actions, Riddle, Tap, Verdict
from birdtable.shell.app import App, bird
from birdtable.shell.mode import (
    Item,
    Menu,
    Mode,
    Step,
    instead,
    item,
    offer,
    refuse,
    show,
)
from birdtable.storage.decks import StoredDeck
from birdtable.text import _

_NAMES_FROM, _FACTS_FROM = 5, 10  # streaks
_TRIES = 20  # to find two birds that some card finishes


def menu(app: App) -> Menu:
    def start(game: type[_Riddles], deck: StoredDeck) -> Step:
        mode = game(app, deck)
        if mode.cards and mode.pose():
            return instead(show(mode))
        text = _("This deck has too few cards with stickers for this game.")
        return refuse(app, _("Too few cards"), text)

    def choice(key: str, label: str, game: type[_Riddles]) -> Item:
        return item(key, label, lambda: games.which_deck(app, lambda deck: start(game, deck)))

    items = [choice("find", _("Find the bird"), FindTheBird)]
    items.append(choice("finish", _("Finish the group"), FinishTheGroup))
    return Menu(app, _("Little games"), items)


class _Riddles(Mode):
    """After a wrong answer it shows a cross, until OK or the next card."""

    takes_row = True  # the whole deck is spread out, even if a game with the device is unfinished

    def __init__(self, app: App, deck: StoredDeck) -> None:
        super().__init__(app)
        self.deck = deck
        self.kind = kind_of(deck.game)
        self.rules = self.kind.house_rules(app, deck)
        uid_of, missing = app.store.stickers.uid_of, app.missing(deck)
        cards = (card for card in range(deck.size) if uid_of(deck.key(card)))
        self.cards = bytes(card for card in cards if card not in missing)
        self.given: list[int] = []
        self.answers: list[int] = []
        self.streak = 0
        self.wrong: int | None = None

    def pose(self) -> bool:
        """Choose the next riddle. False if the deck has none."""
        raise NotImplementedError

    def draw(self, cards: Sequence[int]) -> int:
        return cards[self.app.chance(len(cards))]

    def actions(self) -> Actions:
        tap = Tap("box", self.deck.game, ANYBODY, self.answers, ())
        if self.wrong is not None:
            return offer("", _("Try again"), tap=tap, usual="ok")
        return offer(_("Tap the card"), right=_("Skip"), tap=tap)

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return deck is self.deck

    def tap(self, deck: StoredDeck, card: int) -> None:
        right = card in self.answers
        self.app.sound("taken")
        self.app.sound("group" if right else "no_group")
        self.streak, self.wrong = (self.streak + 1, None) if right else (0, card)
        if right:
            self.pose()

    def move(self, by: int) -> None:
        self.streak = 0
        self.pose()

    def ok(self) -> None:
        self.wrong = None


class FindTheBird(_Riddles):
    def pose(self) -> bool:
        card = self.draw(bytes(it for it in self.cards if it not in self.answers) or self.cards)
        self.given = self.answers = [card]
        return True

    def tap(self, deck: StoredDeck, card: int) -> None:
        """Another card of the same bird will do."""
        twin = deck.name(card) == deck.name(self.given[0])
        super().tap(deck, self.given[0] if twin else card)

    def page(self) -> Verdict | Riddle:
        deck, card = self.deck, self.given[0]
        if self.wrong is not None:
            return Verdict(_("Not that one"), False, [bird(deck, card)], (), _("Find this bird"))
        text = deck.text(card)
        if self.streak < _NAMES_FROM:
            return Riddle([bird(deck, card)], _("Find this bird"), self.streak, ())
        clue = (self.streak >= _FACTS_FROM and text[-1]) or text[0]
        return Riddle([None], clue, self.streak, ())


class FinishTheGroup(_Riddles):
    def pose(self) -> bool:
        for _try in range(_TRIES):
            pair = [self.draw(self.cards)]
            pair.append(self.draw(self._fitting(pair) or pair))
            answers = self._fitting(pair) if pair[0] != pair[1] else []
            if answers:
                self.given, self.answers = pair, answers
                return True
        return False

    def _fitting(self, cards: list[int]) -> list[int]:
        agree, deck, rules = self.kind.agree, self.deck, self.rules
        return [
            card for card in self.cards if card not in cards and agree(deck, cards + [card], rules)
        ]

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return deck is self.deck and card not in self.given

    def page(self) -> Verdict | Riddle:
        cards = self.given if self.wrong is None else self.given + [self.wrong]
        pair = self.kind.verdict(self.deck, cards, self.rules)
        assert pair
        if self.wrong is not None:
            return pair
        marks = [mark for mark in pair.marks if mark.mark != "ignored" and mark.detail != "name"]
        return Riddle(
            [pair.birds[0], pair.birds[1], None],
            _("Which bird goes with these?"),
            self.streak,
            marks,
        )
