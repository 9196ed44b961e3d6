"""Stickers: which is on which card, whether one reads well, and whether any card is lost."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable import games, tools, widgets
from birdtable.games import kind_of
from birdtable.pages import ANYBODY, Actions, Card, Note, Number, Tap
from birdtable.shell.app import App, bird
from birdtable.shell.mode import (
    CLOSE,
    Menu,
    Mode,
    Notice,
    Step,
    instead,
    item,
    offer,
    refuse,
    replace,
    return_to,
    show,
    take,
)
from birdtable.storage.decks import StoredDeck
from birdtable.text import _, listed, ngettext

if TYPE_CHECKING:
    from birdtable.shell.mode import Action

_MOST_STEPS = 20  # that Undo remembers
_FEW = 8  # with fewer bare cards than this, an unknown sticker is most likely on one of them
_MOST_MISSING = 100  # their keys must fit one journal record
_MOST_NAMED = 12


def enrol_a_deck(app: App) -> Step:
    return games.which_deck(app, lambda deck: return_to(Enrolling(app, deck)))


def menu(app: App) -> Menu:
    def replace_one(deck: StoredDeck) -> Step:
        def enrol(card: int) -> Step:
            return return_to(Enrolling(app, deck, card))

        return replace(widgets.choosing.by_name(app, deck, enrol))

    def check() -> Step:
        return games.which_deck(app, lambda deck: replace(DeckCheck(app, deck)))

    def learn() -> Step:
        try:
            return show(tools.learn_deck.menu(app))
        except ImportError:  # `install` has left it out
            return refuse(app, _("Learn a deck"), _("This needs the memory of a Pico 2."))

    items = [
        item("enrol", _("Enrol a deck"), lambda: enrol_a_deck(app), _("Stick, tap, next.")),
        item("replace", _("Replace a sticker"), lambda: games.which_deck(app, replace_one)),
        item("read_test", _("Read test"), lambda: show(ReadTest(app)), _("Try one sticker first.")),
        item("check", _("Check the deck"), check, _("Is any card lost?")),
        item("learn", _("Learn a deck"), learn, _("For cards of your own.")),
    ]
    return Menu(app, _("Stickers"), items)


def _table_full(app: App, again: Action) -> Step:
    def make_room() -> Step | None:
        app.store.forget_stickers(lambda key: app.find(key)[0] is not None)
        return again()

    text = _(
        "I have room for no more stickers, unless I forget those of decks that are not installed."
    )
    return refuse(app, _("No room"), text, _("Forget those"), make_room)


class Enrolling(Mode):
    """Names each card in print order, from the first that has no sticker. Or `only` one."""

    takes_stickers = True
    repeats = True

    def __init__(self, app: App, deck: StoredDeck, only: int | None = None) -> None:
        super().__init__(app)
        self.deck = deck
        self.only = only is not None
        self.bare = app.bare(deck)
        self.again = not (self.bare or self.only)  # every card is to have a new sticker
        self.card = (self.bare or b"\0")[0] if only is None else only
        # For each sticker: the card that was shown, and the stickers that would take it back.
        self.steps: list[tuple[int, list[tuple[bytes, bytes]]]] = []

    def page(self) -> Card:
        deck, card = self.deck, self.card
        note = _("Card {number} of {count}").format(number=card + 1, count=deck.size)
        page = kind_of(deck.game).card(deck, card, {}, note)
        text = _("Put a sticker on its back, then tap it.")
        if card not in self.bare:
            text = _("It has a sticker. Tap a new one to replace it.")
        return Card(page.bird, page.number, page.category, page.details, text, note)

    def actions(self) -> Actions:
        tap = Tap("sticker", self.deck.game, ANYBODY, (self.card,), ())
        if self.only:
            return offer(_("Tap its new sticker"), tap=tap)
        left = self.deck.size - self.card if self.again else len(self.bare)
        say = _("{count} to go").format(count=left)
        undo = _("Undo") if self.steps else _("Stop")
        return offer(say, _("Stop"), _("Previous"), _("Skip"), tap, undo=undo)

    def sticker(self, uid: bytes) -> Step | None:
        app, mine = self.app, self.deck.name(self.card)
        deck, card = app.find(app.store.stickers.key_of(uid))
        owners = [player.name for player in app.store.players if player.token == uid]
        if owners:
            return refuse(
                app, _("Already in use"), _("This is {name}'s token.").format(name=owners[0])
            )
        if not deck or (deck is self.deck and card == self.card):
            return self._stick(uid)
        other = _("one of my cards") if games.hides(app, deck, card) else deck.name(card)
        text = _(
            "That sticker is on {other}, in {game}. If it moves to {card}, {other} needs a new one."
        )
        text = text.format(other=other, game=kind_of(deck.game).title(), card=mine)
        return refuse(app, _("Already in use"), text, _("Move it"), lambda: self._move(uid))

    def _move(self, uid: bytes) -> Step | None:
        """The card that loses its sticker is asked for next."""
        deck, robbed = self.app.find(self.app.store.stickers.key_of(uid))
        return self._stick(uid, robbed if deck is self.deck else None)

    def _stick(self, uid: bytes, robbed: int | None = None) -> Step | None:
        app, deck, card = self.app, self.deck, self.card
        stickers = app.store.stickers
        moved, former = stickers.key_of(uid), [(stickers.uid_of(deck.key(card)), deck.key(card))]
        if not app.stick(uid, deck, card):
            return _table_full(app, lambda: self._stick(uid, robbed))
        app.sound("taken")
        self.steps = self.steps[1 - _MOST_STEPS :]
        self.steps.append((card, former + [(uid, moved)] if moved else former))
        self.bare = self.bare.replace(bytes((card,)), b"")
        if robbed is not None:
            self.bare = app.bare(deck)
            self.card = robbed
        elif self.again and card + 1 < deck.size:
            self.card += 1
        elif self.bare and not self.only:
            self.card = (bytes(later for later in self.bare if later > card) or self.bare)[0]
        else:
            return self._finish()
        return None

    def _finish(self) -> Step:
        text = _("{card} has its sticker.").format(card=self.deck.name(self.card))
        if not self.only:
            self.app.sound("winner")
            text = _("All {count} cards have a sticker.").format(count=self.deck.size)
        return replace(Notice(self.app, _("Done"), text, mood="good"))

    def move(self, by: int) -> None:
        self.card = (self.card + by) % self.deck.size

    def undo(self) -> Step:
        """It asks, since Undo is also how people try to leave."""
        if not self.steps:
            return CLOSE

        def take_back() -> None:
            self.card, former = self.steps.pop()
            for uid, key in former:
                self.app.store.stick(uid, key)
            self.app.sound("undo")
            self.bare = self.app.bare(self.deck)

        text = _("The sticker on {card}.").format(card=self.deck.name(self.steps[-1][0]))
        return show(Notice(self.app, _("Take this back?"), text, _("Take it back"), take_back))


def unknown_sticker(app: App, uid: bytes) -> Notice:
    """It can be enrolled on the spot, and its tap then counts."""

    def enrol() -> Step:
        if app.table and not app.table.game.over:
            return _which_card(app, app.table.deck, uid)
        return games.which_deck(app, lambda deck: instead(_which_card(app, deck, uid)))

    if not app.store.stickers.count():
        text = _("I show you each card in turn. You put a sticker on it, and tap it.")
        return Notice(
            app, _("Let's put the stickers on"), text, _("Start"), lambda: enrol_a_deck(app)
        )
    text = _("This sticker is on no card that I know.")
    return Notice(app, _("Unknown sticker"), text, _("Enrol it"), enrol, "bad")


def _which_card(app: App, deck: StoredDeck, uid: bytes) -> Step:
    """Each question takes the place of the last."""

    def stick(card: int) -> Step:
        if not app.stick(uid, deck, card):
            return instead(_table_full(app, lambda: stick(card)))
        return take(deck, card)

    def chosen(card: int) -> Step:
        if card in bare:
            return stick(card)
        items = [item("old", _("Keep the old one"), lambda: CLOSE)]
        items.append(item("new", _("Use the new one"), lambda: stick(card)))
        return replace(Menu(app, _("It has a sticker already"), items))

    def by_name() -> Menu:
        return widgets.choosing.by_name(app, deck, chosen)

    bare = app.bare(deck)  # A card whose sticker has died is missing at a check of the deck.
    bare += bytes(card for card in app.missing(deck) if card not in bare)
    if not 0 < len(bare) < _FEW:
        return show(by_name())
    items = [widgets.choosing.card_item(deck, card, stick) for card in bare]
    items.append(item("other", _("Another card"), lambda: replace(by_name())))
    return show(Menu(app, _("Which card is it on?"), items))


class ReadTest(Mode):
    """How steadily a resting sticker answers, enrolled or not."""

    live = True
    takes_stickers = True

    def sticker(self, uid: bytes) -> None:
        self.app.sound("taken")

    def page(self) -> Note | Number:
        reader = self.app.reader
        tries = reader.answers + reader.misses
        if not (reader.present and tries):
            parts = (
                _("Put one sticker on a card, and rest the card on the pad."),
                _("No answer? ICODE (ISO 15693, NFC-V) and 125 kHz stickers cannot be read."),
            )
            return Note(_("Read test"), "\n".join(parts), "")
        share = reader.answers * 100 // tries
        note = _("Good") if share >= 95 else _("Poor: try another gain")
        return Number(_("Read test"), f"{share} %", None, note)

    def actions(self) -> Actions:
        say = _("Gain {gain}").format(gain=tools.settings.gain_name(self.app))
        return offer(say, _("Done"), "-", "+", Tap("rest", "", ANYBODY, (), ()))

    def move(self, by: int) -> None:
        self.app.cycle("gain", tools.settings.GAINS, by)
        self.app.reader.answers = self.app.reader.misses = 0


class DeckCheck(Mode):
    """Tap every card that is in the box. The games can then count without the others."""

    has_work = True

    def __init__(self, app: App, deck: StoredDeck) -> None:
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

    def page(self) -> Number | Note:
        deck, count = self.deck, len(self.missing)
        if self.confirming:
            absent = self._absent()
            names = [deck.name(card) for card in absent[:_MOST_NAMED]]
            text = ngettext("{count} card is missing.", "{count} cards are missing.", len(absent))
            if len(absent) > _MOST_NAMED:
                names.append(_("others"))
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

    def actions(self) -> Actions:
        if self.confirming:
            return offer(_("Or tap more cards"), _("Play without"))
        rest = bytes(card for card in range(self.deck.size) if card not in self.found)
        tap = Tap("box", self.deck.game, ANYBODY, rest, self.found)
        back = _("All are back") if self.missing and not self.found else ""
        return offer(_("Tap every card"), _("Done") if self.found else "", "", back, tap)

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return deck is self.deck

    def tap(self, deck: StoredDeck, card: int) -> Step | None:
        self.app.sound("taken")
        self.confirming = False
        self.found = self.found.replace(bytes((card,)), b"") + bytes((card,))
        return self._save(b"") if len(self.found) == deck.size else None

    def move(self, by: int) -> Step:
        return self._save(b"")

    def ok(self) -> Step | None:
        absent = self._absent()
        if len(absent) > _MOST_MISSING:
            return refuse(self.app, _("Keep tapping"), _("Too many cards are still to come."))
        if self.confirming or all(card in self.missing for card in self.found):
            return self._save(absent)
        self.confirming = True
        return None

    def undo(self) -> Step | None:
        if self.confirming:
            self.confirming = False
        elif self.found:
            self.found = self.found[:-1]
        else:
            return CLOSE
        return None

    def _save(self, missing: bytes) -> Step:
        app, deck = self.app, self.deck
        app.set_missing(deck, missing)
        count = deck.size - len(missing)
        text = ngettext(
            "New games count on {count} card.", "New games count on {count} cards.", count
        )
        return replace(Notice(app, _("Done"), text.format(count=count), mood="good"))
