"""A simulator whose every tap and press also goes to an emulated Pico."""

import tempfile
from pathlib import Path
from typing import Any

from PIL.Image import Image

from birdtable.drivers.controls import HOLD_MS
from birdtable.drivers.taps import AWAY_MS
from birdtable.storage import slots
from host_tools.art import art_files
from host_tools.board.program import program_files
from host_tools.board.settings import with_pin_lines
from host_tools.emulator.flash import Flash
from host_tools.emulator.pico import Pico
from host_tools.kits import FILES
from host_tools.languages import ENGLISH
from host_tools.sim.simulator import Simulator
from host_tools.sim.tags import Tag
from host_tools.stored import SETTINGS, Stored

TAP_MS = 150
_PRESS_MS = 25
_DRIVE = 1004 * 1024
_CLUSTER = 512


def installed(
    stored: Stored,
    *,
    before: str = "",
    pictures: bool = True,
    language: str = ENGLISH,
    **program: Any,
) -> Flash:
    """A Pico's flash with the files that `install` writes, holding what `stored` does.

    `before` is put in code.py, ahead of building the device, to measure with.
    """
    files = {slots.NAME: stored.store, SETTINGS: with_pin_lines(stored.settings)}
    files |= stored.decks | FILES | program_files(language, **program)
    files["code.py"] = files["code.py"].replace(b"\ndog = ", f"\n{before}\ndog = ".encode(), 1)
    if pictures:
        room = _DRIVE - sum(len(data) + _CLUSTER for data in files.values()) - 20 * _CLUSTER
        files |= art_files(stored.decks, language, [it.name for it in stored.open().players], room)
    flash = Flash()
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        flash.copy_from(Path(folder))
    flash.nvm = stored.nvm
    return flash


class Twin(Simulator):
    """The simulator knows what the screen should show; `catch_up` waits for the Pico to."""

    def __init__(self, stored: Stored, pico: Pico, **options: Any) -> None:
        super().__init__(stored, **options)
        self.pico = pico
        self._last_tap = (b"", 0)

    def press(self, button: str) -> None:
        start = self.pico.now_us
        super().press(button)
        if button in self.buttons:
            self.pico.press(button, _PRESS_MS)
        else:
            self.pico.hold("undo")
            self.pico.run(HOLD_MS + 50)
            self.pico.release("undo")
            self.pico.run(_PRESS_MS)
        self.catch_up(button, start)

    def tap(self, tag: Tag) -> None:
        pico = self.pico
        super().tap(tag)
        if self._last_tap[0] == tag.uid:
            pico.run(max(0, 2 * AWAY_MS - (pico.now_us - self._last_tap[1]) / 1000))
        start, again = pico.now_us, Tag(tag.uid)
        pico.chip.place(again)
        pico.run(TAP_MS)
        pico.chip.lift(again)
        self._last_tap = (tag.uid, pico.now_us)
        self.catch_up("tap", start)

    def catch_up(self, action: str = "", start_us: int = 0) -> None:
        """Run the Pico until its pixels are the simulator's."""
        wanted = _pixels(self.picture())
        for _ in range(100):
            if _pixels(self.pico.screen()) == wanted:
                return
            self.pico.run(80)
        raise TimeoutError(f"the Pico never showed:\n{self.text()}\n{self.pico.output[-1500:]}")


def _pixels(picture: Image) -> bytes:
    """The two panels widen 16-bit color to 24 bits with different rounding."""
    return picture.point(lambda value: value & 0xF8).tobytes()
