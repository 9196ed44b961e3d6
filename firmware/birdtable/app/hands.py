"""The end of a followed round: each leftover hand is tapped (S14)."""

from birdtable.app.last_turn import last_turn
from birdtable.app.table import Playing, commit
from birdtable.rules import events as ev
from birdtable.rules.refusal import Refusal
from birdtable.rules.wording import counted
from birdtable.view import BLANK, BODY, DIM, GOLD, PLAIN, PLAYER, apart, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.shell import App
    from birdtable.view import Row


class Hands(Playing):
    takes_row = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        # The device's hand comes first: it needs no tapping.
        self.players = self.game.unscored()
        self.player: int = self.game.seat if self.game.seat in self.players else self.players[0]

    def _cards(self) -> list[int]:
        own = self.player == self.game.seat and not self.allowed
        return list(self.game.held()) if own else self.pending

    def check(self, card: int) -> None:
        cards, held = self._cards() + [card], self.game.hands[self.player]
        self.game.check_cards(cards, self.player, self.allowed)
        if len(cards) > held and not self.allowed:
            raise Refusal("hand_size", "S14", cards, held)

    def view(self) -> "list[Row]":
        app, game, cards = self.app, self.game, self._cards()
        held, color = game.hands[self.player], PLAYER + self.player
        ending = "Ended early."
        if 0 in game.hands:
            ending = "A hand is empty."
        elif not game.tree:
            ending = "The tree is empty."
            if game.mover != ev.NOBODY:
                ending = app.names[game.mover] + " draws the last."
        # Until the counting begins, the room goes to the cards that the last play turned.
        counting = cards or len(self.players) < len([count for count in game.hands if count])
        body = [(GOLD, ending)] + last_turn(app, 3 if counting else 6)
        body.append((color, apart(app.label(self.player), f"{len(cards)} of {held}")))
        body.append((PLAIN, game.deck.name(self.pending[-1])) if self.pending else BLANK)
        facing, in_hand = game.layout.facing(self.player), game.deck.count_feathers(cards)
        body.append((DIM, "facing - hand = score"))
        body.append((PLAIN, f"{facing:>6} - {in_hand:>4} = {facing - in_hand}"))
        if len(cards) == held or self.allowed:
            prompt = "OK: score it"
        else:
            prompt = "Tap " + counted(max(0, held - len(cards)), "card")
        if len(self.players) > 1:
            prompt = apart(prompt, "< player >")
        return screen(f"Round {len(game.rounds) + 1} is over", body[:BODY], prompt, color)

    def move(self, by: int) -> None:
        self.player = self.players[(self.players.index(self.player) + by) % len(self.players)]

    def ok(self) -> None:
        if self._cards() or self.allowed:
            kind = ev.ALLOWED_HAND if self.allowed else ev.HAND
            commit(self.app, ev.event(kind, self.player, self._cards()))
        else:
            super().ok()


def start(app: "App") -> Hands:
    return Hands(app)
