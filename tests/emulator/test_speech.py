"""What reaches the amplifier of an emulated Pico 2. Piper's stand-in makes the clips."""

import numpy as np
import pytest

from birdtable import voice
from host_tools.bench.drive import installed
from host_tools.emulator import Pico, images_given
from host_tools.emulator.flash import Flash
from host_tools.emulator.images import emulated_board
from host_tools.install.drive_files import Choices
from host_tools.sim.simulator import sticker
from host_tools.sim.tags import Tag
from host_tools.stored import device_deck
from host_tools.voice.audio import read_sound
from host_tools.voice.clip_file import ClipFile
from tests.emulator.boards import EMULATED, both_decks, start
from tests.voice import stand_in

A_PICO = images_given() and emulated_board().title == "Pico"
pytestmark = [*EMULATED, pytest.mark.skipif(A_PICO, reason="only a Pico 2 speaks")]


@pytest.fixture
def flash(monkeypatch, tmp_path):
    stand_in.piper(monkeypatch, tmp_path)
    return installed(both_decks(), Choices("pico-display-2.8", speaker=True))


def heard_at_a_tap(pico):
    """What sounds, each sample at its own time; and the name and fact of the bird."""
    deck = device_deck(both_decks().decks, "shrubbery")
    pico.sound.clear()
    pico.chip.place(tag := Tag(sticker(deck.key(0))))
    pico.run(150)
    pico.chip.lift(tag)
    pico.run(1200)
    heard = np.zeros(2 * voice.RATE)
    for block in pico.sound:
        assert block.rate == pytest.approx(voice.RATE, rel=1e-3)
        at = round((block.time_us - pico.sound[0].time_us) * block.rate / 1e6)
        samples = np.frombuffer(block.samples, "<i2")
        heard[at : at + len(samples)] = samples / 32768
    return heard, (deck.name(0), deck.text(0)[-1])


def test_the_amplifier_gets_the_clips_of_the_tapped_bird(flash):
    clips = ClipFile(flash.read(voice.PATH))
    with Pico(flash=flash) as pico:
        start(pico)
        heard, texts = heard_at_a_tap(pico)
        assert "Traceback" not in pico.output
    heard = np.pad(heard, voice.RATE // 4)
    for text in texts:
        clip = read_sound(clips.read(*clips.find(text)))
        at = np.argmax(np.correlate(heard, clip))
        assert np.corrcoef(heard[at : at + len(clip)], clip)[0, 1] > 0.999
        assert heard[at : at + len(clip)].std() == pytest.approx(clip.std() / 2, rel=0.02)
        heard = heard[at + len(clip) :]
    assert not heard.any(), "the decoder ran on into the next clip"


def test_without_its_clips_the_device_reports_it_and_plays_on(flash):
    image = bytearray(bytes(flash))
    image[image.index(flash.read(voice.PATH)[:64]) + 20] ^= 1
    flash = Flash(bytes(image))
    with Pico(flash=flash) as pico:
        start(pico)
        notice = pico.screen()
        heard, _ = heard_at_a_tap(pico)
        assert "the list of clips is damaged" in pico.output
        assert not heard.any() and pico.screen() != notice and len(pico.boots) == 1
