"""A store of format 1 moves to the new size, and decks that nothing needs leave the drive."""

import csv
import shutil
from functools import cache
from itertools import count

import pytest

from birdtable import storage
from birdtable.storage import page
from host_tools.decks.reading import read_deck
from host_tools.drives.mounted import Folder
from host_tools.errors import BadInput
from host_tools.records.history import read_history
from host_tools.sim.flash import Flash
from host_tools.stored import BLANK_STORE, FORMAT_1_SIZE, Stored, device_deck
from tests.storage.stores import (
    PICO_W,
    as_format_1_left_it,
    changed,
    frozen,
    header,
    history,
    kept,
    opened,
    play,
)
from tests.support.standin import STORE, StandIn, files_of, put_stored


@cache
def crowded():
    """The large store, with more games than the small one holds."""

    def fill(store):
        for game in range(70):
            play(store, "often", 0, f"A{game}", winners=[0])
            for _ in range(14):
                store.add("often", bytes(250), [])

    return changed(frozen(1), fill)


@pytest.fixture
def old(birdtable, drive):
    birdtable("install", "--drive", drive)
    shutil.rmtree(drive / "art")  # the large store leaves no room for it
    put_stored(drive, as_format_1_left_it())
    return drive


def on(drive, nvm):
    return StandIn(drive, nvm).stored()


def same(found, wanted):
    return kept(opened(Flash(found))) == kept(wanted.open()) and history(found) == history(wanted)


def test_through_the_port(birdtable, old):
    with StandIn(old, frozen(1).nvm) as board:
        assert "Everything is kept" in birdtable("install", "--port", board.port).out
    assert len(board.stored().store) == len(BLANK_STORE) and same(board.stored(), frozen(1))


def test_through_the_drive_with_a_cut_at_each_step(birdtable, old, monkeypatch):
    for cut_at in count():
        put_stored(old, as_format_1_left_it())
        steps = count()

        def cutting(real, steps=steps, cut_at=cut_at):
            def step(self, path, what):
                if next(steps) != cut_at:
                    return real(self, path, what)
                if isinstance(what, bytes):
                    with (old / path).open("r+b") as file:
                        file.write(what[:20_000])
                raise BadInput("unplugged")

            return step

        with monkeypatch.context() as patch:
            for name in ("write", "rename"):
                patch.setattr(Folder, name, cutting(getattr(Folder, name)))
            birdtable("install", "--drive", old, status=2)
        birdtable("install", "--drive", old)
        found = on(old, frozen(1).nvm)
        assert len(found.store) == len(BLANK_STORE) and same(found, frozen(1))
        assert not (old / "store.new").exists()
        if cut_at == 2:
            break


@pytest.mark.parametrize("cut_at", [2, 3, 9, -2, -1])
def test_a_cut_through_the_port(birdtable, old, cut_at):
    with StandIn(old, frozen(1).nvm) as board:
        board.cut_at = cut_at % (-(-len(BLANK_STORE) // 4096) + 5)
        birdtable("install", "--port", board.port, status=2)
    birdtable("install", "--drive", old)
    assert same(on(old, bytes(board.nvm)), frozen(1))


def test_a_store_that_will_not_fit_stays_until_its_owner_agrees(birdtable, old):
    put_stored(old, crowded())
    warning = birdtable("install", "--drive", old).out
    assert (old / STORE).read_bytes() == crowded().store
    birdtable("install", "--drive", old, "--shrink")
    before, (after, damage) = history(crowded())[0], history(on(old, crowded().nvm))
    assert (
        f"free 76 KB for pictures, and take the oldest {len(before) - len(after)} games"
        in " ".join(warning.split())
    )
    assert kept(on(old, crowded().nvm).open()) == kept(crowded().open()) and not damage


@pytest.mark.parametrize("size", [PICO_W, len(BLANK_STORE), page.file_size(80)])
@pytest.mark.parametrize("number", [1, 2])
def test_a_backup_of_either_format_goes_on_a_store_of_any_size(
    birdtable, old, tmp_path, number, size
):
    (old / STORE).write_bytes(b"\xff" * size)
    frozen(number).save(backup := tmp_path / "all.zip")
    with StandIn(old) as board:
        birdtable("restore", backup, "--port", board.port)
    assert len(board.stored().store) == size and same(board.stored(), frozen(number))


def test_a_backup_too_large_for_the_board_loses_old_games_only_if_asked(birdtable, old, tmp_path):
    (old / STORE).write_bytes(b"\xff" * PICO_W)
    crowded().save(backup := tmp_path / "all.zip")
    with StandIn(old) as board:
        assert "--shrink" in birdtable("restore", backup, "--port", board.port, status=2).err
        assert not board.writes
        birdtable("restore", backup, "--port", board.port, "--shrink")
    assert kept(board.stored().open()) == kept(crowded().open()) and not history(board.stored())[1]


def edition(tmp_path, number, letter="S"):
    cards = [card | {"id": letter + card["id"][1:]} for card in read_deck("shrubbery").cards]
    cards[number]["feathers"] += 1
    with (path := tmp_path / f"{letter}{number}.csv").open(
        "w", encoding="utf-8", newline=""
    ) as file:
        writer = csv.DictWriter(file, cards[0])
        writer.writeheader()
        writer.writerows(cards)
    return path


def test_only_decks_that_a_game_or_a_box_needs_stay(birdtable, drive, tmp_path):
    birdtable("install", "--drive", drive)
    nvm, played = Stored().nvm, []
    for number in range(8):
        birdtable(
            "install", "--drive", drive, "--deck", edition(tmp_path, number, "ST"[number > 5])
        )
        deck = device_deck(files_of(drive), "shrubbery")
        if number in (1, 2):  # these games stay in nvm, which the drive does not show
            game = header("shrubbery") | {"deck": deck.fingerprint, "first": 0, "rules": {}}
            stored = changed(
                on(drive, nvm), lambda store, game=game: storage.games.begin(store, game)
            )
            put_stored(drive, stored)
            nvm = stored.nvm
            played.append(deck)
    found = read_history(on(drive, nvm))
    assert len(found.games) == 2 and not found.warnings
    assert len(list(drive.glob("decks/*.json"))) == 4
    birdtable("install", "--drive", drive, "--deck", "shrubbery")
    assert device_deck(files_of(drive), "shrubbery").keys == played[0].keys
    with StandIn(drive, nvm) as board:  # which sees that the second box has no stickers
        birdtable("install", "--port", board.port)
    assert len(list(drive.glob("decks/*.json"))) == 4


def test_a_game_that_format_1_left_in_nvm_keeps_its_deck(birdtable, old, tmp_path):
    (old / STORE).write_bytes(b"\xff" * FORMAT_1_SIZE)
    for number in range(2):
        birdtable("install", "--drive", old, "--deck", edition(tmp_path, number))
    assert frozen(1).decks.keys() <= files_of(old).keys()


def test_names_given_at_install_are_remembered_once(birdtable, old):
    def start(stored):
        flash = Flash(stored)
        flash.decks = flash.decks | {"players.json": (old / "players.json").read_bytes()}
        return flash, opened(flash)

    birdtable("install", "--drive", old, "--players", " Zoe\u0308, Bo ,,Bo")
    birdtable("install", "--drive", old, "--players", "Cy")
    flash, store = start(Stored())
    assert [one.name for one in store.players] == ["Cy", "Zoë", "Bo"]
    storage.players.forget(store, "Cy")
    birdtable("install", "--drive", old, "--players", "Di")
    assert [one.name for one in start(flash.stored())[1].players] == ["Di", "Zoë", "Bo"]
    for names in ("", "Maximiliane", "A\x07"):
        assert "--players" in birdtable("install", "--drive", old, "--players", names, status=2).err
