"""The README's animated picture can still be made, and still shows what it says."""

import runpy
from pathlib import Path

from PIL import Image

MAKER = Path(__file__).parents[2] / "docs" / "images" / "demo.py"


def test_it_settles_a_dispute_and_scores_a_round(tmp_path):
    pages = runpy.run_path(str(MAKER))["make"](tmp_path / "demo.gif")
    assert pages.count("verdict") == 2 and "place" in pages and pages[-1] == "standings"
    with Image.open(tmp_path / "demo.gif") as picture:
        assert picture.n_frames == len(pages)
