"""Photos, from the files beside a deck to the card and the device."""

import io
import struct

import pypdfium2
import pytest
from PIL import ExifTags, Image, ImageCms

from host_tools.decks import photos
from host_tools.decks.reading import read_deck
from host_tools.printing.faces import SIZES, face
from host_tools.printing.pdf import deck_pdf
from host_tools.printing.portraits import portrait, raster

RED, BLUE = (220, 0, 0), (0, 0, 220)


def red_over_blue(size=(90, 60)):
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0], size[1] // 2))
    return picture


def deck_with(folder, *names, heading="picture"):
    rows = "".join(f"1,Owls,Owl,{name}\n" for name in names)
    (folder / "mine.csv").write_text(f"number,category,name,{heading}\n{rows}", "utf-8")
    return read_deck(folder / "mine.csv")


def about_photos(deck):
    return [warning for warning in deck.warnings if "picture" in warning]


def is_upright(picture, top, bottom, x):
    above, below = (picture.convert("RGB").getpixel((x, y)) for y in (top, bottom))
    return above + below == pytest.approx(RED + BLUE, abs=12)


@pytest.mark.parametrize(
    ("heading", "name"), [("Photo", "a.jpg"), ("image", "a.png"), ("Bild", "a.webp")]
)
def test_a_photo_taken_sideways_is_upright_everywhere(tmp_path, heading, name):
    notes = Image.Exif()
    notes[ExifTags.Base.Orientation], notes[ExifTags.Base.Artist] = 6, "Ann Smith"
    red_over_blue().rotate(90, expand=True).save(tmp_path / name, exif=notes)
    deck = deck_with(tmp_path, name, "", heading=heading)
    assert about_photos(deck) == [] and b"Ann Smith" not in deck.photo(0)
    assert is_upright(portrait(deck, 0, 40, 40), 2, 37, 20)
    assert not is_upright(portrait(deck, 1, 40, 40), 2, 37, 20)
    assert is_upright(raster(face(deck, 0), *map(round, SIZES["birds"])), 50, 190, 90)
    assert is_upright(
        pypdfium2.PdfDocument(deck_pdf(deck, "a4"))[0].render().to_pil(), 100, 240, 150
    )


def test_a_photo_is_cropped_and_never_squeezed(tmp_path):
    wide = Image.new("RGB", (300, 100), BLUE)
    wide.paste(RED, (95, 0, 205, 100))
    wide.save(tmp_path / "a.png")
    square = portrait(deck_with(tmp_path, "a.png"), 0, 20, 20)
    assert square.getpixel((1, 10)) + square.getpixel((18, 10)) == pytest.approx(RED * 2, abs=12)


@pytest.mark.parametrize(
    ("mode", "fill", "suffix", "shown"),
    [
        ("RGBA", (0, 0, 0, 0), "png", 255),
        ("I;16", 32768, "png", 128),
        ("CMYK", (0, 0, 0, 127), "jpg", 128),
    ],
)
def test_other_kinds_of_pixel(tmp_path, mode, fill, suffix, shown):
    Image.new(mode, (9, 9), fill).save(tmp_path / f"a.{suffix}")
    pixel = portrait(deck_with(tmp_path, f"a.{suffix}"), 0, 4, 4).getpixel((1, 1))
    assert pixel == pytest.approx((shown,) * 3, abs=3)


@pytest.mark.parametrize("typed", ["Fotos/Möwe.JPG", "fotos\\möwe.jpg", "./Fotos/Möwe"])
def test_a_name_is_found_as_windows_or_macos_would_find_it(tmp_path, typed):
    (tmp_path / "Fotos").mkdir()
    red_over_blue().save(tmp_path / "Fotos" / "Mo\u0308we.JPG")
    assert deck_with(tmp_path, typed).photo(0)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.jpg", "is not beside the deck file"),
        ("words.jpg", "is not a JPEG, PNG or WebP"),
        ("short.png", "damaged or cut short"),
        ("folder", "is a folder"),
        ("phone.jpg", "is a HEIC photo: export it as JPEG"),
        ("IMG_1", "is a HEIC photo"),
        ("owl", 'could be "owl.jpg" or "owl.png"'),
        ("heavy.jpg", "is too large"),
        ("vast.png", "is too large"),
        ("../outside.png", "not in the deck's folder"),
        ("https://example.org/a.png", "nothing is downloaded"),
    ],
)
def test_a_photo_that_cannot_be_used_is_named_and_the_bird_drawn(tmp_path, name, cause):
    (folder := tmp_path / "deck").mkdir()
    (folder / "folder").mkdir()
    (folder / "words.jpg").write_text("not a picture")
    for heic in ("phone.jpg", "IMG_1.HEIC"):
        (folder / heic).write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")
    for twin in ("owl.jpg", "owl.png"):
        red_over_blue().save(folder / twin)
    red_over_blue().save(tmp_path / "outside.png")
    (folder / "short.png").write_bytes((tmp_path / "outside.png").read_bytes()[:-60])
    with (folder / "heavy.jpg").open("wb") as file:
        file.truncate(photos.MOST_BYTES + 1)
    if name == "vast.png":
        Image.new("1", (8000, 6251)).save(folder / name)
    deck = deck_with(folder, "", name, name)
    [warning] = about_photos(deck)
    assert warning.startswith(f'row 3, column "picture": "{name}" ') and cause in warning
    assert portrait(deck, 1, 30, 30) == portrait(deck, 0, 30, 30)


def test_a_folder_does_not_hide_the_photo_of_its_name(tmp_path):
    (tmp_path / "owl").mkdir()
    red_over_blue().save(tmp_path / "owl.jpg")
    assert deck_with(tmp_path, "owl").photo(0)


def notes(*entries):
    listed = b"".join(struct.pack("<HHIi", *entry) for entry in entries)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries)) + listed + bytes(4)


TURNED = (ExifTags.Base.Orientation, 3, 1, 6)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
@pytest.mark.parametrize(
    ("exif", "angle"),
    [
        (notes(TURNED, (ExifTags.Base.Make, 9, 1, -5), (ExifTags.Base.XResolution, 2, 4, 65)), 90),
        (notes(TURNED, (ExifTags.Base.GPSInfo, 4, 1, 99999)), 90),
        (b"Exif\0\0nonsense", 0),
    ],
    ids=["odd types", "leads nowhere", "unreadable"],
)
def test_odd_camera_notes_do_not_cost_the_photo(tmp_path, suffix, exif, angle):
    red_over_blue().rotate(angle, expand=True).save(tmp_path / f"a.{suffix}", exif=exif)
    deck = deck_with(tmp_path, f"a.{suffix}")
    assert about_photos(deck) == [] and is_upright(portrait(deck, 0, 40, 40), 2, 37, 20)


def with_red_and_blue_swapped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


@pytest.mark.parametrize(
    ("suffix", "mode"), [("jpg", "RGB"), ("png", "RGBA"), ("png", "P"), ("webp", "RGB")]
)
@pytest.mark.parametrize(
    ("profile", "shown"), [(with_red_and_blue_swapped(), BLUE), (b"junk", RED)], ids=["good", "bad"]
)
def test_colors_are_as_the_photos_profile_says(tmp_path, suffix, mode, profile, shown):
    photo = Image.new("RGB", (9, 9), RED).convert(mode, palette=Image.Palette.ADAPTIVE)
    photo.save(tmp_path / f"a.{suffix}", icc_profile=profile)
    pixel = portrait(deck_with(tmp_path, f"a.{suffix}"), 0, 4, 4).getpixel((1, 1))
    assert pixel == pytest.approx(shown, abs=6)


def test_a_large_photo_is_kept_small(tmp_path):
    red_over_blue((3000, 2000)).save(tmp_path / "a.jpg")
    assert Image.open(io.BytesIO(deck_with(tmp_path, "a.jpg").photo(0))).size == (1000, 667)


def test_a_phones_photo_is_unpacked_at_a_quarter_of_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr(photos, "MOST_UNPACKED_PIXELS", 1008 * 756)
    red_over_blue((4032, 3024)).save(tmp_path / "a.jpg")
    assert Image.open(io.BytesIO(deck_with(tmp_path, "a.jpg").photo(0))).size == (1000, 750)


def test_the_referee_opens_no_photo(birdtable, tmp_path):
    assert about_photos(deck_with(tmp_path, *["lost.jpg"] * 3))
    result = birdtable("judge", "--deck", tmp_path / "mine.csv", "1", "2", "3")
    assert (result.out, result.err) == ("A book.\n", "")


def test_an_empty_picture_column_gets_a_hint(tmp_path):
    [warning] = about_photos(deck_with(tmp_path, "", ""))
    assert "pictures inside a workbook are not read" in warning
