"""The choices of `deck print`, judged by the pages that come out."""

import pypdfium2
import pytest
from PIL import ImageOps, ImageStat

from birdtable.screen.theme import PLAYERS
from host_tools.art.files import rgb
from host_tools.decks.reading import read_deck
from host_tools.printing.drawing import MM


@pytest.fixture
def printed(birdtable, tmp_path):
    def run(*options):
        result = birdtable("deck", "print", "-o", tmp_path / "out.pdf", *options)
        assert result.status == 0, result.err
        return list(pypdfium2.PdfDocument((tmp_path / "out.pdf").read_bytes()))

    return run


def words(page):
    return " ".join(page.get_textpage().get_text_bounded().split())


def ink(page, scale=1):
    return ImageOps.invert(page.render(scale).to_pil().convert("L"))


def test_faces_only(printed):
    pages = printed("shrubbery", "--faces-only")
    assert len(pages) == 7 and not any("sticker here" in words(page) for page in pages)
    assert "two-sided" not in words(pages[-1])


@pytest.mark.parametrize("game", ["birds", "shrubbery"])
def test_low_ink_keeps_every_word(printed, game):
    chosen = ["--card", ",".join(f"{game[0]}{number:02}" for number in range(1, 72, 9))]
    for full, low, most in zip(
        printed(game, *chosen), printed(game, *chosen, "--low-ink"), (0.75, 0.05), strict=True
    ):
        assert words(low) == words(full)
        assert ImageStat.Stat(ink(low)).mean[0] < most * ImageStat.Stat(ink(full)).mean[0]


def test_a_lost_card_has_its_back_on_either_flip(printed):
    front, behind = printed("birds", "--card", "wood thrush")
    assert "Wood Thrush" in words(front) and "B02" not in words(front)
    inked = ink(behind)
    x, y = inked.width / 2 - 2 * 63 * MM + 20, inked.height / 2 - 88 * MM + 20
    assert inked.getpixel((inked.width - x, y)) and inked.getpixel((x, inked.height - y))
    assert words(behind).count("sticker here") == 4


def test_an_offset_moves_the_faces_against_the_backs(printed):
    plain, moved = (
        printed("birds", "--card", "B01", "--offset", *by) for by in ((0, 0), (2, -1.5))
    )
    above_the_size_check = (0, 0, 2 * 297 * MM, 2 * 194.5 * MM)
    before, after = (ink(it[0], 2).crop(above_the_size_check).getbbox() for it in (plain, moved))
    shift = [(new - old) / 2 / MM for old, new in zip(before, after, strict=True)]
    assert shift[:3] == pytest.approx([2, -1.5, 2], abs=0.2)
    assert ink(plain[1]) == ink(moved[1])


def test_tokens_by_name_or_blank(printed):
    front, behind = printed("birds", "--tokens", "Zoë, <Bo>")
    assert "Zoë" in words(front) and "<Bo>" in words(front) and "sticker here" in words(behind)
    assert words(printed("shrubbery", "--tokens", 5)[0]).count("Player's token") == 5


def test_tokens_have_the_screens_colors_in_seat_order(printed):
    sheet = printed("birds", "--tokens", "A,B=B02,C=Northern Cardinal,D=S05")[0].render(1).to_pil()
    for seat in range(4):
        x, y = sheet.width / 2 + (seat - 2) * 63 * MM + 22, sheet.height / 2 - 45
        assert sheet.convert("RGB").getpixel((x, y)) == rgb(PLAYERS[seat])


def test_a_token_shows_its_players_bird_from_either_deck(printed):
    by_id, by_name, another = (
        ink(printed("birds", "--tokens", f"Ann={bird}")[0])
        for bird in ("S05", "Mountain Bluebird", "S20")
    )
    assert by_id == by_name != another


def test_the_mat_numbers_eighteen_places_and_none_is_on_anothers_back(printed):
    numbers = [word for page in printed("birds", "--mat") for word in words(page).split()[:6]]
    assert numbers == [str(place) for place in range(1, 19)]
    with_cards = printed("birds", "--mat", "--little-games")
    assert [bool(words(page)) for page in with_cards[2:]] == [True, False] * 3


def test_each_little_game_has_a_card_that_takes_a_sticker(printed):
    front, behind = printed("shrubbery", "--little-games")
    for title in ("Find the bird", "Finish the group", "Practice round", "Album"):
        assert title in words(front)
    assert "sticker here" in words(behind)


@pytest.mark.parametrize("game", ["birds", "shrubbery"])
def test_large_print_has_all_but_the_fact(printed, game):
    card = dict(read_deck(game).cards[0])
    text = words(printed(game, "--large-print", "--card", card["id"])[0])
    assert card.pop("fact")[:20] not in text
    assert all(str(value) in text for value in card.values())


def test_the_size_check_is_on_the_first_page(printed):
    pages = printed("birds", "--card", "B01")
    assert ["100 mm" in words(page) for page in pages] == [True, False]
    sheet = ink(pages[0], 2)
    left, _, right, _ = sheet.crop((0, 2 * 202.5 * MM, *sheet.size)).getbbox()
    assert (right - left) / 2 / MM == pytest.approx(100, abs=0.6)


def test_the_sleeve_goes_round_the_stack(printed):
    [page] = printed("birds", "--sleeve", "--thickness", 30)
    left, _, right, _ = ink(page).getbbox()
    assert (right - left) / MM == pytest.approx(2 * (64 + 31) + 12, abs=1)
    assert "72 cards" in words(page) and words(page).count("Glue here") == 1
    assert words(printed("birds", "--sleeve", "--thickness", 90)[0]).count("Glue here") == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--card", "B01,Wood Trush"], "did you mean 'Wood Thrush'"),
        (["--offset", 9, 0], "from -5 to 5 mm"),
        (["--offset", "nan", 0], "from -5 to 5 mm"),
        (["--tokens", "Ann=Wood Trush"], "did you mean 'Wood Thrush'"),
        (["--tokens", 0], "1 to 24 names"),
        (["--thickness", 20], "goes with --sleeve"),
        (["--language", "tlh"], "choose one of en, de, es, fr"),
    ],
)
def test_bad_choices_write_nothing(birdtable, tmp_path, options, message):
    result = birdtable("deck", "print", "birds", "-o", tmp_path / "out.pdf", *options)
    assert result.status == 2 and message in result.err
    assert not (tmp_path / "out.pdf").exists()
