"""No command replaces a file of another kind than it writes, or reads one of any size."""

import pytest

from host_tools.files import write_whole
from tests.support.standin import circuitpython

THEIRS = b"id,number,category,name\nB1,1,Owls,Elf\n"


@pytest.fixture
def command(request, tmp_path, birdtable, drive):
    """The words of a command, and the file that it writes."""
    (script := tmp_path / "script.txt").write_text("press right\n")
    sim, out = ("sim", "--headless", "--script", script), tmp_path / "out"
    out.mkdir()
    if request.param == "backup":
        birdtable("install", "--drive", drive)
    return {
        "backup": (("backup", out / "a", "--drive", drive, "--force"), out / "a"),
        "image": (("image", circuitpython(tmp_path / "cp.uf2"), "-o", out / "a"), out / "a"),
        "trace": ((*sim, "--trace", out / "a"), out / "a"),
        "state": ((*sim, "--state", out / "a"), out / "a"),
        "list": ((*sim, "--screens", out), out / "screens.jsonl"),
        "picture": ((*sim, "--screens", out), out / "001.png"),
    }[request.param]


@pytest.mark.parametrize(
    "command", ["backup", "image", "trace", "state", "list", "picture"], indirect=True
)
def test_a_command_replaces_only_its_own_kind_of_file(birdtable, command):
    words, file = command
    file.write_bytes(THEIRS)
    assert str(file) in birdtable(*words, status=2).err
    assert file.read_bytes() == THEIRS
    file.unlink()
    birdtable(*words)
    birdtable(*words)


def test_a_huge_file_is_refused_unread(birdtable, tmp_path):
    with (huge := tmp_path / "film.uf2").open("wb") as file:
        file.truncate(4 << 30)
    assert "film.uf2: too large" in birdtable("image", huge, "-o", tmp_path / "a", status=2).err


def test_a_private_file_is_its_owners_alone(tmp_path):
    (file := tmp_path / "a").write_text("older")
    write_whole(file, b"secret", private=True)
    assert file.stat().st_mode & 0o777 == 0o600
