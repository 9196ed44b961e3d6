"""The device: its parts joined up, and the one step that the main loop repeats."""

from birdtable.app.mode import Note
from birdtable.app.shell import App
from birdtable.drivers.mfrc522 import TICKS
from birdtable.drivers.taps import FOREIGN, SEVERAL, TAP
from birdtable.storage.decks import StoredDeck
from birdtable.storage.store import Store
from birdtable.view import BAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from birdtable.drivers.buttons import Buttons
    from birdtable.drivers.piezo import Piezo
    from birdtable.drivers.taps import Taps

_LIVE_MS = 300
_MOST_FAILURES = 3


class Device:
    """`report` is given each unexpected exception; the device then carries on."""

    def __init__(
        self,
        taps: "Taps",
        buttons: "Buttons",
        piezo: "Piezo",
        screen: "Any",
        store: Store,
        decks: dict[str, StoredDeck],
        lot: "Callable[[int], int]",
        report: "Callable[[Exception], None]",
    ) -> None:
        self._taps = taps
        self._buttons = buttons
        self._piezo = piezo
        self._screen = screen
        self._report = report
        self.app = App(store, decks, taps, piezo.play, lot)
        taps.set_gain(self.app.setting("gain"))
        self.used = False  # somebody has tapped or pressed since power-on
        self._changed = True
        self._shown_at = 0
        self._fault: Any = None  # the note about the reader, while it has a fault
        self._failures = 0  # since the last tap or press

    def step(self, now: int) -> bool:
        """Do the next small thing. False if there was nothing to do."""
        try:
            return self._step(now)
        except Exception as error:
            self._recover(error)
            return True

    def _step(self, now: int) -> bool:
        taps, app = self._taps, self.app
        self._piezo.tick(now)
        # An error that comes back at every poll must not keep its own screen from being drawn.
        polling = self._failures < _MOST_FAILURES
        news = taps.poll(now) if polling else 0
        if polling and taps.busy and not news:
            return True
        button = "" if news else self._buttons.pressed()
        if news or button:
            self.used = self._changed = True
            self._failures = 0
            if button:
                app.press(button)
            elif news == TAP:
                app.tap(taps.uid)
            else:
                self._misread(news)
            app.check_store()
        elif (not taps.fault) != (self._fault is None):
            self._reader_changed()
        elif self._changed:
            self._changed = False
            self._work()  # a job that is soon done then needs no screen of its own
            self._shown_at = now
            self._screen.show(app.view())
        elif not self._screen.draw() and not self._work():
            self._changed = app.stack[-1].live and (now - self._shown_at) & TICKS > _LIVE_MS
            return False
        return True

    def _work(self) -> bool:
        mode = self.app.stack[-1]
        if mode.work is None:
            return False
        try:
            next(mode.work)
        except StopIteration:
            mode.work = None
            self._changed = True
        return True

    def _misread(self, news: int) -> None:
        if news == SEVERAL:
            self.app.refuse("One at a time", "Take the cards off the pad, then tap just one.")
        elif news == FOREIGN:
            self.app.refuse("Not a bird", "That is a phone or a bank card. Nothing was kept.")
        else:
            self.app.refuse("Not read", "That card did not count. Tap it again, more slowly.")

    def _reader_changed(self) -> None:
        app = self.app
        if self._taps.fault:
            app.open("trouble", "no_reader")
            self._fault = app.stack[-1]
        else:
            if app.stack[-1] is self._fault:
                app.back()
            self._fault = None
        self._changed = True

    def _recover(self, error: Exception) -> None:
        """Going back to the game waits for OK, so an error that repeats cannot become a loop."""
        self._failures += 1
        if self._failures > _MOST_FAILURES:
            return
        app = self.app
        app.stack = []
        self._report(error)
        offer = ("go on", lambda: app.enter("resume", True) if app.store.game else app.home())
        saved = "" if app.store.trouble else "The game is saved. "
        text = saved + "Tap again any cards that were waiting for OK.\n\n" + type(error).__name__
        app.stack = [Note(app, "Something went wrong", text, BAD, offer)]
        app.menu_at = -1
        self._changed = True
