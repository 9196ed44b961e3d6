"""The typeface of the cards and the device, Source Sans Pro (SIL Open Font License)."""

from functools import cache
from importlib.resources import files

REGULAR = "SourceSansPro-Regular"
BOLD = "SourceSansPro-Bold"
EM = 1000  # font units


def font_file(font: str) -> str:
    return str(files("font_source_sans_pro") / "files" / f"{font}.ttf")


@cache
def glyphs(font: str) -> dict[str, tuple[str, int]]:
    """Character: its glyph's name and width."""
    from fontTools.ttLib import TTFont  # slow to load, and a deck in ASCII never needs it

    face = TTFont(font_file(font))
    return {chr(code): (name, face["hmtx"][name][0]) for code, name in face.getBestCmap().items()}
