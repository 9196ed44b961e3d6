"""One UF2 file that holds CircuitPython and a filled drive."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import folder2uf2

from host_tools.boards.models import BOARDS, Board
from host_tools.boards.uf2 import FLASH_ADDRESS, read_uf2
from host_tools.decks.model import DeckFile
from host_tools.drives.changes import Progress, silent
from host_tools.drives.identity import DOWNLOADS, TOO_SMALL, Identity
from host_tools.drives.mounted import Folder
from host_tools.errors import BadInput
from host_tools.files import MB, read_whole
from host_tools.install.drive_files import Choices
from host_tools.install.install import Installed, install

REPLACES = (
    "It replaces everything on the board, stickers and games included. "
    "For a Birdtable that is in use, run `birdtable install` instead."
)
_NVM = 4096
_BANNER = re.compile(rb"Adafruit CircuitPython (\d{1,4}\.[!-~]+) on [\d-]+; ([ -~]+?) with [!-~]+")


class CircuitPython(NamedTuple):
    identity: Identity
    program: bytes

    @property
    def board(self) -> Board:
        return BOARDS[self.identity.board]


def read_circuitpython(path: Path) -> CircuitPython:
    """Raises BadInput unless it is CircuitPython alone, for a board that Birdtable runs on."""
    wanted = f"Use your board's .uf2 file from {DOWNLOADS}"
    try:
        family, program = read_uf2(read_whole(path, 32 * MB))
    except ValueError as error:
        raise BadInput(f"{path}: {error}. {wanted}") from error
    banner = _BANNER.search(program)
    if not banner:
        raise BadInput(f"{path}: CircuitPython is not in this file. {wanted}")
    version, name = banner[1].decode(), banner[2].decode()
    ids = {board.full_title: key for key, board in BOARDS.items() if board.family == family}
    identity = Identity(version, ids.get(name, name), "")
    if identity.unfit():
        raise BadInput(f"{path}: {identity.unfit()}")
    if identity.too_small:
        raise BadInput(f"{path}: this is CircuitPython for a Pico W. {TOO_SMALL}")
    if len(program) > BOARDS[identity.board].drive - _NVM:
        raise BadInput(f"{path}: this file holds a drive already. {wanted}")
    return CircuitPython(identity, program)


def make_image(
    base: CircuitPython,
    decks: Sequence[DeckFile],
    players: Sequence[str],
    choices: Choices,
    progress: Progress = silent,
) -> tuple[bytes, Installed]:
    """Each file lies in one piece. nvm is wiped, or an earlier journal would meet a new store."""
    board = base.board
    drive = folder2uf2.FatBuilder(folder2uf2.Geometry((board.flash - board.drive) // 512))
    with _temporary_folder() as folder:
        target = _Scratch(Path(folder))
        report = install(target, base.identity, decks, progress, players=players, choices=choices)
        try:
            drive.layout(folder2uf2.build_tree(folder))
        except ValueError as error:
            size = (board.flash - board.drive) // 1024
            raise BadInput(f"the files do not fit on a {board.title}'s {size} KB drive") from error
        # Both parts are padded to whole erase sectors, which the RP2040's boot ROM counts on.
        blocks = folder2uf2.image_blocks(base.program, FLASH_ADDRESS)
        rest = b"\xff" * _NVM + drive.image[: drive.used_bytes()]
        blocks += folder2uf2.image_blocks(rest, FLASH_ADDRESS + board.drive - _NVM)
        folder2uf2.write_uf2_blocks(made := Path(folder, "made.uf2"), blocks, board.family)
        return made.read_bytes(), report


class _Scratch(Folder):
    """It is no board, so advice about cables would mislead."""

    @contextmanager
    def _at(self, path: str) -> Iterator[Path]:
        yield self._root / path


@contextmanager
def _temporary_folder() -> Iterator[str]:
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield folder
    except OSError as error:
        raise BadInput(
            f"this computer's folder for temporary files cannot be written: {error.strerror}"
        ) from error
