"""A German spreadsheet with photos, from the owner's folder to the device and its backups."""

import shutil

import openpyxl
import pytest
from PIL import Image

from birdtable.pages import Actions, Bird, Number, View
from host_tools.decks.reading import read_deck
from host_tools.sim.panel import Glass
from host_tools.stored import Stored
from tests.support.drives import birdtable  # noqa: F401
from tests.support.standin import StandIn, files_of, fresh_drive

BIRDS = {"Möwe": (248, 0, 248), "Krähe": (0, 252, 248), "Kernbeißer": (248, 128, 0)}


@pytest.fixture
def deck(tmp_path):
    """Each photo is of one color that no screen has otherwise."""
    (folder := tmp_path / "Garten").mkdir()
    book = openpyxl.Workbook()
    book.active.append(["Nummer", "Kategorie", "Name", "Anzahl", "Foto"])
    for number, (name, color) in enumerate(BIRDS.items(), 1):
        Image.new("RGB", (300, 200), color).save(folder / f"{name}.png")
        book.active.append([number, f"Vögel {number}", name, 9, f"{name}.png"])
    book.save(folder / "vögel.xlsx")
    return folder / "vögel.xlsx"


def pixels_of(picture, color):
    return sum(
        count
        for count, shown in picture.convert("RGB").getcolors(1 << 17)
        if shown == pytest.approx(color, abs=12)
    )


def shows_the_photos(stored):
    glass, shown = Glass(stored.decks, "de"), []
    for at, (name, color) in enumerate(BIRDS.items()):
        page = Number(name, "1", Bird("birds", 9 * at, name), "")
        glass.show(View(page, Actions("", "", "", "", "", None, ""), (), False, 0))
        shown.append(pixels_of(glass.picture(), color) > 70 * 70)
    return all(shown)


def test_the_simulator_shows_them_in_german(birdtable, deck, tmp_path):  # noqa: F811
    (script := tmp_path / "script").write_text("tap 19\n")
    options = "--script", script, "--screens", tmp_path, "--state", tmp_path / "state.zip"
    said = birdtable("sim", "--headless", "--deck", deck, "--language", "de", *options).out
    assert "Kernbei\\u00dfer" in said and "Fertig" in said
    assert pixels_of(Image.open(tmp_path / "001.png"), BIRDS["Kernbeißer"]) > 70 * 70
    assert shows_the_photos(Stored.load(tmp_path / "state.zip"))


def test_they_outlast_an_upgrade_a_backup_and_a_restore(birdtable, deck, tmp_path):  # noqa: F811
    drive, other = fresh_drive(tmp_path / "one"), fresh_drive(tmp_path / "other", "0" * 16)
    birdtable("install", "--drive", drive, "--deck", deck, "--language", "de")
    first = files_of(drive)
    assert b"Gruppe" in first["birdtable/words.bin"]
    assert not any(
        photo[-200:] in b"".join(first.values()) for photo in read_deck(deck).photos.values()
    )
    shutil.rmtree(deck.parent)
    birdtable("install", "--drive", drive)
    assert files_of(drive) == first

    birdtable("install", "--drive", other)
    with StandIn(drive) as old, StandIn(other, uid="0" * 16) as new:
        birdtable("backup", tmp_path / "backup.zip", "--port", old.port)
        birdtable("restore", tmp_path / "backup.zip", "--port", new.port)
    assert shows_the_photos(new.stored())
    assert b"decks/birds.art" in files_of(other)["art/letters.art"]


def test_a_photo_that_is_changed_is_shown(deck):
    stored, photo = Stored(), deck.with_name("Möwe.png")
    right = photo.read_bytes()
    Image.new("RGB", (9, 9), "black").save(photo)
    stored.add_deck(read_deck(deck))
    assert not shows_the_photos(stored)
    photo.write_bytes(right)
    stored.add_deck(read_deck(deck))
    assert shows_the_photos(stored)
