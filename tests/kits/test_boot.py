"""boot.py, on the computer, with a Menu pin that rises as slowly as the test likes."""

import sys
from pathlib import Path
from types import SimpleNamespace as Space

import pytest

from birdtable import kits
from host_tools.boards.kits import find_kit


@pytest.mark.parametrize(("rises_ms", "saves"), [(0, True), (20, True), (1000, False)])
def test_a_slow_pin_is_not_a_held_button(monkeypatch, rises_ms, saves):
    slept, remounts = [], []

    class Line:
        value = property(lambda _: 1000 * sum(slept) >= rises_ms)

        def __init__(self, pin):
            assert pin == "GPIO6"

        def switch_to_input(self, pull):
            assert pull == "up"

        def deinit(self):
            slept.append(0)

    modules = {
        "time": Space(sleep=slept.append),
        "digitalio": Space(DigitalInOut=Line, Pull=Space(UP="up")),
        "storage": Space(remount=lambda path, readonly: remounts.append((path, readonly))),
        **dict.fromkeys(("usb_hid", "usb_midi"), Space(disable=lambda: None)),
    }
    source = (Path(__file__).parents[2] / "boot.py").read_text()
    with monkeypatch.context() as patch:
        patch.setattr(kits, "this_kit", lambda: find_kit().values)
        patch.setattr(kits, "microcontroller", Space(pin=Space(GPIO6="GPIO6")), raising=False)
        for name, module in modules.items():
            patch.setitem(sys.modules, name, module)
        exec(source, {})
    assert remounts == [("/", False)] * saves and slept[-1] == 0
