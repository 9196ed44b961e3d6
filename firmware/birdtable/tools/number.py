"""Setting a score with the buttons."""

from birdtable.pages import Number
from birdtable.shell.mode import Mode, offer
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.pages import Actions, Player
    from birdtable.shell.app import App
    from birdtable.shell.mode import Step

_MOST = 9999


def within_limits(points: int) -> int:
    return max(-_MOST, min(_MOST, points))


class Typing(Mode):
    repeats = True

    def __init__(
        self, app: "App", title: str, player: "Player", points: int, done: "Callable[[int], Step]"
    ) -> None:
        super().__init__(app)
        self.title = title
        self.player = player
        self.points = points
        self.done = done

    def page(self) -> Number:
        return Number(self.title, str(self.points), self.player, _("Hold a button to go faster."))

    def actions(self) -> "Actions":
        return offer(_("Set the score"), _("Score it"), "-1", "+1")

    def move(self, by: int) -> None:
        self.points = within_limits(self.points + by)

    def ok(self) -> "Step":
        return self.done(self.points)
