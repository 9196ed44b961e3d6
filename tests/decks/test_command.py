"""`birdtable deck`, as a user runs it."""

import json
import os
import subprocess
import sys

import pypdfium2
import pytest
from typer.testing import CliRunner

from host_tools.cli.deck import app
from host_tools.errors import BadInput


def run(*arguments):
    result = CliRunner().invoke(app, [str(word) for word in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("game", ["birds", "shrubbery"])
@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx"])
def test_a_template_is_a_sound_deck_and_is_never_overwritten(tmp_path, game, name):
    path = tmp_path / name
    run("new", path, "--game", game)
    checked = json.loads(run("check", path, "--json"))
    assert (checked["game"], checked["warnings"]) == (game, [])
    path.write_text("my work")
    with pytest.raises(BadInput, match="already exists"):
        run("new", path)
    assert path.read_text() == "my work"


@pytest.mark.parametrize(("deck", "name"), [("birds-misprint", "a.xlsx"), ("shrubbery", "a.csv")])
def test_a_new_deck_can_be_a_built_in_one(tmp_path, deck, name):
    run("new", tmp_path / name, "--from", deck)
    assert run("check", tmp_path / name, "--json") == run("check", deck, "--json")
    for wrong in (["--from", "owls"], ["--from", "birds", "--game", "shrubbery"]):
        with pytest.raises(BadInput, match="--from: "):
            run("new", tmp_path / "other.csv", *wrong)


def test_check_reports_contents_and_warnings():
    text = run("check", "birds-misprint")
    assert "TROPICAL BIRDS (7)" in text and "Warning: this is the known misprint" in text
    checked = json.loads(run("check", "shrubbery", "--json"))
    assert list(checked) == ["game", "cards", "warnings"]
    assert checked["cards"][0]["feathers"] == 4


def test_print_writes_a_pdf_but_over_no_other_kind_of_file(tmp_path):
    deck, pdf = tmp_path / "mine.csv", tmp_path / "mine.pdf"
    run("new", deck)
    run("print", deck, "-o", pdf, "--paper", "Letter")
    assert [page.get_size() for page in pypdfium2.PdfDocument(pdf)] == [(612, 792)] * 5
    run("print", deck, "-o", pdf, "--card", "C01")
    assert len(pypdfium2.PdfDocument(pdf.read_bytes())) == 2
    (notes := tmp_path / "notes.pdf").write_text("my notes")
    for other in (deck, notes):
        before = other.read_bytes()
        with pytest.raises(BadInput, match="PDF"):
            run("print", deck, "-o", other)
        assert other.read_bytes() == before
    with pytest.raises(BadInput, match="cannot be written"):
        run("print", deck, "-o", tmp_path / "nowhere" / "mine.pdf")


def test_playtest_says_the_same_in_words_and_in_json():
    report = json.loads(run("playtest", "shrubbery", "--matches", 1, "--json"))
    text = run("playtest", "shrubbery", "--matches", 1)
    assert f"{report['legal_play_share']:.0%} of {report['turns']}" in text
    assert "Asks that win a card" in run("playtest", "birds", "--matches", 1)


def test_playtest_refuses_a_table_that_cannot_be_dealt(tmp_path):
    with pytest.raises(BadInput, match="2 to 4 players"):
        run("playtest", "shrubbery", "--players", 5)
    deck = tmp_path / "tiny.csv"
    deck.write_text("name,color,family,range,feathers\nA,B,C,D,1\n")
    with pytest.raises(BadInput, match="too small to deal"):
        run("playtest", deck)


@pytest.mark.parametrize(
    "command",
    [
        "deck check DECK",
        "deck print DECK -o OUT",
        "deck playtest DECK --matches 1",
        "judge --deck DECK 1 2 3",
        "sim --deck DECK --headless --script SCRIPT",
    ],
)
def test_no_command_guesses_an_encoding_in_silence(birdtable, tmp_path, command):
    files = {name: tmp_path / name for name in ("DECK", "OUT", "SCRIPT")}
    files["DECK"].write_bytes("Nummer;Kategorie;Name;Anzahl\n1;Möwen;Lachmöwe;3\n".encode("cp1252"))
    files["SCRIPT"].write_text("tap 1\n")
    words = [files.get(word, word) for word in command.split()]
    guessed, settled = birdtable(*words), birdtable(*words, "--encoding", "windows-1252")
    assert (guessed.status, settled.status) == (0, 0)
    assert 'guessed to be windows-1252, which gives "Möwen"' in guessed.out + guessed.err
    assert "guessed" not in settled.out + settled.err


@pytest.mark.parametrize(("answer", "status"), [("y", 0), ("n", 2), ("", 2)])
def test_on_a_terminal_a_guess_is_put_to_the_user_before_printing(tmp_path, answer, status):
    deck, pdf = tmp_path / "mine.csv", tmp_path / "mine.pdf"
    deck.write_text("number,category,name\n1,Gulls,Lachmöwe\n", "cp1252")
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    command = [sys.executable, "-c", "from host_tools.cli import main; main()"]
    result = subprocess.run(
        [*command, "deck", "print", deck, "-o", pdf], stdin=terminal, capture_output=True, text=True
    )
    os.close(keyboard)
    os.close(terminal)
    assert '"Lachmöwe"' in result.stderr
    assert (result.returncode, pdf.exists()) == (status, status == 0)
