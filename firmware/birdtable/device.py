"""The device: its parts joined up, and the one step that the main loop repeats."""

import gc

from birdtable.drivers import TICKS
from birdtable.drivers.taps import TAP
from birdtable.pages import View
from birdtable.shell.app import App
from birdtable.shell.mode import return_to, show
from birdtable.shell.shell import Shell
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.ports import Backlight, Buttons, Reader, Screen, Speaker
    from birdtable.shell.mode import Mode
    from birdtable.storage.decks import StoredDeck
    from birdtable.storage.store import Store

_LIVE_MS = 300
_MOST_FAILURES = 3


class Device:
    """`report` is given each unexpected exception; the device then carries on."""

    def __init__(
        self,
        reader: "Reader",
        buttons: "Buttons",
        speaker: "Speaker",
        screen: "Screen",
        store: "Store",
        decks: "dict[str, StoredDeck]",
        chance: "Callable[[int], int]",
        report: "Callable[[Exception], None]",
        backlight: "Backlight | None" = None,
    ) -> None:
        self.reader = reader
        self.screen = screen
        self._buttons = buttons
        self._backlight = backlight
        self._report = report
        self.app = App(store, decks, reader, speaker, chance)
        self.shell = Shell(self.app)
        reader.set_gain(self.app.setting("gain"))
        self.used = False  # somebody has tapped or pressed since power-on
        self.view: View | None = None  # None while the screen is out of date
        self.parts = 1
        self._shown_at = 0
        self._littered = False  # a screen has been made since the last collection
        self._trouble = ""  # the store's, as last told
        self._fault: Mode | None = None  # the notice about the reader, while it has a fault
        self._failures = 0  # since the last tap or press
        self._plain = False  # the owner has been told that the screen has no pictures
        self._warnings: list[str] = []
        self._waking = store.has_news()

    def warn(self, text: str) -> None:
        """Words about something that went wrong as the device was built."""
        self._warnings.append(text)

    def resume(self) -> None:
        """Go back to the game that was last played, as after a restart that nobody asked for."""
        self.app.table = None
        if self.app.unfinished(self.app.store.latest):
            from birdtable.tools.resume import Resume

            self.shell.do(return_to, Resume(self.app, self.app.store.latest))

    def step(self, now: int) -> bool:
        """Do the next small thing. False if there was nothing to do.

        Raises MemoryError if freeing all that it can has not helped: then restart it.
        """
        try:
            return self._step(now)
        except Exception as error:
            self._recover(error)
            return True

    def _step(self, now: int) -> bool:
        reader, shell = self.reader, self.shell
        self.app.speaker.tick(now)
        # An error that comes back at every poll must not keep its own screen from being drawn.
        polling = self._failures < _MOST_FAILURES
        news = reader.poll(now) if polling else 0
        if news:
            self._input(now)
            if news == TAP:
                shell.do(shell.tap, reader.uid)
            else:
                from birdtable.tools.trouble import misread

                shell.do(misread, self.app, news)
        elif polling and reader.busy:
            pass
        elif self.view is None:
            self._show(now)
        elif button := self._buttons.pressed(now):
            self._press(button, self.view, now)
        elif not (self.screen.draw() or self._work()):
            return self._rest(self.view, now)
        return True

    def _input(self, now: int) -> None:
        self.used, self.view, self._failures = True, None, 0
        if self._backlight:
            self._backlight.wake(now)

    def _press(self, button: str, view: View, now: int) -> None:
        self._input(now)
        has_use = button == "menu" or getattr(view.actions, button)
        part = view.part
        if button == "ok" and part + 1 < self.parts:
            part += 1
        elif has_use:
            self.shell.do(self.shell.press, button)
            return
        elif button == "left" and part:
            part -= 1
        else:
            self.app.sound("nothing")
        self._put(View(view.page, view.actions, view.scores, view.unsaved, part))

    def _show(self, now: int) -> None:
        app = self.app
        if self._waking:
            from birdtable.tools.resume import Waking

            self._waking = False
            self.shell.do(show, Waking(app))
        if self._warnings or app.store.trouble != self._trouble:
            from birdtable.tools.trouble import bad_start, not_saving

            if self._warnings:
                self.shell.do(show, bad_start(app, self._warnings))
                self._warnings = []
            if app.store.trouble not in ("", self._trouble):
                self.shell.do(show, not_saving(app))
            self._trouble = app.store.trouble
        if self._backlight:
            self._backlight.set_level(app.setting("brightness"))
        self._shown_at = now
        self._put(self.shell.view())

    def _put(self, view: View) -> None:
        self.parts = self.screen.show(view)
        self.view, self._littered = view, True

    def _work(self) -> bool:
        mode = self.shell.mode
        if mode.work is None:
            return False
        try:
            self.shell.do(next, mode.work)
            if self.shell.mode is mode:
                return True
        except StopIteration:
            mode.work = None
        self.view = None
        return True

    def _rest(self, view: View, now: int) -> bool:
        """Repeats wait until the screen is drawn, so a held button stops on what it shows."""
        mode = self.shell.mode
        button = self._buttons.repeated(now)
        if button and mode.repeats:
            self._input(now)
            if getattr(view.actions, button):
                self.shell.do(mode.held, button)
        elif (not self.reader.fault) != (self._fault is None):
            self._reader_changed()
        elif self.screen.trouble and not self._plain:
            self._plain, self.view = True, None
            self.warn(
                _("The pictures are missing or damaged. Run birdtable install on a computer.")
            )
        elif mode.live and (now - self._shown_at) & TICKS > _LIVE_MS:
            self.view = None
        else:
            if self._littered:
                self._littered = False
                self.shell.tidy()
            if self._backlight:
                self._backlight.tick(now)
            return False
        return True

    def _reader_changed(self) -> None:
        if self._fault:
            self.shell.close(self._fault)
            self._fault = None
        else:
            from birdtable.tools.trouble import no_reader

            self._fault = no_reader(self.app)
            self.shell.do(show, self._fault)
        self.view = None

    def _recover(self, error: Exception) -> None:
        """The game is read again from the store, since an entry may have been half made."""
        self._failures += 1
        short = isinstance(error, MemoryError)
        if short and self._failures > 1:
            raise error
        if self._failures > _MOST_FAILURES:
            return
        app = self.app
        game = app.table.name if app.table else ""
        waiting = (app.table.entries, app.table.entry) if app.table else None
        app.table = self.view = None
        self.shell.free()
        gc.collect()
        self._report(error)
        if not short:
            from birdtable.tools.trouble import went_wrong

            self.shell.do(show, went_wrong(app, error, game))
        elif game:
            from birdtable.tools.resume import Resume

            self.shell.do(show, Resume(app, game, waiting))
