"""The end of a followed round: each leftover hand is tapped, and counts on its last card."""

from birdtable.games.shrubbery.news import news, sums
from birdtable.games.table import Playing
from birdtable.pages import Tally, Tap
from birdtable.rules import events as ev
from birdtable.rules.refusal import Refusal
from birdtable.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.pages import Actions
    from birdtable.rules.shrubbery import Shrubbery
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck


class LeftoverHands(Playing):
    game: "Shrubbery"
    table: "ShrubberyTable"
    takes_row = True

    def __init__(self, table: "ShrubberyTable") -> None:
        super().__init__(table)
        game = self.game
        self.waiting = [player for player in game.order if game.scores[player] is None]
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
        orders = [] if self.entry.cards else news(table)
        if game.log.last()[0] not in (ev.HAND, ev.ALLOWED_HAND) and not self.entry.cards:
            out = [player for player in game.order if not game.hands[player]]
            if out:
                orders.append(table.order("say", _("Round over: {name} has no cards."), out[0]))
            elif not game.tree:
                orders.append(table.order("say", _("Round over: the tree is empty.")))
        player = table.players[self.player]
        birds = [None] * len(cards) if cards is not self.entry.cards else table.birds(cards)
        facing, in_hand = game.layout.facing(self.player), game.deck.count_feathers(cards)
        orders += sums(table, facing, in_hand) if cards else []
        title = _("{name}'s hand").format(name=player.name)
        return Tally(title, player, birds + [None] * self._left(), str(facing - in_hand), orders)

    def actions(self) -> "Actions":
        left, other = self._left(), _("Who?") if len(self._holders()) > 1 else ""
        tap = Tap("hand", self.table.name, self.player, (), self.entry.cards)
        if self.entry.allowed:
            return self.offer(_("Tap the hand"), _("Score it"), other, other, tap)
        if left > 0:
            say = ngettext("Tap {count} card", "Tap {count} cards", left).format(count=left)
            return self.offer(say, "", other, other, tap)
        return self.offer("", _("Score it"), other, other)

    def tap(self, deck: "StoredDeck", card: int) -> "Step | None":
        game, entry, cards = self.game, self.entry, self._cards() + [card]
        game.check_cards(cards, self.player, entry.allowed)
        if self._left() < 1 and not entry.allowed:
            raise Refusal("hand_size", "S14", cards, game.hands[self.player])
        self.app.sound("taken")
        entry.cards.append(card)
        entry.player = self.player
        return None if entry.allowed or self._left() else self.ok()

    def token(self, name: str) -> "Step | None":
        for player in self._holders():
            if self.table.players[player].name == name:
                self.app.sound("taken")
                self.player = self.entry.player = player
                return None
        return super().token(name)

    def move(self, by: int) -> None:
        waiting = self._holders()
        self.player = self.entry.player = waiting[(waiting.index(self.player) + by) % len(waiting)]

    def ok(self) -> "Step":
        kind = ev.ALLOWED_HAND if self.entry.allowed else ev.HAND
        return self.table.enter(ev.event(kind, self.player, self._cards()))
