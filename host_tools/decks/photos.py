"""The photos that a deck's picture column names, and the recordings of its sound column."""

import io
import os
import unicodedata
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from host_tools.decks.cells import Fault
from host_tools.decks.model import Card

if TYPE_CHECKING:  # Pillow is slow to load, and most decks have no photos
    from PIL.Image import Image as Picture

MOST_BYTES = 40_000_000
MOST_PIXELS = 120_000_000
MOST_UNPACKED_PIXELS = 50_000_000  # only a JPEG can be unpacked at less than its size
_KEPT_SIDE = 1000  # pixels: enough for a card at 300 to the inch
_AT_ONCE = 4  # photos; the largest takes 200 MB to unpack
_SUFFIXES = ("", ".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
SOUND_SUFFIXES = (".wav", ".mp3", ".m4a", ".aac", ".flac", ".ogg", ".opus", ".aif", ".aiff")
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")


class _Unusable(Exception):
    """Says why, in words that follow the file's name."""


def read_photos(folder: Path, cards: list[tuple[int, Card]]) -> tuple[dict[str, bytes], list[str]]:
    """Each photo by its name in the deck, and a warning for each that cannot be used."""
    rows = {card["picture"]: row for row, card in reversed(cards) if card.get("picture")}
    photos, faults = {}, []
    with (
        warnings.catch_warnings(action="ignore"),  # of a photo's size, and of odd camera notes
        ThreadPoolExecutor(_AT_ONCE) as pool,
    ):
        files = [name for name in rows if not isinstance(name, Fault)]
        read = dict(zip(files, pool.map(partial(_read, folder), files), strict=True))
    for name in sorted(rows, key=rows.__getitem__):
        place = f'row {rows[name]}, column "picture"'
        if isinstance(name, Fault):  # Excel stores a picture in a cell as #VALUE!
            faults.append(
                f"{place}: holds a picture, or {name}. Pictures inside a workbook are not read: "
                "write the name of the photo's file; the bird is drawn instead"
                if "error" in name
                else f"{place}: {name}; the bird is drawn instead"
            )
        elif isinstance(photo := read[name], bytes):
            photos[name] = photo
        else:
            faults.append(f'{place}: "{name}" {photo}; the bird is drawn instead')
    for _, card in cards:
        if isinstance(card.get("picture"), Fault):
            card["picture"] = ""
    return photos, faults


def _read(folder: Path, name: str) -> bytes | _Unusable:
    try:
        return _for_a_card(_find(folder, name))
    except _Unusable as error:
        return _Unusable(str(error))  # The first one's traceback holds the whole picture.


def find_sounds(folder: Path, cards: list[tuple[int, Card]]) -> tuple[dict[str, Path], list[str]]:
    """Each recording by its name in the deck, and a warning for each that is not found."""
    sounds, faults = {}, []
    for row, card in cards:
        name, place = card.get("sound"), f'row {row}, column "sound"'
        if isinstance(name, Fault):
            faults.append(f"{place}: {name}")
            card["sound"] = ""
        elif name:
            try:
                sounds[name] = _find(folder, name, ("", *SOUND_SUFFIXES))
            except _Unusable as error:
                faults.append(f'{place}: "{name}" {error}')
    return sounds, list(dict.fromkeys(faults))


def _find(folder: Path, name: str, suffixes: tuple[str, ...] = _SUFFIXES) -> Path:
    """Forgives what Windows and macOS forgive, so that a deck reads the same everywhere."""
    if "://" in name:
        raise _Unusable("is a web address, and nothing is downloaded")
    wanted = folder / name.strip('"').replace("\\", "/")
    # A deck from a stranger must not put this computer's other pictures on a card.
    if not Path(os.path.abspath(wanted)).is_relative_to(os.path.abspath(folder)):
        raise _Unusable("is not in the deck's folder, or in one below it")
    if os.path.isfile(wanted):
        return wanted
    *folders, last = Path(os.path.relpath(wanted, folder)).parts or ("",)
    # Windows hides the suffix, so people leave it out.
    spellings = {_loosely(last + suffix) for suffix in suffixes}
    try:
        for part in folders:
            same = [path for path in folder.iterdir() if _loosely(path.name) == _loosely(part)]
            folder = folder / part if folder / part in same or not same else same[0]
        found = sorted(path for path in folder.iterdir() if _loosely(path.name) in spellings)
    except (OSError, ValueError) as error:
        raise _Unusable("is not beside the deck file") from error
    files = [path for path in found if os.path.isfile(path)]
    if len(files) > 1:
        choice = " or ".join(f'"{path.name}"' for path in files)
        raise _Unusable(f"could be {choice}: write the whole name")
    if not files:
        raise _Unusable("is a folder" if found else "is not beside the deck file")
    return files[0]


def _loosely(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _for_a_card(path: Path) -> bytes:
    """A small, upright JPEG with none of the original's notes, which may say where it was taken."""
    from PIL import Image, UnidentifiedImageError

    too_large = _Unusable(
        f"is too large: the most is {MOST_BYTES // 10**6} MB, and {MOST_PIXELS // 10**6} "
        f"megapixels for a JPEG or {MOST_UNPACKED_PIXELS // 10**6} for another kind"
    )
    try:
        if path.stat().st_size > MOST_BYTES:
            raise too_large
        with Image.open(path, formats=("JPEG", "PNG", "WEBP")) as original:
            pixels = original.width * original.height
            longest = max(original.size)
            width, height = (-(-side * _KEPT_SIDE // longest) for side in original.size)
            original.draft("RGB", (width, height))
            if pixels > MOST_PIXELS or original.width * original.height > MOST_UNPACKED_PIXELS:
                raise too_large
            photo = _turned(_on_paper(_small(original), original), original)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except MemoryError as error:
        raise _Unusable("is too large for this computer's memory: save it smaller") from error
    except UnidentifiedImageError as error:
        with path.open("rb") as file:
            if file.read(11)[4:] in _HEIC_BRANDS:
                raise _Unusable("is a HEIC photo: export it as JPEG") from error
        raise _Unusable("is not a JPEG, PNG or WebP picture") from error
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise _Unusable(f"cannot be read: {cause}") from error
    jpeg = io.BytesIO()
    photo.info.clear()  # a JPEG's comment would be saved again
    photo.save(jpeg, "JPEG", quality=92)
    return jpeg.getvalue()


def _small(photo: "Picture") -> "Picture":
    if photo.mode == "I;16":
        photo = photo.point(lambda level: level / 256).convert("L")
    if photo.mode in ("1", "P") or "transparency" in photo.info:
        photo = photo.convert("RGBA")
    photo.load()
    photo.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
    return photo


def _on_paper(photo: "Picture", original: "Picture") -> "Picture":
    """The photo in sRGB, with white behind what is transparent."""
    from PIL import Image, ImageCms

    colors = photo.convert("RGB")
    if profile := original.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError, OSError, TypeError):  # a profile that cannot be read
            own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            mode = {"GRAY": "L", "CMYK": "CMYK"}.get(own.profile.xcolor_space, "RGB")
            srgb = ImageCms.createProfile("sRGB")
            colors = ImageCms.buildTransform(own, srgb, mode, "RGB").apply(photo.convert(mode))
    paper = Image.new("RGB", photo.size, "white")
    paper.paste(colors, mask=photo.convert("RGBA"))
    return paper


def _turned(photo: "Picture", original: "Picture") -> "Picture":
    """The photo as the camera noted that it was held. Its other notes can be anything."""
    from PIL import ExifTags, ImageOps

    with suppress(Exception):  # Pillow raises all kinds at notes that cannot be read
        held = int(original.getexif()[ExifTags.Base.Orientation])
        photo.getexif()[ExifTags.Base.Orientation] = held
        ImageOps.exif_transpose(photo, in_place=True)
    return photo
