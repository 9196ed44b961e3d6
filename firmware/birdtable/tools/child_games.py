"""Two little games for one child and a few real cards, and the album of the birds found."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from birdtable import storage
from birdtable.games import kind_of
from birdtable.pages import ANYBODY, Actions, Bird, Mark, Player, Riddle, Tap
from birdtable.rules.cards import HOUSE_RULES
from birdtable.shell.app import App, bird
from birdtable.shell.mode import CLOSE, Item, Menu, Mode, Step, item, offer, replace
from birdtable.storage.decks import StoredDeck
from birdtable.text import _, ngettext

_GOAL = 8  # stars
_CLIMB = 2  # right answers in a row, for the next level
_MOST_LAID = 12
_ON_A_PAGE = 6  # of the album
_TRIES = 6  # to find two birds that a card finishes
_LAYING, _ASKING, _WRONG, _RIGHT, _OVER = range(5)
_PICTURE, _MEMORY, _NAME, _SONG = range(4)


class _Game(Mode):
    """The child taps the cards that are laid out, then wins a star for each answer."""

    number = 0  # in an album

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.takes_row = not app.table  # the cards of a game that is put aside may be used
        self.album = storage.players.Album(app.store, name)
        self.level, self.best = self.album.standing(self.number)
        self.deck: StoredDeck  # that of the first card laid
        self.laid: list[int] = []
        self.asked: list[int] = []  # since each laid card last had its turn
        self.phase = _LAYING
        self.stars = self.streak = 0
        self.missed = False  # this question has had a wrong answer
        self.tapped: Bird | None = None  # last
        self.hint = ""  # about the last tap

    def levels(self) -> int:
        raise NotImplementedError

    def pose(self) -> bool:
        """Choose the next question. False if the laid cards allow none."""
        raise NotImplementedError

    def answers(self, card: int) -> bool:
        raise NotImplementedError

    def answer(self, card: int) -> None:
        """A card of the deck has been tapped for the question."""
        raise NotImplementedError

    def riddle(self) -> tuple[Riddle, list[str | Bird]]:
        """The question or its answer, and what is said with it."""
        raise NotImplementedError

    def _told(self) -> tuple[Riddle, list[str | Bird]]:
        tapped = self.tapped
        if self.phase == _LAYING:
            text = self.hint or _("Lay out a few cards, and tap each.")
            if len(self.laid) > 1 and not self.hint:
                text = _("Tap more cards, or press OK.")
            birds: list[Bird | None] = [bird(self.deck, card) for card in self.laid]
            page = Riddle(birds or [None], (), text, 0, 0, ())
            return page, [tapped.name if tapped else "", text]
        if self.phase == _OVER:
            texts = [_("Well done!"), _("Best streak: {count}").format(count=self.best)]
            return self.riddle_of([tapped], "\n".join(texts)), list(texts)
        page, said = self.riddle()
        return page, ([self.hint] + said) if self.hint else said

    def riddle_of(
        self, birds: Sequence[Bird | None], text: str, last: str = "", marks: Sequence[Mark] = ()
    ) -> Riddle:
        """`last` is the sign on the last bird."""
        signs = [""] * (len(birds) - 1) + [last] if last else []
        return Riddle(birds, signs, text, self.stars, _GOAL, marks)

    def marks(self, cards: Sequence[int], rules: dict[str, object]) -> list[Mark]:
        verdict = kind_of(self.deck.game).verdict(self.deck, cards, rules)
        marks = verdict.marks if verdict else ()
        return [mark for mark in marks if mark.mark != "ignored" and mark.detail != "name"]

    def page(self) -> Riddle:
        return self._told()[0]

    def says(self) -> list[str | Bird]:
        return self._told()[1]

    def actions(self) -> Actions:
        game = self.deck.game if self.laid else ""
        if self.phase == _LAYING:
            ok = _("Start") if len(self.laid) > 1 else ""
            tap = Tap("any", game, ANYBODY, (), self.laid)
            return offer("", ok, _("Stop"), tap=tap, undo=_("Undo") if self.laid else "")
        if self.phase == _OVER:
            return offer("", _("Again"), _("Stop"))
        if self.phase == _RIGHT:
            return offer("", _("Go on"))
        tap = Tap("box", game, ANYBODY, [card for card in self.laid if self.answers(card)], ())
        if self.phase == _WRONG:
            return offer(self.hint or _("Not that one"), _("Try again"), tap=tap, usual="ok")
        return offer(self.hint, _("Again") if self.app.voice else "", right=_("Skip"), tap=tap)

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return True

    def tap(self, deck: StoredDeck, card: int) -> None:
        tapped, phase = bird(deck, card), self.phase
        if self.laid and deck is not self.deck:
            self.app.sound("refused")
            self.hint = _("That card is from the other deck.")
            if phase == _LAYING:
                self.tapped = None
            return
        self.app.sound("taken")
        self.hint = ""
        if phase == _LAYING:
            self._lay(deck, card)
        elif phase in (_ASKING, _WRONG):
            self.answer(card)
        elif phase == _RIGHT and tapped != self.tapped:  # the same card again is a slip
            self.ok()

    def _lay(self, deck: StoredDeck, card: int) -> None:
        self.deck, self.tapped = deck, bird(deck, card)
        if card in self.laid:
            return
        if len(self.laid) < _MOST_LAID:
            self.laid.append(card)
        else:
            self.tapped, self.hint = None, _("That is enough. Press OK.")

    def right(self, card: int) -> None:
        self.app.sound("group")
        self.phase, self.tapped = _RIGHT, bird(self.deck, card)
        self.stars += 1
        if not self.missed:
            self.streak += 1
            self.best = max(self.best, self.streak)
            if self.streak % _CLIMB == 0:
                self.level = min(self.level + 1, self.levels() - 1)
        self.album.keep(self.number, self.level, self.best)
        self.meet(card)

    def meet(self, card: int) -> None:
        self.album.add(self.deck.key(card), lambda key: self.app.find(key)[0])

    def wrong(self, card: int) -> None:
        self.app.sound("no_group")
        self.phase, self.tapped = _WRONG, bird(self.deck, card)
        self._miss()

    def _miss(self) -> None:
        if not self.missed:
            self.missed, self.streak, self.level = True, 0, max(0, self.level - 1)
            self.album.keep(self.number, self.level, self.best)

    def shuffled(self, cards: Sequence[int]) -> list[int]:
        left = list(cards)
        return [left.pop(self.app.chance(len(left))) for _card in cards]

    def in_turn(self) -> list[int]:
        """The laid cards, those first that have not had their turn."""
        self.asked = [card for card in self.asked if card in self.laid]
        if len(set(self.asked)) == len(self.laid):
            self.asked = self.asked[-1:]
        return self.shuffled([card for card in self.laid if card not in self.asked]) + self.asked

    def _ask(self) -> None:
        self.level, self.missed, self.hint = min(self.level, self.levels() - 1), False, ""
        if self.pose():
            self.phase = _ASKING
        else:
            self.app.sound("refused")
            self.phase, self.tapped, self.hint = _LAYING, None, _("Tap a different bird, too.")

    def ok(self) -> None:
        if self.phase == _RIGHT and self.stars == _GOAL:
            self.app.sound("winner")
            self.phase = _OVER
        elif self.phase in (_ASKING, _WRONG):
            self.phase, self.hint = _ASKING, ""
        else:
            self.stars %= _GOAL
            self._ask()

    def move(self, by: int) -> Step | None:
        if by < 0:
            return CLOSE
        self._miss()
        self._ask()
        return None

    def undo(self) -> Step | None:
        """From a question it goes back to the laid cards. No star is lost."""
        if self.phase == _OVER or not self.laid:
            return CLOSE
        if self.phase == _RIGHT:
            self.ok()
            return None
        if self.phase == _LAYING:
            self.laid.pop()
        self.phase, self.tapped, self.hint = _LAYING, None, ""
        return None


class FindTheBird(_Game):
    """By its picture, then two from memory, then by its spoken name, then by its song."""

    little_game = "find"
    way = _PICTURE  # in which this question is asked
    wanted: list[int]
    found: int | None = None  # the first of two
    looks = b""  # of each card's picture; empty if pictures tell nothing in this deck

    def _sings(self, card: int) -> bool:
        return bool(self.app.voice and self.app.voice.sings(bird(self.deck, card)))

    def levels(self) -> int:
        if not (self.app.voice and self.app.setting("sound") and self.deck.art == self.deck.game):
            return _NAME
        return _SONG + 1 if any(self._sings(card) for card in self.laid) else _SONG

    def _alike(self, one: int, other: int) -> bool:
        """Then either card answers for the other. Without pictures, the details are shown."""
        deck = self.deck
        if self.looks:
            return self.looks[one] == self.looks[other] or deck.name(one) == deck.name(other)
        return all(column[one] == column[other] for column in deck.columns[1:])

    def pose(self) -> bool:
        deck, screen, cards = self.deck, self.app.screen, self.in_turn()
        looks = screen.looks(deck.art, deck.size) if screen else b""
        self.looks = looks if any(looks) else b""
        self.way, self.found, first = self.level, None, cards[0]
        if self.way == _SONG:
            singers = [it for it in cards if it not in self.asked[-1:] and self._sings(it)]
            self.way, first = (_SONG, singers[0]) if singers else (_NAME, first)
        others = [card for card in cards if not self._alike(first, card)]
        self.wanted = [first] + others[:1] if self.way == _MEMORY else [first]
        self.asked += self.wanted
        return bool(others)

    def answers(self, card: int) -> bool:
        return any(self._alike(card, wanted) for wanted in self.wanted)

    def answer(self, card: int) -> None:
        if self.answers(card):
            left = [wanted for wanted in self.wanted if not self._alike(card, wanted)]
            if left:
                self.phase, self.wanted, self.found = _ASKING, left, card
                self.meet(card)
            else:
                self.right(card)
        elif self.found is None or not self._alike(card, self.found):
            self.wrong(card)

    def riddle(self) -> tuple[Riddle, list[str | Bird]]:
        deck, tapped, cards = self.deck, self.tapped, self.wanted
        first = bird(deck, cards[0])
        if tapped and self.phase == _RIGHT:
            return self.riddle_of([tapped], tapped.name, "tick"), [_("Yes!"), tapped.name, tapped]
        if tapped and self.phase == _WRONG:
            marks = self._details([first.card, tapped.card])
            said: list[str | Bird] = [_("Not that one"), tapped.name, _("Find this bird")]
            return self.riddle_of([first, tapped], "", "cross", marks), said + [first.name]
        if self.found is not None:
            found, text = bird(deck, self.found), _("And the other one?")
            return self.riddle_of([None, found], text, "tick"), [found.name, text]
        if self.way == _SONG:
            text = _("Who sings this?")
            return self.riddle_of([None], text), [text, first]
        text = _("Find these two") if len(cards) > 1 else _("Find this bird")
        birds = [bird(deck, card) for card in cards]
        said = [text]
        said += [each.name for each in birds]
        if self.way == _NAME:
            return self.riddle_of([None], first.name), said
        return self.riddle_of(birds, text, "", self._details(cards)), said

    def _details(self, cards: list[int]) -> list[Mark]:
        return [] if self.looks else self.marks(cards, {})


class FinishTheGroup(_Game):
    """Shrubbery counts more details at each level. Game of Birds adds a bird that does not fit."""

    little_game = "finish"
    number = 1
    pair: list[int]
    given: list[int]  # the pair as it is shown
    rules: dict[str, object]

    def _rules(self) -> list[dict[str, object]]:
        """For each level. The last is the table's own rule, however easy."""
        house = kind_of(self.deck.game).house_rules(self.app, self.deck)
        if kind_of(self.deck.game).by_number:
            return [house, house]
        most = len(house.get("details", ())) or 5
        return [{"details": it} for it in HOUSE_RULES[1].choices if 0 < len(it) < most] + [house]

    def levels(self) -> int:
        return len(self._rules())

    def _fit(self, cards: list[int]) -> bool:
        return kind_of(self.deck.game).agree(self.deck, cards, self.rules)

    def pose(self) -> bool:
        for level in range(self.level, -1, -1):
            self.rules = self._rules()[level]
            for card in self.in_turn():
                pair = self._pair_for(card, level)
                if pair:
                    self.pair, self.given = pair, pair[:]
                    self.asked.append(card)
                    if level and kind_of(self.deck.game).by_number:
                        self._add_odd_one()
                    return True
        return False

    def _others(self, card: int) -> list[int]:
        """Those that are laid out come last, since a child would tap them."""
        others = self.shuffled([other for other in range(self.deck.size) if other not in self.laid])
        return others + [other for other in self.laid if other != card]

    def _pair_for(self, card: int, level: int) -> list[int]:
        """Any two of the deck that `card` finishes. At first they are alike, if that can be."""
        deck, others = self.deck, self._others(card)
        if kind_of(deck.game).by_number:
            others = [other for other in others if self._fit([card, other])]
        elif not level:
            colors = deck.columns[1]
            others = [other for other in others if colors[other] == colors[card]][:_TRIES] + others
        for one in others[: 2 * _TRIES]:
            for other in others:
                if other != one and self._fit([one, other, card]):
                    return [one, other]
        return []

    def _add_odd_one(self) -> None:
        for card in self._others(self.pair[0]):
            if not self._fit([self.pair[0], card]):
                self.given.insert(self.app.chance(3), card)
                return

    def answers(self, card: int) -> bool:
        return card not in self.pair and self._fit(self.pair + [card])

    def answer(self, card: int) -> None:
        if self.answers(card):
            self.right(card)
        elif card not in self.pair:
            self.wrong(card)

    def riddle(self) -> tuple[Riddle, list[str | Bird]]:
        deck, tapped = self.deck, self.tapped
        said: list[str | Bird]
        if tapped and self.phase != _ASKING:
            cards = self.pair + [tapped.card]
            text, sign, said = tapped.name, "tick", [_("Yes!"), tapped.name]
            if self.phase == _WRONG:
                sign = "cross"
                said = [_("Not that one"), kind_of(deck.game).why(deck, cards, self.rules)[0]]
            birds: list[Bird | None] = [bird(deck, card) for card in cards]
            return self.riddle_of(birds, text, sign, self.marks(cards, self.rules)), said
        text = _("Which bird goes with these?")
        if len(self.given) > 2:
            text = _("Two go together. Find their third.")
        marks = [
            Mark(it.detail, it.label, it.values, "") for it in self.marks(self.given, self.rules)
        ]
        said = [text]
        said += [", ".join([mark.label] + list(mark.values)) for mark in marks if len(marks) < 3]
        if not kind_of(deck.game).by_number and any(len(set(it.values)) > 1 for it in marks):
            said.append(_("Each detail is all the same, or all different."))
        birds = [bird(deck, card) for card in self.given]
        return self.riddle_of(birds + [None], text, "", marks), said


class AlbumPages(Mode):
    """The birds that a player has found. A tapped card shows itself, as it does anywhere."""

    little_game = "album"

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.at = 0
        self.birds: list[tuple[StoredDeck, int]] = []
        keys, names = set(storage.players.Album(app.store, name).cards()), set()
        for game in sorted(app.decks):
            deck = app.decks[game]
            for card in range(deck.size):
                if deck.key(card) in keys and deck.name(card) not in names:
                    names.add(deck.name(card))
                    self.birds.append((deck, card))

    def page(self) -> Riddle:
        count = len(self.birds)
        if not count:
            return Riddle([None], (), _("The birds that you find go here."), 0, 0, ())
        text = ngettext("You have met {count} bird.", "You have met {count} birds.", count)
        birds = [bird(*each) for each in self.birds[self.at : self.at + _ON_A_PAGE]]
        return Riddle(birds, (), text.format(count=count), 0, 0, ())

    def says(self) -> list[str]:
        page = self.page()
        return ["" if self.at else page.text] + [each.name for each in page.birds if each]

    def actions(self) -> Actions:
        more = _("More") if len(self.birds) > _ON_A_PAGE else ""
        return offer("", _("Done"), more, more)

    def move(self, by: int) -> None:
        pages = (len(self.birds) + _ON_A_PAGE - 1) // _ON_A_PAGE
        self.at = (self.at // _ON_A_PAGE + by) % pages * _ON_A_PAGE


_MODES: dict[str, Callable[[App, str], Mode]] = {
    "find": FindTheBird,
    "finish": FinishTheGroup,
    "album": AlbumPages,
}


def begin(app: App, key: str, name: str) -> Mode:
    """With no `name` it asks who is playing, if it knows anybody."""
    return _MODES[key](app, name) if name or not app.store.players else _WhoPlays(app, key)


class _WhoPlays(Menu):
    """A player is chosen by their picture, their token or their bird."""

    def __init__(self, app: App, key: str) -> None:
        def choice(name: str, label: str, picture: Player | str) -> Item:
            return item(name, label, lambda: replace(_MODES[key](app, name)), picture=picture)

        self.names = [player.name for player in app.store.players]
        items = [
            choice(name, name, Player(at % 9, name, app.favorite(name)))
            for at, name in enumerate(self.names)
        ]
        super().__init__(app, _("Who is playing?"), items + [choice("", _("Guest"), "guest")])
        self.little_game = key

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return True

    def tap(self, deck: StoredDeck, card: int) -> Step | None:
        return self.token(self.app.owner(deck, card))

    def token(self, name: str) -> Step | None:
        self.app.sound("taken" if name else "refused")
        return self.items[self.names.index(name)].action() if name else None
