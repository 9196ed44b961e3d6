"""The emulated board's flash as `install` leaves it."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from unittest.mock import patch

from birdtable.storage import page
from host_tools.decks.model import DeckFile
from host_tools.drives.identity import Identity
from host_tools.drives.mounted import Folder
from host_tools.emulator.flash import Flash
from host_tools.emulator.images import VARIABLE, circuitpython
from host_tools.install.drive_files import ART, Choices
from host_tools.install.image import read_circuitpython
from host_tools.install.install import install
from host_tools.install.store_layout import size_for
from host_tools.sim.simulator import with_stickers
from host_tools.stored import SETTINGS, Stored

_RECOMMENDED_KIT = "pico-display-2.8"


def _identity() -> Identity:
    circuitpython()  # says what is wrong with the variable, if anything is
    return read_circuitpython(Path(os.environ[VARIABLE])).identity


def measured_kit() -> str:
    return os.environ.get("BIRDTABLE_KIT") or _RECOMMENDED_KIT


def new_device(*decks: DeckFile) -> Stored:
    """With these decks and their stickers, and a store of the size that this board gets."""
    stored = Stored(store=b"\xff" * size_for(_identity().board))
    for deck in decks:
        stored.add_deck(deck)
    return with_stickers(stored)


def installed(
    stored: Stored,
    choices: Choices | None = None,
    *,
    before: str = "",
    art: Mapping[str, bytes] | None = None,
) -> Flash:
    """A board that holds `stored`, once `install` has run on it.

    `before` is put in code.py, ahead of building the device, to measure with. `art` takes the
    place of the letters and pictures: with none, the plain renderer draws.
    """
    flash = Flash()
    with tempfile.TemporaryDirectory() as home:
        drive = Path(home, "drive")
        _put(drive, {page.FILE: stored.store, SETTINGS: stored.settings} | stored.decks)
        with patch.dict(os.environ, BIRDTABLE_HOME=home):  # its backup is of no use to anybody
            install(Folder(drive), _identity(), [], choices=choices or Choices())
        if art is not None:
            shutil.rmtree(drive / ART)
            _put(drive, art)
        if before:
            start, rest = (drive / "code.py").read_text().split("\ntry:\n", 1)
            (drive / "code.py").write_text(f"{start}\n{before}\ntry:\n{rest}")
        flash.copy_from(drive)
    flash.nvm = stored.nvm
    return flash


def _put(drive: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).write_bytes(data)
