"""The referee: a card shows itself, and three or more their verdict. It changes no game."""

from birdtable.games import kind_of
from birdtable.pages import Note, Tap
from birdtable.shell.mode import CLOSE, Mode, offer
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.pages import Actions
    from birdtable.shell.app import App
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck


class Referee(Mode):
    """Opened by a card that no mode wanted, it gives way to the next card that one does."""

    def __init__(
        self, app: "App", deck: "StoredDeck | None" = None, card: int = 0, interrupts: bool = False
    ) -> None:
        super().__init__(app)
        self.interrupts = interrupts  # an entry is waiting, so it must not ask for more cards
        self.passing = deck is not None
        self.deck: Any = deck
        self.cards = [card] if deck else []
        self.explaining = False

    def page(self) -> "Any":
        deck, cards = self.deck, self.cards
        if not cards:
            text = _("Tap three cards or more, to see if they make a group or a book.")
            return Note(_("Referee"), text, "")
        kind = kind_of(deck.game)
        rules = kind.rules_now(self.app, deck)
        if self.explaining:
            return Note(_("The rule"), kind.why(deck, cards, rules), "")
        if len(cards) > 2:
            return kind.verdict(deck, cards, rules)
        note = _("With {card}").format(card=deck.name(cards[0])) if len(cards) > 1 else ""
        return kind.card(deck, cards[-1], rules, note)

    def actions(self) -> "Actions":
        count = len(self.cards)
        tap = Tap("any", self.deck.game if count else "", None, (), self.cards)
        if self.explaining:
            return offer("", _("Go on"))
        if count > 2:
            return offer(
                "", _("Why?"), _("Done"), "" if self.interrupts else _("Afresh"), tap, "left"
            )
        if self.interrupts:
            return offer("", _("Done"))
        say = (_("Tap a card"), _("Tap two more to judge"), _("Tap one more to judge"))[count]
        return offer(say, _("Done"), "", _("Afresh") if count else "", tap)

    def wants(self, deck: "StoredDeck", card: int) -> bool:
        return True

    def tap(self, deck: "StoredDeck", card: int) -> None:
        """A card of the other deck, or one that is there already, begins a new question."""
        self.app.sound("taken")
        if deck is not self.deck or card in self.cards:
            self.deck, self.cards = deck, []
        self.cards.append(card)
        self.explaining = False
        if len(self.cards) > 2:
            kind = kind_of(deck.game)
            good = kind.verdict(deck, self.cards, kind.rules_now(self.app, deck)).good
            self.app.sound("group" if good else "no_group")

    def move(self, by: int) -> "Step | None":
        self.cards = []
        return CLOSE if by < 0 else None

    def ok(self) -> "Step | None":
        self.explaining = not self.explaining
        return None if len(self.cards) > 2 else CLOSE

    def undo(self) -> "Step | None":
        if self.explaining:
            self.explaining = False
        elif self.cards:
            self.cards.pop()
            return CLOSE if self.passing and not self.cards else None
        else:
            return CLOSE
        return None
