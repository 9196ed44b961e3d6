"""What reaches the panel, from real art files."""

from random import Random

import pytest

from birdtable.screen import theme
from birdtable.screen.painter import Painter
from host_tools.art import art_files
from host_tools.sim.panel import Glass
from tests.screen.samples import decks, drawn, started, views


def drive():
    return decks() | art_files(decks(), "en", (), 390_000)


def test_any_page_after_any_other_even_half_drawn_gives_the_simulators_pixels():
    chance, glass = Random(1), Glass(decks())
    every = [*views(2).values(), *views(4, unsaved=True).values(), *views(9).values()]
    screen, panel = started(drive())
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
    assert 0 < panel.sent < 4000


def test_a_page_that_does_not_fit_the_heap_is_tried_again_on_a_clean_screen(monkeypatch):
    screen, panel = started(drive())
    drawn(screen, panel, views()["card"])
    failures, show = [MemoryError], Painter.show

    def short(painter, items):
        if failures:
            raise failures.pop()
        show(painter, items)

    monkeypatch.setattr(Painter, "show", short)
    view, glass = views()["turn"], Glass(decks())
    pixels = drawn(screen, panel, view).tobytes()
    glass.show(view)
    assert not failures and pixels == glass.picture().tobytes()
    failures += [MemoryError] * 2
    with pytest.raises(MemoryError):
        screen.show(view)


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
