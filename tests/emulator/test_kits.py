"""Each kit, and each way of failing to start, on real CircuitPython."""

from dataclasses import replace

import pytest

from birdtable.drivers.controls import QUIET_MS
from host_tools.bench.drive import installed
from host_tools.bench.lockstep import Lockstep
from host_tools.boards.kits import find_kit
from host_tools.emulator import Pico
from host_tools.install.drive_files import Choices
from host_tools.selfplay import played
from host_tools.sim.headless import with_game
from tests.emulator.boards import EMULATED, at, both_decks, kept_game
from tests.support.table import deck, state

pytestmark = EMULATED

# As the first release left it, once its owner had moved two wires.
OWNERS = b"""# Birdtable: to change one, edit it and take away its #. Pins are GPIO numbers.
# BIRDTABLE_DISPLAY_SCK = 18
BIRDTABLE_BUTTON_OK = "GP8"
BIRDTABLE_PIEZO = 16
BIRDTABLE_DISPLAY_INVERT = 1
"""


def chirped(pico):
    """At power-on. The tones are then forgotten, so that later ones are a card's."""
    pico.run(500)
    heard = bool(pico.tones)
    pico.tones.clear()
    return heard


def board(stored, kit="reference", reader="rc522", **options):
    return Pico(flash=installed(stored, Choices(kit, reader), **options))


@pytest.mark.parametrize(
    ("name", "rules", "reader"), [("birds", {}, "pn532"), ("shrubbery", {"target": 1}, "rc522")]
)
def test_four_buttons_play_a_whole_game(name, rules, reader):
    record = played(deck(name), 2, 1, **rules)
    stored = with_game(both_decks(), record)
    with board(stored, "pico-display-2.8", reader) as pico:
        table = at(pico, stored)
        table.resume()
        table.play(record.events)
        assert table.game.winners and state(kept_game(pico)) == state(table.game)


@pytest.mark.parametrize("kit", ["pico-display-2.0", "pico-lcd-2", "ili9341", "feather"])
def test_a_kit_starts_reads_a_card_and_takes_each_button(kit, tmp_path):
    flash = installed(both_decks())
    flash.copy_to(tmp_path)  # `install` would refuse a Feather's kit for this board
    (tmp_path / "settings.toml").write_text(f'BIRDTABLE_KIT = "{kit}"\n')
    flash.copy_from(tmp_path)
    with Pico(flash=flash) as pico:
        table = at(pico, both_decks())
        assert pico.kit == find_kit(kit) and chirped(pico)
        table.touch(0, game="birds")
        assert table.kind == "Card" and pico.tones
        table.press("undo", "right", "right", "left", "ok", "menu")


def test_an_owners_settings_of_the_first_release_play_a_match():
    record = played(deck("shrubbery"), 2, 1, target=1)
    stored = replace(with_game(both_decks(), record), settings=OWNERS)
    with Pico(flash=installed(stored)) as pico:
        table = at(pico, stored)
        assert chirped(pico)
        table.resume()
        table.play(record.events)
        assert table.game.winners and state(kept_game(pico)) == state(table.game)
        assert (pico.kit.pins["PIEZO"], pico.kit.pins["BUTTON_OK"]) == (16, 8) and pico.tones


def test_with_no_wire_that_can_be_left_out():
    absent = ("DISPLAY_RST", "DISPLAY_BACKLIGHT", "READER_RST", "PIEZO", "BUTTON_MENU")
    text = "".join(f'BIRDTABLE_{signal} = "none"\n' for signal in absent).encode()
    with board(replace(both_decks(), settings=text)) as pico:
        table = at(pico, both_decks())
        table.touch(0, game="birds")
        assert table.kind == "Card" and not pico.tones


@pytest.mark.parametrize("line", [b"BIRDTABLE_PIEZO = 7", b'BIRDTABLE_BUTTON_OK = "D99"'])
def test_a_bad_setting_is_words_on_the_screen(line):
    with board(replace(both_decks(), settings=line)) as pico:
        sim = Lockstep(both_decks(), pico)
        sim.device.warn(f"settings.toml: {pico.kit.problems[0]}")
        sim.device.shell.view = None
        sim.settle()
        sim.catch_up()
        sim.press("ok")
        assert "New game" in sim.text()


def test_with_no_kit_named_and_a_dead_reader_it_is_silent_and_says_what_to_check():
    stored = both_decks()
    with Pico(flash=installed(stored)) as pico:
        sim = Lockstep(stored, pico)
        pico.chip.stuck = sim.chip.stuck = 0
        sim.device.wires = "SDA GP13, SCK GP10, MOSI GP11, MISO GP12, RST GP14, 3V3, GND"
        sim.advance(2000)
        sim.catch_up()
        assert "Check the reader" in sim.text() and not pico.tones


def test_the_tap_that_wakes_the_screen_counts():
    hurry = f"""from birdtable.drivers.controls import Backlight as B
B.tick = lambda self, now, tick=B.tick: tick(self, now * {QUIET_MS // 3000})
B.wake = lambda self, now, wake=B.wake: wake(self, now * {QUIET_MS // 3000})
"""
    with board(both_decks(), before=hurry) as pico:
        table = at(pico, both_decks())
        bright = pico.backlight()
        pico.run(5000)  # a Pico 2 first loads its code ahead
        assert pico.backlight() == pytest.approx(bright / 4, rel=0.01)
        table.touch(0, game="birds")
        assert (table.kind, pico.backlight()) == ("Card", bright)


@pytest.mark.parametrize(("held_ms", "saves"), [(0, True), (4000, False)])
def test_undo_held_at_power_on_leaves_the_drive_to_the_computer(held_ms, saves):
    with board(both_decks(), "pico-lcd-2", art={}) as pico:
        pico.hold("undo")
        pico.run(held_ms)
        pico.release("undo")
        pico.run(4000 - held_ms)
        assert (
            pico.exec("import storage; print(not storage.getmount('/').readonly)") == f"{saves}\n"
        )
