"""Reading what a device holds, and making good what a cut has taken from it."""

from collections.abc import Mapping

from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.storage import page
from host_tools.boards import settings_file
from host_tools.decks.compiled import archived
from host_tools.drives.mounted import Drive, Stamp
from host_tools.stored import BLANK_NVM, SETTINGS, Stored, device_deck, is_deck_file, layout

GAMES = (BIRDS, SHRUBBERY)
HELD = (page.FILE, SETTINGS, "decks")
LEARNING = ["birdtable/tools/learn_deck.mpy", "birdtable/tools/learn_deck.py"]
"""The part of the program that only a Pico 2 gets."""


def read_stored(drive: Drive, present: Mapping[str, Stamp], uid: str) -> Stored:
    """As it is found: its store may be short, or empty if there is none."""
    nvm = drive.nvm()
    return Stored(
        BLANK_NVM if nvm is None else nvm[: page.SIZE],
        drive.read(page.FILE) if page.FILE in present else b"",
        {name: drive.read(name) for name in sorted(present) if is_deck_file(name)},
        drive.read(SETTINGS) if SETTINGS in present else b"",
        uid,
        drive_only=nvm is None,
    )


def has_store(stored: Stored) -> bool:
    return layout(stored.store).ring > 0


def sources_first(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Deck files in the order to write them, so that no .deck is ever without its JSON."""
    return dict(sorted(files.items(), key=lambda item: item[0].endswith(".deck")))


def mend_files(found: Stored, saved: Stored) -> None:
    """Decks and settings that are gone or spoilt come back. Sound ones stay."""
    found.settings = settings_file.mended(found.settings, saved.settings)
    for name, data in saved.decks.items():
        stem, _, suffix = name.removeprefix("decks/").partition(".")
        if suffix == "art":
            sound = name in found.decks and not data.startswith(found.decks[name])
        else:
            sound = bool((archived if suffix == "json" else device_deck)(found.decks, stem))
        if not sound:
            found.decks[name] = data
