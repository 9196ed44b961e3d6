"""The evening's tally of wins.

A game's header holds the tally as the game began, the `number` of the game, and the other kinds
that were `open` then and so have yet to count.
"""

from birdtable.rules import events as ev
from birdtable.shell.mode import Notice
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.shell.app import App

_MOST_NAMES = 16


def _newest(app: "App") -> "dict[str, Any]":
    store = app.store
    headers = list(store.games.values())
    headers.sort(key=lambda header: (header.get("number", 0), header["game"] == store.latest))
    return headers[-1] if headers else {}


def wins(app: "App") -> dict[str, int]:
    store, newest = app.store, _newest(app)
    tally = dict(newest.get("wins", {}))
    for game in [newest["game"]] + newest.get("open", []) if newest else ():
        winners, names = store.winners(game), app.names(game, ())
        if winners >> len(names):  # somebody who joined later
            events = store.saved(game).log.since(0)
            joined = [each[3:].decode() for each in events if each[0] == ev.JOIN and each[3:]]
            names = app.names(game, joined)
        for number, name in enumerate(names):
            if winners >> number & 1:
                tally[name] = tally.get(name, 0) + 1
    return tally


def carry_on(app: "App", header: "dict[str, Any]", tally: dict[str, int]) -> None:
    """Fill in a new game's header."""
    others = sorted([name for name in tally if name not in header["players"]])
    for name in others[_MOST_NAMES - len(header["players"]) :]:
        del tally[name]
    header["wins"], header["number"] = tally, _newest(app).get("number", 0) + 1
    header["open"] = [
        game for game in sorted(app.store.games) if game != header["game"] and app.unfinished(game)
    ]


def wins_notice(app: "App") -> Notice:
    ranked = sorted([(-count, name) for name, count in wins(app).items()])
    text = "\n".join([f"{name}: {-count}" for count, name in ranked])
    return Notice(app, _("This evening's wins"), text or _("Nobody has won yet."))
