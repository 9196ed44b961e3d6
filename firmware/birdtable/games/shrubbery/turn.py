"""A turn: tap the cards, choose their place on the map, OK. Or pass."""

from birdtable.games.shrubbery.news import news
from birdtable.games.shrubbery.places import as_shown, place_page, places_for
from birdtable.games.table import Entry, Playing
from birdtable.pages import Tap, Turn
from birdtable.rules import events as ev
from birdtable.rules.refusal import Refusal
from birdtable.shell.mode import RETURN, show, showing
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.pages import Actions, Place, Verdict
    from birdtable.rules.shrubbery import Shrubbery
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck


class TakingTurn(Playing):
    """The entry's `chosen` is a place, and its stage is "pass" once Right has been pressed."""

    game: "Shrubbery"
    table: "ShrubberyTable"

    def __init__(self, table: "ShrubberyTable") -> None:
        super().__init__(table)
        game, entry = self.game, self.entry
        self.player = game.turn if entry.player is None else entry.player
        self.takes_row = self.player == game.seat
        self.layout = game.layout
        if entry.ago:
            from birdtable.rules.missed import layout_then

            self.layout = layout_then(game, entry.ago)
        self._find_places()

    def _find_places(self) -> None:
        """One card and a lifted one may be the start of a question, so they narrow if they can."""
        table, entry = self.table, self.entry
        self.places = places_for(table, self.layout, self.player, entry.near)
        if not self.places and entry.near is not None and len(entry.cards) == 1:
            self.places = places_for(table, self.layout, self.player)
        self.repeats = bool(self.places)
        if self.places and entry.chosen not in self.places:
            entry.chosen = self.places[0]
        self.verdict: Verdict | None = None
        if len(entry.cards) > 1 and not (self.places or entry.allowed):
            from birdtable.games.shrubbery.no_place import why_not

            try:
                self.verdict = why_not(table, self.layout)[0]
            except Refusal:
                pass  # another order, or another card, may still do

    def page(self) -> "Turn | Place | Verdict":
        table, game, entry = self.table, self.game, self.entry
        if self.places:
            return place_page(table, self.layout, entry.cards, entry.chosen, self.player)
        if self.verdict:
            return self.verdict
        text = ""
        if entry.cards:
            text = _("No group yet.")
        elif entry.stage:
            text = _("{name} passes, and draws a card.")
        elif entry.ago is not None:
            text = _("This is the turn that nobody tapped.")
        elif entry.allowed:
            text = _("Any place will be allowed.")
        orders = [table.order("say", text, self.player)] if text else news(table)
        counts = _("{hand} in hand, {tree} in the tree")
        note = counts.format(hand=game.hands[self.player], tree=game.tree)
        return Turn(table.players[self.player], table.birds(entry.cards), orders, note)

    def actions(self) -> "Actions":
        entry, count = self.entry, len(self.places)
        tap = Tap("play", self.table.name, self.player, (), entry.cards)
        if self.places:
            say = _("Place {number} of {count}")
            say = say.format(number=self.places.index(entry.chosen) + 1, count=count)
            other = _("Other") if count > 1 else ""
            return self.offer(say, _("Lay them"), other, other, tap, "ok")
        if entry.cards:
            if self.verdict:
                return self.offer(_("The next card starts again"), _("Why?"), tap=tap, usual="undo")
            return self.offer(_("Tap another card"), _("Why?"), tap=tap)
        if entry.stage:
            say = _("Pass?")
            if self._next_may_tap():
                after = self.table.players[self.game.after(self.player)]
                say = _("OK, or {name} taps a card").format(name=after.name)
                tap = Tap("play", self.table.name, after.number, (), ())
            return self.offer(say, _("Yes, pass"), _("No"), tap=tap, usual="ok")
        # OK is never a pass: a second OK must not play for the next player.
        return self.offer(_("Tap your cards"), _("Map"), _("Referee"), _("Pass"), tap)

    def wants(self, deck: "StoredDeck", card: int) -> bool:
        return deck is self.table.deck and bool(self.entry.cards or not self.game.seen[card])

    def tap(self, deck: "StoredDeck", card: int) -> "Step | None":
        entry = self.entry
        if entry.stage and self._next_may_tap():
            self.game.check_cards((card,), -1)
            return self.table.enter(ev.event(ev.PASS), Entry((card,)), "taken")
        entry.stage = ""
        if self.verdict:  # after "No group", the next card begins anew
            entry.cards, entry.near = [], None
        if self.game.seen[card]:
            question = self._lifted(card)
            if question:
                return question
        else:
            # Nobody knows how many cards the player held at a turn that nobody tapped.
            self.game.check_cards(entry.cards + [card], self.player, entry.allowed)
            if entry.ago is None:
                self.table.check_hand(self.player, entry.cards + [card], entry.allowed)
            self.app.sound("taken")
            entry.cards.append(card)
            entry.chosen = 0
        self._find_places()
        if self.verdict:
            self.app.sound("no_group")
        return None

    def shown(self, deck: "StoredDeck", card: int) -> None:
        if deck is self.table.deck:
            self.entry.near = card

    def _next_may_tap(self) -> bool:
        """Once Right has been pressed, the next person's first card confirms the pass."""
        game = self.game
        people = game.seat not in (self.player, game.after(self.player))
        return people and game.tree > 1 and self.entry.player is None

    def _lifted(self, card: int) -> "Step | None":
        """A card of the shrubbery narrows the places to those near it, or is part of a question."""
        table, entry = self.table, self.entry
        self.app.sound("taken")
        before, entry.near = entry.near, card
        third = len(entry.cards) == 1 and before not in (None, card)
        if entry.cards and not (third and not places_for(table, self.layout, self.player, card)):
            return None
        from birdtable.tools.referee import Referee

        cards = entry.cards + [before or 0, card] if third else [card]
        entry.cards, entry.near = [], None
        self._find_places()
        if third:
            self.app.sound("group" if self.layout.is_group(cards) else "no_group")
        return show(Referee(self.app, table.deck, cards, self))

    def _why_not(self) -> "Step":
        from birdtable.games.shrubbery.no_place import why_not
        from birdtable.tools.refusals import reasons

        page, line, whole = why_not(self.table, self.layout)
        why = show(reasons(self.app, self.table.deck, line, "S6" if whole else ""))
        return why if self.verdict else show(showing(self.app, page, _("Why?"), lambda: why))

    def token(self, name: str) -> "Step | None":
        if name == self.table.players[self.player].name and (self.places or self.entry.stage):
            return self.ok()
        return super().token(name)

    def move(self, by: int) -> "Step | None":
        entry = self.entry
        if self.places:
            entry.chosen = self.places[(self.places.index(entry.chosen) + by) % len(self.places)]
        elif by > 0 or entry.stage:
            entry.stage = "pass" * (by > 0)
        else:
            from birdtable.tools.referee import Referee

            return show(Referee(self.app))
        return None

    def ok(self) -> "Step":
        table, entry = self.table, self.entry
        if self.places:
            event = ev.play(as_shown(table, entry.chosen, entry.cards), entry.chosen, entry.allowed)
        elif entry.cards:
            return self._why_not()
        elif entry.stage:
            event = ev.event(ev.PASS)
        else:
            from birdtable.games.shrubbery.looking import Looking

            return show(Looking(table))
        if entry.ago is None:
            return table.enter(event)
        from birdtable.games.shrubbery.late import enter_missed

        return enter_missed(table, self.player, entry.ago, event)

    def undo(self) -> "Step | None":
        entry = self.entry
        if entry.stage or entry.near is not None:
            entry.stage, entry.near = "", None
        elif entry.player is not None and not entry.cards:
            self.table.entry = entry.interrupted or Entry()
        else:
            entry.chosen = 0
            return super().undo()
        return RETURN
