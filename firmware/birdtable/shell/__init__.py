"""The stack of modes, and the routing of every tap and press to one of them.

Under the stack lies the base: the game's mode, or the first screen. It keeps nothing of its own,
so it is thrown away while a tool is open and made again afterwards.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from birdtable.pages import View
from birdtable.rules.game import Refusal
from birdtable.shell.app import App
from birdtable.shell.mode import MENU, RETURN, Mode, Step, ask_referee, refuse, show
from birdtable.storage.decks import StoredDeck
from birdtable.text import _

if TYPE_CHECKING:
    from typing import Protocol

    Finder = Callable[[Mode], Mode]  # of the mode beneath that one

    class Tools(Protocol):
        """The modes that the shell opens by itself, and the one question that it has for games."""

        def home(self) -> Mode: ...
        def menu(self, at_work: bool) -> Mode: ...
        def referee(self, deck: StoredDeck | None, cards: Sequence[int], find: Finder) -> Mode: ...
        def reasons(self, deck: StoredDeck, cards: Sequence[int], rule: str) -> Mode: ...
        def refused(self, refusal: Refusal) -> Mode: ...
        def unknown_sticker(self, uid: bytes) -> Mode: ...
        def little_game(self, key: str, beneath: Mode) -> Step | None: ...
        def hides(self, deck: StoredDeck, card: int) -> bool: ...


class Shell:
    def __init__(self, app: App, tools: Tools) -> None:
        self.app = app
        self.view: View | None = None  # None while it is out of date
        self.parts = 1  # of its page, as the screen has cut it
        self._tools = tools
        self._base: Mode | None = None
        self._stack: list[Mode] = []

    @property
    def mode(self) -> Mode:
        """The one on the screen."""
        return self._stack[-1] if self._stack else self._beneath()

    @property
    def depth(self) -> int:
        """How many modes are open above the game or the first screen."""
        return len(self._stack)

    def in_use(self) -> list[object]:
        """The open modes, and the game in play."""
        table = self.app.table
        things = [self._base, table, table and table.game]
        return [thing for thing in things + list(self._stack) if thing]

    def current(self) -> View:
        if self.view is None:
            mode, table = self.mode, self.app.table
            scores = table.scores() if table else ()
            self.view = View(mode.page(), mode.actions(), scores, bool(self.app.store.trouble), 0)
        return self.view

    def do(self, act: Callable[..., Step | None], *given: Any) -> None:
        """Call `act`, and take the step that it returns."""
        self.view = None
        try:
            step = act(*given)
        except Refusal as refusal:
            self.app.sound("refused")
            step = show(self._tools.refused(refusal))
        if step is MENU:
            step = self._menu()
        if step is None:
            return
        if step.do == "referee":
            step = show(self._tools.referee(step.what[0], step.what[1], self._beneath))
        elif step.do == "why":
            step = show(self._tools.reasons(*step.what))
        stack = self._stack
        if step.do == "return":
            self.close_all()
        elif stack and (step.do != "open" or stack[-1].passing):
            stack.pop()
        if step.do == "take":
            self.do(self._card, *step.what)
        elif step.do == "token":
            self.do(self._beneath().token, step.what)
        elif step.what:
            stack.append(step.what)
            if self.app.table or not step.what.passing:  # The first screen keeps its place.
                self._base = None

    def close(self, mode: Mode) -> None:
        if mode in self._stack:
            self._stack.remove(mode)
            self.view = None

    def drop_base(self) -> None:
        """A game's mode is made again when it is next needed."""
        if self.app.table and not (self._base and self._base.work):
            self._base = None

    def wake(self) -> None:
        """Makes a dropped base now, so that the next tap need not wait for it."""
        if not self._stack:
            self._beneath()

    def close_all(self) -> None:
        self._stack.clear()
        self._base = self.view = None

    def press(self, button: str, held: bool = False) -> None:
        """OK first reads on through a page that has several parts."""
        view = self.current()
        part = view.part
        if button == "ok" and part + 1 < self.parts:
            part += 1
        elif button == "menu" or getattr(view.actions, button):
            self.do(self.mode.held if held else self.mode.press, button)
            return
        elif button == "left" and part:
            part -= 1
        else:
            self.app.sound("nothing")
        self.view = View(view.page, view.actions, view.scores, view.unsaved, part)

    def work_first(self) -> bool:
        """A slice of the job of a mode that has a head start. False if it has none."""
        mode = self._stack[-1] if self._stack else None
        if not (mode and mode.head_start and mode.work):
            return False
        mode.head_start -= 1
        return self.work()

    def work(self) -> bool:
        """A slice of the mode's long job. False if it has none."""
        mode, view = self._top(), self.view
        if not (mode and mode.work):
            return False
        try:
            self.do(next, mode.work)
            if mode is self._top():
                self.view = view
        except StopIteration:
            mode.work = None
        return True

    def tap(self, uid: bytes) -> Step | None:
        app, mode = self.app, self._beneath()
        if mode.takes_stickers:
            self._close_passing()
            return mode.sticker(uid)
        deck, card = app.find(app.store.stickers.key_of(uid))
        if deck:
            return self._card(deck, card)
        for player in app.store.players:
            if player.token == uid:
                self._close_passing()
                return mode.token(player.name)
        if app.starts(uid):
            self._close_passing()
            return self._tools.little_game(app.starts(uid), mode)
        app.sound("refused")
        return show(self._tools.unknown_sticker(uid))

    def _card(self, deck: StoredDeck, card: int) -> Step | None:
        app, mode = self.app, self._beneath()
        wanted = mode.wants(deck, card)
        if not (wanted and mode.takes_row) and self._tools.hides(deck, card):
            text = _("That card is one of mine. Put it back in my row, face down.")
            return refuse(app, _("No peeking"), text)
        if wanted:
            self._close_passing()
            return mode.tap(deck, card)
        if name := app.token_of(deck, card):
            self._close_passing()
            return mode.token(name)
        app.sound("taken")
        return ask_referee(deck, [card])

    def _top(self) -> Mode | None:
        """As `mode`, but a base that has been dropped is not made again."""
        return self._stack[-1] if self._stack else self._base

    def _close_passing(self) -> None:
        if self._stack and self._stack[-1].passing:
            self._stack.pop()

    def _beneath(self, skipped: Mode | None = None) -> Mode:
        """The top mode that is not passing. A base is not kept for a `skipped` mode above it."""
        for mode in reversed(self._stack):
            if not (mode.passing or mode is skipped):
                return mode
        base = self._base or (self.app.table.mode() if self.app.table else self._tools.home())
        if not skipped:
            self._base = base
        return base

    def _menu(self) -> Step | None:
        """Close the menu if it is open, and else open it."""
        stack = self._stack
        for at in range(len(stack) - 1, -1, -1):
            if stack[at].is_menu:
                del stack[at:]
                return None
            if stack[at].has_work:
                return show(self._tools.menu(True))
        if not self.app.table or any(not (mode.passing or mode.incidental) for mode in stack):
            return RETURN
        self.close_all()
        return show(self._tools.menu(False))
