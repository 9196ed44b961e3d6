"""The stack of modes. Only the shell changes it, and only the shell drops code from the heap.

Under the stack lies the base: the game's mode, or the first screen. It keeps nothing of its own,
so it is thrown away while a tool is open and made again afterwards.
"""

import gc
import sys

from birdtable.pages import View
from birdtable.rules.refusal import Refusal
from birdtable.shell.mode import MENU, RETURN, refuse, show
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from birdtable.shell.app import App
    from birdtable.shell.mode import Mode, Step
    from birdtable.storage.decks import StoredDeck

_ON_BOARD = sys.implementation.name != "cpython"
# What is loaded as the shell is made stays for good, but for these parts of storage.
_START_UP = "opening ledger handover recovery salvage mending carrying games seldom"
_SHORT = 37_000  # free bytes, below which code is loaded again for each input rather than kept


class Shell:
    def __init__(self, app: "App") -> None:
        self.app = app
        self._base: Mode | None = None
        self._stack: list[Mode] = []
        self._core = list(sys.modules)
        for name in _START_UP.split():
            if "birdtable.storage." + name in self._core:
                self._core.remove("birdtable.storage." + name)
        self._in_use: list[str] = []  # the modules of the modes that were open at the last sweep
        self._short = False

    @property
    def mode(self) -> "Mode":
        """The one on the screen."""
        return self._stack[-1] if self._stack else self._beneath()

    @property
    def depth(self) -> int:
        """How many modes are open above the game or the first screen."""
        return len(self._stack)

    def view(self) -> View:
        mode, table = self.mode, self.app.table
        self._sweep()
        scores = table.scores() if table else ()
        view = View(mode.page(), mode.actions(), scores, bool(self.app.store.trouble), 0)
        if self._short:
            self._shed()
        return view

    def do(self, act: "Callable[..., Step | None]", *given: "Any") -> None:
        """Call `act`, and take the step that it returns."""
        try:
            step = act(*given)
        except Refusal as refusal:
            self.app.sound("refused")
            from birdtable.tools.refusals import explained

            step = show(explained(self.app, refusal))
        if step is None:
            return
        stack = self._stack
        if step is MENU:
            self.do(self._menu)
            return
        if step.do == "return":
            stack.clear()
            self._base = None
        elif stack and (step.do != "open" or stack[-1].passing):
            stack.pop()
        if step.do == "take":
            self.do(self._card, step.what[0], step.what[1])
        elif step.do == "token":
            self.do(self._beneath().token, step.what)
        elif step.what:
            stack.append(step.what)
            if not step.what.passing:
                self._base = None

    def close(self, mode: "Mode") -> None:
        if mode in self._stack:
            self._stack.remove(mode)

    def free(self) -> None:
        """Close every mode, and drop all the code that can be dropped."""
        self._stack.clear()
        self._base = None
        self._shed()

    def tidy(self) -> None:
        """A collection takes 15 ms, which nobody notices while the table is quiet."""
        if _ON_BOARD:
            gc.collect()
            self._short = gc.mem_free() < _SHORT  # type: ignore[attr-defined]
            if self._short and self._shed():
                gc.collect()

    def press(self, button: str) -> "Step | None":
        return MENU if button == "menu" and not self.mode.takes_menu else self.mode.press(button)

    def tap(self, uid: bytes) -> "Step | None":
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
        app.sound("refused")
        from birdtable.tools.stray import unknown_sticker

        return show(unknown_sticker(app, uid))

    def _card(self, deck: "StoredDeck", card: int) -> "Step | None":
        app, mode = self.app, self._beneath()
        wanted = mode.wants(deck, card)
        header = app.unfinished(deck.game)
        if header and "seat" in header["rules"] and not (wanted and mode.takes_row):
            from birdtable.tools.peeking import is_hidden

            if is_hidden(app, deck, card):
                text = _("That card is one of mine. Put it back in my row, face down.")
                return refuse(app, _("No peeking"), text)
        if wanted:
            self._close_passing()
            return mode.tap(deck, card)
        app.sound("taken")
        from birdtable.tools.referee import Referee

        return show(Referee(app, deck, [card], mode))

    def _close_passing(self) -> None:
        if self._stack and self._stack[-1].passing:
            self._stack.pop()

    def _beneath(self) -> "Mode":
        """The top mode that is not passing."""
        for mode in reversed(self._stack):
            if not mode.passing:
                return mode
        if self._base is None:
            if self.app.table:
                self._base = self.app.table.mode()
            else:
                from birdtable.tools.home import Home

                self._base = Home(self.app)
        return self._base

    def _menu(self) -> "Step | None":
        """Close the menu if it is open, and else open it."""
        stack, at_work = self._stack, False
        for at in range(len(stack) - 1, -1, -1):
            if stack[at].is_menu:
                del stack[at:]
                return None
            if stack[at].has_work:
                at_work = True
                break
        if not at_work:
            if not self.app.table or any(not (mode.passing or mode.incidental) for mode in stack):
                return RETURN
            self.free()
        from birdtable.tools.menu import main_menu

        return show(main_menu(self.app, at_work))

    def _shed(self) -> bool:
        """Keep only the code that the open modes are made of. True if any was dropped."""
        if self._stack:
            self._base = None
        self._in_use, before = [""], len(sys.modules)
        self._sweep()
        return len(sys.modules) < before

    def _sweep(self) -> None:
        """Forget the modules that no open mode is defined in. What one refers to lives on."""
        modes = [mode for mode in [self._base] + self._stack if mode]
        in_use = [type(mode).__module__ for mode in modes] + ["work" for it in modes if it.work]
        if not _ON_BOARD or in_use == self._in_use:
            return
        self._in_use = in_use
        kept = self.app.table.modules if self.app.table else ()
        for name in list(sys.modules):
            if name in self._core or name in in_use or name in kept:
                continue
            if name.startswith("birdtable.") and not hasattr(sys.modules[name], "__path__"):
                del sys.modules[name]
                package, _dot, module = name.rpartition(".")
                delattr(sys.modules[package], module)
