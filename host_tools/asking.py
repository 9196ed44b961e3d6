"""Game of Birds with every hand known: dealing, asking and drawing (B1, B3, B5 to B7)."""

from collections.abc import Sequence

from birdtable.rules import events as ev
from birdtable.rules.birds import Birds, find_book
from birdtable.rules.game import Refusal


class Deal:
    """The cards of `game`, dealt from `shuffled`. The pile is drawn from its end."""

    def __init__(self, game: Birds, shuffled: Sequence[int]) -> None:
        self.game = game
        self.pile = list(shuffled)
        self.hands = [[self.pile.pop() for _ in range(game.hand_size)] for _ in range(game.players)]
        self.turn = game.starter

    def ask(self, asked: int, category: int) -> int | None:
        """The player in turn asks. Returns the card handed over, or None once the turn ends."""
        if self.game.over:
            raise Refusal("game_over", "B8")
        if asked == self.turn or not 0 <= asked < self.game.players:
            raise Refusal("ask_another", "B5")
        for card in self.hands[asked]:
            if self.game.category[card] == category:
                self.hands[asked].remove(card)
                self.hands[self.turn].append(card)
                return card
        if self.pile:
            self.hands[self.turn].append(self.pile.pop())
        self.turn = (self.turn + 1) % self.game.players
        return None

    def book_in_hand(self, player: int) -> list[int]:
        return find_book(self.game, self.hands[player])

    def lay(self, player: int, cards: Sequence[int]) -> None:
        """A book may be laid as soon as it is held, in turn or not."""
        for card in cards:
            if card not in self.hands[player]:
                raise Refusal("not_held", "B4", (card,))
        self.game.apply(ev.event(ev.BOOK, player, cards))
        for card in cards:
            self.hands[player].remove(card)
