"""Finding a board's serial port, and saying why one will not open."""

import errno
import sys

from serial.tools.list_ports import comports

from host_tools.errors import BadInput

# CircuitPython's USB ids on the Pico, Pico 2, Pico W and Pico 2 W.
_PICOS = ((0x239A, 0x80F4), (0x2E8A, 0x000B), (0x239A, 0x8120), (0x239A, 0x8162))

NO_BOARD = (
    "no board was found. Plug it in with a cable that carries data. It must have CircuitPython "
    "on it. If it is plugged in, name its serial port with --port."
)


def find_port(uid: str | None = None) -> str | None:
    """The one Pico that is plugged in, or the one with this UID."""
    ports = [
        port.device
        for port in comports()
        if (port.vid, port.pid) in _PICOS
        and "CDC2" not in (port.interface or "")  # the data port that a boot.py can add
        and uid in (None, (port.serial_number or "?").upper())
    ]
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
