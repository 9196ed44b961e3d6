"""Copying forward and filing results on CircuitPython, whose stack and heap are small."""

from birdtable.storage import page, results
from host_tools.bench.drive import installed
from host_tools.emulator import Pico
from host_tools.selfplay import played
from tests.emulator.boards import EMULATED, at, both_decks, held_by
from tests.storage.stores import changed, save_record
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
        assert "Traceback" not in pico.output
        filed = list(results.read(held_by(pico).open()))
    assert filed == list(results.read(table.sim.app.store)) and len(filed) == 3
