"""Copying forward and filing results on CircuitPython, whose stack and heap are small."""

from unittest.mock import patch

from birdtable.storage import page, players, results
from host_tools.bench.drive import installed
from host_tools.bench.probe import watched
from host_tools.boards.models import RP2040
from host_tools.emulator import Pico
from host_tools.selfplay import played
from host_tools.sim.autoplayer import Hand
from tests.emulator.boards import EMULATED, at, both_decks, held_by
from tests.storage.stores import changed, save_record
from tests.storage.test_learning import BIRDS, SHRUBBERY, sleeve, teach
from tests.support.table import deck

pytestmark = EMULATED


def test_a_move_copies_the_match_and_the_results_forward():
    stored, match = both_decks(), played(deck("shrubbery"), 4, 0)

    def age(store):
        for _ in range(3):
            save_record(store, stored, played(deck("birds"), 4, 0))
        save_record(store, stored, match, -12)
        last = store.journal.file.ring * 3 // 4 - 1  # the next page makes the first one due
        while store.journal.sequence < last or store.journal.end < page.MARKS - 25:
            store.set("filler", "x" * 900 if store.journal.sequence < last else 1)

    stored = changed(stored, age)
    with Pico(flash=installed(stored)) as pico:
        table = at(pico, stored)
        table.resume()
        table.play(match.events[-12:])
        before, after = stored.open(), held_by(pico).open()
        assert after.places["shrubbery"]["pages"][0] > before.journal.sequence
        assert after.results[0] > before.results[0] and not after.lost
        table.until(lambda: table.sim.app.table and not table.game.over, "no new game began", "ok")
        pico.run(2000)  # The result is filed at rest.
        assert "Traceback" not in pico.output
        filed = list(results.read(held_by(pico).open()))
    assert filed == list(results.read(table.sim.app.store)) and len(filed) == 3


_TURN_EVERY_PAGE = """
from birdtable.device import Device
def first(device, now, step=Device.step):
 Device.step, journal = step, type(device.app.store.journal)
 def append(self, kind, payload, real=journal.append):
  return self.end < 13 and real(self, kind, payload)
 journal.append = append
Device.step = first
"""


def test_pages_are_turned_in_a_long_match_with_every_player_remembered():
    def crowd(store):
        for n in range(20):
            players.remember(store, f"Pläyér{n:04}", bytes([1, 2, 3, n]), bytes([4] * 6 + [n]))
        save_record(store, stored, match, -15)

    stored, match = both_decks(), played(deck("shrubbery"), 4, 0)
    stored = changed(stored, crowd)
    with Pico(flash=installed(stored, before=_TURN_EVERY_PAGE)) as pico:
        table = at(pico, stored)
        table.resume()
        table.play(match.events[-15:])
        after = held_by(pico).open()
        assert "Traceback" not in pico.output and after.winners("shrubbery")
        assert after.journal.sequence >= stored.open().journal.sequence + 15


def test_a_deck_is_learned_or_the_board_says_that_it_cannot():
    stored = both_decks()
    with Pico(flash=installed(stored)) as pico:
        table = at(pico, stored)
        if pico.board.family == RP2040:
            table.pick("stickers")
            table.move_to(
                [it.key for it in table.page.options].index("learn"), len(table.page.options)
            )
            with patch("birdtable.tools.learn_deck.menu", side_effect=ImportError):
                table.confirm()
            assert "Pico 2" in table.says
            return
        teach(table, "birds", BIRDS[:12])
        teach(table, "shrubbery", SHRUBBERY[::8])
        pico.power_cycle()
        table = at(pico, held_by(pico))
        table.sim.tap(sleeve(2))
        assert "Number 3" in table.says and "Traceback" not in pico.output
        table.close_notes()
        table.sim.tap(sleeve(2, "shrubbery"))
        assert "Bird" in table.says


def full_of_results():
    """A Pico's worth of four-player matches, and a latest game of each kind."""
    stored, names = both_decks(), [f"{letter}äöüäöüäöü" for letter in "ABCDEFGH"]

    def fill(store):
        block = results.Block()
        for number in range(1, 601):
            players, scores = (names * 2)[number % 8 :][:4], [[number % 40, 9, 8, 7]] * 9
            packed = results.pack_scores([200 + number % 40, 81, 72, 63], scores)
            result = results.Result(number, number, 1, 0, "shrubbery", players, b"", packed)
            if not block.add(result):
                results.save(store, block)
                (block := results.Block()).add(result)
        results.save(store, block)
        for game in ("birds", "shrubbery"):
            save_record(store, stored, played(deck(game), 4, 0))
        store.games["shrubbery"]["number"] = 602
        store.games["birds"]["number"] = 601
        store.turn_page()

    return changed(stored, fill)


def test_the_record_of_600_games_fits_the_heap():
    with watched(full_of_results(), weigh=True) as sim:
        hand = Hand(sim)
        hand.pick("record", "wins shrubbery")
        hand.press("undo")
        hand.pick("games shrubbery")
        hand.press("left", "right", "right")
        hand.confirm()
        hand.pick("yes")
        hand.press("undo")
        hand.pick("new", "yes")
        assert results.read_marks(held_by(sim.pico).open()) == ([603], [600])
        assert min(rest.free_heap for rest in sim.rests) > 24 * 1024
        for screen in sim.screens:
            print(round(screen.first_pixel_ms), round(screen.ms), screen.rest, screen.words[:40])
