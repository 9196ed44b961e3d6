"""Backups that are not whole, and files that cannot be written."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from host_tools.errors import BadInput
from host_tools.files import write_whole
from host_tools.stored import Stored
from tests.storage.stores import flipped, frozen

HERE = Path(__file__).parent
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and file size limits")


def members(number):
    with zipfile.ZipFile(HERE / f"format-{number}.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, files, folder=""):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            archive.writestr(folder + name, data)
    return path


def told(path):
    try:
        return " ".join(Stored.load(path).faults)
    except BadInput as error:
        return str(error)


@pytest.mark.parametrize("number", [1, 2])
def test_a_missing_or_shortened_member_is_named(number, tmp_path):
    files = members(number)
    for name, data in files.items():
        rest = {other: files[other] for other in files if other != name}
        assert f"{name} is missing" in told(zipped(tmp_path / "b.zip", rest))
        if len(data) > 30:
            assert name in told(zipped(tmp_path / "b.zip", rest | {name: data[:30]}))


def test_a_changed_member_is_named_and_not_believed(birdtable, tmp_path):
    for name, data in members(2).items():
        if data and name != "backup.json":
            files = members(2) | {name: flipped(data, len(data) - 9)}
            assert f"{name} does not match" in told(zipped(tmp_path / "b.zip", files))
    name = "decks/0bf76c30.json"
    for at in (147, 158):  # the word "feathers", and its value
        files = members(1) | {name: flipped(members(1)[name], at)}
        result = birdtable("history", zipped(tmp_path / "b.zip", files))
        assert name in result.err and "Shrubbery" not in result.out


def test_games_that_cannot_be_read_are_not_called_unplayed(birdtable, tmp_path):
    files = {name: data for name, data in members(2).items() if not name.startswith("decks/")}
    assert birdtable("history", zipped(tmp_path / "b.zip", files)).out == "No game was found.\n"


@pytest.mark.parametrize("number", [1, 2])
def test_a_flipped_bit_in_the_zips_directory_is_harmless_or_told(number, tmp_path):
    data = (HERE / f"format-{number}.zip").read_bytes()
    start = data.index(b"PK\1\2")
    for at in (*range(start, start + 170), *range(len(data) - 22, len(data))):
        (path := tmp_path / "b.zip").write_bytes(flipped(data, at, 1 << at % 8))
        message = told(path)
        assert "None" not in message and (
            str(path) in message or Stored.load(path) == frozen(number)
        )


@pytest.mark.parametrize("number", [1, 2])
def test_a_backup_that_was_zipped_again_loads(number, tmp_path):
    stored = Stored.load(zipped(tmp_path / "b.zip", members(number), "my backup/"))
    assert stored == frozen(number) and not stored.faults


def test_a_newer_backup_is_refused(tmp_path):
    files = members(2) | {"backup.json": json.dumps({"format": 3})}
    assert "newer Birdtable" in told(zipped(tmp_path / "b.zip", files))


def run(*words, most_bytes=None, **streams):
    def limit():
        import resource

        if most_bytes is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    command = [sys.executable, "-B", "-m", "host_tools", *map(str, words)]
    return subprocess.run(command, preexec_fn=limit, stderr=subprocess.PIPE, text=True, **streams)


@posix
@pytest.mark.parametrize(
    ("words", "name", "old"),
    [
        (
            ("history", HERE / "format-1.zip", "--html"),
            "sheet.html",
            b"<!doctype html><title>Birdtable",
        ),
        (("history", HERE / "format-1.zip", "--csv"), "scores.csv", None),
        (("deck", "new"), "mine.csv", None),
        (("deck", "new"), "mine.xlsx", None),
    ],
)
def test_a_full_disk_leaves_the_old_file_and_nothing_else(words, name, old, tmp_path):
    if old:
        (tmp_path / name).write_bytes(old)
    result = run(*words, tmp_path / name, most_bytes=100)
    assert result.returncode == 2 and "Traceback" not in result.stderr
    assert f"{name}: cannot be written: File too large" in result.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [old] * bool(old)


@posix
@pytest.mark.parametrize(
    "words", [("deck", "check", "birds"), ("history", HERE / "format-1.zip", "--json")]
)
def test_a_full_standard_output_is_bad_input(words):
    with open("/dev/full", "w") as full:
        result = run(*words, stdout=full)
    message = "birdtable: standard output: cannot be written: No space left on device\n"
    assert (result.returncode, result.stderr) == (2, message)


@posix
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    (real := tmp_path / ("n" * 255)).write_bytes(b"old")
    real.chmod(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_whole(link, b"new")
    assert (
        link.is_symlink() and real.read_bytes() == b"new" and real.stat().st_mode & 0o777 == 0o600
    )
    with pytest.raises(BadInput, match="too long"):
        write_whole(tmp_path / ("n" * 300), b"new")
    assert len(os.listdir(tmp_path)) == 2


def test_a_state_file_with_too_long_a_name(birdtable, tmp_path):
    result = birdtable("sim", "--no-browser", "--state", tmp_path / ("n" * 300))
    assert result.status == 2 and "cannot be written" in result.err
