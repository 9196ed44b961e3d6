"""The referee: a card shows itself, and three or more their verdict. It changes no game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from birdtable.games import kind_of
from birdtable.pages import ANYBODY, Actions, Card, Note, Tap, Verdict
from birdtable.shell.mode import CLOSE, Mode, Step, offer, show, take
from birdtable.text import _
from birdtable.tools.refusals import reasons

if TYPE_CHECKING:
    from birdtable.shell.app import App
    from birdtable.storage.decks import StoredDeck


class Referee(Mode):
    """A card that the mode `beneath` did not want opens it too. One card is only a look, and
    gives way to a card that is wanted. Two are a question, and the referee then stays.
    """

    def __init__(
        self,
        app: App,
        deck: StoredDeck | None = None,
        cards: Sequence[int] = (),
        beneath: Mode | None = None,
    ) -> None:
        super().__init__(app)
        self.deck = deck
        self.cards = list(cards)
        self.beneath = beneath
        self.incidental = beneath is not None
        self.looking = len(cards) == 1
        self.restarted = False  # a card of the other deck has cut a question short

    def _verdict(self) -> Verdict | None:
        if not self.deck or len(self.cards) < 3:
            return None
        kind = kind_of(self.deck.game)
        return kind.verdict(self.deck, self.cards, kind.rules_now(self.app, self.deck))

    def page(self) -> Note | Card | Verdict:
        deck, cards = self.deck, self.cards
        if not (deck and cards):
            text = _("Tap three cards or more, to see if they make a group or a book.")
            return Note(_("Referee"), text, "")
        note = _("Another deck, so a new question") if self.restarted else ""
        if len(cards) == 2:
            note = _("With {card}").format(card=deck.name(cards[0]))
        kind = kind_of(deck.game)
        return self._verdict() or kind.card(deck, cards[-1], kind.rules_now(self.app, deck), note)

    def actions(self) -> Actions:
        count = len(self.cards)
        tap = Tap("any", self.deck.game if self.deck and count else "", ANYBODY, (), self.cards)
        if count > 2:
            say = _("The last card begins a new question") if self._kept() == 1 else ""
            return offer(say, _("Why?"), _("Done"), _("Afresh"), tap, "left")
        waiting = self.beneath.actions().tap if self.looking and self.beneath else None
        if waiting and waiting.deck:  # asking for more cards would be a second order
            return offer("", _("Done"))
        say = (_("Tap a card"), _("Tap two more to judge"), _("Tap one more to judge"))[count]
        return offer(say, _("Done"), "", _("Afresh") if count else "", tap)

    def _kept(self) -> int:
        """How many of the last cards the next one is judged with."""
        deck, count = self.deck, len(self.cards)
        if not deck or count < 3:
            return count
        kind = kind_of(deck.game)
        if kind.agree(deck, self.cards, kind.rules_now(self.app, deck)):
            return 0 if count == kind.most_together else count
        return 1 if count > 3 else 0  # the card that spoilt a group was meant for the next

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return True

    def tap(self, deck: StoredDeck, card: int) -> Step | None:
        cards, kept = self.cards, self._kept()
        if self.looking and self.deck and self.beneath and self.beneath.wants(deck, card):
            self.beneath.shown(self.deck, cards[0])
            return take(deck, card)
        self.app.sound("taken")
        self.restarted = deck is not self.deck and 0 < kept < 3
        if deck is not self.deck or (kept > 2 and card in cards):
            kept = 0
        self.deck = deck
        self.cards = [each for each in cards[len(cards) - kept :] if each != card] + [card]
        self.looking = self.looking and len(self.cards) == 1
        verdict = self._verdict()
        if verdict:
            self.app.sound("group" if verdict.good else "no_group")
        return None

    def token(self, name: str) -> Step | None:
        return Step("token", name) if self.beneath else super().token(name)

    def move(self, by: int) -> Step | None:
        self.cards, self.looking, self.restarted = [], False, False
        return CLOSE if by < 0 else None

    def ok(self) -> Step:
        deck = self.deck
        if not deck or len(self.cards) < 3:
            return CLOSE
        return show(reasons(self.app, deck, self.cards))

    def undo(self) -> Step | None:
        if not self.cards or (self.incidental and len(self.cards) == 1):
            return CLOSE
        self.cards.pop()
        return None
