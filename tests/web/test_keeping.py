"""Games and cards survive a restart, and no state file is ever spoiled."""

import json
import zipfile

import pytest

from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput
from host_tools.stored import Stored
from host_tools.web.server import open_room
from host_tools.web.state import default_state
from tests.support.web import Player, seated


def stickers(path):
    return Stored.load(path).open().stickers.count()


def enrol_two(room):
    player = Player(room)
    player.choose("Stickers", "Enrol a deck", "Shrubbery")
    for card in range(2):
        assert player.view["box"] == ("shrubbery", card)
        player.do("tap", game="shrubbery", card=card)


@pytest.mark.parametrize("game", ["Shrubbery", "Game of Birds"])
def test_the_game_and_the_cards_survive_a_restart(game):
    with open_room([]) as room:
        player = seated(room, game, "Robin", "Wren", "Birdtable (gentle)")
        for _ in range(40):
            player.step()
        before = player.hands(), room.table.cards.pile, room.table.sim.app.game.log.count
    with open_room([]) as room:
        player = Player(room)
        player.choose("Resume")
        assert (player.hands(), room.table.cards.pile, room.table.sim.app.game.log.count) == before


def test_a_game_waits_while_another_deck_is_in_use():
    with open_room([]) as room:
        player = seated(room, "Game of Birds", "Robin", "Wren")
        player.until(lambda: len(player.table["heard"]) == 3)
        before = player.hands()
    with open_room([read_deck("birds-misprint")]) as room:
        player = Player(room)
        player.choose("Resume")
        assert player.table is None and player.view["words"][0] == "Another deck"
    with open_room([]) as room:
        assert Player(room).hands() == before


def test_two_simulators_cannot_share_a_state_file(room, home):
    (home / "link").symlink_to(default_state())
    for path in (None, home / "link"):
        with pytest.raises(BadInput, match="another simulator"), open_room([], state=path):
            pass


def test_two_decks_for_one_game_are_refused():
    decks = [read_deck("birds"), read_deck("birds-misprint")]
    with pytest.raises(BadInput, match="birds and birds-misprint"), open_room(decks):
        pass


def newer_backup(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("backup.json", '{"format": 2}')


def changed(**changes):
    return lambda path: path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("simulator.zip", lambda path: path.write_bytes(path.read_bytes()[:500]), "damaged"),
        ("simulator.zip", newer_backup, "newer"),
        ("simulator.zip.table.json", lambda path: path.write_text("[1"), "damaged"),
        ("simulator.zip.table.json", changed(asks=[[0, "x", 1]]), "damaged"),
        ("simulator.zip.table.json", changed(format=2), "newer"),
    ],
)
@pytest.mark.parametrize("blank", [False, True])
def test_a_damaged_or_newer_file_is_reported_and_kept(home, name, spoil, cause, blank):
    with open_room([]):
        pass
    spoil(home / name)
    before = {path: path.read_bytes() for path in home.iterdir()}
    with pytest.raises(BadInput, match=f"{name}: .*{cause}"), open_room([], blank, default_state()):
        pass
    assert {path: path.read_bytes() for path in before} == before


def test_blank_starts_with_no_sticker_and_spares_the_usual_state():
    with open_room([]) as room:
        seated(room, "Shrubbery", "Robin", "Wren")
    usual = default_state().read_bytes()
    for _ in range(2):
        with open_room([], blank=True) as room:
            assert stickers(default_state(blank=True)) == 0
            player = Player(room)
            assert player.do("tap", game="birds", card=0)["words"][0] == "Unknown sticker"
            player.press("undo")
            enrol_two(room)
            assert stickers(default_state(blank=True)) == 2
    with pytest.raises(BadInput, match="enrolled already"), open_room([], True, default_state()):
        pass
    assert default_state().read_bytes() == usual


def test_a_named_blank_state_keeps_what_was_enrolled(tmp_path):
    path = tmp_path / "mine.zip"
    with open_room([], True, path) as room:
        enrol_two(room)
    for blank in (True, False):
        with open_room([], blank, path):
            assert stickers(path) == 2


def test_a_failed_save_is_told_and_play_goes_on(room, home):
    (home / "simulator.zip.part").mkdir()
    player = seated(room, "Shrubbery", "Robin", "Wren")
    assert "cannot be written" in player.view["unsaved"]
    (home / "simulator.zip.part").rmdir()
    assert not player.do("press", button="left")["unsaved"]
    assert Stored.load(default_state()).open().game["players"] == ["Robin", "Wren"]
