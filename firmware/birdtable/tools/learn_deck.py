"""Learning a deck from the cards themselves: they are sorted into piles, and each pile is tapped.

`install` leaves this module off a board that has no room for it.

What has been learned is a *lesson*: 3 bytes that name the box, then a row for each card, with its
pile for each detail. A card's key is the box and its row's number. Long settings hold the lesson
that is under way for each game, and each one that has become a deck.
"""

from __future__ import annotations

from binascii import crc32
from collections.abc import Sequence
from typing import TYPE_CHECKING

from birdtable.games import GAMES, kind_of
from birdtable.pages import ANYBODY, Actions, Choice, Number, Tap
from birdtable.rules.cards import DETAILS, MOST_CARDS, Deck, hand_size
from birdtable.shell.app import App
from birdtable.shell.mode import (
    CLOSE,
    RETURN,
    Item,
    Menu,
    Mode,
    Notice,
    Step,
    instead,
    item,
    offer,
    refuse,
    replace,
    show,
)
from birdtable.storage.decks import StoredDeck, open_deck
from birdtable.storage.results import read_long, write_long
from birdtable.text import N_, _, listed, ngettext

if TYPE_CHECKING:
    from birdtable.storage.store import Store

_BOX = 3
_NO_PILE = 255
_MOST_PILES = 99
_MOST_NAMED = 6
_LABELS = (N_("Same bird"), N_("Color"), N_("Family"), N_("Range"), N_("Feathers"))
_NAME, _FEATHERS = 0, 4


def _by_number(game: str) -> bool:
    return kind_of(game).by_number


def too_small(game: str, size: int) -> tuple[int, int] | None:
    """The fewest players that a deck cannot be dealt to, and the cards that they need."""
    spare = 0 if _by_number(game) else 2  # S1: a first card, and one to draw
    for players in (2, 3) if _by_number(game) else (2, 3, 4):
        needed = hand_size(game, players, MOST_CARDS) * players + spare
        if size < needed:
            return players, needed
    return None


def odd_books(numbers: Sequence[int]) -> dict[int, int]:
    """How many cards each corner number has, where that does not divide by three."""
    counts = {number: list(numbers).count(number) for number in set(numbers)}
    return {number: count for number, count in counts.items() if count % 3}


def _rows(game: str, lesson: bytes) -> list[bytes]:
    width = 1 if _by_number(game) else len(DETAILS)
    return [lesson[at : at + width] for at in range(_BOX, len(lesson), width)]


def _is_whole(row: bytes) -> bool:
    """A card that is in no pile of the same bird has a name of its own."""
    return _NO_PILE not in list(row[-4:])


def _codes(values: Sequence[int]) -> bytes:
    """Numbered as a deck file's values are, so that its CSV has the same fingerprint."""
    codes: dict[int, int] = {}
    return bytes([codes.setdefault(value, len(codes)) for value in values])


class LearnedDeck(StoredDeck):
    """The cards of a lesson that are in a pile for every detail."""

    def __init__(self, game: str, lesson: bytes) -> None:
        rows = _rows(game, lesson)
        self._places = [at for at, row in enumerate(rows) if _is_whole(row)]
        self._piles = [rows[at] for at in self._places]
        self.keys = b"".join([lesson[:_BOX] + bytes((at,)) for at in self._places])
        piles = [[row[at] for row in self._piles] for at in range(1 if _by_number(game) else 5)]
        if not _by_number(game):
            piles[_NAME] = [
                -1 - at if pile == _NO_PILE else pile for at, pile in enumerate(piles[0])
            ]
        columns = [_codes(values) for values in piles[:_FEATHERS]] + [bytes(piles[-1])]
        Deck.__init__(self, game, columns, self._words)
        self.fingerprint = crc32(self.keys + b"".join(columns)).to_bytes(4, "big").hex()
        self.art = "learned"

    def name(self, card: int) -> str:
        return self._words(card)[0]

    def _words(self, card: int) -> list[str]:
        if _by_number(self.game):
            name = _("Number {number}").format(number=self.numbers[card])
            return [name, name, _bird(self._places[card])]  # as its row in a CSV is called
        names = self.columns[_NAME]
        name = _bird(self._places[names.find(names[card : card + 1])])
        return [name] + [str(pile) for pile in self._piles[card][1:]] + [""]


def _bird(place: int) -> str:
    return _("Bird {number}").format(number=place + 1)


def learned(store: Store, game: str, fingerprint: str) -> LearnedDeck | None:
    lesson = read_long(store, game + " " + fingerprint)
    return LearnedDeck(game, lesson) if lesson else None


def take_up(store: Store, decks: dict[str, StoredDeck]) -> list[str]:
    """Puts each learned deck that is in use in the installed one's place. Returns warnings.

    A deck that has been installed since then is the newer choice.
    """
    warnings = []
    for game, (fingerprint, installed) in list(store.settings.get("learned", {}).items()):
        if game in decks and decks[game].fingerprint != installed:
            _set_in_use(store, game, [])
        elif deck := learned(store, game, fingerprint):
            decks[game] = deck
        else:
            _set_in_use(store, game, [])
            warnings = [_("The learned deck is damaged. See Stickers, Learn a deck.")]
    return warnings


def _set_in_use(store: Store, game: str, fingerprints: list[str]) -> None:
    in_use = {kind: it for kind, it in store.settings.get("learned", {}).items() if kind != game}
    if fingerprints:
        in_use[game] = fingerprints
    store.set("learned", in_use)


def menu(app: App) -> Menu:
    def choice(game: str) -> Item:
        note = _("Put each sticker on a sleeve, never on an old card.")
        return item(game, kind_of(game).title(), lambda: replace(_Lesson(app, game)), note)

    return Menu(app, _("Learn a deck"), [choice(game) for game in GAMES])


class _Lesson(Menu):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app, kind_of(game).title(), ())
        self.game = game
        self.moving = False  # the owner has agreed that stickers leave other cards
        self._hold(read_long(app.store, game) or self._new_box())

    def _new_box(self) -> bytes:
        taken = [key[:_BOX] for key in self.app.store.stickers.card_keys()]
        while (box := self.app.chance(1 << 24).to_bytes(_BOX, "big")) in taken:
            pass
        return box

    def _hold(self, lesson: bytes) -> None:
        self.box, self.rows = lesson[:_BOX], _rows(self.game, lesson)
        self.blank = bytes([_NO_PILE] * (1 if _by_number(self.game) else len(DETAILS)))

    def cards(self) -> list[int]:
        return [at for at, row in enumerate(self.rows) if row != self.blank]

    def place_of(self, uid: bytes) -> int:
        """The row of the card that has this sticker, or -1."""
        key = self.app.store.stickers.key_of(uid)
        return key[_BOX] if key[:_BOX] == self.box and key[_BOX] < len(self.rows) else -1

    def save(self, lesson: bytes) -> Step | None:
        if not write_long(self.app.store, self.game, lesson):
            return refuse(self.app, _("Not saved"), _("See Self-test."))
        self._hold(lesson)
        return None

    def page(self) -> Choice:
        def piles(detail: int) -> Item:
            done = len([row for row in self.rows if row[detail] != _NO_PILE])
            label, note = _(_LABELS[detail]), _("Sort all the cards by this, and tap each pile.")
            key, value = DETAILS[detail], f"{done}/{len(self.cards())}"
            if _by_number(self.game):
                key, label, value = "number", _("Corner numbers"), str(done)
            elif detail == _NAME:
                note, value = _("Only if a bird is on several cards: tap those as a pile."), ""
            return item(key, label, lambda: show(_Piles(self, detail, label)), note, value)

        items = [piles(detail) for detail in ((0,) if _by_number(self.game) else (1, 2, 3, 4, 0))]
        if self.cards():
            items.append(item("check", _("Check it, and play with it"), self._check))
            items.append(item("out", _("Take a card out"), lambda: show(_TakingOut(self))))
            items.append(item("again", _("Start again"), self._again))
        if self.game in self.app.store.settings.get("learned", {}):
            note = _("The learned deck is kept.")
            items.append(item("installed", _("Use the installed deck"), self._go_back, note))
        self.items, self.chosen = items, min(self.chosen, len(items) - 1)
        return super().page()

    def _again(self) -> Step:
        note = _("Every pile is forgotten.")
        items = [item("no", _("No"), lambda: CLOSE, note)]
        items.append(item("yes", _("Yes"), lambda: instead(self.save(self._new_box())), note))
        return show(Menu(self.app, _("Start again"), items))

    def _check(self) -> Step:
        lesson = self.box + b"".join(self.rows)
        deck = LearnedDeck(self.game, lesson)
        if not deck.size:
            text = _("Sort the cards by color, family, range and feathers first.")
            return refuse(self.app, _("Not yet"), text)
        title = ngettext("{count} card", "{count} cards", deck.size).format(count=deck.size)
        doubts = self._doubts(deck)
        text = "\n".join((doubts or [_("I find nothing wrong.")]) + self._costs(deck))
        label, mood = _("Play with it"), "" if doubts else "good"
        return show(Notice(self.app, title, text, label, lambda: self._use(deck, lesson), mood))

    def _doubts(self, deck: LearnedDeck) -> list[str]:
        found = []
        if left_out := [_bird(at) for at in self.cards() if not _is_whole(self.rows[at])]:
            names = left_out[:_MOST_NAMED] + ([_("others")] if left_out[_MOST_NAMED:] else [])
            text = _("Left out, until they are in a pile for every detail: {names}.")
            found.append(text.format(names=listed(names)))
        if short := too_small(self.game, deck.size):
            text = _("Too few to deal: {players} players need {count} cards.")
            found.append(text.format(players=short[0], count=short[1]))
        if _by_number(self.game):
            text = _("The {number}s do not divide by three: there are {count}.")
            odd = odd_books(deck.numbers)
            found += [text.format(number=it, count=odd[it]) for it in sorted(odd)]
            if sorted([count % 3 for count in odd.values()]) == [1, 2]:
                found.append(_("If the deck is misprinted, I will offer a remedy in the game."))
            return found
        text = _("{detail}: only one card is in pile {number}.")  # most likely a slip
        for detail in range(1, _FEATHERS):
            piles = [row[detail] for row in self.rows if _is_whole(row)]
            lone = [pile for pile in sorted(set(piles)) if piles.count(pile) == 1]
            found += [text.format(detail=_(_LABELS[detail]), number=pile) for pile in lone[:3]]
        return found

    def _costs(self, deck: StoredDeck) -> list[str]:
        """What playing with it would put aside."""
        header, installed, found = self.app.unfinished(self.game), self._installed(), []
        if header and header["deck"] != deck.fingerprint:
            found.append(_("The unfinished game can go on only with its own deck."))
        changed = installed and installed.fingerprint != deck.fingerprint
        if installed and changed and installed.key(0)[:_BOX] == self.box:
            found.append(_("It has no names or photos. To keep those, correct your file."))
        return found

    def _installed(self) -> StoredDeck | None:
        return open_deck(self.app.store.open_file, self.game, self.game)

    def _use(self, deck: LearnedDeck, lesson: bytes) -> Step:
        store, game, installed = self.app.store, self.game, self._installed()
        if installed and installed.fingerprint == deck.fingerprint:
            return self._go_back()  # its CSV has been installed, and may have names and photos
        if not write_long(store, game + " " + deck.fingerprint, lesson):
            return refuse(self.app, _("Not saved"), _("See Self-test."))
        _set_in_use(store, game, [deck.fingerprint, installed.fingerprint if installed else ""])
        # An older one is needed until the result of its last game has been filed.
        needed = [deck.fingerprint] + [header["deck"] for header in store.games.values()]
        for name in [] if store.unfiled else list(store.long_settings()):
            if name.startswith(game + " ") and name.split()[1] not in needed:
                write_long(store, name, b"")
        return self._play_with(deck)

    def _go_back(self) -> Step:
        deck = self._installed()
        if not deck:
            return refuse(self.app, _("No deck"), _("Run birdtable install on a computer."))
        _set_in_use(self.app.store, self.game, [])
        return self._play_with(deck)

    def _play_with(self, deck: StoredDeck) -> Step:
        self.app.decks[self.game], self.app.table = deck, None
        self.app.sound("saved")
        return RETURN


class _Piles(Mode):
    """One detail. A pile is saved as it is left. A card that is tapped again moves to this pile."""

    takes_stickers = True
    has_work = True

    def __init__(self, lesson: _Lesson, detail: int, label: str) -> None:
        super().__init__(lesson.app)
        self.lesson, self.detail, self.label = lesson, detail, label
        self.pile = max([1] + [row[detail] for row in lesson.rows if row[detail] != _NO_PILE])
        self.tapped: list[bytes] = []  # stickers that are not saved in this pile yet
        self.note = ""

    def _count(self) -> int:
        saved = [row for row in self.lesson.rows if row[self.detail] == self.pile]
        return len(saved) + len(self.tapped)

    def page(self) -> Number:
        title = _("{detail}: pile {number}")
        if _by_number(self.lesson.game):
            title = _("Tap all the {number}s")
        elif self.detail == _FEATHERS:
            title = ngettext("{count} feather", "{count} feathers", self.pile)
        title = title.format(detail=self.label, number=self.pile, count=self.pile)
        count = self._count()
        figure = ngettext("{count} card", "{count} cards", count).format(count=count)
        return Number(title, figure, None, self.note)

    def actions(self) -> Actions:
        ok = _("Next pile") if self._count() else _("Done")
        undo = _("Undo") if self.tapped else _("Stop")
        tap = Tap("sticker", "", ANYBODY, (), ())
        return offer(_("Tap every card of this pile"), ok, "-1", "+1", tap, undo=undo)

    def sticker(self, uid: bytes) -> Step | None:
        app, lesson = self.app, self.lesson
        for player in app.store.players:
            if player.token == uid:
                text = _("This is {name}'s token.").format(name=player.name)
                return refuse(app, _("Already in use"), text)
        place, key = lesson.place_of(uid), app.store.stickers.key_of(uid)
        if key and key[:_BOX] != lesson.box and not lesson.moving:
            text = _(
                "That sticker is on a card of another deck. "
                "If you go on, it moves to this deck, and so does every other that you tap."
            )
            return refuse(app, _("Already in use"), text, _("Move it"), lambda: self._move(uid))
        new = [each for each in self.tapped if lesson.place_of(each) < 0]
        if place < 0 and uid not in new and len(lesson.cards() + [0] * len(new)) >= MOST_CARDS:
            text = _("A deck has at most {count} cards.").format(count=MOST_CARDS)
            return refuse(app, _("No room"), text)
        was = lesson.rows[place][self.detail] if place >= 0 else _NO_PILE
        if place < 0:
            place = _free_places(lesson)[new.index(uid) if uid in new else len(new)]
        self.note = "" if _by_number(lesson.game) else _bird(place) + ". "
        if was == self.pile or uid in self.tapped:
            self.note += _("It is in this pile already.")
        else:
            self.tapped.append(uid)
            self.note += "" if was == _NO_PILE else _("Moved from {number}.").format(number=was)
        app.sound("taken")
        return None

    def _move(self, uid: bytes) -> Step | None:
        self.lesson.moving = True
        return self.sticker(uid)

    def _save(self) -> Step | None:
        """The box comes first, then the stickers, then the pile: a cut leaves nothing amiss."""
        lesson, store, detail = self.lesson, self.app.store, self.detail
        if not lesson.rows and (refusal := lesson.save(lesson.box)):
            return refusal
        rows, free = list(lesson.rows), _free_places(lesson)
        for uid, place in [(uid, lesson.place_of(uid)) for uid in self.tapped]:
            if place < 0:
                place = free.pop(0)
                rows[place : place + 1] = [lesson.blank]
                if not store.stick(uid, lesson.box + bytes((place,))):
                    return self._no_room()
            rows[place] = rows[place][:detail] + bytes((self.pile,)) + rows[place][detail + 1 :]
        return lesson.save(lesson.box + b"".join(rows))

    def _no_room(self) -> Step:
        def forget() -> None:
            decks = [open_deck(app.store.open_file, game, game) for game in GAMES]
            boxes = [read_long(app.store, game)[:_BOX] for game in GAMES]
            app.store.forget_stickers(
                lambda key: (
                    key[:_BOX] in boxes
                    or any(deck and deck.card(key) >= 0 for deck in decks + [app.find(key)[0]])
                )
            )

        app = self.app
        text = _(
            "I have room for no more stickers, unless I forget those of decks that are not "
            "installed."
        )
        return refuse(app, _("No room"), text, _("Forget those"), forget)

    def press(self, button: str) -> Step | None:
        """The menu can stop the lesson, so the pile is saved first."""
        return (self.move(0) if button == "menu" else None) or super().press(button)

    def move(self, by: int) -> Step | None:
        if self.tapped:
            if refusal := self._save():
                return refusal
            self.app.sound("saved")
        least = 0 if self.detail == _FEATHERS else 1
        self.pile = max(least, min(_MOST_PILES, self.pile + by))
        self.tapped, self.note = [], ""
        return None

    def ok(self) -> Step | None:
        return self.move(1) if self._count() else CLOSE

    def undo(self) -> Step | None:
        if not self.tapped:
            return CLOSE
        self.tapped.pop()
        self.note = ""
        self.app.sound("undo")
        return None


def _free_places(lesson: _Lesson) -> list[int]:
    """New rows come first, since the deck in use may still have a card that was taken out."""
    emptied = [at for at, row in enumerate(lesson.rows) if row == lesson.blank]
    return list(range(len(lesson.rows), MOST_CARDS)) + emptied


class _TakingOut(Mode):
    takes_stickers = True

    def __init__(self, lesson: _Lesson) -> None:
        super().__init__(lesson.app)
        self.lesson = lesson

    def page(self) -> Number:
        count = len(self.lesson.cards())
        figure = ngettext("{count} card", "{count} cards", count).format(count=count)
        return Number(_("Take a card out"), figure, None, "")

    def actions(self) -> Actions:
        return offer(_("Tap the card"), _("Done"), tap=Tap("sticker", "", ANYBODY, (), ()))

    def sticker(self, uid: bytes) -> Step | None:
        lesson = self.lesson
        place, rows = lesson.place_of(uid), list(lesson.rows)
        if place not in lesson.cards():
            return refuse(self.app, _("Take a card out"), _("That card is in no pile."))
        rows[place] = lesson.blank
        refusal = lesson.save(lesson.box + b"".join(rows))
        if not refusal:
            self.app.sound("undo")
        return refusal
