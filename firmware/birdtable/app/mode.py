"""A mode, and the two that everything else is built from: a list to choose from, and a note."""

from birdtable.view import BODY, GOLD, INVERSE, PLAIN, WIDTH, apart, screen, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from birdtable.app.shell import App
    from birdtable.storage.decks import StoredDeck
    from birdtable.view import Row

    Action = Callable[[], object]


class Mode:
    takes_cards = False
    takes_menu = False  # gets the Menu button, which otherwise opens the menu
    takes_row = False  # may be shown the device's own hidden cards
    passing = False  # a tap closes it and goes to the mode beneath, so play never waits on it
    live = False  # its view changes with no tap or press

    def __init__(self, app: "App") -> None:
        self.app = app
        self.work: Iterator[None] | None = None  # a long job, done a slice each step

    def view(self) -> "list[Row]":
        raise NotImplementedError

    def sticker(self, uid: bytes) -> bool:
        """Sees a tap before the sticker table does. True if that is the end of it."""
        return False

    def tap(self, deck: "StoredDeck", card: int) -> None:
        raise NotImplementedError

    def press(self, button: str) -> None:
        if button == "ok":
            self.ok()
        elif button == "undo":
            self.undo()
        else:
            self.move(1 if button == "right" else -1)

    def move(self, by: int) -> None:
        self.app.sound("nothing")

    def ok(self) -> None:
        self.app.sound("nothing")

    def undo(self) -> None:
        self.app.back()


class Choose(Mode):
    def __init__(
        self,
        app: "App",
        title: str,
        options: "Sequence[str]",
        pick: "Callable[[int], object]",
        at: int = 0,
    ) -> None:
        super().__init__(app)
        self.title = title
        self.options = options
        self.pick = pick
        self.at = at

    def view(self) -> "list[Row]":
        # Whole pages rather than scrolling, so that a press redraws two rows and not eight.
        top = self.at - self.at % BODY
        body = [
            (INVERSE, "> " + option) if top + row == self.at else (PLAIN, "  " + option)
            for row, option in enumerate(self.options[top : top + BODY])
        ]
        pages = (len(self.options) + BODY - 1) // BODY
        more = f"{top // BODY + 1}/{pages}" if pages > 1 else ""
        return screen(self.title, body, apart("< > choose, then OK", more).rstrip())

    def move(self, by: int) -> None:
        self.at = (self.at + by) % len(self.options)

    def ok(self) -> None:
        self.pick(self.at)


def menu(app: "App", title: str, items: "Sequence[tuple[str, Action]]") -> Choose:
    return Choose(app, title, [item[0] for item in items], lambda at: items[at][1]())


class Note(Mode):
    """Text in pages. OK on the last page closes it, and does what `offer` says, if given."""

    def __init__(
        self,
        app: "App",
        title: str,
        text: str,
        color: int = GOLD,
        offer: "tuple[str, Action] | None" = None,
        passing: bool = False,
    ) -> None:
        super().__init__(app)
        self.title = title
        self.lines = wrap(text)
        self.color = color
        self.offer = offer
        self.passing = passing
        self.pages = (len(self.lines) + BODY - 1) // BODY
        self.page = 0

    def view(self) -> "list[Row]":
        body = [(PLAIN, line) for line in self.lines[self.page * BODY : (self.page + 1) * BODY]]
        if self.page + 1 < self.pages:
            prompt = apart("OK: more", f"{self.page + 1}/{self.pages}")
        elif self.offer:
            prompt = "OK: " + self.offer[0]
            if len(prompt) < WIDTH - 10:
                prompt = apart(prompt, "Undo: back")
        else:
            prompt = "OK: back"
        return screen(self.title, body, prompt, self.color)

    def move(self, by: int) -> None:
        self.page = (self.page + by) % self.pages

    def ok(self) -> None:
        if self.page + 1 < self.pages:
            self.page += 1
            return
        self.app.back()
        if self.offer:
            self.offer[1]()
