"""Every screen against a stored picture, drawn by the firmware's own code.

tests/screens has the longest names, nine players and negative scores; docs/images/screens has
the manual's. `make screens` draws both again. The simulator refuses any clipped text.
"""

import os
import re
from importlib import import_module
from pathlib import Path

import pytest
from PIL import Image

import birdtable.app
from birdtable.app.mode import Mode
from tests.support.scenes import SCENES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
IN_MANUAL = {
    name for page in PAGES for name in re.findall(r"screens/([\w-]+)\.png", page.read_text())
}


@pytest.mark.parametrize("long", [True, False], ids=["longest", "manual"])
@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_screens(scene, long):
    folder, differing = ROOT / ("tests/screens" if long else "docs/images/screens"), []
    for name, table in scene(long):
        if long or name in IN_MANUAL:
            picture, path = table.sim.picture(), folder / f"{name}.png"
            if os.environ.get("UPDATE_SCREENS"):
                folder.mkdir(exist_ok=True)
                picture.convert("P", palette=Image.Palette.ADAPTIVE).save(path, optimize=True)
            if Image.open(path).convert("RGB").tobytes() != picture.tobytes():
                differing.append(f"{name}:\n{table.sim.text()}")
    assert not differing, "\n".join(differing)


def test_the_tour_shows_every_mode_and_no_picture_is_left_over():
    shown = {name: type(table.mode) for scene in SCENES for name, table in scene(True)}
    modes = set()
    for path in Path(birdtable.app.__file__).parent.glob("*.py"):
        found = vars(import_module(f"birdtable.app.{path.stem}")).values()
        modes |= {kind for kind in found if isinstance(kind, type) and issubclass(kind, Mode)}
    assert {kind.__name__ for kind in modes - set(shown.values())} == {"Mode", "Playing"}
    assert {path.stem for path in (ROOT / "tests/screens").iterdir()} == set(shown)
    assert {path.stem for path in (ROOT / "docs/images/screens").glob("*")} == IN_MANUAL
