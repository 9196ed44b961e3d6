"""Between rounds of Shrubbery: the sums, the next starter, and the round's first card."""

from birdtable.app.table import Playing, commit, standings
from birdtable.rules import events as ev
from birdtable.rules.wording import counted, listed
from birdtable.view import BLANK, BODY, DIM, PLAIN, PLAYER, WIDTH, apart, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.shell import App
    from birdtable.view import Row


def round_rows(app: "App") -> "list[Row]":
    """The last round's sums beside the running totals."""
    game = app.game
    rows = [(DIM, apart(f"Round {len(game.rounds)}", "total"))]
    for player, points in enumerate(game.rounds[-1]):
        name, total = f"{app.names[player]:<10} ", str(game.totals[player])
        facing, in_hand = game.report.sums.get(player, (0, 0))
        sums = f"{facing}-{in_hand}={points}"
        # No sum to show for a score that was entered or corrected with the buttons.
        if facing - in_hand != points or len(name + sums + total) >= WIDTH:
            sums = str(points)
        rows.append((PLAYER + player, apart(name + sums, total)))
    return rows


def between_rounds(app: "App") -> "list[Row]":
    game = app.game
    rows = []
    if game.rounds:
        rows = standings(app) if app.setting("large") else round_rows(app)
    starts = (PLAYER + game.starter, app.label(game.starter) + " starts.")
    return (rows + [starts])[:BODY]


class FirstCard(Playing):
    def check(self, card: int) -> None:
        self.game.check_cards((card,), -1)
        self.pending = []  # a second card takes the place of the first

    def view(self) -> "list[Row]":
        app, game = self.app, self.game
        title = f"Round {len(game.rounds) + 1}: {app.names[game.starter]} starts"
        if len(title) > WIDTH:
            title = f"Round {len(game.rounds) + 1}"
        if self.pending:
            body = [BLANK, (PLAIN, game.deck.name(self.pending[0])), BLANK]
            return screen(title, body + lines("It starts the shrubbery."), "OK: begin")
        body = between_rounds(app)
        if self._best() and len(body) < BODY:
            body.append((DIM, "OK: the round's best play"))
        if not game.rounds:
            body += [BLANK] + lines("Turn up the top card of the tree, and tap it.")
        elif len(body) < BODY:
            body.append((PLAIN, "Shuffle and deal 4 each."))
        return screen(title, body, "Tap the first card")

    def _best(self) -> bool:
        return bool(self.app.setting("hints") and self.game.report.best[0])

    def ok(self) -> None:
        if self.pending:
            commit(self.app, ev.event(ev.START, ev.NOBODY, self.pending))
        elif self._best():
            show_best(self.app)
        else:
            super().ok()


def show_best(app: "App") -> None:
    won, player, cards = app.game.report.best
    names = listed([app.game.deck.name(card) for card in cards])
    text = f"{app.names[player]} won {counted(won, 'feather')} with {names}."
    app.tell("The round's best play", text, PLAYER + player)


def start(app: "App") -> FirstCard:
    return FirstCard(app)
