"""`install --source` on a Pico 2. tests/emulator/test_make_it_yours.py runs what it installs."""

import ast
import io
import sys
from importlib import import_module

import pytest

from birdtable import text
from host_tools.install.as_written import TYPING, as_written
from host_tools.program.bytecode import as_bytecode
from host_tools.program.collect import firmware_sources
from tests.support.standin import files_of, fresh_drive


@pytest.mark.slow
def test_the_real_source_goes_on_and_leaves_nothing_behind(birdtable, tmp_path):
    drive = fresh_drive(tmp_path / "drive", board="raspberry_pi_pico2")
    birdtable("install", "--drive", drive, status=0)
    bytecode = files_of(drive)
    birdtable("install", "--drive", drive, "--source", status=0)
    sources = firmware_sources()
    del sources["birdtable/voice.py"]  # it goes only with a speaker
    assert sources.items() <= files_of(drive).items() and TYPING in files_of(drive)
    birdtable("install", "--drive", drive, "--bytecode", status=0)
    assert files_of(drive) == bytecode


def test_the_board_can_compile_every_file_as_it_is_written():
    for name, source in firmware_sources().items():
        assert as_bytecode(name, source)[1]


def test_the_stand_in_finds_the_fields_of_every_named_tuple(monkeypatch):
    monkeypatch.setitem(sys.modules, "collections.abc", sys.modules["collections.abc"])
    fields_of, checked = import_module("host_tools.install.board_typing").fields_of, 0
    monkeypatch.undo()
    for source in firmware_sources().values():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ClassDef) and "NamedTuple" in map(ast.unparse, node.bases):
                fields = [it.target.id for it in node.body if isinstance(it, ast.AnnAssign)]
                assert fields_of(node.name, source.decode()) == fields
                assert fields_of(node.name, source.decode().replace("\n", "\r\n")) == fields
                checked += 1
    assert checked > 20


def test_words_are_translated_and_an_owners_own_stay_as_written(monkeypatch, tmp_path):
    files = as_written({}, "de")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "birdtable").mkdir()
    (tmp_path / text.KEYS).write_bytes(files[text.KEYS])
    words = text.StoredWords(io.BytesIO(files[text.PATH]))
    keys = files[text.KEYS].split()
    assert len(set(keys)) == len(keys)
    assert words.gettext("New game") == "Neues Spiel"
    assert words.gettext("Cuckoo!") == "Cuckoo!"
    assert "fehlen" in words.ngettext("{count} card is missing.", "{count} cards are missing.", 2)
    assert [words.ngettext("an egg", "eggs", count) for count in (1, 2)] == ["an egg", "eggs"]
