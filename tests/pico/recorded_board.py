"""Runs under MicroPython: the firmware, fed all that the simulator's hardware once told it."""

from birdtable import text
from birdtable.device import Device
from birdtable.drivers.controls import Buttons, Piezo
from birdtable.drivers.mfrc522 import MFRC522
from birdtable.drivers.taps import Taps
from birdtable.games import GAMES
from birdtable.storage.decks import open_decks
from birdtable.storage.opening import open_store
from birdtable.text import StoredWords


def told(value):
    """A view as text, the same from either Python."""
    if isinstance(value, dict):
        value = sorted(value.items())
    if isinstance(value, (list, tuple, bytes, bytearray)):
        return "(" + " ".join([told(each) for each in value]) + ")"
    return str(value).replace("\n", "/")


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


class Screen:
    trouble = False

    def __init__(self, parts):
        self.parts = parts

    def show(self, view):
        print(told(view))
        return self.parts.read(1)[0]

    def draw(self):
        return False


def fail(error):
    raise error


def main(miso, steps, parts, nvm):
    now, keys = 0, Keys()
    device = Device(
        Taps(MFRC522(Spi(miso), Part(), Part())),
        Buttons(keys, Part()),
        Piezo(Part(), lambda: now),
        Screen(parts),
        open_store(nvm, open, lambda: None),
        open_decks(open, GAMES),
        lambda count: count // 2,
        fail,
    )
    for line in steps:
        if line[0] == "p":
            keys.waiting.append((int(line[1]), line[2] == "1"))
        else:
            now = int(line)
            device.step(now)
    with open("nvm", "wb") as file:
        file.write(nvm)


if __name__ == "__main__":
    with open("birdtable/words.bin", "rb") as words, open("nvm", "rb") as nvm:
        text.use(StoredWords(words))
        with open("miso", "rb") as miso, open("steps") as steps, open("parts", "rb") as parts:
            main(miso, steps, parts, bytearray(nvm.read()))
