"""Running code on a board through mpremote, and leaving the device running afterwards."""

import io
import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib.resources import files
from typing import Any

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from host_tools.drives.serial_ports import NO_BOARD, find_port, why_closed
from host_tools.errors import BadInput

KNOCK_SECONDS = 15.0
"""A board that has just been plugged in, or is emulated, needs several to reach its REPL."""
SILENCE_SECONDS = 30.0

_RAW = b"raw REPL; CTRL-B to exit\r\n"  # the same in every language
_RAW_PROMPT = _RAW + b">"
_TITLE = re.compile(rb"\x1b\]0;.*?\x1b\\", re.DOTALL)  # CircuitPython's status bar


class Garbled(BadInput):
    """Asking again may help."""


class ReadAhead:
    """The port as mpremote sees it. It asks for one byte at a time, which is slow of a port."""

    def __init__(self, port: serial.Serial) -> None:
        self._port, self._held = port, bytearray()
        self.write = port.write

    def inWaiting(self) -> int:
        return len(self._held) or self._port.in_waiting

    def read(self, size: int) -> bytes:
        if len(self._held) < size:
            self._held += self._port.read(max(size - len(self._held), self._port.in_waiting))
        data = bytes(self._held[:size])
        del self._held[:size]
        return data


class Link:
    def __init__(self, port: str) -> None:
        self.port = port
        self.hard_reset = False
        """Set it to have boot.py run again at the end, and the computer read the drive anew."""
        self._in_step = False
        if "://" in port:  # pyserial would take it for a network address
            raise BadInput(f"{port}: --port takes a serial port, such as /dev/ttyACM0 or COM5")
        try:
            self._transport = SerialTransport(port, timeout=0.05)
        except TransportError as error:
            try:  # mpremote does not pass the cause on
                serial.Serial(port, exclusive=True).close()
            except OSError as cause:
                raise BadInput(why_closed(port, cause)) from cause
            raise BadInput(f"{port}: the port would not open. Try again.") from error
        self._serial = self._transport.serial
        self._transport.serial = ReadAhead(self._serial)

    def interrupt(self) -> None:
        """Stops the program, and clears the board's RAM."""
        transport = self._transport
        with self._talking():
            self._serial.write_timeout = KNOCK_SECONDS
            if not self._knock(KNOCK_SECONDS):
                raise BadInput(
                    f"{self.port}: no answer from CircuitPython. Check that this is the "
                    "board's port, unplug the board, plug it in and try again."
                )
            self._serial.timeout = self._serial.write_timeout = SILENCE_SECONDS
            # mpremote's own reset waits for "soft reboot", which CircuitPython translates.
            self._serial.write(b"\x04")
            # Late answers to earlier knocks come before this one.
            transport.read_until(1, b"OK", timeout_overall=KNOCK_SECONDS)
            if not transport.read_until(1, _RAW, timeout_overall=KNOCK_SECONDS).endswith(_RAW):
                raise TransportError("no raw REPL after the reset")
        if self.call("__import__('sys').implementation.name.lower") != "circuitpython":
            raise BadInput(
                f"{self.port}: this board does not run CircuitPython. Install version 10."
            )

    def load(self, package: str) -> None:
        """Runs a package's on_board.py on the board, so that `call` can use its functions."""
        self._run(files(package).joinpath("on_board.py").read_text(encoding="utf-8"))

    def call(self, function: str, *arguments: object) -> Any:
        given = ", ".join(map(repr, arguments))
        reply = self._run(f"import json\nprint(json.dumps({function}({given})))")
        try:
            return json.loads(_TITLE.sub(b"", reply))
        except ValueError as error:
            raise self.garbled() from error

    def garbled(self) -> Garbled:
        return Garbled(f"{self.port}: data was damaged on its way. Try another cable or socket.")

    def close(self) -> None:
        with suppress(OSError, TransportError):  # the board may be gone
            self._serial.timeout, self._serial.write_timeout = 0.05, 2
            if self._in_step or self._knock(min(3, KNOCK_SECONDS)):
                self._restart()
        with suppress(OSError):
            self._serial.close()

    def _knock(self, seconds: float) -> bool:
        """Whether the raw REPL was reached. mpremote's one try stalls at "Press any key"."""
        transport, deadline = self._transport, time.monotonic() + seconds
        while time.monotonic() < deadline:
            self._serial.write(b"\r\x03\r\x01")
            reply = transport.read_until(1, _RAW_PROMPT, timeout=0.1, timeout_overall=0.5)
            if reply.endswith(_RAW_PROMPT):
                return True
        return False

    def _restart(self) -> None:
        transport = self._transport
        if self.hard_reset:
            self._serial.write(b"import microcontroller\nmicrocontroller.reset()\x04")
        else:
            transport.exit_raw_repl()
            transport.read_until(1, b">>> ", timeout_overall=2)
            self._serial.write(b"\x04")
        # Closing at once could drop what has just been sent.
        started = b"OK" if self.hard_reset else b"\r\n"
        transport.read_until(1, started, timeout=1, timeout_overall=2)

    def _run(self, source: str) -> bytes:
        with self._talking():
            reply, error = self._transport.exec_raw(source, timeout=SILENCE_SECONDS)
        if error:
            cause = _TITLE.sub(b"", error).decode(errors="replace").strip().splitlines()[-1]
            if "damaged on its way" in cause:
                raise self.garbled()
            raise BadInput(f"{self.port}: the board says: {cause}")
        return bytes(reply)

    @contextmanager
    def _talking(self) -> Iterator[None]:
        self._in_step = False
        try:
            with redirect_stdout(io.StringIO()):  # mpremote prints what it did not expect
                yield
        except (OSError, TransportError) as error:
            raise BadInput(
                f"{self.port}: the board stopped answering. Plug it in again and run the same "
                "command: it carries on where it stopped."
            ) from error
        self._in_step = True


@contextmanager
def connect(port: str | None) -> Iterator[Link]:
    port = port or find_port()
    if not port:
        raise BadInput(NO_BOARD)
    link = Link(port)
    try:
        link.interrupt()
        yield link
    finally:
        link.close()
