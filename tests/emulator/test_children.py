"""The little games and the practice round on real CircuitPython, with its short stack."""

from birdtable.storage import page
from birdtable.storage.players import Album
from host_tools.bench.probe import watched
from tests.emulator.boards import EMULATED, both_decks, held_by
from tests.support.child import Child

pytestmark = EMULATED


def with_a_full_page():
    """So that the first album is the write that turns the page, which is the deepest call."""
    sim = Child(both_decks()).sim
    store = sim.app.store
    while page.MARKS - store.journal.end > 20:
        store.set("a", 1)
    return sim.flash.stored()


def test_a_child_plays_each_game_and_lesson_and_the_album_is_kept():
    with watched(with_a_full_page()) as sim:
        child = Child(device=lambda stored: sim)
        for little in ("find", "finish"):
            child.begin(little)
            for _ in range(5):
                child.answer()
            child.press("undo", "left", "undo")
        for child.name in ("shrubbery", "birds"):
            child.point("help", child.name)
            child.follow_lesson()
            child.press("ok")
        child.point("little", "album")
        album = Album(held_by(sim.pico).open(), "")
        assert (
            child.seen[0]
            and sorted(map(sim.app.decks["shrubbery"].card, album.cards())) == child.seen
        )
        assert album.standing(1) == (2, 5)
