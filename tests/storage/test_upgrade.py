"""A drive that release dc85fa9 filled is upgraded, and its match finished, on CircuitPython."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from birdtable.storage import page
from host_tools.bench.lockstep import Lockstep
from host_tools.decks.reading import read_deck
from host_tools.drives.mounted import Folder
from host_tools.emulator import Pico, serve_terminal
from host_tools.emulator.flash import Flash
from host_tools.records.history import read_history
from host_tools.selfplay import played
from host_tools.sim.autoplayer import Hand
from host_tools.stored import Stored
from tests.emulator.boards import EMULATED, both_decks, held_by

pytestmark = [*EMULATED, pytest.mark.skipif(sys.platform == "win32", reason="no pseudo-terminals")]

# Run by the release: two finished games, then the events on standard input.
FILL = """
import sys
from pathlib import Path
from host_tools.bench.figure import played
from host_tools.board.drive import Folder
from host_tools.board.install import install
from host_tools.decks.reading import read_deck
from host_tools.sim.headless import with_game
from host_tools.sim.simulator import stickered

folder = Path(sys.argv[1])
birds, shrubbery = read_deck("birds"), read_deck("shrubbery")
stored, match = stickered(birds, shrubbery), played(shrubbery, 4, 0)
match.events = [bytes.fromhex(line) for line in sys.stdin]
for record in (played(shrubbery, 3, 2), played(birds, 4, 1), match):
    stored = with_game(stored, record, played=True)
install(Folder(folder / "drive"), None, [])
(folder / "drive/birdtable.store").write_bytes(stored.store)
stored.save(folder / "old.zip")
"""


def filled_by_the_release(folder, events):
    packed = subprocess.run(
        ["git", "archive", "dc85fa9"], cwd=Path(__file__).parents[2], capture_output=True
    )
    if packed.returncode:
        pytest.skip("needs the repository's history")
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        archive.extractall(old := folder / "old")
    (folder / "drive").mkdir()
    env = os.environ | {"PYTHONPATH": f"{old}:{old / 'firmware'}"}
    lines = "\n".join(event.hex() for event in events).encode()
    subprocess.run([sys.executable, "-c", FILL, folder], cwd=old, env=env, input=lines, check=True)
    return Stored.load(folder / "old.zip")


def room_on(drive, board):
    """As if the folder were that board's drive."""
    sizes = (path.stat().st_size if path.is_file() else 2048 for path in drive.rglob("*"))
    return board.flash - board.drive - 20 * 1024 - sum(-(-size // 512) * 512 for size in sizes), 512


@pytest.mark.parametrize("way", ["drive", "port"])
def test_an_upgrade_in_mid_match(birdtable, tmp_path, monkeypatch, way):
    match = played(read_deck("shrubbery"), 4, 0)
    half = len(match.events) // 2
    before = filled_by_the_release(tmp_path, match.events[:half])
    with Pico(tmp_path / "drive", nvm=before.nvm) as pico:
        pico.run(6000)
        place = pico.flash().sectors(page.FILE)
        if way == "port":
            with serve_terminal(pico) as port:
                result = birdtable("install", "--port", port, "--players", "Zoë")
            pico.run(4000)
            pico.power_cycle()
        else:
            pico.flash().copy_to(drive := tmp_path / "mounted")
            monkeypatch.setattr(Folder, "room", lambda _: room_on(drive, pico.board))
            result = birdtable("install", "--drive", drive)
            (flash := Flash()).copy_from(drive)
            flash.nvm = pico.flash().nvm
            pico.power_cycle(flash)
        assert result.status == 0, result.err
        printed = len(pico.output)  # stopping the old program leaves a traceback
        pico.run(4000)
        assert len(held_by(pico).store) == len(both_decks().store)
        # The first turns are enough for the second way: the rest of the match is the same.
        rest = match.events[half:] if way == "drive" else match.events[half : half + 3]
        hand = Hand(Lockstep(held_by(pico), pico))
        hand.sim.catch_up()
        hand.resume()
        for event in rest:
            hand.enter(event)
        after, sectors = held_by(pico), pico.flash().sectors(page.FILE)
        assert "Traceback" not in pico.output[printed:]
    history = read_history(after)
    *earlier, last = history.games
    assert not history.warnings and after.open().stickers.count() == 144
    assert [each.record() for each in earlier] == [
        each.record() for each in read_history(before).games[:2]
    ]
    assert list(last.game.log.since(0)) == match.events[:half] + rest
    if way == "port":
        assert sectors == place[: len(sectors)], "the store is no longer in one piece"
        assert [one.name for one in after.open().players] == ["Zoë"]
    else:
        assert last.game.winners
