"""A person's turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable import rules
from birdtable.games import kind_of, shrubbery
from birdtable.games.playing import Playing
from birdtable.pages import Actions, Place, Tap, Turn, Verdict
from birdtable.rules import events as ev
from birdtable.rules.cards import SHRUBBERY
from birdtable.rules.game import Refusal
from birdtable.rules.layout import DOWN, RIGHT, Layout, step_of
from birdtable.rules.shrubbery import Shrubbery
from birdtable.shell.mode import RETURN, Step, ask_referee, ask_why, show, showing
from birdtable.storage.decks import StoredDeck
from birdtable.text import _

if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyEntry, ShrubberyTable


class TakingTurn(Playing):
    """Tap the cards, choose their place on the map, OK. Or pass."""

    game: Shrubbery
    table: ShrubberyTable
    entry: ShrubberyEntry

    def __init__(self, table: ShrubberyTable) -> None:
        super().__init__(table)
        self._find_places()

    def _find_places(self) -> None:
        """A lifted card may be only a look, or part of a question, so it narrows if it can."""
        table, game, entry = self.table, self.game, self.entry
        self.player = game.turn if entry.player is None else entry.player
        self.takes_row = self.player == game.seat
        self.layout = game.layout_for(self.player)
        if entry.ago:
            self.layout = rules.changes.layout_then(game, entry.ago, self.player)
        self.places = _places(table, self.layout, self.player, entry.near)
        insists = entry.pointed and len(entry.cards) > 1
        if not (self.places or entry.near is None or insists):
            self.places = _places(table, self.layout, self.player)
        self.repeats = bool(self.places)
        if self.places and entry.place not in self.places:
            entry.place = self.places[0]
        self.verdict: Verdict | None = None
        if len(entry.cards) > 1 and not (self.places or entry.allowed):
            try:
                self.verdict = _verdict(table, self.layout)[0]
            except Refusal:
                pass  # another order, or another card, may still do

    def page(self) -> Turn | Place | Verdict:
        table, game, entry = self.table, self.game, self.entry
        if self.places:
            at = self.places.index(entry.place)
            places = self.places[at:] + self.places[:at]
            return table.place_page(self.layout, entry.cards, places, self.player, at > 0)
        if self.verdict:
            return self.verdict
        text = ""
        if entry.passing:
            text = _("{name} passes, and draws a card.")
        elif entry.ago is not None:
            text = _("This is the turn that nobody tapped.")
        elif entry.allowed:
            text = _("Any place will be allowed.")
        orders = [table.order("say", text, self.player)] if text else []
        if entry.ago is None:
            orders = table.passed(game.skipped_for(self.player)) + orders
        if not (orders or entry.cards):
            orders = table.news()
        counts = _("{hand} in hand, {tree} in the tree")
        note = counts.format(hand=game.hands[self.player], tree=game.tree)
        return Turn(table.players[self.player], table.birds(entry.cards), orders, note)

    def actions(self) -> Actions:
        entry, count = self.entry, len(self.places)
        tap = Tap("play", self.table.name, self.player, (), entry.cards)
        if self.places:
            say = _("Place {number} of {count}")
            say = say.format(number=self.places.index(entry.place) + 1, count=count)
            other = _("Move") if count > 1 else ""
            return self.offer(say, _("Lay them"), other, other, tap, "ok")
        if entry.cards:
            if self.verdict:
                return self.offer(_("The next card starts again"), _("Why?"), tap=tap, usual="undo")
            return self.offer(_("Tap the next card"), _("Why?"), tap=tap)
        if entry.passing:
            say = _("Pass?")
            if self._next_may_tap():
                after = self.table.players[self.game.after(self.player)]
                say = _("OK, or {name} taps a card").format(name=after.name)
                tap = Tap("play", self.table.name, after.number, (), ())
            return self.offer(say, _("Yes, pass"), _("No"), tap=tap, usual="ok")
        # OK is never a pass: a second OK must not play for the next player.
        return self.offer(_("Tap your cards"), _("Map"), _("Referee"), _("Pass"), tap)

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return deck is self.table.deck and bool(self.entry.cards or not self.game.seen[card])

    def tap(self, deck: StoredDeck, card: int) -> Step | None:
        entry = self.entry
        if entry.passing and self._next_may_tap():
            self.game.check_cards((card,), -1)
            return self.table.enter(ev.event(ev.PASS), self.table.entry_class((card,)), "taken")
        entry.passing = False
        if entry.hinted and card in entry.cards:
            self.app.sound("taken")
            return None
        # After "No group" the next card begins anew, unless it is the neighbour that was meant.
        again = self.verdict and entry.pointed and self.game.seen[card]
        meant = again and _places(self.table, self.layout, self.player, card)
        entry.hinted = entry.pointed = False
        if self.verdict and not meant:
            entry.cards, entry.near = [], None
        if self.game.seen[card]:
            question = self._lifted(card)
            if question:
                return question
        else:
            cards, most = entry.cards + [card], max(self.game.hands)  # it may be anybody's play
            self.game.check_cards(cards, self.player, entry.allowed)
            if len(cards) > most and not entry.allowed and entry.ago is None:
                raise Refusal("hand_too_small", "S5", cards, self.game.hands[self.player])
            self.app.sound("taken")
            entry.cards.append(card)
            entry.place = 0
        self._find_places()
        if self.verdict:
            self.app.sound("no_group")
        return None

    def shown(self, deck: StoredDeck, card: int) -> None:
        if deck is self.table.deck:
            self.entry.near = card

    def _next_may_tap(self) -> bool:
        """Once Right has been pressed, the next person's first card confirms the pass."""
        game = self.game
        people = game.seat not in (self.player, game.after(self.player))
        return people and game.tree > 1 and self.entry.player is None

    def _lifted(self, card: int) -> Step | None:
        """A card of the shrubbery narrows the places to those near it, or is part of a question."""
        table, entry = self.table, self.entry
        self.app.sound("taken")
        before, entry.near = entry.near, card
        third = len(entry.cards) == 1 and before not in (None, card)
        if entry.cards and not (third and not _places(table, self.layout, self.player, card)):
            entry.pointed = True
            return None
        cards = entry.cards + [before or 0, card] if third else [card]
        entry.cards, entry.near = [], None
        self._find_places()
        if third:
            self.app.sound("group" if self.layout.is_group(cards) else "no_group")
        return ask_referee(table.deck, cards)

    def _why_not(self) -> Step:
        page, line, whole = _verdict(self.table, self.layout)
        why = ask_why(self.table.deck, line, "S6" if whole else "")
        return why if self.verdict else show(showing(self.app, page, _("Why?"), lambda: why))

    def token(self, name: str) -> Step | None:
        """It says whose turn this is, and confirms what the screen shows if that suits them."""
        game, entry = self.game, self.entry
        named = [player for player in game.order if self.table.names[player] == name]
        if not named or (named[0] != self.player and (entry.ago is not None or self.takes_row)):
            return super().token(name)
        if named[0] == game.mover != self.player and not (entry.cards or entry.passing):
            self.app.sound("taken")  # it confirms their last play a second time
            return None
        if game.seat in game.skipped_for(named[0]) and entry.ago is None:
            raise Refusal("device_first")
        shown = entry.place if self.places else None
        if named[0] != self.player:
            entry.player = named[0]
            self._find_places()
        if entry.passing or shown in self.places:
            return self.ok()
        self.app.sound("refused" if entry.cards and not self.places else "taken")
        return None

    def move(self, by: int) -> Step | None:
        entry = self.entry
        if self.places:
            entry.place = self.places[(self.places.index(entry.place) + by) % len(self.places)]
        elif by > 0 or entry.passing:
            entry.passing = by > 0
        else:
            return ask_referee()
        return None

    def ok(self) -> Step:
        table, entry = self.table, self.entry
        if self.places:
            event = ev.play(table.as_shown(entry.place, entry.cards), entry.place, entry.allowed)
        elif entry.cards:
            return self._why_not()
        elif entry.passing:
            event = ev.event(ev.PASS)
        else:
            return show(shrubbery.menu.Looking(table))
        if entry.ago is None:
            in_turn = self.player == self.game.turn
            return table.enter(event if in_turn else ev.event(ev.CLAIM, self.player, event))
        return shrubbery.missed_turn.enter(table, self.player, entry.ago, event)

    def undo(self) -> Step | None:
        entry = self.entry
        entry.near = None
        if entry.passing or entry.pointed:
            entry.passing = entry.pointed = False
        elif entry.player is not None and not entry.cards:
            self.table.entry = entry.interrupted or self.table.entry_class()
        else:
            entry.place = 0
            return super().undo()
        return RETURN


def _places(
    table: ShrubberyTable, layout: Layout, player: int, near: int | None = None
) -> list[int]:
    """Where the entry's cards can go. The richest is first: it is the one most often meant."""
    entry, cards, ranked = table.entry, table.entry.cards, []
    if cards:
        for place in layout.anywhere(len(cards)) if entry.allowed else layout.openings(cards):
            try:
                turned = layout.turned(table.as_shown(place, cards), place, entry.allowed)
            except Refusal:
                continue
            if (near is None and not entry.ago) or _suits(table, layout, place, turned, near):
                ranked.append((-layout.won(turned, player), place & 1, place))
    ranked.sort()
    return [each[-1] for each in ranked]


def _suits(
    table: ShrubberyTable, layout: Layout, place: int, turned: list[int], near: int | None
) -> bool:
    """A missed turn cannot lie where later cards do. A lifted card must be near the play."""
    now = table.game.layout.cards
    cells = layout.cells(place, len(table.entry.cards))
    if any(cell in now for cell in cells):
        return False
    beside = [now.get(cell + step) for cell in cells for step in (RIGHT, DOWN, -RIGHT, -DOWN)]
    return near is None or near in turned or near in beside


def _verdict(table: ShrubberyTable, layout: Layout) -> tuple[Verdict, list[int], bool]:
    """The verdict on the cards, or on the line that comes nearest to being their group.

    With it come that line, and whether a part of it would have been a group.
    """
    line, whole = table.entry.cards, False
    if not layout.broken(line):
        line, whole = _nearest(table, layout, table.entry.near)
    kind = kind_of(SHRUBBERY)
    page = kind.verdict(table.deck, line, kind.rules_now(table.app, table.deck))
    assert page
    summary = _("The whole line must be the group") if whole else page.summary
    return Verdict(page.title, False, page.birds, page.marks, summary), line, whole


def _nearest(table: ShrubberyTable, layout: Layout, near: int | None) -> tuple[list[int], bool]:
    """A line, through `near` if that is given; and whether part of it would make a group."""
    cards = table.entry.cards
    best, line = None, cards
    # A line with one card that does suit them is most likely the one that was meant.
    suiting = {card for card in layout.cards.values() if layout.is_group(cards + [card])}
    for place in layout.anywhere(len(cards)):
        run = layout.run(place >> 1, step_of(place), cards)
        if len(run) < 3 or (near is not None and near not in run):
            continue
        unlikely = suiting.isdisjoint(run)
        if best and best <= (unlikely, 1, len(run)) and not layout.strict_touch:
            continue  # it cannot come nearer, and judging it is the slow part
        broken = layout.broken(run)
        if not broken:
            layout.turned(table.as_shown(place, cards), place)  # strict touch may be in the way
            continue
        rank = (unlikely, len(broken), len(run))
        if best is None or rank < best:
            best, line = rank, run
    if best is None:
        raise Refusal("too_short", "S3", cards)
    return line, not best[0]
