"""CircuitPython's image, which the user downloads, and the board that it is for."""

import os
from pathlib import Path
from typing import NamedTuple

from host_tools.boards.models import BOARDS, Board
from host_tools.boards.uf2 import read_uf2
from host_tools.errors import BadInput

VARIABLE = "BIRDTABLE_UF2"
EMULATED = (BOARDS["raspberry_pi_pico"], BOARDS["raspberry_pi_pico2"])
PROGRAM_SIZE = 0xFF000
_DOWNLOAD = (
    "the .uf2 from https://circuitpython.org/board/raspberry_pi_pico2/ or .../raspberry_pi_pico/"
)


class Flashed(NamedTuple):
    """A blank board to which a UF2 file has been copied."""

    board: Board
    flash: bytes


def images_given() -> bool:
    """Whether the environment names CircuitPython. A wrong name is reported when it is used."""
    return bool(os.environ.get(VARIABLE))


def emulated_board() -> Board:
    """The board that the environment's CircuitPython is for. With none, a Pico."""
    return circuitpython().board if images_given() else EMULATED[0]


def circuitpython() -> Flashed:
    if not images_given():
        raise BadInput(f"{VARIABLE} is not set. The emulator needs {_DOWNLOAD}")
    try:
        return flashed(Path(os.environ[VARIABLE]))
    except BadInput as error:
        raise BadInput(f"{VARIABLE}: {error}. Use {_DOWNLOAD}") from None


def flashed(uf2: Path) -> Flashed:
    try:
        family, flash = read_uf2(uf2.read_bytes())
    except OSError as error:
        raise BadInput(f"{uf2}: {error.strerror}") from None
    except ValueError as error:
        raise BadInput(f"{uf2}: {error}") from None
    for board in EMULATED:
        if family == board.family and len(flash) <= board.flash:
            return Flashed(board, flash.ljust(board.flash, b"\xff"))
    raise BadInput(f"{uf2}: not for a plain Pico or Pico 2")
