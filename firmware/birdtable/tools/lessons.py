"""The practice round: each game taught in a few steps, with real cards of any deck."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from birdtable.games import kind_of
from birdtable.pages import ANYBODY, Actions, Bird, Mark, Riddle, Tap, Verdict
from birdtable.rules.cards import counted_details
from birdtable.shell.app import App, bird
from birdtable.shell.mode import CLOSE, Mode, Step, offer, refuse, show
from birdtable.storage.decks import StoredDeck
from birdtable.text import N_, _

if TYPE_CHECKING:
    from birdtable.games import Rules
    from birdtable.text import Message

_MOST_STARTS = 10  # cards from which a group of four is sought


class _Part(NamedTuple):
    """Cards go by letter: a, b, c and d go together, x spoils a and b, and n has been drawn."""

    shown: str  # "?" is a card face down
    wanted: str  # to be tapped
    sign: str  # on the others; or "verdict", to show how they are judged
    text: Message


_GROUPS = (
    _Part("abc", "abc", "", N_("Find these three cards, and tap them.")),
    _Part("abc", "", "verdict", N_("Each detail is all the same, or all different.")),
    _Part("abc", "", "down", N_("Make a group with a card on the table. It turns to face you.")),
    _Part("abx", "x", "", N_("Now try this card instead. Tap it.")),
    _Part("abx", "", "verdict", N_("Two alike and one not: that never fits.")),
    _Part("abcd", "d", "up", N_("These face me now. Add the last card, and take them over!")),
    _Part("abcd", "", "down", N_("Now they all face you. Their feathers are your points.")),
    _Part("?", "n", "", N_("No group? Then pass. A pass draws a card too. Draw one, and tap it.")),
    _Part("n", "", "", N_("Draw after every turn. Feathers left in your hand count against you.")),
    _Part("abcd", "", "tick", N_("Well done! A round ends when a hand or the tree is empty.")),
)
_BOOKS = (
    _Part("abx", "abx", "", N_("Find these three cards, and tap them.")),
    _Part("abx", "", "verdict", N_("The numbers must be all the same")),
    _Part("x", "x", "", N_("Ask me for this number: tap the card.")),
    _Part("?", "n", "", N_("No, I have none. So draw a card, and tap it.")),
    _Part("n", "", "", N_("Keep it. When you draw, your turn is over.")),
    _Part("a", "a", "", N_("Your turn again. Ask me for this number: tap the card.")),
    _Part("abc", "c", "", N_("Yes! I must give you mine. Find it, and tap it.")),
    _Part("abc", "", "verdict", N_("Lay it aside. You got a card, so you may ask again.")),
    _Part("abc", "", "tick", N_("Well done! Whoever makes the most books wins.")),
)


def begin(app: App, deck: StoredDeck) -> Step:
    """With cards that have stickers, if they allow it. The others need only be looked at."""
    kind, missing = kind_of(deck.game), app.missing(deck)
    rules, away = kind.rules_now(app, deck), list(app.bare(deck)) + missing
    ready = bytes(card for card in range(deck.size) if card not in away)
    every = ready + bytes(card for card in range(deck.size) if card in away)
    together = _book if kind.by_number else _group
    found = together(deck, ready, rules) or together(deck, every, rules)
    if not found:
        return refuse(app, _("Too few cards"), _("No three cards of this deck go together."))
    cards = dict(zip("abcd", found))
    for card in every:
        if card not in found and not kind.agree(deck, found[:2] + [card], rules):
            cards["x"] = card
            break
    return show(_Lesson(app, deck, rules, cards, ready))


def _book(deck: StoredDeck, cards: bytes, rules: Rules) -> list[int]:
    agree = kind_of(deck.game).agree
    for first in cards:
        found = [card for card in cards if agree(deck, [first, card], rules)]
        if len(found) >= 3:
            return found[:3]
    return []


def _group(deck: StoredDeck, cards: bytes, rules: Rules) -> list[int]:
    """Four if it can, and with something in common if it can, which is easier to see."""
    details = counted_details(rules)
    best: tuple[int, list[int]] = (0, [])
    for at, a in enumerate(cards):
        like_a = deck.likeness(a, details)
        for b in cards[at + 1 :]:
            mask = like_a[b]
            worth = 2 if mask else 1
            if worth + 2 <= best[0]:
                continue
            like_b = deck.likeness(b, details)
            thirds = [it for it in cards if like_a[it] == like_b[it] == mask and it not in (a, b)]
            for c in thirds[:3]:
                like_c = deck.likeness(c, details)
                fourth = [d for d in thirds if d != c and like_c[d] == mask][:1]
                if worth + 2 * len(fourth) > best[0]:
                    best = (worth + 2 * len(fourth), [a, b, c] + fourth)
        if best[0] == 4 or (best[0] and at >= _MOST_STARTS):
            break
    deck.forget()
    return best[1]


class _Lesson(Mode):
    """Right skips a step's taps, so the round can be followed with no card at hand."""

    little_game = "practice"

    def __init__(
        self, app: App, deck: StoredDeck, rules: Rules, cards: dict[str, int], ready: bytes
    ) -> None:
        super().__init__(app)
        self.takes_row = not app.table  # the cards of a game that is put aside may be used
        self.deck, self.rules, self.cards, self.ready = deck, rules, cards, ready
        parts = _BOOKS if kind_of(deck.game).by_number else _GROUPS
        self.parts = [part for part in parts if "x" in cards or "x" not in part.shown]
        if "d" not in cards:  # no fourth card fits, so the third takes the other two over
            self.parts = [
                _Part(it.shown.replace("d", ""), it.wanted.replace("d", "c"), it.sign, it.text)
                for it in self.parts
            ]
        self.at = 0
        self.done = ""  # the letters tapped in this part
        self.wrong: Bird | None = None
        self.hint = ""  # about the last tap

    def _used(self) -> list[int]:
        return [self.cards[letter] for letter in self.cards if letter != "n"]

    def _wanted(self) -> Sequence[int]:
        """Those that can be tapped, since they have a sticker."""
        letters = self.parts[self.at].wanted
        if letters == "n":
            used = self._used()
            return bytes(card for card in self.ready if card not in used)
        cards = [self.cards[it] for it in letters if it not in self.done]
        return [card for card in cards if bytes((card,)) in self.ready]

    def page(self) -> Riddle | Verdict:
        deck, part = self.deck, self.parts[self.at]
        cards = [self.cards[letter] for letter in part.shown if letter in self.cards]
        if self.wrong:
            cards = [self._wanted()[0], self.wrong.card]
        if not cards:
            return Riddle([None], (), _(part.text), 0, 0, ())
        verdict = kind_of(deck.game).verdict(deck, cards, self.rules)
        assert verdict
        if part.sign == "verdict":
            return Verdict(verdict.title, verdict.good, verdict.birds, verdict.marks, _(part.text))
        marks = [  # they tell apart two cards whose pictures are alike
            Mark(mark.detail, mark.label, mark.values, "")
            for mark in verdict.marks
            if part.wanted and mark.detail != "name"
        ]
        if self.wrong:
            return Riddle(verdict.birds, ("", "cross"), "", 0, 0, marks)
        waiting = [letter for letter in part.wanted if letter not in self.done]
        signs = ["" if letter in waiting else part.sign or "tick" for letter in part.shown]
        signed = part.sign or len(cards) > 1
        return Riddle(verdict.birds, signs if signed else (), _(part.text), 0, 0, marks)

    def says(self) -> list[str]:
        deck, part = self.deck, self.parts[self.at]
        names = [deck.name(card) for card in self._wanted()[:3]]
        if self._asks():
            names = [_("Number {number}").format(number=deck.numbers[self.cards[part.wanted]])]
        if self.wrong:
            return [_("Not that one"), self.wrong.name, _("Find this bird"), names[0]]
        page, go_on = self.page(), "" if self._wanted() else _("Press OK.")
        if isinstance(page, Verdict):
            cards = [each.card for each in page.birds]
            why = kind_of(deck.game).why(deck, cards, self.rules)[0]
            return [page.title, why, page.summary, go_on]
        first = self.hint or (_("Yes!") if self.done else page.text)
        return [first] + ([] if part.wanted == "n" else names) + [go_on]

    def _asks(self) -> bool:
        """Then any card of that number will do."""
        part = self.parts[self.at]
        return len(part.shown) == 1 and part.shown == part.wanted

    def actions(self) -> Actions:
        wanted = self._wanted()
        if not wanted:
            return offer("", _("Go on") if self.at + 1 < len(self.parts) else _("Done"))
        tap = Tap("box", self.deck.game, ANYBODY, wanted, [self.cards[it] for it in self.done])
        if self.wrong:
            return offer(_("Not that one"), _("Try again"), tap=tap, usual="ok")
        return offer(self.hint, _("Again") if self.app.voice else "", right=_("Skip"), tap=tap)

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return True

    def tap(self, deck: StoredDeck, card: int) -> None:
        part, wanted = self.parts[self.at], self._wanted()
        self.hint = ""
        if wanted and deck is not self.deck:
            self.app.sound("refused")
            self.wrong, self.hint = None, _("That card is from the other deck.")
            return
        if not wanted or (part.wanted == "n" and bytes((card,)) not in bytes(wanted)):
            self.app.sound("nothing")
            return
        self.app.sound("taken")
        if self._asks() and kind_of(deck.game).agree(deck, [wanted[0], card], self.rules):
            self._go(1)
        elif letter := self._letter_for(card):
            self.cards[letter], self.wrong = card, None
            self.done += letter
            if part.wanted == "n" or not self._wanted():
                self._go(1)
        elif card not in [self.cards[it] for it in part.shown]:
            self.app.sound("no_group")
            self.wrong = bird(deck, card)

    def _letter_for(self, card: int) -> str:
        """That of a wanted card. One with the same details will do, since it may look the same."""
        deck, wanted = self.deck, self.parts[self.at].wanted
        if wanted == "n":
            return wanted
        for letter in wanted:
            if letter not in self.done and self.cards[letter] == card:
                return letter
        for letter in wanted:
            own = self.cards[letter]
            same = all(column[own] == column[card] for column in deck.columns)
            if same and letter not in self.done and card not in self._used():
                return letter
        return ""

    def _go(self, by: int) -> Step | None:
        if not 0 <= self.at + by < len(self.parts):
            return CLOSE
        self.at, self.done, self.wrong, self.hint = self.at + by, "", None, ""
        page = self.page()
        if by < 0:
            self.app.sound("undo")
        elif self.at + 1 == len(self.parts):
            self.app.sound("winner")
        elif isinstance(page, Verdict):
            self.app.sound("group" if page.good else "no_group")
        return None

    def ok(self) -> Step | None:
        if not self._wanted():
            return self._go(1)
        self.wrong, self.hint = None, ""
        return None

    def move(self, by: int) -> Step | None:
        return self._go(1)

    def undo(self) -> Step | None:
        return self.ok() if self.wrong else self._go(-1)
