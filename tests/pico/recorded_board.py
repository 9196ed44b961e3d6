"""Runs under MicroPython: the firmware, fed all that the simulator's hardware once told it."""

from birdtable.device import Device
from birdtable.drivers.buttons import Buttons
from birdtable.drivers.mfrc522 import MFRC522
from birdtable.drivers.piezo import Piezo
from birdtable.drivers.taps import Taps
from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.storage.decks import open_decks
from birdtable.storage.store import open_store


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
    waiting = -1

    def get_into(self, event):
        event.key_number, event.pressed, self.waiting = self.waiting, True, -1
        return event.key_number >= 0


class Screen:
    def show(self, rows):
        print("|".join([f"{style}:{text}" for style, text in rows]))

    def draw(self):
        return False


def fail(error):
    raise error


def main(miso, steps, nvm):
    now, keys = 0, Keys()
    device = Device(
        Taps(MFRC522(Spi(miso), Part(), Part())),
        Buttons(keys, Part()),
        Piezo(Part(), lambda: now),
        Screen(),
        open_store(nvm, open, lambda: None),
        open_decks(open, (BIRDS, SHRUBBERY)),
        lambda count: count - 1,
        fail,
    )
    for line in steps:
        if line[0] == "p":
            keys.waiting = int(line[1:])
        else:
            now = int(line)
            device.step(now)
    with open("nvm", "wb") as file:
        file.write(nvm)


with open("miso", "rb") as miso, open("steps") as steps, open("nvm", "rb") as nvm:
    main(miso, steps, bytearray(nvm.read()))
