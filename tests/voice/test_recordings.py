"""The owner's recordings: finding them, and what is made of them."""

import av
import numpy as np
import pytest

from birdtable.voice import RATE
from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput
from host_tools.voice.audio import read_sound
from host_tools.voice.recordings import find_recordings, named_recordings, song_clip
from tests.support.table import deck
from tests.voice.stand_in import record


@pytest.mark.parametrize("suffix", ["wav", "mp3", "m4a", "flac", "opus", "aiff"])
@pytest.mark.parametrize("level", [0.02, 0.5])
def test_the_song_is_found_trimmed_and_levelled(tmp_path, suffix, level):
    heard = read_sound(song_clip(record(tmp_path / f"bird.{suffix}", level)))
    assert 1 < len(heard) / RATE < 1.25
    assert np.argmax(abs(np.fft.rfft(heard))) * RATE / len(heard) == pytest.approx(3000, abs=5)
    assert heard.std() == pytest.approx(0.18, abs=0.025)


def test_what_is_no_song_is_refused_by_name(tmp_path):
    whole = record(tmp_path / "whole.m4a").read_bytes()
    (tmp_path / "cut.m4a").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "empty.wav").write_bytes(b"")
    (tmp_path / "list.mp3").write_text("ffconcat version 1.0\nfile whole.m4a\n")
    record(tmp_path / "silent.wav", 0)
    with av.open(tmp_path / "bare.wav", "w") as file:
        file.add_stream("pcm_s16le", rate=RATE)
        file.start_encoding()
    for name in ("cut.m4a", "empty.wav", "list.mp3", "silent.wav", "bare.wav", "gone.wav"):
        with pytest.raises(BadInput, match=name):
            song_clip(tmp_path / name)


def test_files_are_named_by_bird_or_id(tmp_path):
    for name in (
        "american_robin.MP3",
        "b01.wav",
        "Dodo.ogg",
        "credits.txt",
        "._b01.wav",
        "S05.wma",
    ):
        (tmp_path / name).touch()
    decks = [deck("birds"), deck("shrubbery")]
    found, warnings = find_recordings(tmp_path, decks)
    names = {bird: path.name for bird, path in found.items()}
    assert names == {"American Robin": "american_robin.MP3", "Wood Thrush": "b01.wav"}
    assert ["Dodo.ogg" in warnings[0], "S05.wma" in warnings[1]] == [True, True]
    assert len(warnings) == 2
    (tmp_path / "Wood Thrush.flac").touch()
    with pytest.raises(BadInput, match="both for Wood Thrush"):
        find_recordings(tmp_path, decks)


def test_a_sound_column_names_files_beside_the_deck(tmp_path):
    (folder := tmp_path / "deck").mkdir()
    for path in (folder / "Tweet.mp3", tmp_path / "private.mp3"):
        path.touch()
    rows = ["1,A,Tit,tweet", "1,A,Wren,../private.mp3", "1,A,Jay,"]
    (folder / "deck.csv").write_text("\n".join(["number,category,name,Sound", *rows]))
    found = read_deck(folder / "deck.csv")
    assert named_recordings(found) == {"Tit": folder / "Tweet.mp3"}
    assert [it for it in found.warnings if "sound" in it.lower()] == [
        'row 3, column "sound": "../private.mp3" is not in the deck\'s folder, or in one below it'
    ]
