"""The referee: a card shows itself, three or more get a verdict, and each refusal its reason."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from birdtable import rules
from birdtable.games import kind_of
from birdtable.pages import ANYBODY, Actions, Card, Note, Tap, Verdict
from birdtable.rules.cards import counted_details
from birdtable.rules.game import Refusal
from birdtable.shell.app import App
from birdtable.shell.mode import (
    CLOSE,
    Mode,
    Notice,
    Step,
    instead,
    offer,
    refuse,
    show,
    take,
    take_token,
)
from birdtable.storage.decks import StoredDeck
from birdtable.text import N_, _

_RULES = {
    "B4": N_("The printed rules say: a book is three cards of one category. Any three will do."),
    "B5": N_(
        "The printed rules say: on your turn, ask one player for a category. You need not hold it."
    ),
    "B6": N_(
        "The printed rules say: whoever holds the category hands over a card. If not, you draw."
    ),
    "B8": N_("The printed rules say: when all books are made, the most books win."),
    "misprint": N_("House rule: in a misprinted deck, one card counts as the short category."),
    "S1": N_("The printed rules say: one card from the tree starts the shrubbery."),
    "S3": N_(
        "The printed rules say: a group is three or more birds in a row or column. "
        "Each detail is the same on all of them, or different on all of them."
    ),
    "S4": N_(
        "Our ruling: feathers are a detail too. The printed list leaves them out, "
        "but its example counts them. Settings can change this."
    ),
    "S5": N_(
        "The printed rules say: play any number of cards from your hand. "
        "Their group must include a card that is already in the shrubbery."
    ),
    "S6": N_("Our ruling: a turn's cards go in one line, and the whole line is the group."),
    "S8": N_(
        "House rule: with strict touch, every line of three or more through a new card "
        "must be a group. The printed rules do not ask this."
    ),
    "S10": N_("The printed rules say: draw one card at the end of your turn."),
    "S12": N_("The printed rules say: the round ends when a hand is empty, or the tree is."),
    "S14": N_("The printed rules say: score the feathers facing you, less those in your hand."),
    "S17": N_("Our ruling: the match ends when one player alone leads at the target or above."),
    "S18": N_("House rule: for young players, only some details count. Feathers still score."),
    "S19": N_("Our ruling: players join and leave between rounds. Two to four remain."),
}


class Referee(Mode):
    """A card that the mode beneath did not want opens it too. One card is only a look, and
    gives way to a card that is wanted. Two are a question, and the referee then stays.

    `beneath` finds the mode under a given one. Keeping that mode would keep all of its code.
    """

    def __init__(
        self,
        app: App,
        deck: StoredDeck | None = None,
        cards: Sequence[int] = (),
        beneath: Callable[[Mode], Mode] | None = None,
    ) -> None:
        super().__init__(app)
        self.deck = deck
        self.cards = list(cards)
        self.beneath = beneath
        self.look = len(cards) == 1
        waiting = beneath(self).actions().tap if beneath and self.look else None
        self.awaited = bool(waiting and waiting.deck)  # the mode beneath has asked for a card
        self.incidental = bool(cards)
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
        if self._verdict():
            say = _("The last card begins a new question") if self._kept() == 1 else ""
            return offer(say, _("Why?"), _("Done"), _("New question"), tap, "left")
        if self.look and self.awaited:  # asking for more cards would be a second order
            return offer("", _("Done"))
        say = (_("Tap a card"), _("Tap two more to judge"), _("Tap one more to judge"))[
            min(count, 2)
        ]
        return offer(say, _("Done"), "", _("New question") if count else "", tap)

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
        if self.look and self.deck and (mode := self._wanting(deck, [card])):
            mode.shown(self.deck, cards[0])
            return take(deck, card)
        name = self.incidental and self.app.token_of(deck, card)
        if name and (self.look or deck is not self.deck):
            return self.token(name)
        if deck is self.deck and not kept and kind_of(deck.game).by_number:
            name = self.app.owner(deck, card)  # After a book, a player's bird says whose it is.
            if name and self._wanting(deck, cards):
                return self.token(name)
        self.app.sound("taken")
        self.restarted = deck is not self.deck and 0 < kept < 3
        if deck is not self.deck or (kept > 2 and card in cards):
            kept = 0
        self.deck = deck
        self.cards = [each for each in cards[len(cards) - kept :] if each != card] + [card]
        if len(self.cards) > 1:
            self.look = False
            if self.app.table:  # whoever comes back from a question must not draw again
                self.app.table.fresh = False
        verdict = self._verdict()
        if verdict:
            self.app.sound("group" if verdict.good else "no_group")
        return None

    def _wanting(self, deck: StoredDeck, cards: list[int]) -> Mode | None:
        """The mode beneath, if it would take any of these cards."""
        mode = self.beneath(self) if self.beneath else None
        return mode if mode and any(mode.wants(deck, card) for card in cards) else None

    def token(self, name: str) -> Step | None:
        """After a dispute people go on to play, and forget that the referee is still open."""
        if self.deck and self.cards and not self.look:
            if self._wanting(self.deck, self.cards):
                text = _("Those cards were only a question. To make them count, tap them again.")
                return instead(refuse(self.app, _("Referee"), text))
            if self.app.table:
                self.app.table.entry.questioned = True
        return take_token(name) if self.incidental else super().token(name)

    def move(self, by: int) -> Step | None:
        self.cards, self.look, self.restarted = [], False, False
        return CLOSE if by < 0 else None

    def ok(self) -> Step:
        deck = self.deck
        if not (deck and self._verdict()):
            return CLOSE
        return show(Reasons(self.app, deck, self.cards, ""))

    def undo(self) -> Step | None:
        if not self.cards or (self.incidental and len(self.cards) == 1):
            return CLOSE
        self.cards.pop()
        return None


class Reasons(Mode):
    """One sentence about these cards. The rules behind it, after `first`, are a press away."""

    passing = True

    def __init__(self, app: App, deck: StoredDeck, cards: Sequence[int], first: str) -> None:
        super().__init__(app)
        kind = kind_of(deck.game)
        house = kind.rules_now(app, deck)
        verdict = kind.verdict(deck, cards, house)
        assert verdict
        sentence, cited = kind.why(deck, cards, house)
        self.verdict = Verdict(verdict.title, verdict.good, verdict.birds, (), sentence)
        self.cited = [first] + cited if first else cited

    def page(self) -> Verdict:
        return self.verdict

    def actions(self) -> Actions:
        return offer("", _("Go on"), right=_("The rule"))

    def move(self, by: int) -> Step:
        return _cite(self.app, self.cited)


def _cite(app: App, numbers: Sequence[str]) -> Step:
    return show(Notice(app, _("The rule"), "\n".join([_(_RULES[number]) for number in numbers])))


def refused(app: App, refusal: Refusal) -> Notice:
    assert app.table
    details = counted_details(app.table.game.rules, app.table.whose_turn())
    text = rules.wording.sentence(refusal, app.table.deck, details)
    notice = Notice(app, _("That can't count"), text, mood="bad")
    if refusal.rule:
        notice.label, notice.action = _("The rule"), lambda: _cite(app, [refusal.rule])
    return notice
