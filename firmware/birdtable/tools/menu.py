"""The first screen, and the menu behind the Menu button."""

from __future__ import annotations

from birdtable import games, tools, widgets
from birdtable.games import GAMES, kind_of
from birdtable.pages import ANYBODY, Actions, Tap
from birdtable.shell.app import App
from birdtable.shell.mode import (
    CLOSE,
    RETURN,
    Item,
    Menu,
    Step,
    instead,
    item,
    show,
)
from birdtable.shell.table import Table
from birdtable.text import _


class Home(Menu):
    def __init__(self, app: App) -> None:
        latest = app.store.latest
        waiting = [game for game in GAMES if app.unfinished(game)]
        waiting.sort(key=lambda game: game != latest)
        items = [_opening(app, game, _("Resume {game}"), "resume") for game in waiting]
        items += _beginnings(app)
        if latest and latest not in waiting:
            items.append(_opening(app, latest, _("See the last game"), "last"))
        label, note = _("Little games"), _("For one child.")
        items.append(item("little", label, lambda: show(tools.child_games.menu(app)), note))
        if not app.store.stickers.count():
            label, note = _("Let's put the stickers on"), _("Then I can read your cards.")
            items.insert(0, item("enrol", label, lambda: tools.stickers.enrol_a_deck(app), note))
        items += [_referee(app)] + _tools(app)
        super().__init__(app, "Birdtable", [_pictured(each) for each in items])

    def actions(self) -> Actions:
        tap = Tap("any", "", ANYBODY, (), ())
        return Actions(_("Choose, or tap any card"), _("Up"), _("Down"), _("Choose"), "", tap, "ok")


class MainMenu(Menu):
    """`at_work` if it opens above a mode whose taps would be lost by leaving it."""

    is_menu = True

    def __init__(self, app: App, at_work: bool) -> None:
        if at_work or not app.table:
            items = [item("go_on", _("Go on"), lambda: CLOSE), _referee(app)] + _tools(app)[:2]
            items.append(item("stop", _("Stop, and go back"), lambda: RETURN))
        else:
            items = _in_a_game(app, app.table) + _tools(app)
        super().__init__(app, _("Menu"), items)

    def ok(self) -> Step:
        """What is chosen takes the menu's place, and its room in the heap."""
        return instead(super().ok())


def _pictured(plain: Item) -> Item:
    """A main choice has the icon of its key."""
    key = plain.option.key
    return item(key, plain.option.label, plain.action, plain.note, picture=str(key))


def _in_a_game(app: App, table: Table) -> list[Item]:
    def put_right() -> Step:
        return show(games.corrections.put_it_right(table))

    def home() -> Step:
        app.table = None
        return RETURN

    items = table.likely_cures() + [
        _referee(app),
        item("right", _("Put it right"), put_right, _("Mend a mistake, or stop early.")),
        item("sheets", _("Score sheets"), lambda: games.corrections.score_sheets(table)),
    ]
    items += table.menu()
    items.append(item("evening", _("This evening's wins"), lambda: tools.setup.show_wins(app)))
    leaving = _beginnings(app) + [item("home", _("First screen"), home, _("The game is kept."))]
    return leaving + items if table.game.over else items + leaving


def _opening(app: App, game: str, label: str, key: str) -> Item:
    label, names = label.format(game=kind_of(game).title()), ", ".join(app.at_table(game)[:4])
    return item(key, label, lambda: show(tools.resume.Resume(app, game)), names)


def _referee(app: App) -> Item:
    note = _("Is it a group? Is it a book?")
    return item("referee", _("Referee"), lambda: show(tools.referee.Referee(app)), note)


def _beginnings(app: App) -> list[Item]:
    def new() -> Step:
        app.table = None  # it is in the store
        return show(tools.setup.which_game(app))

    game = app.table.name if app.table else app.store.latest
    items = [item("new", _("New game"), new)]
    if app.store.winners(game):
        items.insert(
            0, item("again", _("Same players again"), lambda: tools.setup.again(app, game))
        )
    return items


def _tools(app: App) -> list[Item]:
    note = _("Names, birds and tokens.")
    return [
        item("help", _("How to play"), lambda: show(tools.settings.how_to_play(app))),
        item("settings", _("Settings"), lambda: show(tools.settings.settings(app))),
        item("players", _("Players"), lambda: show(widgets.players.menu(app)), note),
        item("stickers", _("Stickers"), lambda: show(tools.stickers.menu(app))),
        item("self_test", _("Self-test"), lambda: show(tools.settings.SelfTest(app))),
    ]
