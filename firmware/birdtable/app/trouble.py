"""What the device says when its reader, its storage or its own code fails."""

from birdtable.app.mode import Note, menu
from birdtable.storage import store
from birdtable.view import BAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.mode import Mode
    from birdtable.app.shell import App

_PLAY_ON = " You can play, but nothing will be saved."
_WHY = {
    store.READ_ONLY: "The drive belongs to the computer. Switch off and on without holding Menu.",
    store.NO_FILE: "The store file is missing. Run birdtable install on a computer.",
    store.NEWER: "What is saved here comes from a newer Birdtable. It is kept. Install that one.",
    store.FAILED: "The memory did not keep what was written. Switch off and on after this game.",
}


def not_saving(app: "App") -> "Mode":
    trouble = app.store.trouble
    if trouble != store.DAMAGED:
        return Note(app, "Not saving", _WHY[trouble] + _PLAY_ON, BAD)

    def accept() -> None:
        app.store.accept_damage()
        app.back()

    choices = menu(app, "What now?", [("Go on saving", accept), ("Leave it untouched", app.back)])
    text = (
        "Some of what was saved is damaged. The rest is here. Nothing has been changed: "
        "birdtable backup, on a computer, copies it all as it is."
    )
    return Note(app, "Damaged data", text, BAD, ("choose", lambda: app.push(choices)))


def no_reader(app: "App") -> "Mode":
    text = (
        "The card reader does not answer. Check its wires: 3.3V, GND, SDA, SCK, MOSI, MISO, RST. "
        "It comes back by itself, and the game stands."
    )
    return Note(app, "Check the reader", text, BAD, passing=True)
