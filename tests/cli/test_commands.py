import json
from pathlib import Path

import pytest

from tests.support.table import GROSBEAK, ROBIN, TOWHEE

CORNERS = Path(__file__).parents[1] / "cases/shrubbery-corners/deck.csv"
START = {"do": "start", "card": "S01"}
RECORD = {"format": 1, "game": "shrubbery", "players": ["A", "B"], "first": 0, "events": [START]}


@pytest.mark.parametrize(
    ("deck", "cards", "legal", "broken"),
    [
        ("shrubbery", [ROBIN, TOWHEE.upper(), GROSBEAK], True, []),
        ("shrubbery", [ROBIN, TOWHEE], False, []),
        (CORNERS, ["C82", "c11", "C18"], False, ["name"]),
        ("birds", ["B01", "B02", "B03"], True, []),
        ("birds", ["B01", "B02", "B03", "B04"], False, []),
        ("birds", ["B01", "B02", "Blue Mountain Lory"], False, ["category"]),
    ],
)
def test_judge(birdtable, deck, cards, legal, broken):
    result = birdtable("judge", "--deck", deck, *cards, "--json")
    assert (result.status, result.lines) == (not legal, [{"legal": legal, "broken": broken}])


def test_judge_says_when_feathers_decide(birdtable, tmp_path):
    path = tmp_path / "deck.csv"
    path.write_text("name,color,family,range,feathers\nA,c,f,r,1\nB,c,f,r,1\nC,c,f,r,2\n")
    strict = birdtable("judge", "--deck", path, 1, 2, 3)
    assert strict.status == 1 and "C is the odd one" in strict.out and "our ruling" in strict.out
    loose = birdtable("judge", "--deck", path, "--no-feathers", 1, 2, 3)
    assert loose.status == 0 and "house rule" in loose.out


@pytest.mark.parametrize(
    ("deck", "cards", "words"),
    [
        ("shrubbery", ["Amrican Robin"], "did you mean 'American Robin'"),
        ("shrubbery", ["S01", ROBIN, "S02"], "given twice"),
        (CORNERS, ["Bird 82"], "C82 and C11"),
        ("nowhere.csv", ["S01"], "nowhere.csv"),
    ],
)
def test_judge_refuses(birdtable, deck, cards, words):
    result = birdtable("judge", "--deck", deck, *cards, "--json")
    assert (result.status, result.out) == (2, "") and words in result.err


def play(*cards):
    return {"events": [START, {"do": "play", "cards": list(cards)}]}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "format 1"),
        ({"game": "birds"}, "shrubbery deck"),
        ({"players": ["A"]}, "2 to 4"),
        ({"players": ["A", 3]}, "as text"),
        ({"first": 2}, '"first" must be from 0 to 1'),
        ({"first": True}, "whole number"),
        ({"rules": {"targt": 5}}, '"targt" is no rule'),
        ({"rules": {"strict_touch": "yes"}}, "true or false"),
        ({"events": [START, 7]}, "event 1: expected an object"),
        ({"events": [{"do": "jump"}]}, "event 0"),
        ({"events": [{"do": "pass"}, {"do": "start", "card": "X"}]}, 'no card "X"'),
        (play({"card": "S02", "x": 1}), 'event 1, card 0: "y" is missing'),
        (play({"card": "S02", "x": 0.5, "y": 0}), "whole number"),
    ],
)
@pytest.mark.parametrize("command", [["replay"], ["sim", "--headless", "--play"]])
def test_a_malformed_record_is_named_with_its_place(birdtable, tmp_path, command, change, words):
    path = tmp_path / "bad.json"
    path.write_text(json.dumps(RECORD | change))
    result = birdtable(*command, path, "--deck", "shrubbery", "--json")
    assert (result.status, result.out) == (2, "")
    assert "bad.json" in result.err and words in result.err


@pytest.mark.parametrize(
    "cards",
    [
        [],
        [{"card": "S10", "x": 10**12, "y": 0}],
        [{"card": "S10", "x": 1, "y": 0}, {"card": "S19", "x": 1, "y": 0}],
        [{"card": "S10", "x": 1, "y": 0}, {"card": "S19", "x": 3, "y": 0}],
        [{"card": "S10", "x": 1, "y": 1}, {"card": "S19", "x": 2, "y": 2}],
        [{"card": "S10", "x": 1, "y": 0}, {"card": "S10", "x": 2, "y": 0}],
    ],
)
def test_an_impossible_play_is_illegal(birdtable, tmp_path, cards):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(RECORD | play(*cards)))
    result = birdtable("replay", path, "--deck", "shrubbery", "--json")
    assert (result.status, result.lines[0]["error"]["event"]) == (1, 1)


def test_several_records_give_a_line_each_and_the_highest_status(birdtable, tmp_path):
    good, cut = tmp_path / "good.json", tmp_path / "cut.json"
    good.write_text(json.dumps(RECORD), encoding="utf-16")
    cut.write_text('{"format": 1,\n')
    result = birdtable("replay", cut, tmp_path / "gone", good, "--deck", "shrubbery", "--json")
    assert result.status == 2 and "cut.json, line 2" in result.err
    assert ["error" in line for line in result.lines] == [True, True, False]


def test_a_trace_never_takes_the_place_of_a_record(birdtable, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(RECORD))
    for trace in (path, tmp_path):
        assert birdtable("sim", "--deck", "shrubbery", "--play", path, "--trace", trace).status == 2
    assert json.loads(path.read_text()) == RECORD


@pytest.mark.parametrize("faults", [[], ["--cut-power", "1"]])
def test_a_book_while_the_device_is_dealt_to_is_bad_input_for_sim(birdtable, tmp_path, faults):
    path = tmp_path / "game.json"
    events = [{"do": "hold", "card": "B27"}]
    events.append({"do": "book", "player": 0, "cards": ["B16", "B17", "B18"]})
    seated = {"game": "birds", "dealer": 1, "rules": {"seat": 1}, "events": events}
    path.write_text(json.dumps(RECORD | seated))
    result = birdtable("sim", "--deck", "birds", "--play", path, "--headless", *faults)
    assert (result.status, result.out) == (2, "") and "waiting for something else" in result.err


def test_a_name_cannot_steer_the_terminal(birdtable, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(RECORD | {"players": ["\x1b[2J[red]A", "B"]}))
    assert "?[2J[red]A 0" in birdtable("replay", path, "--deck", "shrubbery").out


def test_bench_counts_are_within_budget(birdtable):
    (figures,) = birdtable("bench", "--json", "--only", "spi", "--only", "actions").lines
    budgets = {"idle_poll_spi": 8, "uid_read_spi": 80, "play_presses_median": 3}
    budgets |= {"pass_presses": 2, "book_presses": 3, "match_presses": 300}
    budgets |= {"name_presses": 80}
    budgets |= {"score_presses": 16, "correction_presses": 7, "setup_presses": 7}
    budgets |= {"score_only_presses": 330, "match_token_presses": 110}
    assert figures["score_only_token_presses"]["value"] <= 12
    assert figures["birds_token_presses"]["value"] <= 4
    for name, budget in budgets.items():
        assert 0 < figures[name]["value"] <= budget
        assert set(figures[name]) == {"value", "unit", "where"}
