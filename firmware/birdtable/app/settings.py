"""Settings. OK moves the chosen one on to its next value."""

from birdtable.app.mode import Choose
from birdtable.rules.cards import BIRDS
from birdtable.view import GOLD, apart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.app.mode import Mode
    from birdtable.app.shell import App
    from birdtable.view import Row

_ON_OFF = ((True, "on"), (False, "off"))
GAINS = ((2, "18 dB"), (3, "23 dB"), (4, "33 dB"), (5, "38 dB"), (6, "43 dB"), (7, "48 dB"))

_SETTINGS: "tuple[tuple[str, str, Any], ...]" = (
    ("sound", "Sound", _ON_OFF),
    ("large", "Large numbers", _ON_OFF),
    ("hints", "Hints", _ON_OFF),
    ("gain", "Reader gain", GAINS),
    ("target", "Play to", ((0, "one round"), (50, "50"), (100, "100"), (200, "200"))),
    ("feathers_count", "Feathers count", _ON_OFF),
    ("strict_touch", "Strict touch", _ON_OFF),
    ("starter", "Lowest starts", (("total", "total"), ("round", "round"))),
)
_FIRST_RULE = 4  # from here on they are house rules, which a game in progress keeps as they were


def next_value(app: "App", name: str, values: "Any", by: int = 1) -> None:
    keys = [value for value, _ in values]
    now = app.setting(name)
    app.store.set(name, keys[(keys.index(now) + by) % len(keys) if now in keys else 0])
    if name == "gain":
        app.reader.set_gain(app.setting(name))


class Settings(Choose):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Settings", (), self._change)

    def view(self) -> "list[Row]":
        app = self.app
        self.options = [
            apart(label, dict(values).get(app.setting(name), "?"), 24)
            for name, label, values in _SETTINGS
        ] + [apart("Misprint remedy", "on" if app.remedy() else "off", 24)]
        rows = super().view()
        next_game = self.at >= _FIRST_RULE and app.game and not app.game.winners
        rows[-1] = (GOLD, "OK: change (next game on)" if next_game else "OK: change   Undo: back")
        return rows

    def move(self, by: int) -> None:
        self.at = (self.at + by) % (len(_SETTINGS) + 1)

    def _change(self, at: int) -> None:
        if at < len(_SETTINGS):
            next_value(self.app, _SETTINGS[at][0], _SETTINGS[at][2])
        elif self.app.remedy():
            self.app.store.set("remedy", [])
        else:
            self._remedy()

    def _remedy(self) -> None:
        """A card from a category with one over counts as the category that is one short."""
        app = self.app
        deck = app.decks.get(BIRDS)
        column = deck.columns[0] if deck else b""
        spare = [column.count(column[card : card + 1]) % 3 for card in range(len(column))]
        if not deck or 1 not in spare or 2 not in spare:
            app.tell("No misprint", "This deck has no card over that could fill another book.")
            return
        over = [card for card in range(deck.size) if spare[card] == 1]
        model = spare.index(2)

        def pick(at: int) -> None:
            app.store.set("remedy", [deck.key(over[at]).hex(), deck.key(model).hex()])
            app.back()

        title = f"Which counts as no. {deck.numbers[model]}?"
        app.push(Choose(app, title, [deck.name(card) for card in over], pick))


def start(app: "App") -> "Mode":
    return Settings(app)
