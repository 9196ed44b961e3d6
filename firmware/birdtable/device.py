"""The device: its parts joined up, and the one step that the main loop repeats."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from birdtable import games, loader, tools
from birdtable.drivers import TICKS
from birdtable.drivers.taps import TAP
from birdtable.pages import View
from birdtable.rules.game import Refusal
from birdtable.shell import Shell
from birdtable.shell.app import App
from birdtable.shell.mode import Mode, Step, return_to, show
from birdtable.storage.decks import StoredDeck
from birdtable.storage.store import Store
from birdtable.text import _

if TYPE_CHECKING:
    from birdtable.ports import Backlight, Buttons, Reader, Screen, Speaker
    from birdtable.shell import Finder

_LIVE_MS = 300
_MOST_FAILURES = 3


class _Tools:
    """What the shell needs from the layers above it."""

    def __init__(self, app: App) -> None:
        self.app = app

    def home(self) -> Mode:
        return tools.menu.Home(self.app)

    def menu(self, at_work: bool) -> Mode:
        return tools.menu.MainMenu(self.app, at_work)

    def referee(self, deck: StoredDeck | None, cards: Sequence[int], find: Finder) -> Mode:
        return tools.referee.Referee(self.app, deck, cards, find)

    def reasons(self, deck: StoredDeck, cards: Sequence[int], rule: str) -> Mode:
        return tools.referee.Reasons(self.app, deck, cards, rule)

    def refused(self, refusal: Refusal) -> Mode:
        return tools.referee.refused(self.app, refusal)

    def unknown_sticker(self, uid: bytes) -> Mode:
        return tools.stickers.unknown_sticker(self.app, uid)

    def little_game(self, key: str, beneath: Mode) -> Step | None:
        return tools.menu.start_by_card(self.app, key, beneath)

    def hides(self, deck: StoredDeck, card: int) -> bool:
        return games.hides(self.app, deck, card)


class Device:
    """`report` is given each unexpected exception; the device then carries on."""

    def __init__(
        self,
        reader: Reader,
        buttons: Buttons,
        speaker: Speaker,
        screen: Screen,
        store: Store,
        decks: dict[str, StoredDeck],
        chance: Callable[[int], int],
        report: Callable[[Exception], None],
        backlight: Backlight | None = None,
    ) -> None:
        self.reader = reader
        self.screen = screen
        self._buttons = buttons
        self._backlight = backlight
        self._report = report
        # A board fills these in, for its notices.
        self.wires = ""  # the reader's
        self.trace: Callable[[Exception], list[str]] | None = None
        self.app = App(store, decks, reader, speaker, chance)
        self.app.voice = None
        self.app.screen = screen
        self.shell = Shell(self.app, _Tools(self.app))
        reader.set_gain(self.app.setting("gain"))
        self.used = False  # somebody has tapped or pressed since power-on
        self._shown: View | None = None
        self._rested_at = 0
        self._chores: Iterator[None] | None = None  # what is left to do after the last screen
        self._trouble = ""  # the store's, as last told
        self._fault: Mode | None = None  # the notice about the reader, while it has a fault
        self._failures = 0  # since the last tap or press
        self._plain = False  # the owner has been told that the screen has no pictures
        self._warnings: list[str] = []
        self._waking = store.has_news()
        if store.settings.get("learned"):
            try:
                self._warnings = tools.learn_deck.take_up(store, decks)
            except ImportError:
                pass  # this board has no room for it, so `restore` has installed the decks

    @property
    def view(self) -> View | None:
        """What the screen shows. None while it is out of date."""
        return self._shown if self._shown is self.shell.view else None

    @property
    def parts(self) -> int:
        return self.shell.parts

    def warn(self, text: str) -> None:
        """Words about something that went wrong as the device was built."""
        self._warnings.append(text)

    def resume(self) -> None:
        """Go back to the game that was last played, as after a restart that nobody asked for."""
        self.app.table = None
        if self.app.unfinished(self.app.store.latest):
            self.shell.do(return_to, tools.resume.Resume(self.app, self.app.store.latest))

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
        if shell.view is None and shell.work_first():
            return True
        # An error that comes back at every poll must not keep its own screen from being drawn.
        polling = self._failures < _MOST_FAILURES
        news = reader.poll(now) if polling else 0
        if news:
            self._input(now, reader.uid if news == TAP else b"")
            if news == TAP:
                shell.do(shell.tap, reader.uid)
            else:
                shell.do(tools.error_notices.misread, self.app, news)
        elif polling and reader.busy:
            pass
        elif shell.view is None or shell.view is not self._shown:
            self._show()
            self.screen.draw()  # The next poll is then made while the panel's bus is at work.
        elif button := self._buttons.pressed(now):
            self._input(now)
            shell.press(button)
        elif not (self.screen.draw() or (self.app.voice and self.app.voice.step()) or shell.work()):
            return self._rest(now)
        return True

    def _input(self, now: int, uid: bytes = b"") -> None:
        self.used, self._failures, self._chores = True, 0, None
        if self.app.voice:
            self.app.voice.hush(uid)
        if self._backlight:
            self._backlight.wake(now)

    def _show(self) -> None:
        app, shell = self.app, self.shell
        loader.move_on()
        if self._waking:
            self._waking = False
            shell.do(show, tools.resume.Waking(app))
        if self._warnings:
            shell.do(show, tools.error_notices.bad_start(app, self._warnings))
            self._warnings = []
        if app.store.trouble not in ("", self._trouble):
            shell.do(show, tools.error_notices.not_saving(app))
        self._trouble = app.store.trouble
        if self._backlight:
            self._backlight.set_level(app.setting("brightness"))
        self._shown = None  # its memory may be needed for the next
        view = shell.current()
        loader.move_on()
        for tries_left in (2, 1, 0):
            try:
                shell.parts = self.screen.show(view)
                break
            except MemoryError:
                if not tries_left:
                    raise
            # A page is plain values, so the code that made it can go while it is drawn.
            shell.drop_base()
            loader.tidy(thoroughly=True)
            if tries_left == 1:  # Last, since whatever stays in the gap hinders the painting.
                loader.open_gap()
        loader.after_layout()
        self._shown, self._chores = shell.view, self._catch_up()

    def _catch_up(self) -> Iterator[None]:
        """What can wait until the table is thinking. An input ends it, and it begins again."""
        if self.app.to_file:
            self.shell.drop_base()
            loader.make_room()
            yield from tools.resume.file_results(self.app.store, self.app.decks.values())
            self.app.to_file = False
            loader.make_room()
        self.shell.wake()
        for deck in self.app.decks.values():
            deck.forget()
        yield from loader.chores()

    def _rest(self, now: int) -> bool:
        """Repeats wait until the screen is drawn, so a held button stops on what it shows."""
        shell = self.shell
        button = self._buttons.repeated(now)
        if button and shell.mode.repeats:
            self._input(now)
            shell.press(button, held=True)
        elif self._fault and not self.reader.fault:
            shell.close(self._fault)
            self._fault = None
        elif self.reader.fault and not self._fault:
            self._fault = tools.error_notices.no_reader(self.app, self.wires)
            shell.do(show, self._fault)
        elif self.screen.trouble and not self._plain:
            self._plain, shell.view = True, None
            self.warn(
                _("The pictures are missing or damaged. Run birdtable install on a computer.")
            )
        elif self._chores:
            for _step in self._chores:
                return True
            self._chores, self._rested_at = None, now
        elif shell.mode.live and (now - self._rested_at) & TICKS > _LIVE_MS:
            shell.view = None
        else:
            if self._backlight:
                self._backlight.tick(now)
            return False
        return True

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
        app.table, app.to_file, self._shown = None, False, None
        self.shell.close_all()
        loader.tidy(thoroughly=True)
        self._report(error)
        if not short:
            trace = "".join(self.trace(error)) if self.trace else ""
            self.shell.do(show, tools.error_notices.went_wrong(app, error, game, trace))
        elif game:
            self.shell.do(show, tools.resume.Resume(app, game, waiting))
