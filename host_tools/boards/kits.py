"""The kits, on the computer. The firmware's own code resolves them, so the two always agree."""

import io
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from birdtable import kits
from birdtable.kits.overrides import SIGNALS
from host_tools.boards.getenv import getenv
from host_tools.boards.models import FEATHER, PICO, Board
from host_tools.errors import BadInput

REFERENCE = "reference"
READERS = ("rc522", "pn532")
_SPEAKER = ("SPEAKER_BCLK", "SPEAKER_LRC", "SPEAKER_DIN")
FILES = {
    f"birdtable/kits/{path.name}": path.read_bytes()
    for path in sorted(Path(kits.__file__).parent.glob("*.json"))
}
"""By path on the drive."""
KITS = tuple(Path(name).stem for name in FILES)


@dataclass(frozen=True)
class Kit:
    """A kit as the board will use it. `values` has every setting, without its "BIRDTABLE_"."""

    values: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.values["name"])

    @property
    def guessed(self) -> bool:
        """Nobody has named it."""
        return bool(self.values["guessed"])

    @property
    def title(self) -> str:
        return str(self.values["title"])

    @property
    def reader(self) -> str:
        return str(self.values["READER"])

    @property
    def panel(self) -> str:
        return str(self.values["DISPLAY"])

    @property
    def board(self) -> Board:
        """The board that it is drawn for. Others of that shape will do."""
        return FEATHER if self.values.get("board") == FEATHER.shape else PICO

    @property
    def pins(self) -> dict[str, int]:
        """The GPIO number of each signal that has a wire."""
        return {
            signal: self.values[signal] for signal in SIGNALS if self.values[signal] is not None
        }

    @property
    def speaks(self) -> bool:
        """It has been installed with a speaker."""
        return bool(self.values["speaks"])

    @property
    def speaker_pins(self) -> dict[str, int]:
        """Where the amplifier goes, if one is fitted. Empty for a kit that cannot have one."""
        return dict(zip(_SPEAKER, self.values.get("speaker", ()), strict=False))

    @property
    def buttons(self) -> tuple[str, ...]:
        """Their names, in the order of the device's keys."""
        return tuple(signal[7:].lower() for signal in self.pins if signal.startswith("BUTTON_"))

    @property
    def corners(self) -> tuple[str, ...] | None:
        """The buttons at the picture's top left, bottom left, top right and bottom right."""
        corners = self.values.get("corners")
        return tuple(corners) if corners else None

    @property
    def problems(self) -> list[str]:
        return [message.format(**values) for message, values in self.values["problems"]]

    def problem_with(self, setting: str) -> str:
        names = (values["name"] for _, values in self.values["problems"])
        return dict(zip(names, self.problems, strict=True)).get(f"BIRDTABLE_{setting}", "")


def find_kit(name: str = REFERENCE, reader: str = READERS[0]) -> Kit:
    """Raises BadInput, with the names that there are."""
    for what, word, known in (("kit", name, KITS), ("reader", reader, READERS)):
        if word.lower() not in known:
            raise BadInput(f"no {what} is called {word!r}. Choose from: {', '.join(known)}")
    return wired(f'BIRDTABLE_KIT = "{name}"\nBIRDTABLE_READER = "{reader}"\n'.encode())


def wired(settings: bytes, board: Board | None = None, installed: bytes = b"") -> Kit:
    """What `board` makes of this settings.toml. Without one, it is the kit's own board.

    `installed` is the drive's record of the kit that `install` was given.
    """
    files = FILES | {"settings.toml": settings, kits.INSTALLED: installed}

    def open_file(name: str, mode: str) -> io.BytesIO:
        if name.lower() not in files:  # FAT ignores case
            raise FileNotFoundError(name)
        return io.BytesIO(files[name.lower()])

    def load(on: Board) -> Kit:
        return Kit(kits.load(open_file, partial(getenv, settings), lambda: on.pins))

    return load(board or load(PICO).board)
