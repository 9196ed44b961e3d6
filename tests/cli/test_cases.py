"""Games whose outcomes a separate implementation worked out, and games of our own."""

import json
from pathlib import Path

import pytest

from host_tools import selfplay
from host_tools.records.replay import replay
from host_tools.records.writing import record_json
from host_tools.selfplay import played
from tests.support.table import deck

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*/"))
PLAY = ["sim", "--headless", "--play"]
WAYS = {
    "replay": ["replay"],
    "sim": PLAY,
    "noise": [*PLAY, "--noise", 1],
    "cuts": [*PLAY, "--cut-power", 2],
    "both": [*PLAY, "--noise", 3, "--cut-power", 4],
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_known_outcomes(birdtable, case, way):
    expected = json.loads((case / "outcomes.json").read_text())
    records = [case / name for name in expected]
    result = birdtable(*WAYS[way], *records, "--deck", case / "deck.csv", "--json")
    outcomes = result.lines
    faults = [outcome.pop("faults", None) for outcome in outcomes]
    assert all(outcome.get("error", {}).pop("reason", True) for outcome in outcomes)
    assert outcomes == list(expected.values())
    assert result.status == any("error" in outcome for outcome in outcomes)
    assert faults[0] is None if way in ("replay", "sim") else sum(faults) > 0


@pytest.mark.parametrize(
    ("name", "players", "rules"),
    [
        ("shrubbery", 4, {}),
        ("shrubbery", 2, {"strict_touch": True, "starter": "round", "target": 100}),
        ("shrubbery", 3, {"feathers_count": False, "missing": [4, 5], "target": 100}),
        ("shrubbery", 3, {"seat": 1, "strength": "keen", "target": 100}),
        ("birds", 9, {}),
        ("birds", 2, {"seat": 0, "strength": "gentle", "seed": 7}),
        ("birds-misprint", 4, {"seat": 2, "counts_as": [[15, 16]]}),
        ("birds", 2, {"seat": 0, "counts_as": [[9, 0]]}),  # the first card of its category
    ],
)
def test_the_device_agrees_with_the_rules_under_noise_and_cuts(
    birdtable, tmp_path, name, players, rules
):
    record = played(deck(name), players, 5, selfplay.at_random, **rules)
    path, trace = tmp_path / "game.json", tmp_path / "trace.jsonl"
    data = record_json(
        record.deck, ["Zoë Łukasiewicz"] * players, record.first, rules, record.events
    )
    path.write_text(json.dumps(data))
    result = birdtable(*WAYS["both"], path, "--deck", name, "--json", "--trace", trace)
    assert result.status == 0, result.err
    (outcome,) = result.lines
    kinds = [json.loads(line)["kind"] for line in trace.read_text().splitlines()]
    assert outcome.pop("faults") == kinds.count("cut") + kinds.count("noise")
    assert outcome == replay(record).outcome() and outcome["winners"]
    assert set(kinds) == {"tag", "press", "flash", "cut", "noise"}
