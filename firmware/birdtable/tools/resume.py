"""Taking up what the store holds: a saved game, the results, and the evening's wins."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from typing import TYPE_CHECKING

from birdtable import loader, storage, tools
from birdtable.games import GAMES, kind_of
from birdtable.pages import Actions, Note
from birdtable.rules import events as ev
from birdtable.rules.game import Game, Refusal
from birdtable.shell.app import App
from birdtable.shell.mode import (
    CLOSE,
    RETURN,
    Mode,
    Notice,
    Step,
    replace,
    return_to,
    show,
)
from birdtable.shell.table import Entry, Table
from birdtable.text import _, ngettext

if TYPE_CHECKING:
    from birdtable.storage.ports import Header
    from birdtable.storage.store import Store


class Working(Mode):
    """Shown while its `work` is done."""

    def page(self) -> Note:
        return Note(_("One moment"), "", "")

    def actions(self) -> Actions:
        return Actions("", "", "", "", "", None, "")


class Waking(Working):
    """For a store that has news at power-on."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.work = self._wake()

    def page(self) -> Note:
        upgraded = len(self.app.store.unfiled) > 4
        text = _("Sorting the old games. This can take some minutes, once.") if upgraded else ""
        return Note(_("One moment"), text, "")

    def _wake(self) -> Iterator[Step | None]:
        store = self.app.store
        yield from file_results(store)
        yield replace(_last_entry_lost(self.app)) if store.cut_short else CLOSE


def _last_entry_lost(app: App) -> Notice:
    """A power cut and damage can leave the very same bytes."""
    app.store.cut_short = False
    text = _("The last entry cannot be read, and does not count. Please check it.")
    return Notice(app, _("Last entry lost"), text)


class Resume(Working):
    """`waiting` is an entry that a restart interrupted, and how many events the game had then."""

    def __init__(self, app: App, game: str, waiting: tuple[int, Entry] | None = None) -> None:
        super().__init__(app)
        self.game = game
        self.waiting = waiting
        self.head_start = 0 if app.store.unfiled else 30
        self.work = self._load()

    def _load(self) -> Iterator[Step | None]:
        app, store = self.app, self.app.store
        header, deck = store.games[self.game], app.decks.get(self.game)
        if not deck:
            text = _("This game's deck is missing or damaged. Run birdtable install on a computer.")
            yield replace(Notice(app, _("No deck"), text, mood="bad"))
            return
        if deck.fingerprint != header["deck"]:
            text = _(
                "This game was played with another deck. It is kept: install that deck to go on."
            )
            yield replace(Notice(app, _("Another deck"), text, mood="bad"))
            return
        if store.journal.end == storage.page.HEADER:  # a copy may have run out of memory in play
            store.guarded(storage.rollover.copy_forward)
        yield from file_results(store)
        # What lasts is made with all else out of the way, or it would cut a small heap to pieces.
        loader.make_room()
        table = kind_of(self.game).table(app, header)
        self.table, self.resumed = table, table.game  # so that the loader keeps their code
        yield None
        loader.make_room()
        saved = store.saved(self.game)
        log, memos, damaged = saved.log, saved.memos, saved.damaged
        del saved
        yield None
        loader.make_room()
        try:
            for count, step in enumerate(table.game.catch_up(log, memos)):
                if count % 8 == 0:  # A step of the device takes half as long as an event.
                    yield step
        except Refusal:
            damaged = True
        table.changed()
        if app.voice:  # Speech leaves too little heap to draw the page without one.
            loader.collect()
        if damaged:
            yield replace(self._damaged(table))
            return
        if self.waiting and self.waiting[0] == table.game.log.count:
            table.entry = self.waiting[1]
        app.table = table
        app.same_evening = app.same_evening or not table.game.over
        yield return_to(_last_entry_lost(app)) if store.cut_short else RETURN

    def _damaged(self, table: Table) -> Notice:
        def go_on() -> Step:
            storage.games.recover(app.store, self.game, count, table.winners())
            app.table = table
            return RETURN

        app, count = self.app, table.game.log.count
        text = ngettext(
            "Only {count} entry of this game can be read.",
            "Only the first {count} entries of this game can be read.",
            count,
        )
        return Notice(app, _("Damaged game"), text.format(count=count), _("Go on"), go_on, "bad")


def file_results(store: Store, at_hand: Iterable[storage.decks.StoredDeck] = ()) -> Iterator[None]:
    """A slice of the work a step. Begun again, it skips the games that are done."""
    if store.trouble or not store.unfiled:
        return
    journal = store.journal
    pages = store.unfiled + list(range(store.unfiled[-1] + 1, journal.sequence + 1))
    renames = storage.games.renames_in(store, pages)
    block = (
        storage.results.load(store, store.results[-1]) if store.results else storage.results.Block()
    )
    if not block.data:  # it is lost, and stays listed so that `history` tells of that
        block = storage.results.Block()
    known: dict[str, storage.decks.StoredDeck | None] = {it.fingerprint: it for it in at_hand}
    for closed, found in storage.games.closed_in(store, pages):
        yield
        if not found:
            continue
        header = found.header
        if closed <= store.filed or header["game"] not in GAMES:
            continue
        if header["deck"] not in known:
            deck = deck_of(store, header)
            if not (
                deck or storage.decks.open_deck(store.open_file, header["game"], header["game"])
            ):
                return  # `install` will mend it, and the games can wait for that
            known = {header["deck"]: deck}
        result = yield from _result(closed, found, known[header["deck"]], renames)
        if not block.add(result):
            _save(store, block)
            block = storage.results.Block()
            block.add(result)
    _save(store, block)
    store.save(storage.page.RESULTS, b"")


def deck_of(store: Store, header: Header) -> storage.decks.StoredDeck | None:
    """The deck that a game was played with: installed, replaced or learned."""
    game, fingerprint = header["game"], header["deck"]
    for name in (game, fingerprint):
        deck = storage.decks.open_deck(store.open_file, game, name)
        if deck and deck.fingerprint == fingerprint:
            return deck
    try:
        return tools.learn_deck.learned(store, game, fingerprint)
    except ImportError:  # this board has no room for it
        return None


def _save(store: Store, block: storage.results.Block) -> None:
    if block.newest:  # something has been added
        storage.results.save(store, block)


def _result(
    closed: int,
    found: storage.games.Found,
    deck: storage.decks.StoredDeck | None,
    renames: list[tuple[int, str, str]],
) -> Generator[None, None, storage.results.Result]:
    header, saved, names = found.header, found.saved, found.header["players"]
    flags = 0 if header.get("wins") else storage.results.NEW_EVENING
    won, order, totals = 0, list(range(len(names))), [0] * len(names)
    scored: list[list[int | None]] = []
    if deck:
        game = kind_of(header["game"]).new_game(deck, header)
        scored = yield from _replay(game, saved)
        won, order, totals = sum([1 << player for player in game.winners]), game.order, game.totals
        names = names + [header.get("renamed", {}).get(name, name) for name in game.joined]
        flags |= storage.results.ENDED_EARLY if game.ended else 0
    flags |= storage.results.PARTLY_LOST if saved.damaged or not deck else 0
    names, number = storage.results.renamed(names, found.position, renames), header.get("number", 0)
    scores = storage.results.pack_scores(totals, scored)
    return storage.results.Result(
        closed, number, won, flags, header["game"], names, bytes(order), scores
    )


def _replay(
    game: Game, saved: storage.games.SavedGame
) -> Generator[None, None, list[list[int | None]]]:
    """Returns the rounds, with None for a player who was away."""
    # Memos skip whole rounds, and with them the chance to see who sat at the table.
    reseated = any(ev.kind_of(event) in (ev.JOIN, ev.LEAVE) for event in saved.log.since(0))
    seated: list[bytes] = []
    try:
        for _event in game.catch_up(saved.log, {} if reseated else saved.memos):
            seated += [bytes(game.order)] * (len(game.rounds) - len(seated))
            yield
    except Refusal:
        saved.damaged = True
    seated += [bytes(game.order)] * (len(game.rounds) - len(seated))
    return [
        [points if points or player in list(present) else None for player, points in enumerate(row)]
        for row, present in zip(game.rounds, seated)
    ]


def _newest(app: App) -> Header | None:
    store = app.store
    headers = list(store.games.values())
    headers.sort(key=lambda header: (header.get("number", 0), header["game"] == store.latest))
    return headers[-1] if headers else None


def wins(app: App) -> dict[str, int]:
    """The evening's tally. The newest header has it as that game began, and names the other
    games that were `open` then and so have yet to count.
    """
    newest = _newest(app)
    if not newest:
        return {}
    tally = dict(newest.get("wins", {}))
    for game in [newest["game"]] + newest.get("open", []):
        _count(tally, app.names(game, app.seating(game)[1]), app.store.winners(game), 1)
    return tally


def _count(tally: dict[str, int], names: list[str], winners: int, by: int) -> None:
    for seat, name in enumerate(names):
        if winners >> seat & 1:
            tally[name] = tally.get(name, 0) + by


def show_wins(app: App) -> Step:
    """Struck games are taken off only here, since a strike can be taken back."""
    store, tally, before = app.store, wins(app), app.setting("evening")
    struck = storage.results.read_marks(store)[1] if before is not None else []

    def strike(game: str, number: int, winners: int, names: list[str]) -> None:
        if number in struck and number > before.get(game, 0):
            _count(tally, names, winners, -1)

    for result in storage.results.read(store) if struck else ():
        strike(result.game, result.number, result.winners, result.players)
    for game, header in store.games.items():
        names = app.names(game, app.seating(game)[1])
        strike(game, header.get("number", 0), store.winners(game), names)
    ranked = sorted([(-count, name) for name, count in tally.items() if count > 0])
    text = "\n".join([f"{name}: {-count}" for count, name in ranked])
    return show(Notice(app, _("This evening's wins"), text or _("Nobody has won yet.")))
