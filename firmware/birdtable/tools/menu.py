"""The menu behind the Menu button, and the choices that it shares with the first screen."""

from birdtable.shell.mode import CLOSE, RETURN, Menu, instead, item, show
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.table import Table
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Step


def main_menu(app: "App", at_work: bool) -> Menu:
    """`at_work` if it opens above a mode whose taps would be lost by leaving it."""
    table = app.table
    if at_work or not table:
        items = [item("go_on", _("Go on"), lambda: CLOSE), referee(app)] + tools(app)[:2]
        items.append(item("stop", _("Stop, and go back"), lambda: RETURN))
    else:
        note = _("Mend a mistake, or stop early.")
        items = [referee(app), item("right", _("Put it right"), lambda: _put_right(table), note)]
        items.append(item("sheets", _("Score sheets"), lambda: _sheets(table)))
        items += table.kind.menu(table)
        items.append(item("evening", _("This evening's wins"), lambda: _evening(app)))
        leaving = beginnings(app) + [
            item("home", _("First screen"), lambda: _home(app), _("The game is kept."))
        ]
        items = (leaving + items if table.game.over else items + leaving) + tools(app)
    return _MainMenu(app, _("Menu"), items)


class _MainMenu(Menu):
    is_menu = True

    def ok(self) -> "Step":
        """What is chosen takes the menu's place, and its room in the heap."""
        return instead(super().ok())


def referee(app: "App") -> "Item":
    def start() -> "Step":
        from birdtable.tools.referee import Referee

        return show(Referee(app))

    return item("referee", _("Referee"), start, _("Is it a group? Is it a book?"))


def beginnings(app: "App") -> "list[Item]":
    def new() -> "Step":
        app.table = None  # it is in the store
        from birdtable.tools.setup import which_game

        return show(which_game(app))

    def again() -> "Step":
        from birdtable.tools.deal import again

        return again(app, game)

    game = app.table.name if app.table else app.store.latest
    items = [item("new", _("New game"), new)]
    if app.store.winners(game):
        items.insert(0, item("again", _("Same players again"), again))
    return items


def tools(app: "App") -> "list[Item]":
    def how_to_play() -> "Step":
        from birdtable.tools.help import how_to_play

        return show(how_to_play(app))

    def settings() -> "Step":
        from birdtable.tools.settings import Settings

        return show(Settings(app))

    def players() -> "Step":
        from birdtable.tools.players import remembered

        return show(remembered(app))

    def stickers() -> "Step":
        from birdtable.tools.stickers import stickers

        return show(stickers(app))

    def self_test() -> "Step":
        from birdtable.tools.selftest import SelfTest

        return show(SelfTest(app))

    return [
        item("help", _("How to play"), how_to_play),
        item("settings", _("Settings"), settings),
        item("players", _("Players"), players, _("Names, birds and tokens.")),
        item("stickers", _("Stickers"), stickers),
        item("self_test", _("Self-test"), self_test),
    ]


def _put_right(table: "Table") -> "Step":
    from birdtable.games.corrections import put_it_right

    return show(put_it_right(table))


def _sheets(table: "Table") -> "Step":
    from birdtable.games.sheets import score_sheets

    return score_sheets(table)


def _evening(app: "App") -> "Step":
    from birdtable.tools.evening import wins_notice

    return show(wins_notice(app))


def _home(app: "App") -> "Step":
    app.table = None
    return RETURN
