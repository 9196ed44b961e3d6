"""Which board this is, and where its drive is mounted."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from psutil import disk_partitions

from host_tools.boards.models import BOARDS, PICO_W
from host_tools.drives.mounted import Drive
from host_tools.errors import BadInput
from host_tools.program.bytecode import TRIED, bytecode_fault

BOOT_OUT = "boot_out.txt"
DOWNLOADS = "https://circuitpython.org/downloads"
# What each system calls a FAT drive. 9p and drvfs are how WSL and ChromeOS pass one on.
_FAT = ("vfat", "msdos", "lifs", "fat", "fat32", "fuseblk", "9p", "drvfs")
TOO_SMALL = (
    "A Pico W has about 36 KB less memory than a Pico, which is too little for a long game. "
    "Take a Pico 2 W, which has the same pins. `birdtable backup` and `birdtable restore` move "
    "stickers and games to it."
)


@dataclass(frozen=True)
class Identity:
    version: str
    board: str
    uid: str
    mpy: int | None = None
    """The version of the bytecode that it runs, which only its port tells."""

    def unfit(self) -> str:
        """Why Birdtable cannot run here, if it cannot."""
        if int(self.version.partition(".")[0]) < 10:
            return f"CircuitPython {self.version} is too old. Get {TRIED} from {DOWNLOADS}"
        if fault := bytecode_fault(self.version, self.mpy):
            return f"{fault}, from {DOWNLOADS}"
        if self.board not in BOARDS:
            known = ", ".join(board.title for board in BOARDS.values() if board is not PICO_W)
            return (
                f"this board is {self.board}, and Birdtable runs only on these: {known}. Others "
                "have other pins, or write their flash so that a power cut could lose a game."
            )
        return ""

    @property
    def too_small(self) -> bool:
        return BOARDS.get(self.board) is PICO_W

    def doubts(self) -> list[str]:
        if self.version.startswith("10."):
            return []
        return [f"Birdtable is made for CircuitPython 10, and this is {self.version}."]


def identify(drive: Drive) -> Identity | None:
    """From the file that CircuitPython writes as it starts."""
    if BOOT_OUT not in drive.survey([BOOT_OUT]):
        return None
    text = drive.read(BOOT_OUT).decode(errors="replace")
    version = re.search(r"CircuitPython (\d{1,4}\.\S+)", text)
    board = re.search(r"^Board ID: ?(\S+)", text, re.MULTILINE)
    uid = re.search(r"^UID: ?([0-9A-Fa-f]{1,64})", text, re.MULTILINE)
    if not version:
        return None
    return Identity(version[1], board[1] if board else "unknown", uid[1].upper() if uid else "")


def drives() -> list[Path]:
    return [path for path in mounts() if os.path.isfile(path / BOOT_OUT)]


def find_drive() -> Path | None:
    found = drives()
    if len(found) > 1:
        names = ", ".join(map(str, found))
        raise BadInput(f"several CircuitPython drives are here: {names}. Choose with --drive.")
    return found[0] if found else None


def no_drive() -> str:
    if any(os.path.isfile(path / "INFO_UF2.TXT") for path in mounts()):
        return f"the board is waiting for CircuitPython. Copy its UF2 file there, from {DOWNLOADS}"
    return (
        "no CIRCUITPY drive was found. Plug the board in with a cable that carries data, and open "
        f"the drive once if this computer does not. A new board needs CircuitPython ({DOWNLOADS})."
        " --drive names the drive, and --port the board's serial port."
    )


def mounts() -> list[Path]:
    """Only those that could be a board, since a network drive may hang when it is asked."""
    found = disk_partitions(all=True)
    return sorted({Path(it.mountpoint) for it in found if it.fstype.lower() in _FAT})
