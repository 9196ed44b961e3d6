"""A simulator whose every tap and press also goes to an emulated Pico."""

import tempfile
from pathlib import Path

from PIL.Image import Image

from birdtable.drivers.taps import AWAY_MS
from birdtable.storage import slots
from host_tools.board.program import program_files
from host_tools.board.settings import with_pin_lines
from host_tools.emulator.flash import Flash
from host_tools.emulator.pico import Pico
from host_tools.sim.simulator import Simulator
from host_tools.sim.tags import Tag
from host_tools.stored import SETTINGS, Stored

TAP_MS = 150


def installed(stored: Stored) -> Flash:
    """A board's flash with the files that `install` writes, holding what `stored` does."""
    flash = Flash()
    with tempfile.TemporaryDirectory() as folder:
        files = {slots.NAME: stored.store, SETTINGS: with_pin_lines(stored.settings)}
        for name, data in (files | stored.decks | program_files()).items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        flash.copy_from(Path(folder))
    flash.nvm = stored.nvm
    return flash


class Twin(Simulator):
    """The simulator knows what the screen should show; `catch_up` waits for the Pico to."""

    def __init__(self, stored: Stored, pico: Pico) -> None:
        super().__init__(stored)
        self.pico = pico
        self._last_tap = (b"", 0)

    def press(self, button: str) -> None:
        before, start = self.rows, self.pico.now_us
        super().press(button)
        self.pico.press(button, 25)
        self.catch_up(button, start, sum(a != b for a, b in zip(before, self.rows, strict=True)))

    def tap(self, tag: Tag) -> None:
        pico, before = self.pico, self.rows
        super().tap(tag)
        if self._last_tap[0] == tag.uid:
            pico.run(max(0, 2 * AWAY_MS - (pico.now_us - self._last_tap[1]) / 1000))
        start, again = pico.now_us, Tag(tag.uid)
        pico.chip.place(again)
        pico.run(TAP_MS)
        pico.chip.lift(again)
        self._last_tap = (tag.uid, pico.now_us)
        self.catch_up("tap", start, sum(a != b for a, b in zip(before, self.rows, strict=True)))

    def catch_up(self, action: str, start_us: int, rows_changed: int) -> None:
        """Run the Pico until its pixels are the simulator's."""
        wanted = _pixels(self.picture())
        for _ in range(100):
            if _pixels(self.pico.screen()) == wanted:
                return
            self.pico.run(60)
        raise TimeoutError(f"the Pico never showed:\n{self.text()}\n{self.pico.output[-1500:]}")


def _pixels(picture: Image) -> bytes:
    """The two panels widen 16-bit color to 24 bits with different rounding."""
    return picture.point(lambda value: value & 0xF8).tobytes()
