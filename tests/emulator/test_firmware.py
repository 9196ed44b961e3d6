"""The installed firmware on real CircuitPython, pixel for pixel against the simulator."""

import inspect
from contextlib import suppress

import pytest

from birdtable.rules import events as ev
from birdtable.rules.cards import hand_size
from birdtable.storage import page
from host_tools.bench import tour
from host_tools.bench.budgets import budgets
from host_tools.bench.drive import installed
from host_tools.bench.figure import largest_deck
from host_tools.bench.lockstep import Lockstep
from host_tools.bench.memory import last_round
from host_tools.bench.probe import watched
from host_tools.emulator import Pico
from host_tools.emulator.flash import NVM, SECTOR
from host_tools.install.drive_files import Choices
from host_tools.selfplay import played
from host_tools.sim.headless import with_game
from host_tools.sim.simulator import spare_sticker
from host_tools.stored import Stored
from tests.emulator.boards import (
    EMULATED,
    at,
    both_decks,
    held_by,
    kept_game,
    needs_the_source,
    start,
)
from tests.support.table import Table, deck, state

pytestmark = EMULATED


def restart(table):
    table.sim.power_on()
    table.sim.catch_up()
    table.resume()


@pytest.mark.parametrize(
    ("name", "players", "rules"),
    [
        ("shrubbery", 3, {}),
        ("shrubbery", 2, {"seat": 0, "target": 40}),
        ("birds", 4, {}),
        ("birds", 2, {"seat": 1}),
    ],
)
def test_a_whole_game_touches_only_nvm_and_the_store(name, players, rules, tmp_path):
    record = played(deck(name), players, 1, **rules)
    stored = with_game(both_decks(), record)
    with Pico(flash=installed(stored)) as pico:
        table = at(pico, stored)
        pico.flash_log.clear()
        table.resume()
        half = len(record.events) // 2
        table.play(record.events[:half])
        pico.power_cycle()
        restart(table)
        table.play(record.events[half:])
        pico.screen().save(tmp_path / "winner.png")
        assert table.game.winners and "Traceback" not in pico.output
        assert state(kept_game(pico)) == state(table.game)
        touched = {operation.offset // SECTOR * SECTOR for operation in pico.flash_log}
        inside = pico.flash().sectors(page.FILE, alone=True)
        assert NVM in touched and touched - {NVM} <= set(inside)
        erased = [op.offset for op in pico.flash_log if op.kind == "erase"]
        print(f"{len(pico.flash_log)} flash calls; erased {[hex(at) for at in erased]}")


def test_a_cut_in_each_step_of_a_hand_over_loses_nothing():
    record = played(deck("shrubbery"), 3, 1)
    table = Table(with_game(both_decks(), record))
    table.resume()
    for event in record.events:
        stored = table.sim.flash.stored()
        table.enter(event)
        if table.sim.app.store.journal.sequence:
            break
    count = table.game.log.count - 1
    flash = installed(stored)
    with Pico(flash=flash) as pico:
        start(pico)
        flash = pico.flash()
        for step in range(1, 40):
            pico.power_cycle(flash)
            table = at(pico, stored)
            table.resume()
            boots = len(pico.boots)
            pico.power_cycle(at_flash_op=step)
            table.sim.catch_up = lambda *_: pico.run(700)
            table.enter(event)
            pico.power_cycle(at_flash_op=0)
            if len(pico.boots) == boots:
                break
            at(pico, held_by(pico))  # it starts as the simulator does on what the cut left
            assert "Traceback" not in pico.output
            assert kept_game(pico).log.count in (count, count + 1)
            assert pico.flash().read("code.py") == flash.read("code.py")
        assert step > 6 and kept_game(pico).log.count == count + 1


def test_the_worst_case_fits_with_some_heap_held_back():
    """It raises at any traceback, a MemoryError's too."""
    held_kb = budgets()["heap_held_back"].limit // 1024
    assert len(last_round(largest_deck(), False, held_kb, seat=0).rests) > 400


def test_tokens_a_spelled_name_the_young_players_rule_and_a_missed_turn():
    stored = both_decks()
    with watched(stored) as device:
        table, pico = Table(stored, lambda _: device), device.pico
        table.pick("new", "birds")
        for player, name in enumerate(("Al", "Bo")):
            table.touch(10 * player, game="birds")
            table.press("right")
            table.spell(name)
            table.sim.tap(spare_sticker(player))
            table.confirm()
        table.press("ok", "ok")
        table.touch(0, 1, 2)
        table.sim.tap(spare_sticker(1))
        assert kept_game(pico).totals == [0, 1]
        table.menu("settings", "details")
        tour.back(table)
        table.press("menu")
        record = played(deck("shrubbery"), 3, 1, details=["color"])
        tour.set_up(table, record, "shrubbery", (0, 10, 20))
        table.play(record.events[:2])
        table.put_right("missed", table.game.turn, "passed")
        kept = kept_game(pico)
        assert kept.rules["details"] == ["color"] and kept.log.last()[0] == ev.MISSED
        assert list(kept.log.since(0)) == list(table.game.log.since(0))


def test_as_source_it_plays_too_and_a_traceback_names_file_and_line():
    needs_the_source()
    stored = with_game(both_decks(), played(deck("birds"), 2, 1))
    for source in (True, False):
        with Pico(flash=installed(stored, Choices(source=source))) as pico:
            table = at(pico, stored)
            table.resume()
            table.enter(ev.event(ev.BOOK, 0, [0, 1, 2]))
            lines, first = inspect.getsourcelines(hand_size)
            with pytest.raises(RuntimeError, match=f'cards.m?py", line {first + len(lines) - 1}'):
                pico.exec("from birdtable.rules.cards import hand_size; hand_size('birds', 0, 1)")


def test_with_no_reader_it_starts_and_says_what_to_check():
    with Pico(flash=installed(both_decks()), chip=None) as pico:
        sim = Lockstep(both_decks(), pico)
        sim.chip.stuck = 0
        sim.device.wires = "SDA GP13, SCK GP10, MOSI GP11, MISO GP12, RST GP14, 3V3, GND"
        sim.advance(2000)
        sim.catch_up()
        assert "Check the reader" in sim.text()


def test_a_hang_is_caught_once_and_is_no_reset_loop(tmp_path):
    flash = installed(both_decks())
    flash.copy_to(tmp_path)
    code = (tmp_path / "code.py").read_text()
    hang = "if supervisor.ticks_ms() % 1000 > 990: time.sleep(999)\n  if not device.step("
    (tmp_path / "code.py").write_text(code.replace("if not device.step(", hang))
    flash.copy_from(tmp_path)
    with Pico(flash=flash) as pico:
        pico.run(60_000)
        assert [boot.cause for boot in pico.boots] == ["power", "watchdog"]
        assert "safe mode" not in pico.output


def first_game(pico, drive):
    """The README's steps from the stickers on, once `install` has filled `drive`."""
    flash = pico.flash()
    flash.copy_from(drive)
    pico.power_cycle(flash)
    decks = {f"decks/{path.name}": path.read_bytes() for path in (drive / "decks").iterdir()}
    table = at(pico, Stored(decks=decks))
    table.choose("Stickers", "Enrol a deck", "Game of Birds")
    table.touch(*range(72), game="birds")
    table.press("ok")
    table.choose("New game", "Game of Birds")
    table.touch(0, 9, game="birds")
    table.sim.app.chance = lambda count: 0
    for _ in range(20):  # until the Pico's chance falls on the simulator's dealer
        with suppress(TimeoutError):
            table.press("ok")
            break
        table.press("undo")
    table.press("ok")
    table.play(played(deck("birds"), 2, 1).events)
    assert table.game.winners and "Traceback" not in pico.output
    assert kept_game(pico).totals == table.game.totals


def test_from_a_fresh_drive_to_a_first_scored_game(birdtable, tmp_path):
    with Pico() as pico:
        pico.run_until(("text", "Press any key"))  # CircuitPython formats the drive
        pico.flash().copy_to(tmp_path)
        assert birdtable("install", "--drive", tmp_path).status == 0
        first_game(pico, tmp_path)
