"""Games and cards survive a restart, and no state file is ever spoiled."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput
from host_tools.stored import Stored
from host_tools.web.server import open_room
from host_tools.web.state import default_state
from tests.support.web import Player, seated

GAME = {"game": {"game": "birds"}, "seed": 1, "asks": []}


def stickers(path):
    return Stored.load(path).open().stickers.count()


def enrol_two(room):
    player = Player(room)
    player.pick("stickers", "enrol", "shrubbery")
    for card in range(2):
        assert player.view["box"] == ("shrubbery", card)
        player.do("tap", game="shrubbery", card=card)


@pytest.mark.parametrize("game", ["shrubbery", "birds"])
def test_the_game_and_the_cards_survive_a_restart(game):
    with open_room([]) as room:
        player = seated(room, game, "Robin", "Wren", "gentle")
        for _ in range(40):
            player.step()
        before = player.hands(), room.table.cards.pile, player.game.log.count
    with open_room([]) as room:
        player = Player(room)
        player.pick("resume")
        assert (player.hands(), room.table.cards.pile, player.game.log.count) == before


def test_two_open_games_each_keep_their_cards():
    with open_room([]) as room:
        player = seated(room, "birds", "Robin", "Wren")
        player.until(lambda: len(player.table["heard"]) == 3)
        birds = player.hands()
        player.press("menu")
        player.start("shrubbery", "Robin", "Wren")
        player.until(lambda: player.table["slip"])
        player.do("slip")
        shrubbery = player.hands(), player.table["cells"]
    with open_room([]) as room:
        player = Player(room)
        player.press("right", "ok")
        assert player.hands() == birds
        player.menu("home")
        player.press("ok")
        assert (player.hands(), player.table["cells"]) == shrubbery


def test_the_files_of_the_first_release_open_with_every_card_in_its_place(home):
    shutil.copytree(Path(__file__).with_name("format-1"), home)
    for _ in range(2):
        with open_room([]) as room:
            player = Player(room)
            player.pick("resume")
            assert player.hands() == [
                [54, 26, 42, 28, 40, 56, 61, 25, 6, 30],
                [51, 5, 62, 67, 3, 32, 15, 13, 68, 58],
                [29, 63, 33, 43, 2, 24, 57, 39, 45, 8, 60],
            ]
            assert (player.table["pile"], player.game.totals) == (38, [0, 1, 0])


def test_a_table_of_format_2_opens_with_both_games_and_its_slip(home):
    shutil.copytree(Path(__file__).with_name("format-2"), home)
    with open_room([]) as room:
        player = Player(room)
        assert player.hands() == [[18, 24, 9, 16, 56], [54, 4, 10, 41]]
        assert room.table.shuffle.slip == (1, 0, 0, []), "Robin passed untapped"
        player.press("right", "ok")
        assert player.hands() == [[54, 36, 45, 26, 42, 28, 38, 3], [40, 68, 51, 5, 62, 67]]


def test_a_spare_sticker_and_a_moved_one_outlast_a_restart():
    def replacing(player, card):
        name = player.sim.app.decks["birds"].name(card)
        player.pick("stickers", "replace", "birds", name[0], card)

    with open_room([]) as room:
        player = Player(room)
        replacing(player, 0)
        assert player.view["stickers"][0]["due"]
        player.do("spare")
        player.replug()
        replacing(player, 1)
        player.do("tap", game="birds", card=2)
        player.confirm()
        before = bytes(player.sim.app.store.stickers.table)
    with open_room([]) as room:
        player = Player(room)
        assert bytes(player.sim.app.store.stickers.table) == before
        for tapped, shown in ((0, 0), (2, 1)):
            player.do("tap", game="birds", card=tapped)
            assert player.page.bird.card == shown


def test_names_from_the_command_line_are_remembered():
    with open_room([], players=["Zoë", "Ann"]):
        pass
    with open_room([]) as room:
        assert [player.name for player in room.table.sim.app.store.players] == ["Zoë", "Ann"]


def test_a_game_waits_while_another_deck_is_in_use():
    with open_room([]) as room:
        player = seated(room, "birds", "Robin", "Wren")
        player.until(lambda: len(player.table["heard"]) == 3)
        before = player.hands()
    with open_room([read_deck("birds-misprint")]) as room:
        player = Player(room)
        player.pick("resume")
        assert player.table is None and "Another deck" in player.view["words"]
    with open_room([]) as room:
        assert Player(room).hands() == before


def test_two_simulators_cannot_share_a_state_file(room, home):
    (home / "link").symlink_to(default_state())
    for path in (None, home / "link"):
        with pytest.raises(BadInput, match="another simulator"), open_room([], state=path):
            pass


def test_a_start_that_fails_leaves_no_file(home):
    names = [f"Name {number}" for number in range(30)]
    with pytest.raises(BadInput, match="names at most"), open_room([], players=names):
        pass
    assert list(home.iterdir()) == []


def test_two_decks_for_one_game_are_refused():
    decks = [read_deck("birds"), read_deck("birds-misprint")]
    with pytest.raises(BadInput, match="birds and birds-misprint"), open_room(decks):
        pass


def newer_backup(path):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (files | {"backup.json": '{"format": 99}'}).items():
            archive.writestr(name, content)


def changed(**changes):
    return lambda path: path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("simulator.zip", lambda path: path.write_bytes(path.read_bytes()[:500]), "damaged"),
        ("simulator.zip", newer_backup, "newer"),
        ("simulator.zip.table.json", lambda path: path.write_text("[1"), "damaged"),
        ("simulator.zip.table.json", changed(games=[GAME | {"asks": [[0, "x", 1]]}]), "damaged"),
        ("simulator.zip.table.json", changed(games=[GAME | {"slip": [0, 0, 0, [999]]}]), "damaged"),
        ("simulator.zip.table.json", changed(games=[GAME | {"asks": [[0, 0, 32768]]}]), "damaged"),
        ("simulator.zip.table.json", changed(format=3), "newer"),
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


@pytest.mark.parametrize(
    ("game", "damage"),
    [("birds", {"asks": [[0, 0, 17]]}), ("shrubbery", {"slip": [1, 0, 0, [72]]})],
)
def test_a_table_that_names_what_the_deck_lacks_is_damaged(home, game, damage):
    with open_room([]) as room:
        seated(room, game, "Robin", "Wren")
    path = home / "simulator.zip.table.json"
    changed(games=[json.loads(path.read_text())["games"][0] | damage])(path)
    with pytest.raises(BadInput, match="damaged"), open_room([]):
        pass


def test_a_second_damage_does_not_replace_the_copy_of_the_first(home):
    with open_room([]):
        pass
    spoilt = set()
    for spoil in (b"one", b"two"):
        with zipfile.ZipFile(default_state()) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        with zipfile.ZipFile(default_state(), "w") as archive:
            for name, part in (parts | {"decks/birds.deck": spoil}).items():
                archive.writestr(name, part)
        spoilt.add(default_state().read_bytes())
        with open_room([]):
            pass
    assert {path.read_bytes() for path in home.glob("*.damaged*")} == spoilt


def test_blank_starts_with_no_sticker_and_spares_the_usual_state():
    with open_room([]) as room:
        seated(room, "shrubbery", "Robin", "Wren")
    usual = default_state().read_bytes()
    for _ in range(2):
        with open_room([], blank=True) as room:
            assert stickers(default_state(blank=True)) == 0
            player = Player(room)
            assert not player.do("tap", game="birds", card=0)["tapped"]
            player.replug()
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


def test_a_game_of_another_deck_says_which_deck_it_waits_for():
    with open_room([read_deck("birds-misprint")]) as room:
        assert not seated(room, "birds", "Robin", "Wren").view["notice"]
    with open_room([]) as room:
        assert Player(room).view["notice"].endswith("with --deck birds-misprint")
    with open_room([read_deck("birds-misprint")]) as room:
        assert not Player(room).view["notice"]


def test_a_deck_that_the_device_learns_is_dealt_and_outlasts_a_restart():
    with open_room([]) as room:
        player = Player(room)
        before = player.view["decks"]
        player.pick("stickers", "learn", "birds", "number")
        for card in range(18):
            player.do("tap", game="birds", card=card)
            player.press(*["ok"] * (card % 3 == 2 or not card))  # the first sticker asks to move
        player.press("ok")
        player.pick("check")
        player.confirm()
        assert player.view["decks"] != before
        assert len(room.faces.catalog()["birds"]["cards"]) == 18
        player.replug()
        player.start("birds", "Robin", "Wren")
        player.until(lambda: player.game.books)
    with open_room([]) as room:
        player = Player(room)
        player.pick("resume")
        player.until(lambda: player.over)
        assert len(player.game.books) == 6


def test_a_failed_save_is_told_and_play_goes_on(room):
    default_state().unlink()
    default_state().mkdir()
    player = seated(room, "shrubbery", "Robin", "Wren")
    assert "cannot be written" in player.view["unsaved"]
    default_state().rmdir()
    assert not player.do("press", button="left")["unsaved"]
    assert Stored.load(default_state()).open().games["shrubbery"]["players"] == ["Robin", "Wren"]
