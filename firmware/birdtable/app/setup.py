"""Set-up: the game and the players. Each question lies on the last, so Undo goes back one."""

from birdtable.app import deal
from birdtable.app.mode import Choose
from birdtable.rules.cards import BIRDS, SHRUBBERY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.app.mode import Mode
    from birdtable.app.shell import App

TOKENS = ("Robin", "Wren", "Owl", "Finch", "Jay", "Heron", "Swift", "Lark", "Puffin")
DEVICE = "Birdtable"
_ROSTER = 12


class Setup(Choose):
    def __init__(self, app: "App") -> None:
        games = ("Shrubbery", "Shrubbery, score only", "Game of Birds")
        super().__init__(app, "Which game?", games, self._game)
        self.game = SHRUBBERY
        self.score_only = False

    def undo(self) -> None:
        self.app.home()

    def _game(self, at: int) -> None:
        app = self.app
        self.game, self.score_only = BIRDS if at == 2 else SHRUBBERY, at == 1
        if not deal.has_deck(app, self.game):
            return
        counts = list(range(2, deal.most_players(app, self.game) + 1))  # B2
        if not counts:
            app.refuse("Too few cards", "This deck has too few cards to deal.")
            return
        options = [f"{count} players" for count in counts]
        last = app.store.game or {"players": [], "rules": {}}
        seat = deal.seating(last["rules"])
        same = len(last["players"]) in counts and not (seat and self.score_only)

        def pick(choice: int) -> None:
            if same and not choice:
                self._seated(last["players"], seat)
            else:
                self._name(counts[choice - same], [], {})

        app.push(Choose(app, "How many play?", ["The same players"] * same + options, pick))

    def _name(self, count: int, names: list[str], seat: "dict[str, Any]") -> None:
        if len(names) == count:
            self._seated(names, seat)
            return
        app = self.app
        roster: list[str] = app.setting("roster") or []
        known = roster + [token for token in TOKENS if token not in roster]
        options = [name for name in known if name not in names]
        if not seat and not self.score_only:
            options += [DEVICE + " (gentle)", DEVICE + " (keen)"]
        options.append("Spell a name...")

        def spelled(name: str) -> None:
            if name in names or name == DEVICE:
                app.refuse("That name is taken", "Each player needs a different name.")
                return
            app.back()
            app.store.set("roster", ([name] + [old for old in roster if old != name])[:_ROSTER])
            self._name(count, names + [name], seat)

        def pick(at: int) -> None:
            if at == len(options) - 1:
                app.push(app.load("app.spell").Spell(app, spelled))
            elif options[at].startswith(DEVICE + " ("):
                strength = options[at][len(DEVICE) + 2 : -1]
                self._name(count, names + [DEVICE], {"seat": len(names), "strength": strength})
            else:
                self._name(count, names + [options[at]], seat)

        title = f"Who is left of {names[-1]}?" if names else "Who is player 1?"
        app.push(Choose(app, title, options, pick))

    def _seated(self, names: list[str], seat: "dict[str, Any]") -> None:
        app = self.app
        extra = dict(seat)
        if self.score_only:
            extra["score_only"] = True

        def ready(first: int) -> None:
            app.push(deal.prepare(app, self.game, names, first, extra))

        if self.game == BIRDS:
            ready(deal.dealer(app, names))
            return
        people = [at for at in range(len(names)) if at != seat.get("seat")]
        if len(people) == 1:
            ready(people[0])
        else:
            options = [names[at] for at in people]
            app.push(Choose(app, "Who is youngest?", options, lambda at: ready(people[at])))  # S2


def start(app: "App") -> "Mode":
    return Setup(app)
