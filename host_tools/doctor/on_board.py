"""Runs on the board, sent as text by doctor.py. It measures; doctor.py says what that means."""

import time

import busio
import digitalio
import microcontroller
import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION, SCRATCH = 0x37, 0x2D  # the RC522's registers; the second holds any byte
SLOW = 100_000


def state() -> "dict[str, Any]":
    return {
        "reset": str(microcontroller.cpu.reset_reason).split(".")[-1],
        "safe_mode": str(supervisor.runtime.safe_mode_reason).split(".")[-1],
    }


def pin(number: int) -> "Any":
    return getattr(microcontroller.pin, "GPIO" + str(number))  # type: ignore[attr-defined]


def pressed(number: int) -> bool:
    line = digitalio.DigitalInOut(pin(number))
    line.switch_to_input(digitalio.Pull.UP)
    time.sleep(0.002)
    down = not line.value
    line.deinit()
    return down


def level(line: digitalio.DigitalInOut, high: bool) -> None:
    """High is only the pull-up, since the kit may be wrong and a button be on this pin."""
    if high:
        line.switch_to_input(digitalio.Pull.UP)
    else:
        line.switch_to_output(False)


class Bus:
    def __init__(self, sck: int, mosi: int, miso: int, select: int) -> None:
        self.spi = busio.SPI(pin(sck), pin(mosi), pin(miso))
        self.cs = digitalio.DigitalInOut(pin(select))
        level(self.cs, True)
        self.spi.try_lock()
        self.spi.configure(baudrate=SLOW)

    def talk(self, sent: bytes, wait: float = 0) -> bytearray:
        answer = bytearray(len(sent))
        level(self.cs, False)
        time.sleep(wait)
        self.spi.write_readinto(sent, answer)
        level(self.cs, True)
        return answer

    def close(self) -> None:
        self.spi.deinit()
        self.cs.deinit()


def rc522(pins: "list[int]", speed: int, reset: "int | None") -> "dict[str, Any]":
    bus = Bus(*pins)
    rst = None if reset is None else digitalio.DigitalInOut(pin(reset))

    def read(register: int) -> int:
        return bus.talk(bytes((0x80 | register << 1, 0)))[1]

    def restart() -> None:
        if rst:
            level(rst, False)
            time.sleep(0.002)
            level(rst, True)
        else:
            bus.talk(b"\x02\x0f")
        time.sleep(0.1)

    def holds(baudrate: int) -> bool:
        bus.spi.configure(baudrate=baudrate)
        for value in (0x55, 0xAA, 0x0F, 0xF0) * 8:
            bus.talk(bytes((SCRATCH << 1, value)))
            if read(SCRATCH) != value:
                return False
        return True

    restart()
    found: dict[str, Any] = {"versions": [read(VERSION) for _ in range(8)]}
    found["fast"] = holds(speed)
    found["slow"] = holds(SLOW)
    restart()
    found["resets"] = read(SCRATCH) == 0
    bus.close()
    if rst:
        rst.deinit()
    return found


def pn532(pins: "list[int]", speed: int, frames: "list[bytes]") -> "list[list[int]]":
    """The reply to the last of `frames`, at `speed` and then slowly. Bytes are as on the wire."""
    bus, replies = Bus(*pins), []
    for baudrate in (speed, SLOW):
        bus.spi.configure(baudrate=baudrate)
        for frame in frames:
            bus.talk(b"\x80" + frame, 0.005)
            for _ in ("ACK", "reply"):
                time.sleep(0.02)
                bus.talk(b"\x40\0")
                reply = bus.talk(b"\xc0" + bytes(16))
        replies.append(list(reply[1:]))
    bus.close()
    return replies
