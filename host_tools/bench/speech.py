"""A Pico 2 with a speaker: how soon it speaks, what that costs, and how well it is understood."""

import re
from itertools import pairwise

import numpy as np

from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.voice import BUFFER, RATE
from host_tools.bench import tour
from host_tools.bench.drive import new_device
from host_tools.bench.figure import HOST, Figure, Figures, emulated, percentile
from host_tools.bench.memory import last_round
from host_tools.bench.probe import Watched, watched
from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput
from host_tools.languages import ENGLISH
from host_tools.sim.autoplayer import Hand
from host_tools.voice.phrases import deck_phrases, distinct, own_phrases
from host_tools.voice.synthesis import VOICES, Speaker, need

_LAG_US = 1e6 * BUFFER / 2 / RATE  # by then, speech that was cut short has ended
_AUDIBLE = 100  # of 32,767
_PATIENCE_MS = 1000


class Listening(Watched):
    """Goes on as soon as speech has begun, so that nearly every input cuts it short."""

    def _time(self, action: str, start_us: int) -> None:
        first = next((it.start_us for it in self.pico.bursts if it.end_us > start_us), None)
        super()._time(action, start_us)
        if self.said and first:
            self.speech_ms.append((self._first_sound(first + _LAG_US) - start_us) / 1000)
        self.said.clear()

    def _first_sound(self, after_us: float) -> float:
        for _ in range(_PATIENCE_MS // 20):
            for block in self.pico.sound[-20:]:
                samples = np.frombuffer(block.samples, "<i2").astype(int)
                times = block.time_us + np.flatnonzero(abs(samples) > _AUDIBLE) * 1e6 / block.rate
                if len(later := times[times > after_us]):
                    return float(later[0])
            self.pico.run(20)
        raise RuntimeError(f"the Pico did not say {list(self.said)}")


def speech() -> Figures:
    """The tour of `latency`."""
    stored = new_device(read_deck(SHRUBBERY), read_deck(BIRDS))
    with watched(stored, speaker=True, kind=Listening) as run:
        tour.whole_tour(Hand(run))
    screens = [screen.ms for screen in run.screens]
    figures = {"speech_chirp_p95": percentile(run.chirps, 95)}
    for name, percent in (("median", 50), ("p95", 95), ("max", 100)):
        figures[f"speech_screen_{name}"] = percentile(screens, percent)
        figures[f"speech_start_{name}"] = percentile(run.speech_ms, percent)
    # A block that is late by less than its length was held up. Longer waits are silence.
    steps = [(b.time_us - a.time_us) / (_LAG_US / 2) for a, b in pairwise(run.pico.sound)]
    return {name: emulated(round(ms), "ms") for name, ms in sorted(figures.items())} | {
        "speech_starts": emulated(len(run.speech_ms), "times"),
        "speech_gaps": emulated(sum(1.02 < step < 1.98 for step in steps), "times"),
    }


def speech_heap() -> Figures:
    run = last_round(read_deck(SHRUBBERY), speaker=True, seat=0)
    return {"free_heap_speech": emulated(min(rest.free_heap for rest in run.rests), "bytes")}


def understood() -> Figures:
    """PocketSphinx hears each English clip, and chooses among all those that it has words for."""
    need("av")
    try:
        from pocketsphinx import Decoder
    except ImportError as error:
        raise BadInput('this needs a recognizer: `pip install -e ".[listening]"`') from error
    from host_tools.voice.audio import read_sound

    decks, speaker = [read_deck(BIRDS), read_deck(SHRUBBERY)], Speaker(VOICES[ENGLISH])
    texts = distinct(
        [*own_phrases(ENGLISH, decks, ()), *(x for it in decks for x in deck_phrases(it))]
    )
    ear = Decoder(lm=None, loglevel="FATAL")
    plain = {text: " ".join(re.findall(r"[a-z']+", _spelled(text).lower())) for text in texts}
    known = {text: it for text, it in plain.items() if all(map(ear.lookup_word, it.split()))}
    choices = " | ".join(sorted(set(known.values())))
    ear.add_jsgf_string("clips", f"#JSGF V1.0; grammar clips; public <clip> = {choices};")
    ear.activate_search("clips")
    right = 0
    for text, wanted in known.items():
        samples = np.pad(read_sound(speaker.clip(text)), RATE // 8).clip(-1, 1)
        ear.start_utt()
        ear.process_raw((samples * 32767).astype("<i2").tobytes(), full_utt=True)
        ear.end_utt()
        right += bool(ear.hyp() and ear.hyp().hypstr == wanted)
    return {
        "clips": Figure(len(texts), "clips", HOST),
        "clips_tried": Figure(len(known), "clips", HOST),
        "clips_understood": Figure(round(100 * right / len(known), 1), "%", HOST),
    }


def _spelled(text: str) -> str:
    if not text.isdecimal():
        return text
    ones = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    names = f"{ones} fifteen sixteen seventeen eighteen nineteen".split()
    if int(text) < len(names):
        return names[int(text)]
    return {"2": "twenty", "3": "thirty"}[text[0]] + " " + names[int(text[1])].removeprefix("zero")
