"""Finding a board's serial port, and saying why one will not open."""

import errno
import sys

from serial.tools.list_ports import comports

from host_tools.boards.models import BOARDS
from host_tools.errors import BadInput

_USB_IDS = {board.usb for board in BOARDS.values()}

NO_BOARD = (
    "no board was found. Plug it in with a cable that carries data. It must have CircuitPython "
    "on it. If it is plugged in, name its serial port with --port."
)


def board_ports(uid: str | None = None) -> list[str]:
    """Those of the boards that are plugged in, or of the one with this UID."""
    return [
        port.device
        for port in comports()
        if (port.vid, port.pid) in _USB_IDS
        and "CDC2" not in (port.interface or "")  # the data port that a boot.py can add
        and uid in (None, (port.serial_number or "?").upper())
    ]


def find_port(uid: str | None = None) -> str | None:
    """The one board that is plugged in, or the one with this UID."""
    ports = board_ports(uid)
    if len(ports) > 1:
        raise BadInput(f"several boards are here: {', '.join(sorted(ports))}. Choose with --port.")
    return ports[0] if ports else None


def why_closed(port: str, error: OSError) -> str:
    # On Windows pyserial gives the cause as text alone, and a busy port is "PermissionError".
    if error.errno in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return (
            f"{port}: the port is busy. Close the program that has it open, such as Thonny, Mu "
            "or a serial terminal, and try again."
        )
    if error.errno in (errno.EACCES, errno.EPERM):
        advice = "Ask this computer's administrator for access to it."
        if sys.platform == "linux":
            advice = (
                "Join its group with `sudo usermod -aG dialout $USER` (uucp on Arch), "
                "then log out and in again."
            )
        return f"{port}: no permission to open the port. {advice}"
    return (
        f"{port}: no board is on that port. Plug it in with a cable that carries data, "
        "or leave out --port to have it found."
    )
