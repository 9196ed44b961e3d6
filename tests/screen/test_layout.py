"""The picture renderer's pages. Glass.show raises if anything overlaps or leaves the screen."""

import pytest

from birdtable import pages
from birdtable.pages import ACCENTS
from birdtable.rules.layout import cell_at
from birdtable.screen import theme
from birdtable.screen.canvas import BACK, FONT, FORE, WHAT, Canvas, X, Y
from host_tools.art.files import contrast
from host_tools.sim.panel import CheckedCanvas, Glass
from tests.screen.samples import NAMES, bird, decks, longer, views

CORNERS = ("undo", "left", "ok", "right")
WIDEST = ["W" * pages.LONGEST_NAME] * 9


def shown(view, **options):
    glass = Glass(decks(), **options)
    glass.show(view)
    return glass


def item_of(glass, text):
    return next(item for item in glass.canvas.items if item[WHAT] == text)


def test_the_samples_have_every_kind_of_page():
    kinds = {type(view.page).__name__ for view in views().values()}
    parts = {"Bird", "Player", "Score", "Option", "Mark", "Order", "Map", "Tap", "Actions", "View"}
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
                for score in getattr(view.page, "scores", view.scores):
                    assert str(score.total) in said, name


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


@pytest.mark.parametrize("turned", range(1, 8))
def test_all_that_follows_a_play_is_on_one_part(turned):
    view = views(4)["turn"]
    me, birds = view.page.player, [bird(card) for card in range(turned)]
    orders = [
        pages.Order("turn", "Turn these to face Maximilian:", me, birds),
        pages.Order("draw", "Maximilian draws a card.", me, ()),
    ]
    glass = Glass(decks())
    assert glass.show(view._replace(page=view.page._replace(orders=orders))) == 1
    assert sum(item[FORE] == "shrubbery" for item in glass.canvas.items) == turned + 1


def test_no_order_is_split_between_two_parts():
    view = views(4)["turn"]
    text = "Order {} has so many words that it needs two lines to say them."
    orders = [pages.Order("say", text.format(at), view.page.player, ()) for at in range(9)]
    view, glass, read = view._replace(page=pages.Orders("Do this", orders)), Glass(decks()), []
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
    turned = pages.Map({cell_at(0, 0): 0}, b"\1", quarters, [cell_at(1, 0)], [], None, ())
    glass = shown(view._replace(page=view.page._replace(map=turned, birds=[])))
    tiles = {item[WHAT]: item for item in glass.canvas.items if item[FONT] == theme.LARGE_TILE}
    assert (tiles["A"][1] - tiles["2"][1], tiles["A"][0] - tiles["2"][0]) == tuple(
        28 * n for n in way
    )


def test_a_play_at_any_edge_of_a_large_shrubbery_is_in_view():
    view = views(4)["place-late"]
    cards = {cell_at(x, y): 0 for x in range(17) for y in range(17) if 8 in (x, y)}
    for x, y, across, down in ((17, 8, 1, 0), (-4, 8, 1, 0), (8, 17, 0, 1), (8, -4, 0, 1)):
        new = [cell_at(x + at * across, y + at * down) for at in range(4)]
        page = view.page._replace(map=pages.Map(cards, b"\0", 0, new, [], new[0], ()))
        on_map = [
            item[WHAT] for item in shown(view._replace(page=page)).canvas.items if item[X] < 200
        ]
        assert {"A", "B", "C", "D", "1"} <= set(on_map)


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
