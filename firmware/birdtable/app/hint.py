"""A hint in Shrubbery: first only whether the hand has a play, then the best one."""

from birdtable.app.table import Playing
from birdtable.rules.plays import plays, sets
from birdtable.rules.wording import counted
from birdtable.view import BLANK, GOOD, PLAYER, apart, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from birdtable.app.shell import App
    from birdtable.rules.plays import Play
    from birdtable.view import Row

_MOST_SETS = 1500  # more than any hand of a playable deck has; the smallest sets come first


class Hint(Playing):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.turn: Any = app.stack[0]
        self.asked = False
        self.best: Play | None = None

    def check(self, card: int) -> None:
        self.turn.check_hand(self.pending + [card])

    def changed(self) -> None:
        self.asked, self.best, self.work = False, None, None

    def _search(self) -> "Iterator[None]":
        layout, most = self.game.layout, -1
        for _, cards in zip(range(_MOST_SETS), sets(layout, self.pending)):
            for play in plays(layout, cards):
                won = layout.won(play[2], self.turn.player)
                if won > most:
                    self.best, most = play, won
                yield
            yield

    def view(self) -> "list[Row]":
        player = self.turn.player
        count, prompt = len(self.pending), apart("Tap your hand", "then OK")
        body = lines(
            f"{counted(count, 'card')} of {self.game.hands[player]} tapped. Nobody sees which."
        )
        if self.work:
            body, prompt = lines("Thinking..."), ""
        elif self.best:
            body, prompt = lines("There is a play!", GOOD), apart("OK: show it", "Undo: no")
        elif self.asked:
            body, prompt = lines("These cards have no play."), "OK: back"
        return screen("Hint: " + self.app.names[player], [BLANK] + body, prompt, PLAYER + player)

    def ok(self) -> None:
        if self.work or not self.pending:
            super().ok()
        elif not self.asked:
            self.asked, self.work = True, self._search()
        else:
            if self.best:
                self.turn.propose(self.best[0], self.best[1])
            self.app.back(1)

    def undo(self) -> None:
        if self.pending and not self.asked:
            self.pending.pop()
        else:
            self.app.back(1)


def start(app: "App") -> Hint:
    return Hint(app)
