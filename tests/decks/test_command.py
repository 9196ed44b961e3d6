"""`birdtable deck`, as a user runs it."""

import json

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


def test_check_reports_contents_and_warnings():
    text = run("check", "birds-misprint")
    assert "TROPICAL BIRDS (7)" in text and "Warning: this is the known misprint" in text
    checked = json.loads(run("check", "shrubbery", "--json"))
    assert list(checked) == ["game", "cards", "warnings"]
    assert checked["cards"][0]["feathers"] == 4


def test_print_writes_a_pdf_but_not_over_the_deck(tmp_path):
    deck, pdf = tmp_path / "mine.csv", tmp_path / "mine.pdf"
    run("new", deck)
    run("print", deck, "-o", pdf, "--paper", "Letter")
    assert [page.get_size() for page in pypdfium2.PdfDocument(pdf)] == [(612, 792)] * 5
    with pytest.raises(BadInput, match="is the deck itself"):
        run("print", deck, "-o", deck)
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
