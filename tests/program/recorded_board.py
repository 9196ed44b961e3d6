"""Runs under MicroPython: the firmware, fed all that the simulator's hardware once told it."""

import gc

import micropython
from stand_ins import fail, start_screen
from telling import told

from birdtable import loader, text
from birdtable.device import Device
from birdtable.drivers.controls import Buttons, Piezo
from birdtable.drivers.mfrc522 import MFRC522
from birdtable.drivers.taps import Taps
from birdtable.games import GAMES
from birdtable.storage.decks import open_decks
from birdtable.storage.opening import open_store
from birdtable.text import StoredWords


class Part:
    pass


class Spi:
    def __init__(self, miso):
        self.miso = miso

    def try_lock(self):
        return True

    def configure(self, baudrate, polarity, phase):
        pass

    def write(self, data, end=0):
        pass

    def write_readinto(self, out, into, out_start=0, in_end=None):
        size = self.miso.read(1)[0]
        into[:size] = self.miso.read(size)


class Keys:
    def __init__(self):
        self.waiting = []

    def get_into(self, event):
        if not self.waiting:
            return False
        event.key_number, event.pressed = self.waiting.pop(0)
        return True


def free_on_a_pico():
    """Roughly: a pointer takes twice as much here, and this script has its own share."""
    return (330_000 - gc.mem_alloc()) // 2


def main(miso, steps, panel, nvm):
    now, keys, shown, fullest = 0, Keys(), [], 0
    device = Device(
        Taps(MFRC522(Spi(miso), Part(), Part())),
        Buttons(keys, Part()),
        Piezo(Part(), lambda: now),
        start_screen(panel, lambda view: shown.append(told(view))),
        open_store(nvm, open, lambda: None),
        open_decks(open, GAMES),
        lambda count: count // 2,
        fail,
    )
    loader.watch(device, device.shell.in_use, free_on_a_pico)
    for line in steps:
        if line[0] == "p":
            keys.waiting.append((int(line[1]), line[2] == "1"))
        else:
            now = int(line)
            device.step(now)
        if shown:  # The simulator's players never pause, as people do.
            print("\n".join(shown))
            shown.clear()
            loader.tidy()
            fullest = max(fullest, gc.mem_alloc())
    with open("nvm", "wb") as file:
        file.write(nvm)
    print(fullest)
    micropython.qstr_info()


if __name__ == "__main__":
    with open("birdtable/words.bin", "rb") as words, open("nvm", "rb") as nvm:
        text.use(StoredWords(words))
        with open("miso", "rb") as miso, open("steps") as steps, open("panel", "wb") as panel:
            main(miso, steps, panel, bytearray(nvm.read()))
