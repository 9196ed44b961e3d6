"""Backing up every Birdtable that is plugged in, since an image cannot look before it wipes one."""

from birdtable.storage import page
from host_tools.drives import identity, serial_ports
from host_tools.drives.changes import Progress
from host_tools.drives.link import connect
from host_tools.drives.mounted import Drive, Folder
from host_tools.drives.over_serial import Remote
from host_tools.errors import BadInput
from host_tools.install.auto_backups import Shelf
from host_tools.install.backup import take


def back_up_plugged(progress: Progress, notes: list[str], warnings: list[str]) -> None:
    """By its port if that opens, since the drive lacks the newest entries."""
    done = set()

    def keep(drive: Drive, uid: str) -> None:
        if uid not in done and drive.survey([page.FILE]):
            stored, doubts = take(drive, uid)
            path = Shelf(uid).add(stored, "before-image")
            notes.append(f"The Birdtable on {drive.name} is backed up in {path}")
            warnings.extend(doubts)
            done.add(uid)

    for port in serial_ports.board_ports():
        try:
            with connect(port) as link:
                keep(remote := Remote(link, progress), remote.board.uid)
        except BadInput as error:
            warnings.append(f"A board is plugged in that could not be backed up. {error}")
    for path in identity.drives():
        try:
            board = identity.identify(folder := Folder(path))
            if board and board.uid:
                keep(folder, board.uid)
        except BadInput as error:
            warnings.append(f"A board is plugged in that could not be backed up. {error}")
