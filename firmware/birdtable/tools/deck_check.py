"""Tap every card that is in the box. The games can then count without the others."""

from birdtable.pages import ANYBODY, Note, Number, Tap
from birdtable.shell.app import bird
from birdtable.shell.mode import CLOSE, Mode, Notice, offer, refuse, replace
from birdtable.text import _, listed, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.pages import Actions
    from birdtable.shell.app import App
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck

_MOST_MISSING = 100  # their keys must fit one journal record
_MOST_NAMED = 12


class DeckCheck(Mode):
    has_work = True

    def __init__(self, app: "App", deck: "StoredDeck") -> None:
        super().__init__(app)
        self.deck = deck
        self.found = b""
        self.missing = app.missing(deck)  # by the last check
        self.confirming = False

    def _absent(self) -> bytes:
        """If only cards that were missing have been tapped, they have turned up."""
        turned_up = all(card in self.missing for card in self.found)
        cards = self.missing if turned_up else range(self.deck.size)
        return bytes(card for card in cards if card not in self.found)

    def page(self) -> "Number | Note":
        deck, count = self.deck, len(self.missing)
        if self.confirming:
            absent = self._absent()
            names = [deck.name(card) for card in absent[:_MOST_NAMED]]
            text = ngettext("{count} card is missing.", "{count} cards are missing.", len(absent))
            names += [_("others")] * (len(absent) > _MOST_NAMED)
            return Note(text.format(count=len(absent)), listed(names), "")
        picture, note = None, ""
        if self.found:
            picture = bird(deck, self.found[-1])
            note = picture.name
        elif count:
            note = ngettext(
                "{count} card is missing. If it has turned up, tap it alone.",
                "{count} cards are missing. If some have turned up, tap those alone.",
                count,
            ).format(count=count)
        return Number(_("Check the deck"), f"{len(self.found)}/{deck.size}", picture, note)

    def actions(self) -> "Actions":
        if self.confirming:
            return offer(_("Or tap more cards"), _("Play without"))
        rest = bytes(card for card in range(self.deck.size) if card not in self.found)
        tap = Tap("box", self.deck.game, ANYBODY, rest, self.found)
        back = _("All are back") if self.missing and not self.found else ""
        return offer(_("Tap every card"), _("Done") if self.found else "", "", back, tap)

    def wants(self, deck: "StoredDeck", card: int) -> bool:
        return deck is self.deck

    def tap(self, deck: "StoredDeck", card: int) -> "Step | None":
        self.app.sound("taken")
        self.confirming = False
        self.found = self.found.replace(bytes((card,)), b"") + bytes((card,))
        return self._save(b"") if len(self.found) == deck.size else None

    def move(self, by: int) -> "Step":
        return self._save(b"")

    def ok(self) -> "Step | None":
        absent = self._absent()
        if len(absent) > _MOST_MISSING:
            return refuse(self.app, _("Keep tapping"), _("Too many cards are still to come."))
        if self.confirming or all(card in self.missing for card in self.found):
            return self._save(absent)
        self.confirming = True
        return None

    def undo(self) -> "Step | None":
        if self.confirming:
            self.confirming = False
        elif self.found:
            self.found = self.found[:-1]
        else:
            return CLOSE
        return None

    def _save(self, missing: bytes) -> "Step":
        app, deck = self.app, self.deck
        app.set_missing(deck, missing)
        count = deck.size - len(missing)
        text = ngettext(
            "New games count on {count} card.", "New games count on {count} cards.", count
        )
        return replace(Notice(app, _("Done"), text.format(count=count), mood="good"))
