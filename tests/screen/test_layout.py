"""The picture renderer's pages. Glass.show raises if anything overlaps or leaves the screen."""

import numpy
import pytest

from birdtable import pages
from birdtable.pages import ACCENTS
from birdtable.rules.layout import cell_at
from birdtable.screen import theme
from birdtable.screen.art import PLACES
from birdtable.screen.canvas import BACK, FONT, FORE, WHAT, Canvas, X, Y
from host_tools.art.files import contrast
from host_tools.art.icons import DRAWINGS
from host_tools.sim.panel import CheckedCanvas, Glass
from tests.screen.samples import NAMES, bird, decks, longer, views

CORNERS = ("undo", "left", "ok", "right")
WIDEST = ["W" * pages.LONGEST_NAME] * 9


def shown(view, **options):
    glass = Glass(decks(), **options)
    glass.show(view)
    return glass


def pictures_of(glass, birds):
    places = {place for each in birds for place in glass.canvas.art.card(each)[PLACES:]}
    return sum(item[FORE] == birds[0].deck and item[WHAT] in places for item in glass.canvas.items)


def item_of(glass, text):
    found = (item for item in glass.canvas.items if item[WHAT] == text)
    return max(found, key=lambda item: item[FONT])


def test_the_samples_have_every_kind_of_page():
    kinds = {type(view.page).__name__ for view in views().values()}
    parts = {"Bird", "Player", "Score", "Option", "Mark", "Order", "Map", "Tap", "Actions", "View"}
    parts |= {"Row"}
    assert kinds == {name for name, it in vars(pages).items() if hasattr(it, "_fields")} - parts


@pytest.mark.parametrize("corners", [(), CORNERS], ids=["five buttons", "four"])
@pytest.mark.parametrize("words", [str, longer], ids=["English", "longer"])
@pytest.mark.parametrize("count", [2, 3, 4, 6, 9])
def test_every_page_keeps_its_frame_with_the_longest_names_and_scores(count, words, corners):
    glass = Glass(decks(), corners=corners)
    for names, unsaved in ((NAMES, False), (WIDEST, True)):
        for name, view in views(count, names, [-188] * 9, words, unsaved).items():
            parts = glass.show(view)
            for part in range(parts):
                assert glass.show(view._replace(part=part)) == parts
                said, actions = glass.words(), view.actions
                ok = "More" if part + 1 < parts else actions.ok
                assert {actions.say, actions.left, actions.right, ok} <= {"", *said}, name
                assert ("Not saved" in said) == unsaved
                scores = () if name == "book" else getattr(view.page, "scores", view.scores)
                for score in scores:
                    assert str(score.total) in said, name


def test_the_shelves_name_undo_however_many_labels_they_have():
    view = views(4)["shelves"]
    actions = view.actions._replace(left="Count them", right="Add a book", ok="Show it")
    assert "Undo" in shown(view._replace(actions=actions)).words()


def test_the_check_sees_each_kind_of_fault():
    def fault(draw):
        canvas = CheckedCanvas(Glass(decks()).canvas.art, 0)
        draw(canvas)
        return canvas.fault()

    assert "leaves the screen" in fault(lambda s: s.put("Robin", 300, 0, theme.SMALL, theme.INK))
    assert "overlaps" in fault(lambda s: [s.put("Robin", x, x, theme.SMALL, 0) for x in (0, 19)])
    assert "its box" in fault(lambda s: s.label("A Robin", 0, 50, 40, 20, theme.BLUE, theme.SMALL))
    assert not fault(lambda s: [s.put("Robin", x, x, theme.SMALL, 0) for x in (0, 20)])


def test_all_text_has_contrast():
    glass = Glass(decks())
    cards = [
        views()[name]._replace(page=views()[name].page._replace(bird=bird(card, game)))
        for name, game in (("card", "shrubbery"), ("book-card", "birds"))
        for card in range(72)
    ]
    pairs = set()
    for view in [*views(4, unsaved=True).values(), *views(9).values(), *cards]:
        glass.show(view)
        texts = (item for item in glass.canvas.items if isinstance(item[WHAT], str))
        pairs |= {item[BACK:FONT] for item in texts if max(item[WHAT]) > " " and item[WHAT] != "0"}
    assert len(pairs) > 30
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_players_differ_in_color():
    assert len(set(theme.PLAYERS)) == 9


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("turn", "Bo"),
        ("turn", "104"),
        ("turn-orders", "Bo"),
        ("place", "+9"),
        ("place", "87"),
        ("race", "104"),
        ("group", "A group"),
        ("book-card", "6"),
        ("winner", "104"),
    ],
)
def test_what_the_whole_table_reads_is_28_pixels_high(name, text):
    assert theme.CAPITALS[item_of(shown(views(4)[name]), text)[FONT]] >= 28


@pytest.mark.parametrize("font", range(len(theme.CAPITALS)))
def test_the_fonts_are_as_high_as_the_theme_says(font):
    glass = Glass(decks())
    glass.canvas.put("1" if font > theme.LARGE else "H", 0, 0, font, theme.INK)
    _, top, _, bottom = glass.picture().convert("L").point(lambda v: v < 150).getbbox()
    assert abs(bottom - top - theme.CAPITALS[font]) <= (font > theme.LARGE)


def test_the_parts_of_a_long_text_leave_nothing_out():
    view = views()["note"]
    view = view._replace(page=view.page._replace(text=" ".join(f"w{at}" for at in range(300))))
    glass, read = Glass(decks()), []
    for part in range(glass.show(view)):
        glass.show(view._replace(part=part))
        read += [words for words in glass.words() if words.startswith("w")]
    assert len(read) > 3
    assert " ".join(read) == view.page.text


def test_a_word_too_long_for_a_line_is_broken_and_a_hyphen_is_preferred():
    canvas = Canvas(Glass(decks()).canvas.art, 0)
    assert [line for line, _ in canvas.wrap("Rose-breasted Grosbeak", 0, 90)] == [
        "Rose-",
        "breasted",
        "Grosbeak",
    ]
    lines = canvas.wrap("W" * 20, 0, 90)
    assert "".join(line for line, _ in lines) == "W" * 20
    assert all(wide == canvas.width(line) <= 90 for line, wide in lines)


@pytest.mark.parametrize("turned", range(1, 6))
def test_all_that_follows_a_play_is_on_one_part(turned):
    view = views(4)["turn"]
    me, birds = view.page.player, [bird(30 + card) for card in range(turned)]
    orders = [
        pages.Order("turn", "Turn these to face Maximilian:", me, birds, None),
        pages.Order("draw", "Maximilian draws a card.", me, (), None),
    ]
    glass = Glass(decks())
    assert glass.show(view._replace(page=view.page._replace(orders=orders))) == 1
    assert {each.name for each in birds} <= set(glass.words())
    assert pictures_of(glass, birds) == turned


def test_no_order_is_split_between_two_parts():
    view = views(4)["turn"]
    text = "Order {} has so many words that it needs two lines to say them."
    orders = [pages.Order("say", text.format(at), view.page.player, (), None) for at in range(9)]
    view, glass, read = view._replace(page=pages.Orders("Do this", orders, "")), Glass(decks()), []
    for part in range(glass.show(view)):
        glass.show(view._replace(part=part))
        read += glass.words()
    assert part > 1 and all(order.text in read for order in orders)


@pytest.mark.parametrize("corners", [(), CORNERS])
def test_a_verdict_in_a_game_marks_every_detail(corners):
    view = views(4)["no-group"]
    view = view._replace(actions=view.actions._replace(left="Done", right="Afresh", say="Judged"))
    assert {"Color", "Family", "Range", "Feathers"} <= set(shown(view, corners=corners).words())


def test_a_list_shows_whatever_is_chosen_and_its_rows_ignore_the_note():
    view, glass = views()["menu"], Glass(decks())
    options = [
        pages.Option(f"Bird {at}" + " and more" * (at % 5), "", None, "") for at in range(40)
    ]
    for chosen, option in enumerate(options):
        glass.show(view._replace(page=pages.Choice("Which?", options, chosen, "A note")))
        assert option.label in glass.words()
    noted = view._replace(page=view.page._replace(note="A note"))
    assert item_of(shown(view), "Referee")[:2] == item_of(shown(noted), "Referee")[:2]


@pytest.mark.parametrize(
    ("quarters", "way"), [(0, (1, 0)), (1, (0, -1)), (2, (-1, 0)), (3, (0, 1))]
)
def test_the_map_turns(quarters, way):
    """One quarter puts what lay below on the right."""
    view = views()["place"]
    turned = pages.Map({cell_at(0, 0): 0}, b"\1", [1, 0], quarters, [cell_at(2, 0)], [], None, ())
    glass = shown(view._replace(page=view.page._replace(map=turned)))
    (tile,) = [item for item in glass.canvas.items if item[FONT] == theme.LARGE_TILE]
    (new,) = [item for item in glass.canvas.items if item[FONT] == theme.THUMB and item[X] < 196]
    assert (new[X] + 1 - tile[X], new[Y] + 1 - tile[Y]) == tuple(76 * n for n in way)


@pytest.mark.parametrize(
    ("seats", "quarters", "ways"),
    [
        ([0, 1], 0, "down up"),
        ([0, 1, 2], 0, "down left right"),
        ([2, 3, 0, 1], 0, "up right down left"),
        ([0, 1, 2, 3], 1, "right down left up"),
    ],
)
def test_a_card_on_the_map_points_at_its_owner(seats, quarters, ways):
    """By its pixels: an arrow's weight lies away from its point."""
    view = views(4)["map"]
    for player, way in enumerate(ways.split()):
        one = pages.Map({cell_at(0, 0): 0}, bytes([player]), seats, quarters, (), [], None, ())
        glass = shown(view._replace(page=view.page._replace(map=one)))
        (tile,) = [item for item in glass.canvas.items if item[FONT] == theme.LARGE_TILE]
        inside = (tile[X] + 4, tile[Y] + 4, tile[X] + 32, tile[Y] + 32)
        ys, xs = numpy.nonzero(numpy.asarray(glass.picture().crop(inside).convert("L")) > 220)
        across, down = (xs.max() + xs.min()) / 2 - xs.mean(), (ys.max() + ys.min()) / 2 - ys.mean()
        pulls = {"right": across, "left": -across, "down": down, "up": -down}
        assert max(pulls, key=pulls.get) == way
        assert tile[FORE] == theme.PLAYERS[player]


@pytest.mark.parametrize("count", [2, 4, 9])
@pytest.mark.parametrize("names", [NAMES, WIDEST], ids=["short", "widest"])
def test_no_player_is_a_seat_number(count, names):
    for name, view in views(count, names, [50] * 9).items():
        if name in ("turn", "place", "map", "race", "shelves", "winner", "seats", "whose", "tie"):
            scores = getattr(view.page, "scores", view.scores)
            numbers = [int(word) for word in shown(view).words() if word.isdigit()]
            assert sorted(numbers) == sorted(score.total for score in scores), name


def test_the_last_players_orders_stand_above_the_next_players_name():
    view = views(4)["turn-orders"]
    other = view.page._replace(player=view.scores[2].player)
    for page, first in ((view.page, "Bo"), (other, "Draw")):
        items = shown(view._replace(page=page, scores=())).canvas.items
        lines = sorted(item for item in items if isinstance(item[WHAT], str))
        assert next(it[WHAT] for it in lines if it[WHAT][:2] in ("Bo", "Cy", "Dr")).startswith(
            first
        )


def test_the_devices_row_numbers_every_place_and_lights_those_meant():
    view = views()["yes"]
    glass, grounds = Glass(decks()), {}
    for part in range(glass.show(view._replace(scores=()))):
        glass.show(view._replace(scores=(), part=part))
        lines = (item for item in glass.canvas.items if isinstance(item[WHAT], str))
        grounds |= {int(item[WHAT]): item[BACK] for item in lines if item[WHAT].isdigit()}
    assert sorted(grounds) == list(range(1, 31))
    assert [place for place in grounds if grounds[place] == theme.GOLD] == [2, 23]


def test_each_icon_has_its_own_picture_and_an_unknown_one_the_first():
    view = views()["tiles"]

    def drawn(name):
        page = pages.Choice("", [pages.Option("Go", "", name, "")], 0, "")
        return (
            shown(view._replace(page=page))
            .picture()
            .convert("L")
            .point(lambda v: v > 200)
            .tobytes()
        )

    assert (
        len({drawn(name) for name in DRAWINGS}) == len(DRAWINGS) - 1
    )  # help is the practice round
    assert drawn("unheard of") == drawn("guest")


def test_a_learned_card_shows_its_number_and_its_piles():
    birds = [pages.Bird("learned", at, f"Bird {at + 1}") for at in (6, 11, 119)]
    marks = [
        pages.Mark(it, it.title(), ["41", "42", "43"], "different") for it in ("color", "range")
    ]
    view = views()["group"]
    words = shown(view._replace(page=view.page._replace(birds=birds, marks=marks))).words()
    assert {"7", "12", "120", "41", "43"} <= set(words)
    view = views()["card"]
    page = view.page._replace(bird=birds[0], details=marks)
    assert {"7", "Color 41", "Range 41"} <= set(shown(view._replace(page=page)).words())


def test_the_map_shows_the_bird_that_a_play_lies_beside():
    view = views(4)["place"]
    assert pictures_of(shown(view._replace(scores=())), [bird(5), bird(6)]) == 1


def test_a_long_name_is_shortened_in_the_strip_and_leaves_the_others_whole():
    words = shown(views(4, ("Ann", "Bo", "Maximilian", "Di"))["turn"]).words()
    assert {"Ann", "Di"} <= set(words) and any(it[:3] + it[-1] == "Max." for it in words)


def test_a_play_at_any_edge_of_a_large_shrubbery_is_in_view():
    view = views(4)["place-late"]
    cards = {cell_at(x, y): 0 for x in range(17) for y in range(17) if 8 in (x, y)}
    for x, y, across, down in ((17, 8, 1, 0), (-4, 8, 1, 0), (8, 17, 0, 1), (8, -4, 0, 1)):
        new = [cell_at(x + at * across, y + at * down) for at in range(4)]
        page = view.page._replace(map=pages.Map(cards, b"\0", [0], 0, new, [], new[0], ()))
        glass = shown(view._replace(page=page))
        assert pictures_of(glass, page.birds) == 4
        assert any(item[FONT] == theme.TILE for item in glass.canvas.items)


def test_four_buttons_are_labelled_where_they_are():
    glass = shown(views()["number"], corners=CORNERS)
    places = {item[WHAT]: (item[Y] < 120, item[X] < 160) for item in glass.canvas.items}
    assert places["\3 Hold: Menu"] == (True, True)
    assert places["\1 Less"] == (False, True)
    assert places["\4 Done"] == (True, False)
    assert places["More \2"] == (False, False)


def test_each_letter_of_a_name_has_its_own_picture():
    letters = {*ACCENTS.replace(" ", ""), *"ΩάЖжłő?"}
    glass, pictures = Glass(decks(), names=["ΩάЖжłő"]), set()
    for letter in letters:
        glass.canvas.clear()
        glass.canvas.put(letter, 0, 0, theme.SMALL, theme.INK)
        pictures.add(glass.picture().crop((0, 0, 20, 20)).tobytes())
    assert len(pictures) == len(letters)
