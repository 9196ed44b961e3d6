"""A Game of Birds in play: its mode for each state, and its scores."""

from birdtable.games.table import Table
from birdtable.pages import Bird, Score
from birdtable.rules.birds import Birds
from birdtable.rules.cards import BIRDS
from birdtable.rules.events import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.shell.mode import Mode


class BirdsTable(Table):
    game: Birds
    rules_class = Birds

    def playing(self) -> "Mode":
        if self.game.seat == NOBODY:
            from birdtable.games.birds.books import Books

            return Books(self)
        from birdtable.games.birds.seated import seated_mode

        return seated_mode(self)

    def score(self, player: int) -> Score:
        game = self.game
        # A shelf shows no names, so none is read from the drive.
        books = [Bird(BIRDS, book[1], "") for book in game.books if book[0] == player]
        return Score(self.players[player], len(books), None, books)
