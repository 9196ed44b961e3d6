"""The simulated loudspeaker. Its clips are their own texts, so it needs no synthesizer."""

import io
from collections import deque
from collections.abc import Iterable, Mapping

from birdtable.shell import Shell
from birdtable.voice import SONG, Clips, Voice
from host_tools.art.drive import installed
from host_tools.voice.clip_file import clip_file
from host_tools.voice.phrases import deck_phrases, own_phrases


def written_clips(
    decks: Mapping[str, bytes], language: str, names: Iterable[str], recorded: Iterable[str]
) -> bytes:
    """The clips that `install` would give this device. Facts depend on room, so none."""
    found = list(installed(decks).values())
    texts = own_phrases(language, found, names)
    texts += [text for deck in found for text in deck_phrases(deck)]
    texts += [SONG + name for name in recorded]
    return clip_file({text: text.encode() for text in texts})


class HeardVoice(Voice):
    """Notes each text in `said`, or in `unsaid` if it has no clips."""

    def __init__(self, shell: Shell, clips: bytes, said: deque[str], unsaid: set[str]) -> None:
        super().__init__(shell, Clips(io.BytesIO(clips)), _Instant(), _raise)
        self._said, self._unsaid = said, unsaid

    def say(self, text: str) -> bool:
        spoken = super().say(text)
        if spoken:
            self._said.append(text)
        elif not text.startswith(SONG):
            self._unsaid.add(text)
        return spoken


class _Instant:
    playing = False

    def play(self, start: int, level: float) -> None:
        pass

    def stop(self) -> None:
        pass


def _raise(error: Exception) -> None:
    raise error
