"""The first screen, and the menu behind the Menu button."""

from birdtable.app.mode import menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.mode import Action, Mode
    from birdtable.app.shell import App

TITLES = {"birds": "Game of Birds", "shrubbery": "Shrubbery"}


def start(app: "App") -> "Mode":
    header = app.store.game
    items = _new_games(app)
    if header:
        resume = ("Resume " + TITLES[header["game"]], lambda: app.enter("resume"))
        if app.store.winners(app.store.latest):
            items.append(("See the last game", resume[1]))
        else:
            items.insert(0, resume)
    items.append(_opens(app, "Referee", "referee"))
    return menu(app, "Birdtable", items + _always(app))


def open_menu(app: "App") -> "Mode":
    items = [_opens(app, "Referee", "referee")]
    game = app.game
    if not game or not hasattr(app.stack[0], "pending"):
        return menu(app, "Menu", items + _always(app) + [("Start screen", app.home)])
    items.append(_opens(app, "Put it right", "fixes"))
    items.append(_opens(app, "Score sheets", "sheets"))
    if hasattr(app.stack[0], "places"):
        if app.setting("hints") and game.turn != game.seat:
            items.insert(0, _opens(app, "Hint", "hint"))
        items.append(_opens(app, "Turn the map", "map", "turning"))
    if app.setting("hints") and game.rounds and game.report.best[0]:
        items.append(("Last round's best play", lambda: app.load("app.first_card").show_best(app)))
    new = _new_games(app)
    items = new + items if game.winners else items + new
    return menu(app, "Menu", items + _always(app))


def _opens(app: "App", label: str, module: str, function: str = "start") -> "tuple[str, Action]":
    return label, lambda: app.open(module, function)


def _new_games(app: "App") -> "list[tuple[str, Action]]":
    items: list[tuple[str, Action]] = [("New game", lambda: app.enter("setup", True))]
    if app.store.winners(app.store.latest):
        items.insert(0, _opens(app, "Same players again", "deal", "again"))
    return items


def _always(app: "App") -> "list[tuple[str, Action]]":
    return [
        _opens(app, "How to play", "help"),
        _opens(app, "Stickers", "stickers"),
        _opens(app, "Settings", "settings"),
        _opens(app, "Self-test", "selftest"),
    ]
