"""Runs on the board, sent as text by doctor.py. It measures; doctor.py says what that means."""

import os
import time

import board
import busio
import digitalio
import microcontroller
import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION, SCRATCH = 0x37, 0x2D  # the reader's registers; the second holds any byte


def state(names: "list[str]") -> "dict[str, Any]":
    return {
        "reset": str(microcontroller.cpu.reset_reason).split(".")[-1],
        "safe_mode": str(supervisor.runtime.safe_mode_reason).split(".")[-1],
        "pins": [name for name in dir(board) if name.startswith("GP")],
        "settings": [os.getenv("BIRDTABLE_" + name) for name in names],
    }


def pin(number: int) -> "Any":
    return getattr(board, "GP" + str(number))


def bus_error(*pins: int) -> str:
    try:
        busio.SPI(*[pin(number) for number in pins]).deinit()
    except ValueError as error:
        return str(error)
    return ""


def pressed(number: int) -> bool:
    line = digitalio.DigitalInOut(pin(number))
    line.switch_to_input(digitalio.Pull.UP)
    time.sleep(0.002)
    down = not line.value
    line.deinit()
    return down


def reader(sck: int, mosi: int, miso: int, select: int, reset: int) -> "dict[str, Any]":
    spi = busio.SPI(pin(sck), pin(mosi), pin(miso))
    cs, rst = digitalio.DigitalInOut(pin(select)), digitalio.DigitalInOut(pin(reset))
    cs.switch_to_output(True)
    spi.try_lock()

    def talk(address: int, value: int = 0) -> int:
        answer = bytearray(2)
        cs.value = False
        spi.write_readinto(bytes((address, value)), answer)
        cs.value = True
        return answer[1]

    def restart() -> None:
        rst.switch_to_output(False)
        time.sleep(0.002)
        rst.value = True
        time.sleep(0.06)

    def holds(baudrate: int) -> bool:
        spi.configure(baudrate=baudrate)
        for value in (0x55, 0xAA, 0x0F, 0xF0) * 8:
            talk(SCRATCH << 1, value)
            if talk(0x80 | SCRATCH << 1) != value:
                return False
        return True

    restart()
    spi.configure(baudrate=100_000)
    found: dict[str, Any] = {"versions": [talk(0x80 | VERSION << 1) for _ in range(8)]}
    found["fast"] = holds(4_000_000)
    found["slow"] = holds(100_000)
    restart()
    found["resets"] = talk(0x80 | SCRATCH << 1) == 0
    for part in (spi, cs, rst):
        part.deinit()
    return found
