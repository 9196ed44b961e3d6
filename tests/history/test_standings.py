"""Standings, players who come and go, and the links for BG Stats."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

from birdtable.storage.opening import open_store
from birdtable.storage.players import rename
from host_tools.history.games import read_entries
from host_tools.records.reading import parse_record
from host_tools.sim.flash import Flash
from tests.history.played import case, case_deck, device
from tests.history.reading import Page, table


def match(players, *steps, **rules):
    """A step is an event, or a round's points by player."""
    events = []
    for step in steps:
        scores = ({"do": "score", "player": seat, "points": step[seat]} for seat in step)
        events += [step] if "do" in step else scores
    data = {"format": 1, "game": "shrubbery", "players": players, "first": 1, "events": events}
    rules = {"score_only": True, "target": 50} | rules
    return parse_record(data | {"rules": rules}, case_deck("shrubbery"))


def renamed(stored, old, new):
    flash = Flash(stored)
    rename(open_store(flash.nvm, flash.open, flash.sync), old, new)
    return flash.stored()


SHORT = match(["Ann", "Bo"], {0: 10, 1: 20}, {0: 45, 1: 5})
OTHER = match(["Bo", "Ann", "Cy"], {0: 60, 1: 30, 2: 30})
RESEATED = match(
    ["Ann", "Bo"],
    {0: 45, 1: 8},
    {"do": "join", "name": "Zoë & Co", "seat": 1},
    {0: 4, 1: 0, 2: 12},
    {"do": "leave", "player": 0},
    {1: -3, 2: 30},
    details=["color", "family"],
)


@pytest.fixture
def history(birdtable, saved):
    def run(stored, *options):
        return json.loads(birdtable("history", saved(stored), "--json", *options).out)

    return run


@pytest.fixture
def plays(history):
    def decoded(stored, *options):
        found = history(stored, "--bgstats", "--date", "2026-03-01", *options)["bgstats"]
        for each in found:
            assert each["link"].startswith("https://app.bgstatsapp.com/createPlay.html?data=%7B")
            assert not set(each["link"]) & set(' +&#"')
        return [json.loads(parse_qs(urlsplit(each["link"]).query)["data"][0]) for each in found]

    return decoded


def test_each_game_has_its_own_standings(birdtable, saved, history):
    stored = device(SHORT, OTHER, SHORT, case("birds", 0))
    found = history(stored)["standings_by_game"]
    assert found["shrubbery"][0] == {
        "player": "Ann", "played": 3, "won": 2, "average": 46.7, "best": 55,
        "average_round": 28, "best_round": 45, "beat": {"Bo": 2, "Cy": 0},
    }  # fmt: skip
    assert [(row["player"], row["won"], row["average"]) for row in found["birds"]] == [
        ("Di", 1, 7), ("Ann", 0, 5), ("Bo", 0, 6), ("Cy", 0, 6),
    ]  # fmt: skip
    assert "Bo 2-1, Cy 0-0" in birdtable("history", saved(stored)).out


def test_a_rename_carries_through(history, plays):
    before = device(SHORT, RESEATED)
    after = renamed(renamed(before, "Ann", "Annie"), "Zoë & Co", "Zoe")
    assert json.dumps(history(after)["standings_by_game"]) == (
        json.dumps(history(before)["standings_by_game"])
        .replace('"Ann"', '"Annie"')
        .replace(json.dumps("Zoë & Co"), '"Zoe"')
    )
    assert [p["sourcePlayId"] for p in plays(after)] == [p["sourcePlayId"] for p in plays(before)]


def test_players_who_join_and_leave(birdtable, saved, history, tmp_path):
    stored = device(RESEATED)
    exports = "--csv", tmp_path / "s.csv", "--html", tmp_path / "s.html", "--records", tmp_path
    said = birdtable("history", saved(stored), *exports).out
    assert "Ann 49 (left), Bo 5, Zoë & Co 50. Won by Zoë & Co." in said
    assert [row[4:-3] for row in table(tmp_path / "s.csv")] == [
        ["player", "total", "won", "round 1", "round 2", "round 3", "given on joining", "left"],
        ["Ann", "49", "0", "45", "4", "", "0", "1"],
        ["Bo", "5", "0", "8", "0", "-3", "0", "0"],
        ["Zoë & Co", "50", "1", "", "12", "30", "8", "0"],
    ]
    [entry], _ = read_entries(stored)
    assert entry.moves.running_totals() == [[0, 0], [45, 8, 8], [49, 8, 20], [49, 5, 50]]
    page = Page(tmp_path / "s.html")
    assert page.text.count("away") == 2 and "only color and family count; play to 50" in page.text
    assert [len(line["points"].split()) for line in page.all("polyline")] == [4, 4, 3]
    winner = history(stored)["standings_by_game"]["shrubbery"][0]
    assert (winner["average_round"], winner["beat"]) == (21, {"Bo": 1})
    files = tmp_path / "shrubbery-1.csv", tmp_path / "shrubbery-1-game-001.json"
    assert json.loads(birdtable("replay", "--deck", *files, "--json").out)["totals"] == [49, 5, 50]


def test_a_game_of_each_kind_is_in_progress(history):
    begun, ended = match(["Ann", "Bo"], {0: 1, 1: 2}), match(["Ann", "Bo"], {"do": "end_game"})
    games = history(device(begun, case("birds", 1), begun))["games"]
    assert [game["state"] for game in games] == ["unfinished", "in progress", "in progress"]
    assert history(device(ended))["games"][0]["state"] == "unfinished"


def test_a_link_holds_the_whole_play(plays):
    shrubbery, birds = plays(device(RESEATED, case("birds", 0), case("birds", 1)))
    assert shrubbery.pop("sourcePlayId")
    keys = ("name", "sourcePlayerId", "score", "rank", "startPlayer", "winner")
    assert shrubbery == {
        "sourceName": "Birdtable",
        "playDate": "2026-03-01 12:00:00",
        "game": {
            "name": "Shrubbery",
            "sourceGameId": "shrubbery",
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            dict(zip(keys, values, strict=True))
            for values in (
                ("Ann", "Ann", 49, 3, False, False),
                ("Bo", "Bo", 5, 2, True, False),
                ("Zoë & Co", "Zoë & Co", 50, 1, False, True),
            )
        ],
    }
    assert [player["rank"] for player in birds["players"]] == [4, 2, 2, 1]
    assert [player["startPlayer"] for player in birds["players"]].index(True) == (
        case("birds", 0).first + 1
    ) % 4


def test_a_play_keeps_its_id_and_no_other_has_it(plays):
    ids = [play["sourcePlayId"] for play in plays(device(SHORT, OTHER, SHORT))]
    assert len(set(ids)) == 3
    assert plays(device(OTHER))[0]["sourcePlayId"] == ids[1]
    assert plays(device(SHORT, OTHER, SHORT), "--game", 3)[0]["sourcePlayId"] == ids[2]


def test_links_need_a_day(birdtable, saved, tmp_path):
    backup = saved(device(SHORT))
    assert "go together" in birdtable("history", backup, "--bgstats", status=2).err
    assert (
        "YYYY-MM-DD" in birdtable("history", backup, "--bgstats", "--date", "1/3/26", status=2).err
    )
    said = birdtable(
        "history", backup, "--bgstats", "--date", "today", "--html", tmp_path / "s.html"
    ).out
    [link] = Page(tmp_path / "s.html").all("a")
    assert link["href"] in said.splitlines()
