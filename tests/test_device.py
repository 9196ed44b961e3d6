"""Buttons, sounds, the self-test, and carrying on after a fault."""

import gc

import pytest

from birdtable.shell.mode import Mode
from birdtable.storage import page, rollover
from birdtable.tools import resume
from tests.support.table import GROSBEAK, ROBIN, TOWHEE, Table, begun, deck, state, tones, tune


def test_a_held_button_repeats_ever_faster_and_stops_when_it_is_let_go():
    table = Table.playing("shrubbery", score_only=True)
    table.sim.down("right")
    figures = []
    for _ in range(4):
        table.sim.advance(1000, stride=5)
        figures.append(int(table.page.figure))
    table.sim.up("right")
    table.sim.advance(1000)
    assert 1 < figures[0] < figures[1] - figures[0] < figures[3] - figures[2]
    assert int(table.page.figure) == figures[-1]


def test_a_held_right_does_not_answer_twice():
    table = Table.playing("birds", first=1, seat=0)
    table.touch(0, 10, 20, 30, 40, 50)
    table.sim.hold("right", 3000)
    assert table.game.log.count == 6 and "have you any" in table.says


def test_with_four_buttons_a_held_undo_is_menu():
    table = begun(device={"buttons": ("left", "right", "ok", "undo")})
    table.touch(TOWHEE, GROSBEAK)
    table.sim.hold("undo", 900)
    assert table.page.title == "Menu" and len(table.pending) == 2
    table.press("undo", "undo")
    assert len(table.pending) == 1


def test_with_the_sound_off_and_an_old_large_setting_a_card_still_shows_everything():
    table = Table.playing("birds")
    table.sim.app.store.set("large", True)
    table.menu("settings", "sound")
    table.press("menu")
    table.touch(9)
    assert table.page.number == 2 and deck("birds").cards[9]["fact"] in table.says
    table.touch(10, 11)
    table.press("right", "right", "ok")
    assert table.game.totals == [0, 1] and tones(table) == []


def test_every_screen_of_an_unsaved_game_says_so():
    table = Table.playing("shrubbery", score_only=True)
    table.sim.power_on(menu_held=True)
    table.resume()
    for step in ("ok", ROBIN, "ok", TOWHEE, "ok", "right", "ok", "menu", "menu", "undo"):
        table.press(step) if step.islower() else table.touch(step)
        assert "Not saved" in table.sim.screen.words()
    table.menu("home")
    table.resume()
    assert table.game.rounds == [[1, 1]]


def test_an_error_shows_a_screen_and_comes_back_to_the_saved_game():
    errors = []
    table = begun(device={"report": errors.append})
    before = state(table.game)
    table.sim.device.shell.mode.move = None
    table.press("right")
    assert "Something went wrong" in table.says and len(errors) == 1
    table.sim.advance(5000)
    table.confirm()
    assert table.page.player.name == "Ann" and state(table.game) == before and len(errors) == 1


def out_of_memory(*_):
    raise MemoryError


def test_when_memory_runs_out_it_comes_back_where_it_was():
    errors = []
    table = begun(device={"report": errors.append})
    table.touch(TOWHEE, GROSBEAK)
    table.press("right")
    before = table.says
    table.sim.app.store.add = out_of_memory  # the rules have taken the play, and the store has not
    table.press("ok")
    assert table.says == before and table.game.log.count == 1 and len(errors) == 1


def test_a_copy_that_ran_out_of_memory_is_finished_before_the_game_is_read_again(monkeypatch):
    table = begun(device={"report": lambda error: None})
    store, copy_forward = table.sim.app.store, rollover.copy_forward
    while store.journal.end < page.MARKS - 12:
        store.set("a", 1)
    store.renames = [(store.journal.position(), "Cy", "Di")] * 13  # which makes a copy due
    monkeypatch.setattr(
        rollover,
        "copy_forward",
        lambda store: out_of_memory() if table.sim.app.table else copy_forward(store),
    )
    table.touch(TOWHEE, GROSBEAK)
    table.press("ok")
    assert table.pending and store.places["shrubbery"]["pages"][0] > 0
    table.press("ok")
    assert table.game.log.count == 2


def test_a_page_that_does_not_fit_is_drawn_without_its_mode():
    table = begun()
    shell, show = table.sim.device.shell, table.sim.screen.show
    table.sim.screen.show = lambda view: out_of_memory() if len(shell.in_use()) > 2 else show(view)
    table.touch(TOWHEE, GROSBEAK)
    assert "+9" in table.sim.screen.words()
    table.press("ok")
    assert table.game.log.count == 2


def test_the_games_mode_is_not_kept_under_the_referee():
    table = begun()
    for card in (0, 1):
        table.touch(card, game="birds")
        gc.collect()
        modes = [it for it in gc.get_objects() if isinstance(it, Mode) and it.app is table.sim.app]
        assert [type(it).__name__ for it in modes] == ["Referee"]


def test_the_games_mode_is_not_kept_while_the_last_games_result_is_filed(monkeypatch):
    table, in_use = begun(), []

    def file_results(store, decks):
        for _step in range(3):
            in_use.append(table.sim.device.shell.in_use())
            yield

    monkeypatch.setattr(resume, "file_results", file_results)
    table.sim.app.to_file = True
    table.touch(TOWHEE)
    assert in_use == [[table.sim.app.table, table.game]] * 3
    assert len(table.sim.device.shell.in_use()) == 3


def test_when_freeing_does_not_help_it_asks_for_a_restart_and_then_resumes():
    table = begun(device={"report": lambda error: None})
    table.sim.screen.show = out_of_memory
    with pytest.raises(MemoryError):
        table.press("right")
    table.sim.power_on()
    table.sim.device.resume()
    table.sim.settle()
    assert table.kind == "Turn" and table.game.log.count == 1


def test_an_error_at_every_poll_leaves_the_buttons_working():
    errors = []
    table = begun(device={"report": errors.append})
    table.sim.taps.poll = None
    table.sim.advance(5000)
    assert "Something went wrong" in table.says and len(errors) == 3


def test_the_reader_may_come_and_go():
    table = begun()
    table.touch(TOWHEE)
    table.sim.chip.stuck = 0xFF
    table.sim.advance(2000)
    assert "Check its wires" in table.says
    table.sim.chip.stuck = None
    table.sim.advance(2000)
    table.touch(GROSBEAK)
    assert table.page.gain == 9


def test_the_tick_counter_wraps_under_a_resting_card_and_a_tune():
    table = begun()
    table.sim.advance(64_980 - table.sim.ms)
    heard_before = len(table.sim.tones)
    table.sim.chip.place(table.sim.tag("shrubbery", 9))
    table.sim.advance(3000)
    assert table.pending == [9]
    assert [hertz for _, hertz in list(table.sim.tones)[heard_before:]] == [*tune("taken"), 0]


def test_the_self_test_passes_on_a_sound_device_and_keeps_the_game():
    table = begun()
    table.menu("self_test")
    table.press("ok", "left", "right", "ok", "undo", "menu", "ok")
    table.touch(3)
    assert table.says.count("works") == 5
    table.restart()
    assert table.game.log.count == 1


def test_the_self_test_gives_up_on_a_button_after_three_presses_of_another():
    table = Table()
    table.pick("self_test")
    table.press("ok", "left", "left")
    assert "three times" in table.says
    table.press("left")
    assert "Did you hear" in table.says
