"""Every screen against a stored picture, drawn by the firmware's own code.

docs/images/screens has those that the manual shows, and tests/screens the rest. `make screens`
draws them again. The longest texts need no pictures: the simulator refuses any that is clipped.
"""

import os
import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw

from host_tools.languages import LANGUAGES
from tests.support.scenes import SCENES

ROOT = Path(__file__).parents[2]
MANUAL, OTHERS = ROOT / "docs/images/screens", ROOT / "tests/screens"
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md"), *(ROOT / "hardware").glob("*.md")]
IN_MANUAL = {
    name for page in PAGES for name in re.findall(r"screens/([\w-]+)\.png", page.read_text())
}
FOUR = ("undo", "left", "ok", "right")


def alike(one, other):
    """Other versions of FreeType and resvg shade an edge a little differently."""
    difference = ImageChops.difference(one.reduce(2), other.reduce(2))
    return max(most for _, most in difference.getextrema()) < 90


def test_screens():
    drawn = {
        (MANUAL if name in IN_MANUAL else OTHERS) / f"{name}.png": table.sim.picture()
        for scene in SCENES
        for name, table in scene(False)
    }
    paths = [*MANUAL.glob("*.png"), *OTHERS.glob("*.png")]
    stored = {path: Image.open(path).convert("RGB") for path in paths}
    changed = [
        path
        for path in sorted(stored | drawn)
        if not (path in stored and path in drawn and alike(stored[path], drawn[path]))
    ]
    if os.environ.get("UPDATE_SCREENS"):
        for path in changed:
            path.unlink(missing_ok=True)
            if path in drawn:
                drawn[path].quantize(dither=0).save(path, optimize=True)
    else:
        assert not [path.stem for path in changed], "if these are meant to change: make screens"
    assert {path.stem for path in drawn} >= IN_MANUAL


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
