"""Score-only Shrubbery: each player taps the cards facing them, then their hand."""

from birdtable.app.first_card import between_rounds
from birdtable.app.mode import menu
from birdtable.app.table import Playing, commit
from birdtable.rules import events as ev
from birdtable.rules.wording import counted
from birdtable.view import BLANK, BODY, LARGE, PLAIN, PLAYER, apart, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.shell import App
    from birdtable.view import Row


class Counts(Playing):
    takes_row = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.players = self.game.unscored()
        self.player: int = self.players[0]
        self.facing: list[int] | None = None  # set once those cards are in and the hand is next

    def check(self, card: int) -> None:
        self.game.check_counted((self.facing or []) + self.pending + [card])

    def view(self) -> "list[Row]":
        app, game, cards = self.app, self.game, self.pending
        name, color = app.names[self.player], PLAYER + self.player
        title = apart(app.label(self.player), f"round {len(game.rounds) + 1}")
        if self.facing is None and not cards:
            ask = lines(f"After the round, tap the cards facing {name}.")
            body = [BLANK] if game.begun else between_rounds(app)
            if len(body) + len(ask) <= BODY:
                body += ask
            elif len(body) == BODY and app.setting("large"):
                return screen(title, body, app.label(game.starter) + " starts", color)
            return screen(title, body, "<who>   Tap, or OK to type", color)
        count = game.deck.count_feathers
        if self.facing is None:
            ask, sums, prompt = lines(f"Cards facing {name}:"), str(count(cards)), "OK: the hand"
        else:
            facing = count(self.facing)
            ask, prompt = lines(f"Cards in {name}'s hand:"), "OK: score it"
            sums = f"{facing}-{count(cards)}={facing - count(cards)}"
        body = (ask + [BLANK])[:2] + [(PLAIN, counted(len(cards), "card"))]
        body += [(PLAIN, game.deck.name(cards[-1])) if cards else BLANK, BLANK]
        body.append((color | (LARGE if len(sums) < 14 else 0), sums))
        return screen(title, body, apart("Tap, or", prompt), color)

    def move(self, by: int) -> None:
        if self.pending or self.facing is not None:
            super().move(by)
        else:
            self.player = self.players[(self.players.index(self.player) + by) % len(self.players)]

    def ok(self) -> None:
        app = self.app
        if self.facing is not None:
            count = ev.event(ev.COUNT, self.player, [len(self.facing)] + self.facing + self.pending)
            if self.pending:
                commit(app, count)
            else:  # perhaps a nervous second OK
                text = f"If {app.names[self.player]} still holds cards, tap them."
                app.tell("An empty hand?", text, offer=("it is empty", lambda: commit(app, count)))
        elif self.pending:
            self.facing, self.pending = self.pending, []
        else:
            items = [("Type the score", self._type), ("No card faces them", self._no_cards)]
            app.push(menu(app, app.label(self.player), items))

    def _type(self) -> None:
        app = self.app

        def score(points: int) -> None:
            commit(app, ev.event(ev.SCORE, self.player, ev.pack(points)))

        app.push(app.load("app.number").Number(app, self.player, 0, score))

    def _no_cards(self) -> None:
        self.facing = []
        self.app.back()

    def undo(self) -> None:
        if self.facing is not None and not self.pending:
            self.pending, self.facing = self.facing, None
        else:
            super().undo()


def start(app: "App") -> Counts:
    return Counts(app)
