"""The harness itself, on small programs of its own."""

import struct
import subprocess
import sys
from textwrap import dedent

import pytest

from host_tools.emulator import Pico, images_given, node, serve_terminal
from host_tools.emulator.flash import DRIVE, NVM, Flash
from host_tools.errors import BadInput
from host_tools.sim.tags import Tag
from tests.boards.toml_samples import GETENV
from tests.emulator.boards import EMULATED


def emulated(test):
    for mark in EMULATED:
        test = mark(test)
    return test


WRITABLE = "import storage\nstorage.remount('/', readonly=False)\n"

DISPLAY = """
import board, busio, busdisplay, displayio, fourwire, time
displayio.release_displays()
bus = fourwire.FourWire(busio.SPI(board.GP18, board.GP19), command=board.GP20,
                        chip_select=board.GP17, reset=board.GP21, baudrate=62_500_000)
init = b"\\x11\\x00\\x3a\\x01\\x55\\x36\\x01\\x60\\x21\\x00\\x29\\x00"
display = busdisplay.BusDisplay(bus, init, width=320, height=240, auto_refresh=False,
                                backlight_pin=board.GP22)
palette = displayio.Palette(1)
palette[0] = 0xFF0000
display.root_group = displayio.Group()
display.root_group.append(
    displayio.TileGrid(displayio.Bitmap(40, 30, 1), pixel_shader=palette, x=10, y=20))
display.refresh()
"""

READER = """
import board, busio, digitalio, time
spi = busio.SPI(board.GP10, board.GP11, board.GP12)
spi.try_lock()
spi.configure(baudrate=4_000_000)
cs = digitalio.DigitalInOut(board.GP13)
cs.switch_to_output(True)
def talk(*sent):
    got = bytearray(len(sent))
    cs.value = False
    spi.write_readinto(bytes(sent), got)
    cs.value = True
    return got[1:]
def request():
    for register, value in ((0x14, 0x83), (0x15, 0x40), (1, 0), (0x0A, 0x80), (9, 0x52), (1, 12)):
        talk(register << 1, value)
    time.sleep(0.01)
    talk(0x0D << 1, 0x87)
    time.sleep(0.002)
    return list(talk(*[0x92] * talk(0x94, 0)[0], 0))
"""


@pytest.fixture
def drive(tmp_path):
    def make(code="", **files):
        (tmp_path / "drive").mkdir(exist_ok=True)
        for name, text in {"code": code, **files}.items():
            (tmp_path / "drive" / f"{name}.py").write_text(dedent(text))
        return tmp_path / "drive"

    return make


@emulated
def test_our_format_is_the_boards_own(drive):
    with Pico() as pico:
        pico.run_until(("text", "Press any key"))
        own = pico.flash()
        free = int(pico.exec("import gc; gc.collect(); print(gc.mem_free())"))
        assert free // 100_000 == {"Pico": 1, "Pico 2": 4}[pico.board.title]
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            pico.exec("1 / 0")
        assert pico.exec(f"print(gc.isenabled(), len({'x' * 3000!r}))") == "True 3000\n"
    ours = Flash()
    ours.copy_from(drive())
    assert bytes(ours)[DRIVE : DRIVE + 39] == bytes(own)[DRIVE : DRIVE + 39]
    assert own.read("code.py") == b'print("Hello World!")\n'


@emulated
def test_buttons_and_piezo(drive):
    code = """
        import board, keypad, pwmio, time
        pins = [getattr(board, f"GP{n}") for n in range(2, 7)]
        keys = keypad.Keys(pins, value_when_pressed=False)
        keys.reset()  # without it, a key that is already down gives no event
        piezo = pwmio.PWMOut(board.GP15, variable_frequency=True)
        while True:
            event = keys.events.get()
            if event and event.pressed:
                print("key", event.key_number)
                piezo.frequency = 1000 * (1 + event.key_number)
                piezo.duty_cycle = 0x8000
                time.sleep(0.02)
                piezo.duty_cycle = 0
    """
    with Pico(drive(code)) as pico:
        pico.hold("menu")
        pico.run_until("tone")
        pico.release("menu")
        pico.run(50)
        for button in ("left", "right", "ok", "undo"):
            pico.press(button)
        assert [tone.hertz for tone in pico.tones[::2]] == pytest.approx(
            [5000, 1000, 2000, 3000, 4000], rel=0.02
        )
        assert {tone.hertz for tone in pico.tones[1::2]} == {0}
        assert pico.tones[3].time_us - pico.tones[2].time_us == pytest.approx(20_000, abs=1000)
        with pytest.raises(TimeoutError):
            pico.run_until("tone", 50)


@emulated
def test_the_hosts_reading_of_settings_toml_is_circuitpythons(drive):
    with Pico(drive(boot=WRITABLE)) as pico:
        pico.exec("import os")
        for text, value in GETENV:
            pico.exec(f"with open('settings.toml', 'wb') as file: file.write({text!r})")
            assert pico.exec(f"print(os.getenv('K') == {value!a})") == "True\n", text


@emulated
def test_an_ili9341_on_moved_pins(drive):
    code = DISPLAY.replace(r"\x60\x21", r"\x28\x20").replace("GP17", "GP9") + "time.sleep(99)"
    folder = drive(code)
    (folder / "settings.toml").write_text('BIRDTABLE_KIT = "ili9341"\nBIRDTABLE_DISPLAY_CS = 9')
    with Pico(folder) as pico:
        pico.run_until(("quiet", 50))
        assert pico.screen().getbbox() == (10, 20, 50, 50)
        assert (pico.screen().getpixel((10, 20)), pico.backlight()) == ((255, 0, 0), 1)


@emulated
def test_panel(drive):
    with Pico(drive(DISPLAY + "time.sleep(99)")) as pico:
        pico.run_until(("quiet", 50))
        assert pico.screen().getbbox() == (10, 20, 50, 50)
        assert pico.screen().getpixel((10, 20)) == (255, 0, 0)
        assert sum(burst.width * burst.height for burst in pico.bursts) == 320 * 240
        for burst in pico.bursts:
            assert burst.end_us - burst.start_us >= burst.width * burst.height * 16 // 62.5
        pico.exec(DISPLAY.replace(r"\x60", r"\xa0"))
        assert pico.screen().getbbox() == (270, 190, 310, 220)
        pico.exec(r"bus.send(0x20, b'')")
        assert pico.screen().getpixel((0, 0)) == (255, 255, 255)
        pico.power_cycle()
        assert pico.screen().getbbox() is None


@emulated
def test_pixels_go_on_where_the_last_ones_ended():
    window = r"bus.send(0x2A, b'\0\0\0\1'); bus.send(0x2B, b'\0\0\0\1')"
    with Pico() as pico:
        pico.exec(DISPLAY + window)
        pico.exec(r"bus.send(0x2C, b'\xf8\0' * 3); bus.send(0x3C, b'\0\x1f')")
        assert [pico.screen().getpixel((x, 1)) for x in (0, 1)] == [(255, 0, 0), (0, 0, 255)]
        assert pico.bursts[-1][2:] == (0, 0, 2, 2)


@emulated
def test_arithmetic_comes_out_as_on_the_computer():
    """A Pico 2's floats and long multiplications are partly the harness's own."""
    sums = """
import math
xs = [i / 4 for i in range(-11, 12)]
print([(int(x), math.floor(x), math.ceil(x), round(x), int(x * x * 16 - x * 4)) for x in xs])
print(7 ** 60 // 11 ** 20, -(3 ** 50) % 1000003, round(99 * math.sqrt(2)), round(99 * math.sin(1)))
"""
    expected = subprocess.check_output([sys.executable, "-c", sums], text=True)
    with Pico() as pico:
        assert pico.exec(sums) == expected


@emulated
def test_reader():
    with Pico() as pico:
        assert pico.exec(READER + "print(talk(0xEE, 0)[0], request())") == f"{0x92} []\n"
        pico.chip.place(Tag(bytes([4, 1, 2, 3, 4, 5, 6])))
        assert pico.exec("print(request())") == f"{[0x44, 0]}\n"
        before = pico.chip.transactions
        long_enough_for_dma = "talk(0x12, *range(40)); print(list(talk(*[0x92] * 40, 0)))"
        assert pico.exec(long_enough_for_dma) == f"{list(range(40))}\n"
        assert pico.chip.transactions == before + 2
    with Pico(chip=None) as pico:
        assert pico.exec(READER + "print(talk(0xEE, 0)[0])") == "0\n"


@emulated
def test_each_reset_gives_its_reason(drive):
    code = "import microcontroller, time\ntime.sleep(0.2)\nprint(microcontroller.cpu.reset_reason)"
    with Pico(drive(code)) as pico:
        pico.run_until(("text", "POWER_ON"))
        for source, reason in (
            ("m.reset()", "SOFTWARE"),
            ("m.watchdog.timeout = 0.1; m.watchdog.mode = w.WatchDogMode.RESET", "WATCHDOG"),
        ):
            pico.exec("import microcontroller as m, watchdog as w, time")
            pico.send(f"{source}; time.sleep(9)\x04".encode())
            pico.run_until("boot", 200)
            pico.run_until(("text", reason))
        pico.power_cycle()
        pico.run_until(("text", "POWER_ON"))
        assert [boot.cause for boot in pico.boots] == ["power", "watchdog", "watchdog", "power"]


@emulated
def test_flash_lasts_and_a_cut_tears_it(drive, tmp_path):
    with Pico(drive(boot=WRITABLE), nvm=b"\xff" * 3000 + b"\x07" * 1096) as pico:
        pico.exec("f = open('/A long name.txt', 'w'); f.write('kept'); f.close()")
        pico.flash_log.clear()
        pico.exec("from microcontroller import nvm; nvm[0:2] = b'hi'")
        assert [entry[1:] for entry in pico.flash_log] == [("program", NVM, 256)]
        pico.power_cycle(at_flash_op=1)
        pico.send(b"nvm[0] = 0\x04")
        pico.run_until("boot")
        assert pico.flash_log[-1][1:] == ("erase", NVM, 2048)
        flash = pico.flash()
        assert (flash.nvm[:2], flash.nvm[-1]) == (b"\xff\xff", 7)

        flash.copy_to(tmp_path / "seen")
        show = "import time; time.sleep(0.2); print(open('A long name.txt').read())"
        (tmp_path / "seen" / "code.py").write_text(show)
        flash.copy_from(tmp_path / "seen")
        pico.power_cycle(flash)
        pico.run_until(("text", "kept"))


@emulated
def test_flash_can_take_its_time():
    with Pico(nvm=bytes(4096), flash_times=True) as pico:
        pico.exec("import microcontroller; microcontroller.nvm[0] = 1")
        erase, program = [entry for entry in pico.flash_log if entry.offset == NVM]
        assert program.time_us - erase.time_us == pytest.approx(45_000, abs=500)


@emulated
def test_translation_changes_nothing_not_even_time(drive):
    work = """
print(sorted(str(7 ** i % 1009 / -3) for i in range(90)), time.monotonic_ns(), request())
print("done")
time.sleep(9)"""
    seen = []
    for translate in (True, False):
        with Pico(drive(DISPLAY + READER + work), translate=translate) as pico:
            pico.run_until(("text", "done"))
            seen.append((pico.output, pico.now_us, pico.bursts, pico.flash_log))
    assert seen[0] == seen[1]


@emulated
def test_a_board_starts_the_same_whatever_ran_before_it(drive):
    code = "import time; time.sleep(0.2); print(time.monotonic_ns(), 'done'); time.sleep(9)"
    seen = []
    for _ in range(2):
        with Pico(drive(DISPLAY + code)) as pico:
            pico.run_until(("text", "done"))
            seen.append((pico.output, pico.now_us, pico.bursts, pico.boots, pico.flash().nvm))
            pico.exec("import microcontroller; microcontroller.nvm[0] = 1")
            pico.hold("menu")
            pico.power_cycle(at_flash_op=1)
    assert seen[0] == seen[1]
    with pytest.raises(ValueError, match="closed"):
        pico.run(1)


@emulated
@pytest.mark.skipif(sys.platform == "win32", reason="no pseudo-terminals")
def test_mpremote_before_and_after_a_reset():
    with Pico() as pico:
        pico.exec("")
        with serve_terminal(pico) as port:

            def mpremote(*words):
                command = [sys.executable, "-m", "mpremote", "connect", port, *words]
                return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout

            assert "Hello World!" in mpremote("fs", "cat", "code.py")
            mpremote("exec", "--no-follow", "import microcontroller; microcontroller.reset()")
            # As on a board, the first try after a start only gets past "Press any key".
            ask = ("exec", "import microcontroller; print(microcontroller.cpu.reset_reason)")
            assert "SOFTWARE" in (mpremote(*ask) + mpremote(*ask))


@pytest.mark.emulator
def test_the_store_is_whole_and_stays_put(drive):
    folder = drive("pass")
    (folder / "birdtable.store").write_bytes(bytes(40 * 1024))
    (folder / "lib").mkdir()
    (folder / "lib" / "old.py").write_text("old")
    flash = Flash(b"\xff" * (2 << 20))
    flash.copy_from(folder)
    sectors = flash.sectors("/birdtable.store")
    assert sectors == list(range(DRIVE + 5 * 4096, DRIVE + 16 * 4096, 4096))

    (folder / "lib" / "old.py").rename(folder / "lib" / "new.py")
    (folder / "birdtable.store").write_bytes(b"\1" * 40 * 1024)
    flash.copy_from(folder)
    assert flash.files() == ["birdtable.store", "code.py", "lib/new.py"]
    assert flash.sectors("birdtable.store") == sectors
    assert flash.read("birdtable.store") == b"\1" * 40 * 1024

    (folder / "big").write_bytes(bytes(1_000_000))
    with pytest.raises(BadInput, match="big: no room"):
        flash.copy_from(folder)


def test_what_is_missing_is_named(tmp_path, monkeypatch):
    monkeypatch.delenv("BIRDTABLE_UF2", raising=False)
    assert not images_given()
    with pytest.raises(BadInput, match=r"BIRDTABLE_UF2 is not set.*circuitpython\.org"):
        Pico()
    monkeypatch.setenv("BIRDTABLE_UF2", str(tmp_path / "pico2.uf2"))
    with pytest.raises(BadInput, match=r"pico2\.uf2"):
        Pico()
    block = struct.pack("<4s8xII8xI", b"UF2\n", 0x10000000, 256, 0xE48BFF5A)
    (tmp_path / "pico2.uf2").write_bytes(block.ljust(512))
    with pytest.raises(BadInput, match="not for a plain Pico or Pico 2"):
        Pico()
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match="node is not on the PATH"):
        node.Node("rp2040")
