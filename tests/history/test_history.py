"""`history`: the list, the standings and the three exports."""

import json
import re
from dataclasses import replace

import pytest

from host_tools.decks.model import DeckFile
from host_tools.history.games import read_entries
from host_tools.records.reading import parse_record
from host_tools.sim.simulator import stickered
from host_tools.stored import Stored
from host_tools.web.state import default_state
from tests.history.played import CASES, case, case_deck, device, evening, with_games
from tests.history.reading import Page, table

PLAYED = [("shrubbery", 0), ("birds", 0), ("shrubbery", 1), ("birds", 1)]
NASTY = ["=1+1", "<script>x</script>", "@a;=b", "\x1b[2J"]


def outcome(name, number):
    return json.loads((CASES / name / "outcomes.json").read_text())[f"record-{number:02}.json"]


def test_the_list_and_the_standings(birdtable, saved):
    found = json.loads(birdtable("history", saved(evening()), "--json").out)
    for game, played in zip(found["games"], PLAYED, strict=True):
        assert outcome(*played).items() <= game.items() and game["game"] == played[0]
    assert [game["state"] for game in found["games"]] == ["finished"] * 3 + ["in progress"]
    rows = [(s["player"], s["played"], s["won"]) for s in found["standings"]]
    assert rows == [("Di", 1, 1), ("Ann", 3, 1), ("Bo", 3, 1), ("Cy", 2, 0)]
    assert found["standings_by_game"]["shrubbery"][0]["best_round"] == 61 and not found["warnings"]
    assert "Ann 100, Bo 68. Won by Ann." in birdtable("history", saved(evening())).out


def test_the_simulators_games(birdtable):
    assert "kept nothing yet" in birdtable("history", "--sim", status=2).err
    default_state().parent.mkdir(parents=True)
    evening().save(default_state())
    (game,) = json.loads(birdtable("history", "--sim", "--game", 2, "--json").out)["games"]
    assert (game["number"], game["totals"]) == (2, [5, 6, 6, 7])


def test_records_replay_with_the_deck_beside_them(birdtable, saved, tmp_path):
    birdtable("history", saved(evening()), "--records", out := tmp_path / "out")
    for number, (game, index) in enumerate(PLAYED, 1):
        deck, record = out / f"{game}-1.csv", out / f"{game}-1-game-{number:03}.json"
        replayed = json.loads(birdtable("replay", "--deck", deck, record, "--json").out)
        assert replayed == outcome(game, index)


def test_scores_for_a_spreadsheet(birdtable, saved, tmp_path):
    birdtable("history", saved(device(case("shrubbery", 3))), "--csv", tmp_path / "s.csv")
    assert [row[:-3] for row in table(tmp_path / "s.csv")] == [
        ["number", "game", "state", "seat", "player", "total", "won", "round 1", "round 2"],
        ["1", "Shrubbery", "finished", "1", "Ann", "3", "0", "-15", "18"],
        ["1", "Shrubbery", "finished", "2", "Bo", "84", "1", "28", "56"],
    ]


def test_users_text_stays_text(birdtable, saved, tmp_path):
    record = case("shrubbery", 2, players=NASTY)
    cards = [c | {"id": "-" + c["id"], "name": "=<b>" + c["name"]} for c in record.deck.cards]
    deck = DeckFile("shrubbery", cards)
    backup = saved(with_games(stickered(deck), replace(record, deck=deck)))
    exports = "--csv", tmp_path / "s.csv", "--html", tmp_path / "s.html", "--records", tmp_path
    assert "\x1b" not in birdtable("history", backup, *exports).out
    assert [row[4] for row in table(tmp_path / "s.csv")[1:]] == [
        name if name[0] == "<" else "'" + name for name in NASTY
    ]
    deck_file, record_file = tmp_path / "shrubbery-1.csv", tmp_path / "shrubbery-1-game-001.json"
    assert all(row[0][:2] == "'-" and row[1][:2] == "'=" for row in table(deck_file)[1:])
    replayed = birdtable("replay", "--deck", deck_file, record_file, "--json").out
    assert json.loads(replayed) == outcome("shrubbery", 2)
    page = Page(tmp_path / "s.html")
    assert not page.all("script") and NASTY[1] in page.text and "=<b>" in page.text


def test_each_rounds_shrubbery_is_the_one_that_was_scored():
    (entry,), _ = read_entries(device(case("shrubbery", 1)))
    expected = []
    for event in json.loads((CASES / "shrubbery/record-01.json").read_text())["events"]:
        if event["do"] == "start":
            expected.append({event["card"]})
        elif event["do"] == "play":
            expected[-1] |= {laid["card"] for laid in event["cards"]}
    cards = entry.moves.kept.deck.cards
    rounds = entry.moves.rounds
    assert [{cards[card]["id"] for card in r.layout.cards.values()} for r in rounds] == expected
    assert [rounds[-1].layout.facing(seat) for seat in range(3)] == [
        entry.moves.kept.game.report.sums[seat][0] for seat in range(3)
    ]


def test_the_score_sheet_stands_alone(birdtable, saved, tmp_path):
    birdtable("history", saved(evening()), "--html", path := tmp_path / "s.html")
    page, (entries, _) = Page(path), read_entries(evening())
    links = [
        value for _, tag in page.tags for name, value in tag.items() if name in ("src", "href")
    ]
    assert links == [f"#game-{number}" for number in (1, 2, 3, 4)]
    assert not re.search(r"https?:|url\(|\b20\d\d\b", page.text)
    assert len(page.all("polyline")) == 2 + 4 + 3 + 4
    ann, bo = ([p.split(",") for p in line["points"].split()] for line in page.all("polyline")[:2])
    zero = float(ann[0][1])
    assert (zero - float(bo[-1][1])) / (zero - float(ann[-1][1])) == pytest.approx(0.68, abs=0.01)
    laid = sum(len(r.layout.cards) for entry in entries for r in entry.moves.rounds)
    assert len(page.all("rect")) == laid > 0


def test_counted_and_corrected_rounds(birdtable, saved, tmp_path):
    events = [{"do": "start", "card": "S01"}, {"do": "score_only", "rest": True}]
    events += [{"do": "score", "player": seat % 2, "points": -5} for seat in range(4)]
    events.append({"do": "correct", "round": 0, "player": 1, "points": 9})
    data = {"format": 1, "game": "shrubbery", "players": ["Ann", "Al"], "first": 0}
    stored = device(parse_record(data | {"events": events}, case_deck("shrubbery")))
    assert read_entries(stored)[0][0].moves.running_totals() == [[0, 0], [-5, 9], [-10, 4]]
    birdtable("history", saved(stored), "--html", tmp_path / "s.html")
    text = Page(tmp_path / "s.html").text
    assert "the map stops where" in text and "there is no map" in text and "P2" in text


def test_nothing_played_and_a_game_just_begun(birdtable, saved, tmp_path):
    exports = "--csv", tmp_path / "s.csv", "--html", tmp_path / "s.html", "--records", tmp_path
    assert "No games" in birdtable("history", saved(Stored()), *exports).out
    begun = device(case("birds", 0, events=[]), case("shrubbery", 0, events=[]))
    assert "Ann 0, Bo 0. In progress." in birdtable("history", saved(begun), *exports).out


def test_damage_is_told(birdtable, saved):
    nvm = bytearray(device(case("shrubbery", 0)).nvm)
    end = len(nvm[:4080].rstrip(b"\xff"))
    nvm[end - 100 : end - 90] = bytes(10)
    result = birdtable("history", saved(replace(device(), nvm=bytes(nvm))))
    assert "Damaged." in result.out and "damaged" in result.err


def test_bad_input(birdtable, saved, tmp_path):
    backup = saved(evening())
    (tmp_path / "junk.zip").write_text("junk")
    for words, message in [
        ([tmp_path / "junk.zip"], "not a Birdtable backup"),
        ([tmp_path / "none.zip"], "cannot be read"),
        ([backup, "--sim"], "give one of"),
        ([backup, "--game", 5], "4 are kept"),
        ([backup, "--csv", backup], "already uses that file"),
        ([backup, "--html", tmp_path / "no/s.html"], "cannot be written"),
    ]:
        assert message in birdtable("history", *words, status=2).err
    assert Stored.load(backup) == evening()
