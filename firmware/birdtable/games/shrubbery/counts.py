"""Score only: the feathers facing each player, less those in their hand, tapped or typed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable.games.shrubbery.news import news, sums
from birdtable.games.table import Entry, Playing
from birdtable.pages import Actions, Number, Tally, Tap
from birdtable.rules import events as ev
from birdtable.shell.mode import CLOSE, RETURN, Menu, Step, item, show
from birdtable.text import _
from birdtable.tools.number import Typed, how_to_type

if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.rules.shrubbery import Shrubbery
    from birdtable.storage.decks import StoredDeck


class Counting(Playing):
    """The entry has no `player` until somebody says whose count it is: the next one is offered."""

    game: Shrubbery
    table: ShrubberyTable
    takes_row = True
    repeats = True

    @property
    def player(self) -> int:
        return self._waiting()[0] if self.entry.player is None else self.entry.player

    def _waiting(self) -> list[int]:
        return [player for player in self.game.order if self.game.scores[player] is None]

    def _feathers(self) -> tuple[int, int]:
        """Facing the player, and in their hand."""
        entry, count = self.entry, self.game.deck.count_feathers
        if entry.stage != "hand":
            return entry.typed.value if entry.typed else count(entry.cards), 0
        facing = entry.typed.value if entry.typed else count(entry.facing)
        return facing, entry.typed_hand.value if entry.typed_hand else count(entry.cards)

    def page(self) -> Tally | Number:
        table, entry, player = self.table, self.entry, self.table.players[self.player]
        facing, in_hand = self._feathers()
        if entry.stage == "hand":
            title, orders = _("{name}'s hand"), sums(table, facing, in_hand)
        elif entry.typed:
            title = _("{name}'s score").format(name=player.name)
            return Number(title, str(facing), player, how_to_type())
        else:
            title, orders = _("Facing {name}"), [] if entry.cards else news(table)
        birds = table.birds(entry.cards)
        return Tally(title.format(name=player.name), player, birds, str(facing - in_hand), orders)

    def actions(self) -> Actions:
        entry, in_hand = self.entry, self.entry.stage == "hand"
        source = "hand" if in_hand or entry.typed else "facing"
        tap = Tap(source, self.table.name, self.player, (), entry.cards)
        if in_hand and entry.cards:
            return self.offer(_("Tap the hand"), _("Score it"), tap=tap)
        if in_hand:
            return self.offer(_("Tap the hand, or type"), _("Score it"), "-10", "-1", tap)
        if entry.typed:
            return self.offer("", _("Score it"), "+10", "+1", tap, "ok")
        if entry.cards:
            return self.offer(_("Tap the next card"), _("Now the hand"), tap=tap)
        return self.offer(_("Tap the cards, or type"), _("None"), "+10", "+1", tap)

    def tap(self, deck: StoredDeck, card: int) -> None:
        entry = self.entry
        self.game.check_counted(entry.facing + entry.cards + [card])
        self.app.sound("taken")
        if entry.typed:  # what was typed faces the player, so these are their hand
            entry.stage = "hand"
        if entry.typed_hand:
            entry.typed_hand.value += self.game.deck.feathers[card]
        entry.cards.append(card)

    def token(self, name: str) -> Step | None:
        """The token, the cards that face its owner, the token, the hand, and any token."""
        named = [player for player in self._waiting() if self.table.names[player] == name]
        if not named:
            return super().token(name)
        entry, player = self.entry, named[0]
        begun = entry.cards or entry.typed or entry.stage == "hand"
        if entry.player is None or (entry.player != player and not begun):
            entry.player, entry.stage = player, entry.stage or "facing"
            if entry.cards and entry.stage != "hand":
                self._to_the_hand()
        elif entry.player != player:
            then = Entry()
            then.player, then.stage = player, "facing"
            return self.table.enter(self._event(), then)
        elif entry.stage == "hand":
            return self.table.enter(self._event())
        else:
            self._to_the_hand()
        self.app.sound("taken")
        return None

    def _to_the_hand(self) -> None:
        entry = self.entry
        entry.facing, entry.cards, entry.stage = entry.cards, [], "hand"

    def _event(self) -> bytes:
        entry = self.entry
        if entry.typed or entry.typed_hand:
            facing, in_hand = self._feathers()
            return ev.event(ev.SCORE, self.player, ev.pack(facing - in_hand))
        facing_cards = entry.facing if entry.stage == "hand" else entry.cards
        return ev.event(ev.COUNT, self.player, [len(facing_cards)] + entry.facing + entry.cards)

    def _type(self, button: str, held: bool) -> None:
        entry = self.entry
        if entry.stage == "hand":
            entry.typed_hand = entry.typed_hand or Typed()
            entry.typed_hand.press(button, held)
        else:
            entry.typed, entry.stage = entry.typed or Typed(), "facing"
            entry.typed.press(button, held)

    def move(self, by: int) -> None:
        self._type("right" if by > 0 else "left", False)

    def held(self, button: str) -> None:
        self._type(button, True)

    def ok(self) -> Step | None:
        table, entry = self.table, self.entry
        if entry.typed or entry.typed_hand or (entry.stage == "hand" and entry.cards):
            return table.enter(self._event())
        if entry.stage != "hand":
            self._to_the_hand()
            return None
        # No run of nervous OKs gets past this.
        items = [item("no", _("No, tap the hand"), lambda: CLOSE)]
        items.append(item("yes", _("Yes, it is empty"), lambda: table.enter(self._event())))
        return show(Menu(self.app, _("An empty hand?"), items))

    def undo(self) -> Step | None:
        entry = self.entry
        if entry.cards:
            card = entry.cards.pop()
            if entry.typed_hand:
                entry.typed_hand.value -= self.game.deck.feathers[card]
        elif entry.typed_hand:
            entry.typed_hand = entry.typed_hand if entry.typed_hand.back() else None
        elif entry.stage == "hand":
            entry.cards, entry.facing, entry.stage = entry.facing, [], "facing"
        elif entry.typed:
            entry.typed = entry.typed if entry.typed.back() else None
        elif entry.stage and len(self._waiting()) == len(self.game.order):
            self.table.entry = Entry()  # back to the standings
        else:
            return super().undo()
        return RETURN
