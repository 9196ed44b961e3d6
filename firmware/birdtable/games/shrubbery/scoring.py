"""Scoring a round of Shrubbery, and the standings between rounds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable.games import shrubbery
from birdtable.games.playing import Playing
from birdtable.pages import ANYBODY, Actions, Order, Standings, Tally, Tap, Turn
from birdtable.rules import events as ev
from birdtable.rules.game import COUNTS, Refusal
from birdtable.rules.shrubbery import Shrubbery
from birdtable.shell.mode import Step
from birdtable.storage.decks import StoredDeck
from birdtable.text import _, ngettext

if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyEntry, ShrubberyTable


class BetweenRounds(Playing):
    """The standings, until the next round's first card."""

    game: Shrubbery
    table: ShrubberyTable
    entry: ShrubberyEntry

    def page(self) -> Turn | Standings:
        table, game = self.table, self.game
        title = _("Round {number}").format(number=len(game.rounds) + 1)
        if game.begun or (game.phase == COUNTS and not game.rounds):
            return table.standings(title, ())
        if not game.rounds:
            order = table.order("say", _("Turn up the top card of the tree."))
            return Turn(table.players[game.starter], (), [order], title)
        orders = [table.order("deal", _("Deal again. {name} starts."), game.starter)]
        return table.standings(_("After round {number}").format(number=len(game.rounds)), orders)

    def actions(self) -> Actions:
        correct = _("Change a score") if self.game.rounds else ""
        tap = Tap("tree", self.table.name, ANYBODY, (), ())
        return self.offer(_("Tap the first card"), "", correct, correct, tap)

    def tap(self, deck: StoredDeck, card: int) -> Step:
        return self.table.enter(ev.event(ev.START, ev.NOBODY, (card,)), sound="taken")

    def move(self, by: int) -> Step | None:
        return shrubbery.corrections.change_a_score(self.table, by)


class LeftoverHands(Playing):
    """The end of a followed round: each hand is tapped, and counts on its last card."""

    game: Shrubbery
    table: ShrubberyTable
    entry: ShrubberyEntry
    takes_row = True

    def __init__(self, table: ShrubberyTable) -> None:
        super().__init__(table)
        game = self.game
        self.waiting = game.unscored()
        # The device's hand comes first: it needs no tapping.
        self.player = game.seat if game.seat in self.waiting else self.waiting[0]
        if self.entry.player in self.waiting:
            self.player = self.entry.player or 0

    def _cards(self) -> list[int]:
        own = self.player == self.game.seat and not self.entry.allowed
        return self.game.held() if own else self.entry.cards

    def _holders(self) -> list[int]:
        """Those whose hand the cards tapped so far could be."""
        game, count = self.game, len(self.entry.cards)
        if self.entry.allowed or not count:
            return self.waiting
        return [it for it in self.waiting if game.hands[it] >= count and it != game.seat]

    def _left(self) -> int:
        return 0 if self.entry.allowed else self.game.hands[self.player] - len(self._cards())

    def page(self) -> Tally:
        table, game, cards = self.table, self.game, self._cards()
        orders = [] if self.entry.cards else table.news()
        if ev.kind_of(game.log.last()) not in (ev.HAND, ev.ALLOWED_HAND) and not self.entry.cards:
            out = [player for player in game.order if not game.hands[player]]
            text = _("Round over.") if game.tree else _("Round over: the tree is empty.")
            if out:
                text = _("Round over: {name} has no cards.")
            orders.append(table.order("say", text, out[0] if out else None))
        player = table.players[self.player]
        birds = [None] * len(cards) if cards is not self.entry.cards else table.birds(cards)
        facing, in_hand = game.layout.facing(self.player), game.deck.count_feathers(cards)
        orders += sums(table, facing, in_hand) if cards else []
        title = _("{name}'s hand").format(name=player.name)
        return Tally(title, player, birds + [None] * self._left(), str(facing - in_hand), orders)

    def actions(self) -> Actions:
        left, other = self._left(), _("Who?") if len(self._holders()) > 1 else ""
        tap = Tap("hand", self.table.name, self.player, (), self.entry.cards)
        if self.entry.allowed:
            return self.offer(_("Tap the hand"), _("Score it"), other, other, tap)
        if left > 0:
            say = ngettext("Tap {count} card", "Tap {count} cards", left).format(count=left)
            return self.offer(say, "", other, other, tap)
        return self.offer("", _("Score it"), other, other)

    def tap(self, deck: StoredDeck, card: int) -> Step | None:
        game, entry, cards = self.game, self.entry, self._cards() + [card]
        game.check_cards(cards, self.player, entry.allowed)
        if self._left() < 1 and not entry.allowed:
            raise Refusal("hand_size", "S14", cards, game.hands[self.player])
        self.app.sound("taken")
        entry.cards.append(card)
        entry.player = self.player
        return None if entry.allowed or self._left() else self.ok()

    def token(self, name: str) -> Step | None:
        for player in self._holders():
            if self.table.players[player].name == name:
                self.app.sound("taken")
                self.player = self.entry.player = player
                return None
        return super().token(name)

    def move(self, by: int) -> None:
        waiting = self._holders()
        self.player = self.entry.player = waiting[(waiting.index(self.player) + by) % len(waiting)]

    def ok(self) -> Step:
        kind = ev.ALLOWED_HAND if self.entry.allowed else ev.HAND
        return self.table.enter(ev.event(kind, self.player, self._cards()))


def sums(table: ShrubberyTable, facing: int, in_hand: int) -> list[Order]:
    """S14."""
    text = _("{facing} facing, less {hand} in hand").format(facing=facing, hand=in_hand)
    return [table.order("say", text)]
