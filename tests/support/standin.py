"""A stand-in for a Pico on a pseudo-terminal, with the quirks of CircuitPython that bite.

It runs what it is sent, on CPython, with only the modules and names that the board has.
Its drive is a folder, which a test can also use as the computer's view of that drive.
"""

import binascii
import builtins
import contextlib
import errno
import json
import os
import select
import threading
import time
from types import SimpleNamespace

from folder2uf2 import image_blocks, write_uf2_blocks

from host_tools.boards.kits import find_kit
from host_tools.boards.models import PICO
from host_tools.boards.uf2 import FLASH_ADDRESS
from host_tools.sim.chip import Chip
from host_tools.sim.wires import Spi
from host_tools.stored import BLANK_NVM, BLANK_STORE, Stored

UID = "E6614C311B4F8A21"
TITLE = "\x1b]0;🐍REPL | 10.2.1\x1b\\".encode()
RAW = b"raw REPL; CTRL-B to exit\r\n>"
WINDOW = 128
STORE = "birdtable.store"
PINS = tuple(find_kit().pins.items())


def fresh_drive(folder, uid=UID, version="10.2.1", board="raspberry_pi_pico"):
    """As CircuitPython formats it."""
    (folder / "lib").mkdir(parents=True)
    (folder / "boot_out.txt").write_bytes(
        f"Adafruit CircuitPython {version} on 2026-05-01; Raspberry Pi Pico with rp2040\r\n"
        f"Board ID:{board}\r\nUID:{uid}\r\n".encode()
    )
    (folder / "code.py").write_text('print("Hello World!")\n')
    (folder / "settings.toml").write_text("")
    return folder


def circuitpython(path, board=PICO, name=None, version="10.2.1"):
    """Only the banner of one."""
    banner = f"Adafruit CircuitPython {version} on 2026-05-01; {name or board.full_title} with rp2"
    blocks = image_blocks(bytes(250) + banner.encode() + bytes(5000), FLASH_ADDRESS)
    write_uf2_blocks(path, blocks, board.family)
    return path


def put_stored(folder, stored):
    (folder / STORE).write_bytes(stored.store)
    for name, data in stored.decks.items():
        (folder / name).write_bytes(data)


def files_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


class Unplugged(BaseException):
    pass


class StandIn:
    """`state` is "running" while the program runs. `writes` logs each change to the flash, and
    the power goes half-way through number `cut_at`. `garble` may change each line printed.
    """

    def __init__(self, drive, nvm=BLANK_NVM, uid=UID, writable=True):
        self.drive, self.nvm, self.uid, self.writable = drive, bytearray(nvm), uid, writable
        self.state, self.resets, self.sent = "running", 0, 0
        self.writes, self.cut_at = [], None
        self.garble = lambda line: line
        self.language, self.safe_mode = "circuitpython", "NONE"
        self.chip = Chip(lambda: time.monotonic_ns() // 1000)
        self.wires = {number: signal for signal, number in PINS}
        self.grounded, self.mpy = set(), 0x1306
        self.reboot, self.board = b"soft reboot", "raspberry_pi_pico"
        self._names, self._claimed = {}, set()

    def __enter__(self):
        import pty
        import tty

        self._end, self._far = pty.openpty()
        tty.setraw(self._far)
        self.port = os.ttyname(self._far)
        self._stop, self._heard = False, bytearray()
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stop = True
        self._thread.join()
        os.close(self._far)

    def stored(self):
        files = files_of(self.drive)
        decks = {name: data for name, data in files.items() if name.startswith("decks/")}
        return Stored(bytes(self.nvm), files.get(STORE, BLANK_STORE), decks)

    def _get(self):
        while not self._heard:
            if self._stop:
                raise Unplugged
            if select.select([self._end], [], [], 0.01)[0]:
                self._heard += os.read(self._end, 4096)
        return bytes([self._heard.pop(0)])

    def _say(self, data):
        self.sent += len(data)
        while data:
            data = data[os.write(self._end, data) :]

    def _serve(self):
        line = b""
        with contextlib.suppress(Unplugged):
            while True:
                line = self._key(self._get(), line)
        os.close(self._end)

    def _key(self, key, line):
        match self.state, key:
            case "running", b"\x03":
                self._say(b"KeyboardInterrupt: \r\n\r\nCode done running.\r\n")
                time.sleep(0.01)
                while select.select([self._end], [], [], 0)[0]:
                    os.read(self._end, 4096)
                self._heard.clear()  # keys pressed while the program winds down are lost
                self._say(b"\r\nPress any key to enter the REPL. Use CTRL-D to reload.\r\n")
                self.state = "waiting"
            case (("waiting" | "friendly"), b"\x04"):
                self.state = "running"
                self._say(b"\r\n%s\r\n" % self.reboot)
            case ("waiting", _) | ("raw", b"\x02"):
                self.state = "friendly"
                self._say(TITLE + b"\r\nAdafruit CircuitPython 10.2.1\r\n>>> ")
            case "raw", b"\x01" if line == b"\x05A":
                self._run(self._paste())
            case (("friendly" | "raw"), b"\x01"):
                self.state = "raw"
                self._say(RAW)
            case "raw", b"\x04":
                self._say(b"OK")
                if line:
                    self._run(line)
                else:
                    self._names, self._claimed = {}, set()
                    self._say(b"\r\n%s\r\n" % self.reboot + RAW)
            case "raw", _ if key != b"\x03":
                return line + key
        return b""

    def _paste(self):
        self._say(b"R\x01" + WINDOW.to_bytes(2, "little") + b"\x01")
        source = bytearray()
        while (key := self._get()) != b"\x04":
            source += key
            if len(source) % WINDOW == 0:
                self._say(b"\x01")
        self._say(b"\x04")
        return bytes(source)

    def _run(self, source):
        if not self._names:
            self._names["__builtins__"] = self._builtins()
        error = b""
        try:
            if len(source) > 16_000:
                raise MemoryError("memory allocation failed")
            exec(source, self._names)
        except Exception as raised:
            cause = f"{type(raised).__name__}: {raised}"
            if isinstance(raised, OSError):  # by number and words, never "ENOENT"
                cause = f"OSError: [Errno {raised.errno}] {raised.strerror}"
            error = f"Traceback (most recent call last):\r\n{cause}\r\n".encode()
        if self.state == "raw":
            self._say(b"\x04" + error + b"\x04>")

    def _print(self, text):
        title = TITLE if self.sent % 3 == 0 else b""
        self._say(title + self.garble(str(text)).encode() + b"\r\n")

    def _change(self, *what, half=lambda: None):
        if what[0] != "nvm" and not self.writable:
            raise OSError(errno.EROFS, "Read-only filesystem")
        self.writes.append(what)
        if len(self.writes) == self.cut_at:
            half()
            raise Unplugged

    def _path(self, path):
        return self.drive / path.lstrip("/")

    def _open(self, path, mode):
        if mode == "rb":
            return self._path(path).open(mode)
        self._change("open", path, mode)
        self._path(path).open(mode).close()
        at = 0

        def seek(offset):
            nonlocal at
            at = offset

        def put(data):
            with self._path(path).open("r+b") as file:
                file.seek(at)
                file.write(data)

        def write(data):
            self._change("write", path, at, len(data), half=lambda: put(data[: len(data) // 2]))
            put(data)

        return SimpleNamespace(seek=seek, write=write, close=lambda: self._change("close", path))

    def _os(self):
        def changing(name):
            def change(*paths):
                self._change(name, *paths)
                getattr(os, name)(*map(self._path, paths))

            return change

        def stat(path):
            folder = self._path(path).is_dir()
            return (0x4000 if folder else 0x8000, 0, 0, 0, 0, 0, self._path(path).stat().st_size)

        def statvfs(path):
            free = 2008 - sum(-(-len(data) // 512) for data in files_of(self.drive).values())
            return (512, 512, 2008, free, free)

        return SimpleNamespace(
            **{name: changing(name) for name in ("mkdir", "rmdir", "remove", "rename")},
            **{function.__name__: function for function in (stat, statvfs)},
            listdir=lambda path: os.listdir(self._path(path)),
            sync=lambda: None,
            uname=lambda: SimpleNamespace(version="10.2.1 on 2026-05-01"),
        )

    def _microcontroller(self):
        board = self

        class Nvm:
            def __getitem__(self, where):
                return board.nvm[where]

            def __setitem__(self, where, data):
                board._change("nvm", half=lambda: board.nvm.__setitem__(slice(None), BLANK_NVM))
                board.nvm[where] = data

        def reset():
            self.state, self.resets = "running", self.resets + 1

        cpu = SimpleNamespace(uid=bytearray.fromhex(self.uid), reset_reason="ResetReason.POWER_ON")
        pins = SimpleNamespace(**{f"GPIO{n}": n for n in range(30)})
        return SimpleNamespace(nvm=Nvm(), reset=reset, cpu=cpu, pin=pins)

    def _claim(self, *pins):
        if taken := self._claimed & set(pins):
            raise ValueError(f"GP{taken.pop()} in use")
        self._claimed |= set(pins)
        return lambda: self._claimed.difference_update(pins)

    def _spi(self, *pins):
        if [pin % 4 for pin in pins] != [2, 3, 0][: len(pins)] or len(
            {p // 8 % 2 for p in pins}
        ) > 1:
            raise ValueError("Invalid pins")
        wired = [self.wires.get(pin) for pin in pins] == [
            "READER_SCK",
            "READER_MOSI",
            "READER_MISO",
        ]
        spi = Spi(self.chip if wired else SimpleNamespace(FASTEST=1e8, exchange=lambda byte: 0))
        spi.deinit = self._claim(*pins)
        return spi

    def _line(self, pin):
        board, chip = self, self.chip

        class Line:
            deinit = staticmethod(self._claim(pin))

            def switch_to_input(self, pull):
                assert pull == "up"
                self._carry(True)

            def switch_to_output(self, level):
                assert not level, "a button on this pin would short it"
                self._carry(level)

            def _carry(self, level):
                if board.wires.get(pin) == "READER_CS":
                    chip.deselect() if level else chip.select()
                elif board.wires.get(pin) == "READER_RST":
                    chip.set_reset(level)

            value = property(lambda _: pin not in board.grounded)

        return Line()

    def _builtins(self):
        space = SimpleNamespace
        modules = {
            "binascii": binascii,
            "board": space(board_id=self.board),
            "busio": space(SPI=self._spi),
            "digitalio": space(DigitalInOut=self._line, Pull=space(UP="up")),
            "displayio": space(release_displays=lambda: None),
            "gc": space(mem_free=lambda: 162_576),
            "json": space(dumps=json.dumps),
            "microcontroller": self._microcontroller(),
            "os": self._os(),
            "storage": space(getmount=lambda path: space(readonly=not self.writable)),
            "supervisor": space(runtime=space(safe_mode_reason=f"Reason.{self.safe_mode}")),
            "sys": space(implementation=space(name=self.language, _mpy=self.mpy)),
            "time": space(sleep=time.sleep),
        }

        def find(name, *_):
            if name not in modules:
                raise ImportError(f"no module named '{name}'")
            return modules[name]

        names = vars(builtins) | {"__import__": find, "open": self._open, "print": self._print}
        del names["FileNotFoundError"]
        return names
