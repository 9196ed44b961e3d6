"""Makes demo.gif from the simulator's screens: python docs/images/demo.py [FILE.gif]"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from host_tools.typeface import BOLD, font_file

SCRIPT = Path(__file__).with_name("demo.txt")
_EDGE, _CAPTION = 12, 40  # pixels
_CASE = "#2b3137"
_MS = {"verdict": 3200, "standings": 4000, "card": 1200}  # by kind of page
_USUAL_MS = 2200


def frame(screen: Image.Image, caption: str) -> Image.Image:
    size = (screen.width + 2 * _EDGE, screen.height + _EDGE + _CAPTION)
    picture = Image.new("RGB", size, _CASE)
    picture.paste(screen, (_EDGE, _EDGE))
    font = ImageFont.truetype(font_file(BOLD), 18)
    middle = (picture.width / 2, picture.height - _CAPTION / 2)
    ImageDraw.Draw(picture).text(middle, caption, "#ffd860", font, anchor="mm")
    return picture.quantize(dither=Image.Dither.NONE, method=Image.Quantize.MAXCOVERAGE, kmeans=2)


def make(target: Path) -> list[str]:
    """Returns the kind of page in each frame."""
    lines = (line.partition("#") for line in SCRIPT.read_text(encoding="utf-8").splitlines())
    captions = [comment.strip() for step, _, comment in lines if step.strip()]
    with tempfile.TemporaryDirectory() as folder:
        command = ["sim", "--headless", "--script", str(SCRIPT), "--screens", folder]
        printed = subprocess.check_output([sys.executable, "-m", "host_tools", *command])
        screens = zip(map(json.loads, printed.splitlines()), captions, strict=True)
        shown = [(screen, caption) for screen, caption in screens if caption]
        frames = [frame(Image.open(Path(folder, it["picture"])), text) for it, text in shown]
    pages = [screen["page"] for screen, _ in shown]
    durations = [_MS.get(page, _USUAL_MS) for page in pages]
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return pages


if __name__ == "__main__":
    print(*make(Path(sys.argv[1]) if sys.argv[1:] else SCRIPT.with_suffix(".gif")))
