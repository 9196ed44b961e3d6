"""The file of clips, and a voice whose loudspeaker takes its time."""

import pytest

from birdtable.voice import Voice
from host_tools.voice.clip_file import ClipFile, clip_file
from tests.support.table import Table

TEXTS = ["Wood Thrush", "Wood", "Thrush is", "is not", "Number", "1", "SONG BIRDS", "Größe"]
FILE = clip_file({text: f"<{text}>".encode() for text in TEXTS})


class Slow:
    def __init__(self):
        self.playing, self.played = False, []

    def play(self, start, level):
        mp3 = FILE[start:].partition(b"\xff\xff\xff\xff")[0]
        assert not self.playing and mp3.startswith(b"<") and 0 < level <= 1
        self.playing = True
        self.played.append(mp3)

    def stop(self):
        self.playing = False


def voiced(file):
    table, out, faults = Table(), Slow(), []
    voice = Voice(table.sim.device.shell, ClipFile(file), out, faults.append)
    table.sim.app.voice = voice
    return table, out, faults


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("wood thrush!", "<Wood Thrush>"),
        ("Wood Thrush is not.", "<Wood Thrush><is not>"),
        ("Wood Thrush is", "<Wood><Thrush is>"),
        ("¿Größe 1 ?", "<Größe><1>"),
        ("Wood Thrush sings", ""),
        ("Number 11", ""),
        ("...", ""),
    ],
)
def test_a_text_is_said_whole_or_not_at_all(text, heard):
    clips = ClipFile(FILE)
    assert b"".join(map(clips.read, clips.find(text))).decode() == heard


def test_no_damage_makes_a_wrong_sound():
    places = range(len(FILE.rstrip(b"\0")))
    flipped = [FILE[:at] + bytes([FILE[at] ^ 4]) + FILE[at + 1 :] for at in places]
    for file in flipped + [FILE[:at] for at in places]:
        with pytest.raises(ValueError):
            clips = ClipFile(file)
            for text in TEXTS:
                assert clips.read(*clips.find(text)) == f"<{text}>".encode()


def test_speech_holds_nothing_up_and_an_input_cuts_it_short():
    table, out, _ = voiced(FILE)
    table.touch(0, game="birds")
    assert out.played == [b"<Wood Thrush>"] and table.kind == "Card"
    for _ in range(2):
        out.playing = False
        table.sim.settle()
    assert out.played[1:] == [b"<Number>", b"<1>"]
    table.press("undo")
    assert not out.playing and len(out.played) == 3


def test_a_damaged_clip_is_passed_over_and_reported_once():
    table, out, faults = voiced(FILE.replace(b"<Wood Thrush>", b"<Wood Thrash>"))
    table.touch(0, 0, game="birds")
    assert out.played == [b"<Number>"] * 2
    assert [str(fault) for fault in faults] == ["a clip is damaged"]
