"""A simulator whose every tap and press also goes to an emulated Pico."""

from contextlib import suppress
from io import BytesIO
from typing import Any

from PIL.Image import Image

from birdtable.drivers.controls import HOLD_MS
from birdtable.drivers.taps import AWAY_MS
from birdtable.screen.start import PATH, open_art
from host_tools.emulator.pico import Pico
from host_tools.sim.simulator import Simulator
from host_tools.sim.tags import Tag
from host_tools.stored import Stored

TAP_MS = 150
PRESS_MS = 25
_PATIENCE_MS = 10_000
_TOP_BITS = [level & 0xF8 for level in range(256)] * 3


class Lockstep(Simulator):
    """The simulator knows what the screen should show; `catch_up` waits for the Pico to."""

    def __init__(self, stored: Stored, pico: Pico, **options: Any) -> None:
        self.pico = pico
        self._last_tap = (b"", 0)
        super().__init__(
            stored, buttons=pico.kit.buttons, corners=pico.kit.corners or (), **options
        )

    def power_on(self, menu_held: bool = False) -> None:
        super().power_on(menu_held)
        drive = self.pico.flash()
        if PATH in drive.files():
            self.screen.limit_to(open_art(lambda path, mode: BytesIO(drive.read(path))))

    def press(self, button: str) -> None:
        super().press(button)
        self.press_on_pico(button)

    def press_on_pico(self, button: str) -> None:
        """With four buttons, Undo counts as it is let go, and Menu once Undo has been held."""
        pico, start = self.pico, self.pico.now_us
        key, down_ms = (button, PRESS_MS) if button in self.buttons else ("undo", HOLD_MS + 50)
        if key == "undo" and "menu" not in self.buttons:
            start += 1000 * (PRESS_MS if button == "undo" else HOLD_MS)
        pico.hold(key)
        pico.run(down_ms)
        pico.release(key)
        pico.run(PRESS_MS)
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
        pico, wanted = self.pico, _pixels(self.picture())
        end = pico.now_us + 1000 * _PATIENCE_MS
        while _pixels(pico.screen()) != wanted:
            if pico.now_us > end:
                raise TimeoutError(f"the Pico never showed:\n{self.text()}\n{pico.output[-1500:]}")
            with suppress(TimeoutError):
                pico.run_until(("quiet", 20), 250)


def _pixels(picture: Image) -> bytes:
    """The two panels widen 16-bit color to 24 bits with different rounding."""
    return picture.point(_TOP_BITS).tobytes()
