"""Score only: nobody follows the play, and each round is counted at its end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable import widgets
from birdtable.games.playing import Playing
from birdtable.games.shrubbery.scoring import BetweenRounds, sums
from birdtable.pages import ANYBODY, Actions, Number, Tally, Tap
from birdtable.rules import events as ev
from birdtable.rules.shrubbery import Shrubbery
from birdtable.shell.mode import CLOSE, RETURN, Menu, Notice, Step, item, show
from birdtable.storage.decks import StoredDeck
from birdtable.text import _
from birdtable.widgets.typing_in import Typed, how_to_type

if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyEntry, ShrubberyTable


class Resting(BetweenRounds):
    """Score only, at rest. A card asks the referee. OK, a token or typing begins the count."""

    def actions(self) -> Actions:
        tap = Tap("any", "", ANYBODY, (), ())
        table = self.table
        say = _("Type {name}'s score").format(name=table.names[self.game.order[0]])
        if any(map(table.has_token, self.game.order)):
            say = _("Round over? Tap your token")
        return self.offer(say, _("Count"), "+10", "+1", tap, "ok")

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return False

    def ok(self) -> Step:
        self.entry.counting = True
        return RETURN

    def move(self, by: int) -> Step:
        self.ok()
        self.table.mode().move(by)
        return RETURN

    def token(self, name: str) -> Step | None:
        if name not in [self.table.names[player] for player in self.game.order]:
            return super().token(name)
        self.ok()
        self.table.mode().token(name)
        return RETURN


class Counting(Playing):
    """Score only: the feathers facing a player, less those in their hand, tapped or typed.

    Until somebody says whose count it is, the next player is offered.
    """

    game: Shrubbery
    table: ShrubberyTable
    entry: ShrubberyEntry
    takes_row = True
    repeats = True

    @property
    def player(self) -> int:
        return self.game.unscored()[0] if self.entry.player is None else self.entry.player

    def _feathers(self) -> tuple[int, int]:
        """Facing the player, and in their hand."""
        entry, count = self.entry, self.game.deck.count_feathers
        if entry.facing is None:
            return entry.typed.value if entry.typed else count(entry.cards), 0
        facing = entry.typed.value if entry.typed else count(entry.facing)
        return facing, entry.typed_hand.value if entry.typed_hand else count(entry.cards)

    def page(self) -> Tally | Number:
        table, entry, player = self.table, self.entry, self.table.players[self.player]
        facing, in_hand = self._feathers()
        if entry.facing is not None:
            title, orders = _("{name}'s hand"), sums(table, facing, in_hand)
        elif entry.typed:
            title = _("{name}, this round").format(name=player.name)
            return Number(title, str(facing), player, how_to_type())
        else:
            title, orders = _("Facing {name}"), [] if entry.cards else table.news()
            if entry.questioned and not entry.cards:
                text = _("Those cards were only a question. To make them count, tap them again.")
                orders = [table.order("say", text)]
        birds = table.birds(entry.cards)
        return Tally(title.format(name=player.name), player, birds, str(facing - in_hand), orders)

    def actions(self) -> Actions:
        entry, in_hand = self.entry, self.entry.facing is not None
        source = "hand" if in_hand or entry.typed else "facing"
        tap = Tap(source, self.table.name, self.player, (), entry.cards)
        token = self.table.has_token(self.player)
        if in_hand:
            say = _("The hand, then your token") if token else _("Tap the hand, or type")
            if entry.cards:
                return self.offer(say if token else _("Tap the hand"), _("Score it"), tap=tap)
            left = f"{-entry.typed_hand.left():+d}" if entry.typed_hand else "-10"
            return self.offer(say, _("Score it"), left, "-1", tap)
        if entry.typed:
            return self.offer("", _("Score it"), f"{entry.typed.left():+d}", "+1", tap, "ok")
        if entry.cards:
            say = _("Next card, or your token") if token else _("Tap the next card")
            return self.offer(say, _("Now the hand"), tap=tap)
        return self.offer(_("Tap the cards, or type"), _("None"), "+10", "+1", tap)

    def tap(self, deck: StoredDeck, card: int) -> None:
        entry = self.entry
        self.game.check_counted((entry.facing or []) + entry.cards + [card])
        self.app.sound("taken")
        if entry.typed:  # what was typed faces the player, so these are their hand
            entry.facing = entry.facing or []
        if entry.typed_hand:
            entry.typed_hand.value += self.game.deck.feathers[card]
        entry.cards.append(card)

    def token(self, name: str) -> Step | None:
        """The token, the cards that face its owner, the token, the hand, and any token."""
        named = [player for player in self.game.unscored() if self.table.names[player] == name]
        if not named:
            if name not in [self.table.names[player] for player in self.game.order]:
                return super().token(name)
            self.app.sound("taken")
            return show(Notice(self.app, name, _("{name} is counted already.").format(name=name)))
        entry, player = self.entry, named[0]
        begun = entry.cards or entry.typed or entry.facing is not None
        if entry.player is None or (entry.player != player and not begun):
            entry.player = player
            if entry.cards and entry.facing is None:
                self._to_the_hand()
        elif entry.player != player:
            return self._finish(player, True)
        elif entry.facing is not None:
            return self._finish(None, True)
        elif begun:
            self._to_the_hand()
        else:  # it may have been tapped twice, and then the cards that follow are not the hand
            text = _("Tap the cards that face you. If there are none, press OK.")
            self.app.sound("refused")
            return show(Notice(self.app, name, text, _("None"), self._to_the_hand))
        self.app.sound("taken")
        return None

    def _finish(self, then: int | None, by_token: bool) -> Step:
        """Score, and go on to the player `then`. A hand is empty only if somebody says so."""
        table, entry, game = self.table, self.entry, self.game

        def score() -> Step:
            following = table.entry_class()
            following.player = then
            return table.enter(self._event(), following)

        if entry.typed if entry.facing is None else entry.cards or entry.typed_hand:
            return score()
        # One player a round may have gone out. No run of nervous OKs gets past the question.
        counted = [game.sums(player) for player in game.order if game.scores[player] is not None]
        likely = by_token and not any(it and not it[1] for it in counted)
        if entry.facing is None:
            likely = False
            self._to_the_hand()
        if by_token:
            self.app.sound("taken" if then is None else "refused")
        note = "" if then is None else _("Answer before the next card is tapped.")
        items = [item("no", _("No, tap the hand"), lambda: CLOSE, note)]
        items.append(item("yes", _("Yes, it is empty"), score, note))
        title = _("Is {name}'s hand empty?").format(name=table.names[self.player])
        question = _EmptyHand(self.app, title, items, int(likely))
        question.passing = then is None
        return show(question)

    def _to_the_hand(self) -> None:
        entry = self.entry
        entry.facing, entry.cards = entry.cards, []

    def _event(self) -> bytes:
        entry = self.entry
        if entry.typed or entry.typed_hand:
            facing, in_hand = self._feathers()
            return ev.event(ev.SCORE, self.player, ev.pack(facing - in_hand))
        own, hand = (entry.cards, []) if entry.facing is None else (entry.facing, entry.cards)
        return ev.event(ev.COUNT, self.player, [len(own)] + own + hand)

    def _typed(self) -> Typed:
        """The number that the buttons change, begun if need be."""
        entry = self.entry
        if entry.facing is None:
            entry.typed = entry.typed or Typed()
            return entry.typed
        entry.typed_hand = entry.typed_hand or Typed()
        return entry.typed_hand

    def move(self, by: int) -> None:
        self._typed().press(by)

    def held(self, button: str) -> None:
        self._typed().hold(button)

    def ok(self) -> Step | None:
        entry = self.entry
        if entry.typed or entry.facing is not None:
            return self._finish(None, False)
        self._to_the_hand()
        return None

    def undo(self) -> Step | None:
        entry = self.entry
        if entry.cards:
            card = entry.cards.pop()
            if entry.typed_hand:
                entry.typed_hand.value -= self.game.deck.feathers[card]
        elif entry.typed_hand:
            entry.typed_hand = entry.typed_hand if entry.typed_hand.back() else None
        elif entry.facing is not None:
            entry.cards, entry.facing = entry.facing, None
        elif entry.typed:
            entry.typed = entry.typed if entry.typed.back() else None
        elif len(self.game.unscored()) == len(self.game.order):
            self.table.entry = self.table.entry_class()  # back to the standings
        else:
            return super().undo()
        return RETURN


class _EmptyHand(Menu):
    """A card of the hand answers it, unless the next player has begun: it may then be theirs."""

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return True

    def tap(self, deck: StoredDeck, card: int) -> None:
        self.token("")

    def token(self, name: str) -> None:
        self.app.sound("refused")


def count_who(table: ShrubberyTable) -> Step:
    def pick(player: int) -> Step:
        entry.player, entry.counting = player, True
        return RETURN

    entry, waiting = table.entry, [table.players[player] for player in table.game.unscored()]
    tapped = entry.cards or entry.facing or entry.typed or entry.typed_hand
    title = _("Whose count is this?") if tapped else _("Count whom?")
    return show(widgets.choosing.Who(table.app, title, waiting, pick))
