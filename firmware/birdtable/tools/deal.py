"""The last step before a game: fix its rules, say how to deal, and write its header."""

from birdtable import storage
from birdtable.games import kind_of
from birdtable.shell.mode import CLOSE, RETURN, Menu, Notice, item, refuse, return_to, show
from birdtable.text import _, ngettext
from birdtable.tools.evening import carry_on, wins
from birdtable.tools.resume import Working

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from birdtable.games.kind import Kind, Rules
    from birdtable.shell.app import App
    from birdtable.shell.mode import Step


def dealer(app: "App", kind: "Kind", names: list[str]) -> int:
    """B3: by chance, then one seat to the left each game."""
    last = app.store.games.get(kind.name)
    if last and last["players"] == names:
        return int(last["first"] + 1) % len(names)
    return app.chance(len(names))


def again(app: "App", game: str) -> "Step":
    """With those who were at the table at the end."""
    kind, last, deck = kind_of(game), app.store.games[game], app.decks.get(game)
    order, names, old = app.seating(game)[0], app.at_table(game), last["rules"]
    if not deck or len(names) > kind.most_players(deck.size - len(app.missing(deck))):
        text = _("The deck is missing, or too small for these players.")
        return refuse(app, _("No deck"), text)
    rules = {name: old[name] for way in kind.ways() for name in way[2] if name in old}
    if old.get("seat") in order:
        rules["seat"], rules["strength"] = order.index(old["seat"]), old.get("strength", "keen")
    first = order.index(last["first"]) if last["first"] in order else 0
    return deal(
        app, kind, names, dealer(app, kind, names) if kind.first_by_chance else first, rules
    )


def deal(app: "App", kind: "Kind", names: list[str], first: int, given: "Rules") -> "Step":
    deck, store = app.decks[kind.name], app.store
    rules, missing = kind.house_rules(app, deck), app.missing(deck)
    rules.update(given)
    parts = [kind.how_to_deal(names, first, deck.size - len(missing))]
    if "seat" in rules:
        rules["seed"] = app.chance(10000)
        parts.append(_("Deal mine face down, in a row."))
    if not any(store.stickers.uid_of(deck.key(card)) for card in range(deck.size)):
        parts.append(_("No card has a sticker yet: see Menu, Stickers."))
    if missing:
        rules["missing"] = missing
        text = ngettext("{count} card is missing.", "{count} cards are missing.", len(missing))
        parts.append(text.format(count=len(missing)))
    header = {"game": kind.name, "deck": deck.fingerprint, "players": names, "first": first}
    header["rules"] = rules
    notice = Notice(
        app,
        _("Deal the cards"),
        "\n".join(parts),
        _("Start"),
        lambda: _make_room(app, kind, header),
    )
    notice.passing = False  # a card that is tapped as it is dealt must not close it
    old = app.unfinished(kind.name)
    if not old:
        return show(notice)
    note = _("The game of {names} is not finished.").format(names=", ".join(old["players"][:4]))
    items = [item("no", _("No, keep it"), lambda: CLOSE, note)]
    note = _("It goes to the history, and cannot be resumed.")
    items.append(item("yes", _("Yes, start a new one"), lambda: show(notice), note))
    return show(Menu(app, _("Give up the old game?"), items))


def _make_room(app: "App", kind: "Kind", header: "dict[str, Any]") -> "Step":
    def forget() -> "Step":
        storage.results.make_room(store)
        return _evening(app, kind, header)

    store = app.store
    if store.trouble or len(store.results) <= store.most_blocks():
        return _evening(app, kind, header)
    note = _("birdtable backup, on a computer, keeps them all.")
    items = [item("keep", _("Not now"), lambda: CLOSE, note)]
    count = storage.results.in_the_way(store)
    note = ngettext(
        "{count} game leaves the standings.", "{count} games leave the standings.", count
    )
    items.append(item("forget", _("Forget the oldest games"), forget, note.format(count=count)))
    return show(Menu(app, _("The history is full"), items))


def _evening(app: "App", kind: "Kind", header: "dict[str, Any]") -> "Step":
    tally = wins(app)
    if not tally or app.same_evening:
        return _begin(app, kind, header, tally)
    items = [item("new", _("A new evening"), lambda: _begin(app, kind, header, {}))]
    items.append(item("same", _("The same evening"), lambda: _begin(app, kind, header, tally)))
    return show(Menu(app, _("For the tally of wins"), items))


def _begin(app: "App", kind: "Kind", header: "dict[str, Any]", tally: dict[str, int]) -> "Step":
    carry_on(app, header, tally)
    app.table = None
    storage.games.begin(app.store, header)
    app.same_evening = True
    if app.store.unfiled:
        return return_to(_Filing(app, kind, header))
    app.table = kind.table(app, header)
    return RETURN


class _Filing(Working):
    """Files the last game's result while the table is clear, since both would not fit a Pico."""

    def __init__(self, app: "App", kind: "Kind", header: "dict[str, Any]") -> None:
        super().__init__(app)
        self.work = self._file(kind, header)

    def _file(self, kind: "Kind", header: "dict[str, Any]") -> "Iterator[Step | None]":
        from birdtable.tools import filing

        yield from filing.file_results(self.app.store)
        self.app.table = kind.table(self.app, header)
        yield RETURN
