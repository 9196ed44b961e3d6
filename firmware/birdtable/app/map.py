"""The shrubbery as rows of tiles, turned to match the seat where the device stands."""

from birdtable.app.mode import Mode
from birdtable.rules.layout import DOWN, RIGHT, cell_at, position, step_of
from birdtable.view import BODY, MAP, MAP_WIDTH, PLAIN, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from birdtable.app.shell import App
    from birdtable.view import Row

_STEPS = (RIGHT, DOWN, -RIGHT, -DOWN)
_SIDES = ("right of", "below", "left of", "above")


def runs_backward(app: "App", place: int) -> bool:
    """Does this place's line run leftward or upward on the screen?"""
    return bool((_STEPS.index(step_of(place)) - app.setting("map_turn")) % 4 > 1)


class Map:
    def __init__(self, app: "App") -> None:
        self.app = app
        self._corner: list[int] = []  # of the part shown, which moves only when it must
        self._turn = -1

    def neighbour(self, place: int, count: int, wanted: int = -1) -> tuple[int, str, int]:
        """Which of a play's cards lies on which side of which card of the shrubbery."""
        layout, turn = self.app.game.layout, self.app.setting("map_turn")
        found = (0, "", -1)
        for at, cell in enumerate(layout.cells(place, count)):
            for side in range(4):
                step = _STEPS[(side + turn) % 4]
                card = layout.cards.get(cell - step)
                if card == wanted:
                    return at, _SIDES[side], card
                if card is not None and found[2] < 0 and abs(step) == step_of(place):
                    found = (at, _SIDES[side], card)
        return found

    def rows(
        self, cells: "Sequence[int]", letters: "Sequence[str]", marked: "Sequence[int]", height: int
    ) -> "list[Row]":
        """The part of the map around `cells`, which show `letters` if there are any."""
        layout, turn = self.app.game.layout, self.app.setting("map_turn")
        if turn != self._turn:
            self._turn = turn
            low, high = self._bounds(list(layout.cards))
            self._corner = [(low[0] + high[0]) // 2 - MAP_WIDTH // 2, (low[1] + high[1]) // 2 - 2]
        low, high = self._bounds(cells)
        for axis, size in enumerate((MAP_WIDTH, height)):
            margin = 1 if high[axis] - low[axis] + 3 <= size else 0
            corner = max(self._corner[axis], high[axis] + margin + 1 - size)
            self._corner[axis] = min(corner, low[axis] - margin)
        right, down = _STEPS[turn], _STEPS[(turn + 1) % 4]
        first = cell_at(0, 0) + self._corner[0] * right + self._corner[1] * down
        new, table, faces = dict(zip(cells, letters)), layout.cards, layout.faces
        rows = []
        for row in range(height):
            text, cell = [], first + row * down
            for _ in range(MAP_WIDTH):
                card = table.get(cell)
                if card is None:
                    text.append(new.get(cell, " "))
                else:
                    # NOBODY is 255, so adding one makes it 0.
                    text.append(("nabcd" if card in marked else "01234")[faces[card] + 1 & 0xFF])
                cell += right
            rows.append((MAP, "".join(text)))
        return rows

    def _bounds(self, cells: "Sequence[int]") -> tuple[list[int], list[int]]:
        """The corners of the box around `cells`, as the screen has them."""
        xs, ys = [cell % DOWN for cell in cells], [cell // DOWN for cell in cells]
        x1, y1 = position(min(ys) * DOWN + min(xs))
        x2, y2 = position(max(ys) * DOWN + max(xs))
        for _ in range(self._turn):
            x1, y1, x2, y2 = y1, -x2, y2, -x1
        return [x1, y1], [x2, y2]


class Looking(Mode):
    """The map by itself, with the cards that the last play turned framed."""

    passing = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.map = Map(app)
        game = app.game
        self.marked = list(game.played) + game.flipped
        table = game.layout.cards
        # Left and Right walk along the shrubbery, so that any part of it can be seen.
        self.cells = sorted(table)
        latest = [at for at, cell in enumerate(self.cells) if table[cell] in game.played]
        self.at = latest[0] if latest else len(self.cells) // 2

    def view(self) -> "list[Row]":
        game = self.app.game
        cell = self.cells[self.at]
        card = game.layout.cards[cell]
        body = self.map.rows((cell,), (), self.marked or (card,), BODY - 1)
        facing = "  ".join([f"{p + 1}:{game.layout.facing(p)}" for p in range(game.players)])
        words = "Framed: the last turn" if self.marked else game.deck.name(card)
        return screen(facing, body + [(PLAIN, words)], "< > walk about   OK: back")

    def move(self, by: int) -> None:
        self.marked = []
        self.at = (self.at + by) % len(self.cells)

    def ok(self) -> None:
        self.app.back()


class Turning(Looking):
    passing = False

    def view(self) -> "list[Row]":
        body = self.map.rows((self.cells[self.at],), (), (), BODY)
        return screen("Match it to the table", body, "< > turn it      OK: done")

    def move(self, by: int) -> None:
        self.app.store.set("map_turn", (self.app.setting("map_turn") - by) % 4)
        self.app.stack[0].changed()  # type: ignore[attr-defined]

    def ok(self) -> None:
        self.app.back(1)


def looking(app: "App") -> Mode:
    return Looking(app)


def turning(app: "App") -> Mode:
    return Turning(app)
