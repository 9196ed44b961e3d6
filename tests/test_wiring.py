"""The wiring that people follow is the wiring that the firmware drives."""

import pytest
from wireviz.wireviz import parse

from birdtable.pins import PINS
from host_tools import wiring
from host_tools.errors import BadInput


def committed(name):
    return (wiring.HARDWARE / name).read_text(encoding="utf-8")


def test_the_committed_files_follow_the_pin_table():
    mend = "run `python -m host_tools.wiring`"
    assert committed("wiring.md") == wiring.table(), mend
    assert committed("wiring.yml") == wiring.diagram(), mend
    assert committed("wiring.svg").endswith(wiring.stamp(wiring.diagram())), mend


@pytest.mark.parametrize(("gpio", "pin"), [(0, 1), (9, 12), (16, 21), (26, 31), (28, 34)])
def test_a_moved_pin_moves_in_table_and_diagram(gpio, pin):
    pins = {**dict(PINS), "PIEZO": gpio}.items()
    assert f"| plus | GP{gpio} | {pin} |" in wiring.table(pins)
    harness = parse(wiring.diagram(pins), return_types="harness")
    assert harness.cables["Piezo wires"].connections[0].from_pin == pin


def test_power_comes_from_3v3_and_ground():
    rows = [line.split(" | ") for line in wiring.table().splitlines()]
    fed = {(row[0][2:], row[1]) for row in rows if len(row) == 6 and not row[4]}
    assert fed == {
        ("VCC", "3V3"),
        ("3V3", "3V3"),
        ("GND", "GND"),
        ("Common", "GND"),
        ("minus", "GND"),
    }


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"LAMP": 7}, "disagree on LAMP"), ({"PIEZO": 25}, "not on"), ({"PIEZO": 2}, "used twice")],
)
def test_a_pin_table_that_cannot_be_wired_is_refused(change, cause):
    with pytest.raises(BadInput, match=cause):
        wiring.table({**dict(PINS), **change}.items())
