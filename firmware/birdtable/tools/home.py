"""The first screen."""

from birdtable.games import GAMES, kind_of
from birdtable.pages import ANYBODY, Actions, Tap
from birdtable.shell.mode import Menu, item, show
from birdtable.text import _
from birdtable.tools.menu import beginnings, referee, tools

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Step


class Home(Menu):
    def __init__(self, app: "App") -> None:
        latest = app.store.latest
        waiting = [game for game in GAMES if app.unfinished(game)]
        waiting.sort(key=lambda game: game != latest)
        items = [_opening(app, game, _("Resume {game}"), "resume") for game in waiting]
        items += beginnings(app)
        if latest and latest not in waiting:
            items.append(_opening(app, latest, _("See the last game"), "last"))
        items.append(item("little", _("Little games"), lambda: _little(app), _("For one child.")))
        super().__init__(app, "Birdtable", items + [referee(app)] + tools(app))

    def actions(self) -> "Actions":
        tap = Tap("any", "", ANYBODY, (), ())
        return Actions(_("Choose, or tap any card"), _("Up"), _("Down"), _("Choose"), "", tap, "ok")


def _opening(app: "App", game: str, label: str, key: str) -> "Item":
    def resume() -> "Step":
        from birdtable.tools.resume import Resume

        return show(Resume(app, game))

    names = ", ".join(app.at_table(game)[:4])
    return item(key, label.format(game=kind_of(game).title()), resume, names)


def _little(app: "App") -> "Step":
    from birdtable.tools.little import little_games

    return show(little_games(app))
