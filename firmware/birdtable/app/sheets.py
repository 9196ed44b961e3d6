"""Score sheets: the totals, each player's rounds or books, and the evening's wins."""

from birdtable.app.mode import Mode
from birdtable.app.table import standings
from birdtable.rules.cards import BIRDS
from birdtable.view import BODY, DIM, GOLD, PLAIN, PLAYER, apart, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.shell import App
    from birdtable.view import Row

_TOTALS, _EVENING = -1, -2
_ROWS = BODY - 1


class Sheets(Mode):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        game = app.game
        self.birds = game.deck.game == BIRDS
        self.wins = sorted([(-count, name) for name, count in app.wins().items()])
        lengths = [(_TOTALS, 0)]
        for player in range(game.players):
            lengths.append((player, game.totals[player] if self.birds else len(game.rounds)))
        lengths.append((_EVENING, len(self.wins)))
        self.pages = [(who, top) for who, rows in lengths for top in range(0, rows or 1, _ROWS)]
        self.at = 0

    def view(self) -> "list[Row]":
        who, top = self.pages[self.at]
        color = GOLD
        if who == _TOTALS:
            title, body = "Books" if self.birds else "Totals", standings(self.app)
        elif who == _EVENING:
            title = "Games won this evening"
            body = [(PLAIN, apart(name, str(-n))) for n, name in self.wins[top : top + _ROWS]]
        else:
            title, color = self.app.label(who), PLAYER + who
            body = self._books(who, top) if self.birds else self._rounds(who, top)
        prompt = apart(f"< {self.at + 1} of {len(self.pages)} >", "OK: back")
        return screen(title, body or lines("None yet.", DIM), prompt, color)

    def _books(self, player: int, top: int) -> "list[Row]":
        game = self.app.game
        books = [book for book in game.books if book[0] == player][top : top + _ROWS]
        cards = [game.example(game.category[book[1]]) for book in books]
        return [(PLAIN, f"{game.deck.numbers[c]:>2} {game.deck.text(c)[1]}") for c in cards]

    def _rounds(self, player: int, top: int) -> "list[Row]":
        rows, total = [(DIM, "round      score     total")], 0
        for number, scores in enumerate(self.app.game.rounds[: top + _ROWS]):
            total += scores[player]
            if number >= top:
                rows.append((PLAIN, f"{number + 1:>5}{scores[player]:>11}{total:>10}"))
        return rows

    def move(self, by: int) -> None:
        self.at = (self.at + by) % len(self.pages)

    def ok(self) -> None:
        self.app.back(1)


def start(app: "App") -> Mode:
    return Sheets(app)
