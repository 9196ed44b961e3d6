"""Every screen against a stored picture, drawn by the firmware's own code.

tests/screens has the longest names, nine players and negative scores; docs/images/screens has
the manual's. `make screens` draws both again. The simulator refuses any clipped text.
"""

import os
import re
from functools import cache
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw

from host_tools.languages import LANGUAGES
from tests.support.scenes import SCENES

ROOT = Path(__file__).parents[2]
FOLDERS = {True: ROOT / "tests/screens", False: ROOT / "docs/images/screens"}
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md"), *(ROOT / "hardware").glob("*.md")]
IN_MANUAL = {
    name for page in PAGES for name in re.findall(r"screens/([\w-]+)\.png", page.read_text())
}
FOUR = ("undo", "left", "ok", "right")


def alike(one, other):
    """Other versions of FreeType and resvg shade an edge a little differently."""
    difference = ImageChops.difference(one.reduce(2), other.reduce(2))
    return max(most for _, most in difference.getextrema()) < 90


@cache
def pictures(long):
    return {
        name: table.sim.picture()
        for scene in SCENES
        for name, table in scene(long)
        if long or name in IN_MANUAL
    }


@pytest.mark.parametrize("long", [True, False], ids=["longest", "manual"])
def test_screens(long):
    folder, drawn = FOLDERS[long], pictures(long)
    stored = {path.stem: Image.open(path).convert("RGB") for path in folder.glob("*.png")}
    changed = [
        name
        for name in sorted(stored | drawn)
        if not (name in stored and name in drawn and alike(stored[name], drawn[name]))
    ]
    if os.environ.get("UPDATE_SCREENS"):
        for name in changed:
            (folder / f"{name}.png").unlink(missing_ok=True)
            if name in drawn:
                drawn[name].quantize(dither=0).save(folder / f"{name}.png", optimize=True)
    else:
        assert not changed, "if these are meant to change, run: make screens"
    assert long or set(drawn) == IN_MANUAL


def test_one_changed_dot_is_not_alike():
    one = Image.new("RGB", (320, 240), "white")
    other = one.copy()
    ImageDraw.Draw(other).rectangle((11, 11, 13, 13), "black")
    assert alike(one, one) and not alike(one, other)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_fits_in_each_language_around_four_buttons(language):
    for scene in SCENES:
        for name, table in scene(True, language=language, buttons=FOUR, corners=FOUR):
            assert table.sim.view.actions.say in ("", *table.sim.screen.words()), name
