"""What reaches the panel, from real art files."""

from random import Random

import numpy
import pytest

from birdtable import pages
from birdtable.screen import painter, plain, theme
from birdtable.screen.canvas import FONT, HIGH, WHAT, WIDE, Canvas, X, Y
from host_tools.art import art_files
from host_tools.sim.panel import Glass
from tests.screen.samples import Recorder, decks, drawn, started, views

PICO, PICO_2 = 390_000, 2_000_000  # the room for art
on_both = pytest.mark.parametrize("room", [PICO, PICO_2])


def drive(room=PICO):
    return decks() | art_files(decks(), "en", (), room)


def area(pixels, item):
    return pixels[item[X] : item[X] + item[WIDE], item[Y] : item[Y] + item[HIGH]]


def numbers(items):
    lines = (item for item in items if isinstance(item[WHAT], str) and item[FONT] <= theme.HUGE)
    return [item for item in lines if item[WHAT].lstrip("+-").isdigit()]


def items_of(view):
    glass = Glass(decks())
    glass.show(view)
    return glass.canvas.items


@on_both
def test_any_page_after_any_other_even_half_drawn_gives_the_simulators_pixels(room):
    chance, glass = Random(1), Glass(decks())
    every = [*views(2).values(), *views(4, unsaved=True).values(), *views(9).values()]
    screen, panel = started(drive(room))
    for view in every:
        for _ in range(chance.randrange(3)):
            screen.show(chance.choice(every))
            for _ in range(chance.randrange(12)):
                screen.draw()
        glass.show(view)
        assert drawn(screen, panel, view).tobytes() == glass.picture().tobytes(), view
    assert not screen.trouble


def test_only_what_changed_is_sent():
    screen, panel = started(drive())
    view = views()["number"]
    drawn(screen, panel, view)
    panel.sent = 0
    drawn(screen, panel, view)
    assert panel.sent == 0
    drawn(screen, panel, view._replace(page=view.page._replace(figure="-28")))
    assert 0 < panel.sent < 8000


@pytest.mark.parametrize(("owner", "step"), [(Canvas, "lay_out"), (painter, "_plan")])
def test_a_page_that_does_not_fit_the_heap_is_drawn_on_a_clean_screen(monkeypatch, owner, step):
    screen, panel = started(drive())
    drawn(screen, panel, views()["card"])
    failures, usual = [MemoryError], getattr(owner, step)

    def short(*given):
        if failures:
            raise failures.pop()
        usual(*given)

    monkeypatch.setattr(owner, step, short)
    view, glass = views()["turn"], Glass(decks())
    pixels = drawn(screen, panel, view).tobytes()
    glass.show(view)
    assert not failures and pixels == glass.picture().tobytes()
    glass.show(after := views()["place"])
    assert drawn(screen, panel, after).tobytes() == glass.picture().tobytes()


def test_a_new_page_never_blanks_the_screen():
    screen, panel = started(drive())
    drawn(screen, panel, views()["card"])
    for view in views().values():
        screen.show(view)
        while screen.draw():
            assert (panel.pixels != theme.PAPER).mean() > 0.1


def test_the_lent_buffer_may_be_written_over_between_pages():
    scratch, view = bytearray(4096), views()["place"]
    screen, panel = started(drive(), scratch=scratch)
    for each in (views()["map"], view):
        scratch[:] = b"\x55" * 4096
        picture = drawn(screen, panel, each)
    assert picture == drawn(*started(drive()), view)


@pytest.mark.slow
@on_both
def test_no_half_drawn_page_shows_an_old_number_or_part_of_one(monkeypatch, room):
    monkeypatch.setattr(painter, "_PIECE", 0)  # so that it pauses wherever it can
    screen, panel = started(drive(room))
    finished = started(drive(room))
    these, those = views(4), views(4, totals=(7, -188, 1063, 49))
    checked = 0
    for before, view in zip(these.values(), [*those.values()][1:], strict=False):
        for one, other in ((before, view), (view, view._replace(scores=before.scores))):
            drawn(screen, panel, one)
            drawn(*finished, other)
            old, new = panel.pixels.copy(), finished[1].pixels
            coming = numbers(items_of(other))
            going = [item for item in numbers(items_of(one)) if item not in coming]
            numbered = numpy.zeros(old.shape, bool)
            for item in numbers_in_words(one):
                area(numbered, item)[:] = True
            screen.show(other)
            while screen.draw():
                now = panel.pixels
                left = [it for it in going if (area(now, it) == area(old, it)).all()]
                if left:  # Until the last has gone, nothing else changes.
                    assert (now == old)[~numbered].all(), left
                for item in coming if not left else ():
                    wanted = area(new, item)
                    inked = wanted.min(1) < wanted.max(1)  # by column
                    fresh = inked & (area(old, item) != wanted).any(1)
                    shown = (area(now, item) == wanted).all(1)[fresh]
                    assert shown.all() or not shown.any(), item
                    checked += 1
    assert checked > 1000


def numbers_in_words(view):
    lines = (item for item in items_of(view) if isinstance(item[WHAT], str))
    return [item for item in lines if any(map(str.isdigit, item[WHAT]))]


@pytest.mark.parametrize(("name", "awaited"), [("group", "A group"), ("book-card", None)])
def test_the_verdict_or_the_bird_is_the_first_thing_painted(monkeypatch, name, awaited):
    monkeypatch.setattr(painter, "_PIECE", 0)
    (screen, panel), view = started(drive()), views()[name]
    finished = started(drive())
    drawn(*finished, view)
    drawn(screen, panel, views()["note"])
    screen.show(view)
    waiting = [item for item in items_of(view) if item[WHAT] not in (None, theme.LARGE_TICK)]
    done = []
    while not done and screen.draw():
        done = [
            it for it in waiting if (area(panel.pixels, it) == area(finished[1].pixels, it)).all()
        ]
    assert [item[WHAT] if awaited else item[WIDE] for item in done] == [awaited or theme.PORTRAIT]


def test_a_new_page_sends_few_pixels_twice():
    screen, panel = started(drive())
    for view in views().values():
        panel.sent = 0
        drawn(screen, panel, view)
        assert panel.sent < 1.25 * theme.WIDTH * theme.HEIGHT, view


def test_an_error_in_the_painter_is_reported_before_plain_text_takes_over(monkeypatch):
    monkeypatch.setattr(plain, "take_over", Recorder)
    reported = []
    screen, panel = started(drive(), report=reported.append)
    monkeypatch.delattr(painter, "struct")
    drawn(screen, panel, views()["menu"])
    assert screen.trouble and [type(error) for error in reported] == [NameError]


def test_a_game_with_no_art_shows_its_birds_by_their_initials():
    bird, view = pages.Bird("puffins", 7, "Puffin"), views()["card"]
    me = pages.Player(0, "Ann", bird)
    glass, (screen, panel) = Glass(decks()), started(drive())
    for page, word in (
        (view.page._replace(bird=bird), "P"),
        (pages.Seats("Who plays?", [me], (), ""), "A"),
        (pages.Standings("Books", [pages.Score(me, 1, None, [bird])], None, None, []), "P"),
    ):
        glass.show(view._replace(page=page))
        assert word in glass.words()
        assert drawn(screen, panel, view._replace(page=page)) == glass.picture()
