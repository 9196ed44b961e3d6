"""`sim --headless --script` and `--screens`."""

import json
from pathlib import Path

import pytest
from PIL import Image

CASE = Path(__file__).parents[1] / "cases/shrubbery"
DISPUTE = "tap S01\n\n# a comment\ntap eastern towhee  # and another\ntap S19\n"
SET_UP = "choose New game\nchoose Shrubbery\ntap S01\ntap S10\npress ok\nchoose Robin\npress ok\n"


@pytest.fixture
def follow(birdtable, tmp_path):
    def run(script, *flags):
        (path := tmp_path / "script.txt").write_bytes(
            script if isinstance(script, bytes) else script.encode()
        )
        return birdtable("sim", "--headless", "--script", path, *flags)

    return run


@pytest.mark.parametrize("saved", [DISPUTE, "\ufeff" + DISPUTE.replace("\n", "\r\n")])
def test_each_step_gives_a_screen_and_a_picture(follow, tmp_path, saved):
    result = follow(saved, "--screens", tmp_path / "out")
    assert [screen["page"] for screen in result.lines] == ["card", "card", "verdict"]
    last = result.lines[-1]
    assert (last["step"], last["sounds"], last["picture"]) == (
        "tap S19",
        ["taken", "group"],
        "003.png",
    )
    assert {"A group", "9 feathers"} <= set(last["words"])
    assert (tmp_path / "out/screens.jsonl").read_text() == result.out
    assert Image.open(tmp_path / "out/003.png").size == (320, 240)


def test_a_game_outlasts_the_plug_and_with_state_the_run(follow, tmp_path):
    state = tmp_path / "state.zip"
    result = follow(
        SET_UP + "tap S01\nchoose Pass\npress ok\nplug\nchoose Resume\n", "--state", state
    )
    assert result.lines[-1]["page"] == "turn" and "Towhee" in result.lines[-1]["words"]
    assert (
        "Resume Shrubbery" in follow("press left\npress right", "--state", state).lines[-1]["words"]
    )
    assert "Resume Shrubbery" not in follow("press left\npress right").lines[-1]["words"]


def test_a_hold_repeats_and_names_come_from_the_command(follow):
    script = "choose New game\nchoose Shrubbery, score only\nchoose Grace\nchoose Mia\n"
    result = follow(
        script + "press ok\npress ok\npress ok\nhold right 2000", "--players", "Grace,Mia"
    )
    assert "Grace, this round" in result.lines[-1]["words"]
    assert max(int(word) for word in result.lines[-1]["words"] if word.isdigit()) > 5


def test_a_blank_device_knows_no_card(follow):
    assert follow("tap S01", "--blank").lines[0]["sounds"] == ["refused"]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("press ok\nwave", "line 2: 'wave' is no step"),
        ("press okay", "no button is called 'okay'"),
        ("hold ok ever", "milliseconds"),
        ("tap Amercan Robin", "did you mean 'American Robin'"),
        ("choose Chess", "line 1: no choice 'Chess'"),
    ],
)
def test_a_bad_script_names_its_line(follow, script, words):
    result = follow(script)
    assert (result.status, result.out) == (2, "") and words in result.err


def test_screens_of_a_record_count_its_events(birdtable, tmp_path):
    record = json.loads((CASE / "record-00.json").read_text())
    record["events"] = record["events"][:4]
    (path := tmp_path / "record.json").write_text(json.dumps(record))
    flags = ["--deck", CASE / "deck.csv", "--play", path, "--headless", "--screens", tmp_path]
    assert birdtable("sim", *flags).status == 0
    screens = [json.loads(line) for line in (tmp_path / "screens.jsonl").read_text().splitlines()]
    assert sorted({screen["events"] for screen in screens}) == [0, 1, 2, 3, 4]
    assert {"turn", "place"} <= {screen["page"] for screen in screens}
    assert all((tmp_path / screen["picture"]).exists() for screen in screens)


def test_a_player_is_chosen_on_the_score_sheets(follow):
    sheets = SET_UP + "press menu\nchoose Score sheets\nchoose "
    assert "Nothing has been scored yet." in follow(sheets + "Towhee").lines[-1]["words"]
    assert follow(sheets + "Nobody").status == 2


def test_a_script_starts_after_a_record_with_a_token_for_each_player(follow, tmp_path):
    record = {"format": 1, "game": "shrubbery", "players": ["Ada", "Bo", "Cy"], "first": 0}
    record["events"] = [{"do": "start", "card": "S01"}]
    (path := tmp_path / "record.json").write_text(json.dumps(record))
    result = follow("tap S10\ntap S19\nsticker 3\n", "--from", path)
    assert [screen["page"] for screen in result.lines] == ["turn", "place", "turn"]
    assert "Ada and Bo have passed" in " ".join(result.lines[-1]["words"])


def test_a_table_with_tokens_gets_the_same_outcome(birdtable):
    flags = ("--deck", CASE / "deck.csv", CASE / "record-00.json", "--json")
    with_tokens = birdtable("sim", "--headless", "--tokens", "--play", *flags)
    assert with_tokens.lines and with_tokens.lines == birdtable("replay", *flags).lines
