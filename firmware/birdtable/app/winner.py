"""The end of a game."""

from birdtable.app.table import Playing, standings
from birdtable.rules.cards import BIRDS
from birdtable.rules.wording import listed
from birdtable.view import BLANK, BODY, GOLD, PLAYER, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.shell import App
    from birdtable.view import Row


class Winner(Playing):
    takes_cards = False

    def view(self) -> "list[Row]":
        app, game = self.app, self.game
        winners = [app.names[player] for player in game.winners]
        body = standings(app)
        title, color, text = winners[0] + " wins!", PLAYER + game.winners[0], ""
        if len(winners) > 1:
            title, color = "A tie: the win is shared", GOLD
            text = listed(winners) if len(winners) < 4 else f"{len(winners)} players"
            text += " win.\n"
        if game.deck.game == BIRDS:
            text += f"{app.names[game.next_dealer]} deals next."
        elif game.rounds and not game.begun and not app.setting("large"):
            body = app.load("app.first_card").round_rows(app)
        more = lines(text)
        if len(body) + len(more) < BODY:
            body.append(BLANK)
        return screen(title, (body + more)[:BODY], "OK: what next?", color)

    def ok(self) -> None:
        self.app.press("menu")


def start(app: "App") -> Winner:
    return Winner(app)
