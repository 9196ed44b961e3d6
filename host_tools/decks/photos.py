"""The photos that a deck's picture column names."""

import io
import os
import unicodedata
import warnings
from pathlib import Path

from host_tools.decks.model import Card

MOST_BYTES = 40_000_000
MOST_PIXELS = 120_000_000
_KEPT_SIDE = 1000  # pixels: enough for a card at 300 to the inch
_SUFFIXES = ("", ".jpg", ".jpeg", ".png", ".webp")


class _Unusable(Exception):
    """Says why, in words that follow the file's name."""


def read_photos(folder: Path, cards: list[tuple[int, Card]]) -> tuple[dict[str, bytes], list[str]]:
    """Each photo by its name in the deck, and a warning for each that cannot be used."""
    rows = {card["picture"]: row for row, card in reversed(cards) if card.get("picture")}
    photos, faults = {}, []
    for name in sorted(rows, key=rows.__getitem__):
        try:
            photos[name] = _upright(_find(folder, name))
        except _Unusable as error:
            faults.append(
                f'row {rows[name]}, column "picture": "{name}" {error}; the bird is drawn instead'
            )
    return photos, faults


def _find(folder: Path, name: str) -> Path:
    """Forgives what Windows and macOS forgive, so that a deck reads the same everywhere."""
    if "://" in name:
        raise _Unusable("is a web address, and nothing is downloaded")
    wanted = folder / name.strip('"').replace("\\", "/")
    # A deck from a stranger must not put this computer's other pictures on a card.
    if not Path(os.path.abspath(wanted)).is_relative_to(os.path.abspath(folder)):
        raise _Unusable("is not in the deck's folder, or in one below it")
    if os.path.isfile(wanted):
        return wanted
    found = Path(os.path.abspath(folder))
    try:
        for part in Path(os.path.abspath(wanted)).relative_to(found).parts:
            # Windows hides the suffix, so people leave it out.
            spellings = {_loosely(part + suffix) for suffix in _SUFFIXES}
            [found] = [path for path in found.iterdir() if _loosely(path.name) in spellings]
    except (OSError, ValueError) as error:
        raise _Unusable("is not beside the deck file") from error
    return found


def _loosely(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _upright(path: Path) -> bytes:
    """A JPEG with none of the original's notes, which may say where it was taken."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = _Unusable(
        f"is too large: the most is {MOST_BYTES // 10**6} MB and {MOST_PIXELS // 10**6} megapixels"
    )
    try:
        if path.stat().st_size > MOST_BYTES:
            raise too_large
        with (
            warnings.catch_warnings(action="ignore"),  # of its size, and of odd camera notes
            Image.open(path, formats=("JPEG", "PNG", "WEBP")) as original,
        ):
            if original.width * original.height > MOST_PIXELS:
                raise too_large
            original.draft("RGB", (_KEPT_SIDE, _KEPT_SIDE))
            photo = ImageOps.exif_transpose(original)
            if photo.mode == "I;16":
                photo = photo.point(lambda level: level / 256)
            photo = photo.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise _Unusable("is not a JPEG, PNG or WebP picture") from error
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise _Unusable(f"cannot be read: {cause}") from error
    photo.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
    on_paper = Image.new("RGB", photo.size, "white")
    on_paper.paste(photo, mask=photo)
    jpeg = io.BytesIO()
    on_paper.save(jpeg, "JPEG", quality=92)
    return jpeg.getvalue()
