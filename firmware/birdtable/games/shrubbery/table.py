"""A game of Shrubbery in play: its mode for each state, and its scores."""

from birdtable.games.table import Table
from birdtable.pages import Score
from birdtable.rules.refusal import Refusal
from birdtable.rules.shrubbery import COUNTS, FIRST_CARD, HANDS, Shrubbery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.shell.mode import Mode


class ShrubberyTable(Table):
    game: Shrubbery
    rules_class = Shrubbery

    def playing(self) -> "Mode":
        game = self.game
        counting = self.entry.stage or len(game.unscored()) < len(game.order)
        if game.phase == FIRST_CARD or (game.phase == COUNTS and not counting):
            from birdtable.games.shrubbery.between import BetweenRounds, Resting

            return Resting(self) if game.phase == COUNTS else BetweenRounds(self)
        if game.phase == COUNTS:
            from birdtable.games.shrubbery.counts import Counting

            return Counting(self)
        if game.owed():
            from birdtable.games.row import Holding
            from birdtable.games.shrubbery.news import news

            return Holding(self, game.mover == game.seat, news(self))
        if game.phase == HANDS and self.entry.ago is None:
            from birdtable.games.shrubbery.hands import LeftoverHands

            return LeftoverHands(self)
        if game.turn == game.seat and self.entry.player is None:
            from birdtable.games.shrubbery.own_turn import OwnTurn

            return OwnTurn(self)
        from birdtable.games.shrubbery.turn import TakingTurn

        return TakingTurn(self)

    def score(self, player: int) -> Score:
        game = self.game
        gain = game.scores[player]
        if not game.begun:
            gain = game.rounds[-1][player] if game.rounds else None
        elif gain is None and game.phase != COUNTS:
            gain = game.layout.facing(player)
        return Score(self.players[player], game.totals[player], gain, ())

    def target(self) -> int:
        game = self.game
        return max([1] + self.game.totals) if game.rules.get("one_round") else game.target

    def check_hand(self, player: int, cards: list[int], allowed: bool) -> None:
        """Refuse cards that the player cannot be holding."""
        held = self.game.hands[player]
        self.game.check_cards(cards, player, allowed)
        if len(cards) > held and not allowed:
            raise Refusal("hand_too_small", "S5", cards, held)
