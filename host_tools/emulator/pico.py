"""An emulated Pico or Pico 2 that runs only when told to, so that every run is the same."""

import threading
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from PIL import Image

from birdtable import kits
from host_tools.boards.kits import Kit, wired
from host_tools.boards.models import RP2040, Board
from host_tools.emulator import images, node
from host_tools.emulator.flash import Flash
from host_tools.errors import BadInput
from host_tools.sim.chip import Chip
from host_tools.sim.pn532 import Pn532Chip
from host_tools.sim.wires import Reader

_RAW_PROMPT = "raw REPL; CTRL-B to exit\r\n>"


class Tone(NamedTuple):
    time_us: int
    hertz: int


class Sound(NamedTuple):
    """A block of 16-bit samples on its way to the amplifier. Silent blocks are left out."""

    time_us: int
    rate: float
    samples: bytes


class FlashOperation(NamedTuple):
    time_us: int
    kind: Literal["erase", "program"]
    offset: int
    length: int


class Burst(NamedTuple):
    """One rectangle of pixels on its way to the panel."""

    start_us: int
    end_us: int
    x: int
    y: int
    width: int
    height: int


class Boot(NamedTuple):
    time_us: int
    cause: Literal["power", "watchdog"]


class Pico:
    """A board that has just been given power. docs/emulator.md describes each argument."""

    def __init__(
        self,
        drive: Path | None = None,
        chip: Callable[[Callable[[], int]], Reader] | None = Chip,
        flash: bytes | Flash | None = None,
        *,
        nvm: bytes | None = None,
        flash_times: bool = False,
        translate: bool = True,
        kit: Kit | None = None,
        uf2: Path | None = None,
    ) -> None:
        self.board, blank = images.flashed(uf2) if uf2 else images.circuitpython()
        self._program = blank[: images.PROGRAM_SIZE]
        contents = Flash(blank if uf2 or flash is None else bytes(flash))
        if drive is not None:
            contents.copy_from(drive)
        if nvm is not None:
            contents.nvm = nvm
        self.now_us = 0
        self.serial = bytearray()
        self.tones: list[Tone] = []
        self.sound: list[Sound] = []
        self.flash_log: list[FlashOperation] = []
        self.bursts: list[Burst] = []
        self.boots: list[Boot] = []
        self._chip_us = self._searched = self._raw_until = 0
        self._follows = kit is None
        self.kit = kit or _kit_of(contents, self.board)
        if chip is Chip and self.kit.reader == "pn532":
            chip = Pn532Chip
        self._chip = chip(lambda: self._chip_us) if chip else None
        self._turn = threading.Lock()  # a terminal's thread may be running the board
        image = self._with_program(contents)
        name = "rp2040" if self.board.family == RP2040 else "rp2350"
        self._node: node.Node | None = node.take(name, self._program)
        self._answered = True  # or else it was cut off in a command, and is of no more use
        self._do(
            "start",
            flash=image,
            wiring=self._wiring(),
            fast=translate,
            flashTimes=flash_times,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        process, self._node = self._node, None
        if process and self._answered:
            node.give_back(process, self._program)
        elif process:
            process.close()

    @property
    def chip(self) -> Reader:
        if self._chip is None:
            raise ValueError("this Pico has no reader attached")
        return self._chip

    @property
    def output(self) -> str:
        """All that the board has printed. `serial` holds the same as bytes."""
        return self.serial.decode(errors="replace")

    def run(self, ms: float) -> None:
        self._do("run", ms=ms, until="never")

    def run_until(
        self, condition: str | tuple[str, float] | tuple[str, str], timeout_ms: float = 10_000
    ) -> None:
        """Runs until `("text", "Ready")`, `("quiet", ms)`, `"tone"`, `"boot"` or `"usb"`.

        Text counts if it was printed after the text last waited for. Quiet is some drawing from
        now on, and then none for `ms`. Raises TimeoutError if the time runs out first.
        """
        match condition:
            case ("text", str(text)):
                met = self._run_to_text(text.encode(), timeout_ms)
            case ("quiet", ms):
                met = self._do("run", ms=timeout_ms, until="quiet", argument=[ms, self.now_us])
            case "tone" | "boot" | "usb":
                met = self._do("run", ms=timeout_ms, until=condition)
            case _:
                raise ValueError(f"no such condition: {condition!r}")
        if not met:
            raise TimeoutError(
                f"no {condition!r} in {timeout_ms} ms. The output ends:\n{self.output[-1000:]}"
            )

    def hold(self, button: str) -> None:
        """Holds left, right, ok, undo or menu down, through any reboot, until `release`."""
        self._do("button", signal=self._signal(button), down=True)

    def release(self, button: str) -> None:
        self._do("button", signal=self._signal(button), down=False)

    def press(self, button: str, ms: float = 50) -> None:
        """Runs for `ms` with the button down, then as long again with it up."""
        self.hold(button)
        self.run(ms)
        self.release(button)
        self.run(ms)

    def screen(self) -> Image.Image:
        return Image.frombytes("RGB", (320, 240), b64decode(self._do("screen")))

    def backlight(self) -> float:
        """How brightly the panel is lit, from 0 to 1. `screen` shows only whether it is."""
        return float(self._do("backlight"))

    def flash(self) -> Flash:
        """A copy of the flash as it is now."""
        return Flash(b64decode(self._do("flash")))

    def power_cycle(self, flash: Flash | None = None, *, at_flash_op: int | None = None) -> None:
        """Cuts the power and restores it, with `flash` in place of what the board had, if given.

        With `at_flash_op=n` the cut comes in a later run, half-way through the nth erase or
        program from now. 0 calls that off.
        """
        if at_flash_op is None:
            if flash and self._follows:
                self.kit = _kit_of(flash, self.board)
            self._do("powerCycle", image=flash and self._with_program(flash), wiring=self._wiring())
        elif flash is None:
            self._do("cutIn", operations=at_flash_op)
        else:
            raise ValueError("give flash or at_flash_op, not both")

    def send(self, data: bytes) -> None:
        """Types on the serial console. The board gets it as it runs."""
        self._raw_until = 0
        self._do("type", data=b64encode(data).decode())

    def exec(self, source: str, timeout_ms: float = 30_000) -> str:
        """Stops the program, runs `source` and returns its print-out; RuntimeError if it raises.

        Names last from one call to the next. The stopped program's are gone.
        """
        if not self._raw_until or self._raw_until != len(self.serial):
            self._enter_raw_repl()
        start = self._searched = len(self.serial)
        self.send(source.encode() + b"\n\x04")
        self.run_until(("text", "\x04>"), timeout_ms)
        self._raw_until = len(self.serial)
        reply = self.serial[start:].decode(errors="replace").replace("\r\n", "\n")
        printed, error, _ = reply.removeprefix("OK").rsplit("\x04", 2)
        if error:
            raise RuntimeError(printed + error)
        return printed

    def _wiring(self) -> dict[str, object]:
        read_bit = self._chip.READ_BIT if self._chip else 0
        pins = self.kit.pins | (self.kit.speaker_pins if self.kit.speaks else {})
        return {"pins": pins, "display": self.kit.panel, "readBit": read_bit}

    def _signal(self, button: str) -> str:
        if button.lower() not in self.kit.buttons:
            raise BadInput(f"no button is called {button!r}: use {', '.join(self.kit.buttons)}")
        return f"BUTTON_{button.upper()}"

    def _enter_raw_repl(self) -> None:
        self.run_until("usb")
        self._searched = len(self.serial)
        # A key pressed during start-up, or while the program winds down, is thrown away.
        for _ in range(40):
            self.send(b"\x03")
            self.run(100)
            self.send(b"\r\x01")
            if self._run_to_text(_RAW_PROMPT.encode(), 200):
                self.run(20)
                return
        raise TimeoutError(f"no REPL. The output ends:\n{self.output[-1000:]}")

    def _run_to_text(self, text: bytes, timeout_ms: float) -> bool:
        if self.serial.find(text, self._searched) < 0:
            before = self.serial[max(self._searched, len(self.serial) - len(text)) :]
            argument = [text.decode("latin-1"), before.decode("latin-1")]
            if not self._do("run", ms=timeout_ms, until="text", argument=argument):
                return False
        self._searched = self.serial.index(text, self._searched) + len(text)
        return True

    def _with_program(self, flash: Flash) -> str:
        if len(image := bytes(flash)) != self.board.flash:
            raise BadInput(f"a {self.board.title}'s flash has {self.board.flash >> 20} MB")
        return b64encode(self._program + image[len(self._program) :]).decode()

    def _do(self, command: str, **arguments: object) -> Any:
        with self._turn:
            if self._node is None:
                raise ValueError("this Pico has been closed")
            self._answered = False
            reply = self._node.ask({"do": command, **arguments})
            while isinstance(reply, list):
                reply = self._node.ask(self._play_on_chip(reply))
            self._answered = True
            self._play_on_chip(reply["reader"])
            self.now_us = reply["now"]
            self._chip_us = max(self._chip_us, self.now_us)
            self.serial += reply["serial"].encode("latin-1")
            self.tones += map(Tone._make, reply["tones"])
            self.sound += (Sound(at, rate, b64decode(it)) for at, rate, it in reply["sound"])
            self.flash_log += map(FlashOperation._make, reply["flash"])
            self.bursts += map(Burst._make, reply["bursts"])
            self.boots += map(Boot._make, reply["boots"])
            return reply["result"]

    def _play_on_chip(self, events: list[tuple[int, str, int]]) -> int:
        """Gives the chip what happened on its pins, each at its time. Returns its last byte."""
        miso = 0
        for time_us, kind, value in events:
            chip = self.chip
            self._chip_us = max(self._chip_us, time_us)
            if kind == "byte":
                miso = chip.exchange(value)
            elif kind == "select":
                chip.select()
            elif kind == "deselect":
                chip.deselect()
            elif kind == "reset":
                chip.set_reset(bool(value))
            else:
                chip.deselect()
                chip.set_reset(False)
                chip.set_reset(True)
        return miso


def _kit_of(flash: Flash, board: Board) -> Kit:
    def read(name: str) -> bytes:
        with suppress(BadInput, OSError):  # no drive yet, or no such file
            return flash.read(name)
        return b""

    return wired(read("settings.toml"), board, read(kits.INSTALLED))
