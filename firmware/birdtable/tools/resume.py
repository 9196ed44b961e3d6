"""Taking up what the store holds: at power-on, and when a saved game goes back on the table."""

from birdtable import storage
from birdtable.games import kind_of
from birdtable.pages import Actions, Note
from birdtable.rules.refusal import Refusal
from birdtable.shell.mode import CLOSE, RETURN, Mode, Notice, replace, return_to
from birdtable.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from birdtable.games.table import Entry, Table
    from birdtable.shell.app import App
    from birdtable.shell.mode import Step


class Working(Mode):
    """Shown while its `work` is done."""

    def page(self) -> Note:
        return Note(_("One moment"), "", "")

    def actions(self) -> Actions:
        return Actions("", "", "", "", "", None, "")


class Waking(Working):
    """For a store that has news at power-on."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.work = self._wake()

    def page(self) -> Note:
        upgraded = len(self.app.store.unfiled) > 4
        text = _("Sorting the old games. This can take some minutes, once.") if upgraded else ""
        return Note(_("One moment"), text, "")

    def _wake(self) -> "Iterator[Step | None]":
        store = self.app.store
        if store.unfiled:
            from birdtable.tools import filing

            yield from filing.file_results(store)
        yield replace(_last_entry_lost(self.app)) if store.cut_short else CLOSE


def _last_entry_lost(app: "App") -> Notice:
    """A power cut and damage can leave the very same bytes."""
    app.store.cut_short = False
    text = _("The last entry cannot be read, and does not count. Please check it.")
    return Notice(app, _("Last entry lost"), text)


class Resume(Working):
    """`waiting` is an entry that a restart interrupted, and how many events the game had then."""

    def __init__(self, app: "App", game: str, waiting: "tuple[int, Entry] | None" = None) -> None:
        super().__init__(app)
        self.game = game
        self.waiting = waiting
        self.work = self._load()

    def _load(self) -> "Iterator[Step | None]":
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
        table = kind_of(self.game).table(app, header)
        yield None
        saved = store.saved(self.game)
        try:
            yield from table.game.catch_up(saved.log, saved.memos)
        except Refusal:
            saved.damaged = True
        table.changed()
        if saved.damaged:
            yield replace(self._damaged(table))
            return
        if self.waiting and self.waiting[0] == table.game.log.count:
            table.entry = self.waiting[1]
        app.table = table
        app.same_evening = app.same_evening or not table.game.over
        yield return_to(_last_entry_lost(app)) if store.cut_short else RETURN

    def _damaged(self, table: "Table") -> Notice:
        def go_on() -> "Step":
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
