"""Piper speaks the phrases. Voices and clips are kept in the user's cache folder."""

import re
import tempfile
from contextlib import suppress
from functools import cached_property
from hashlib import file_digest, sha256
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from host_tools.errors import BadInput
from host_tools.files import write_whole

VOICES = {
    "en": "en_US-ljspeech-medium",
    "de": "de_DE-thorsten-medium",
    "fr": "fr_FR-siwis-medium",
    "es": "es_ES-davefx-medium",
}
_NAME = re.compile(r"[a-z]{2,3}_[A-Z]{2}-\w+-\w+")
_RECIPE = "4"  # raise it when a change here or in audio.py should make the clips anew


def need(*modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise BadInput(
            "making speech needs Piper. Install Birdtable again with its speech extra: "
            'in the checkout, `pip install -e ".[speech]"`'
        )


def checked_voice(given: str) -> str:
    """A voice's name, or the whole path of its file."""
    if given.lower().endswith(".onnx"):
        for path in (given, given + ".json"):
            if not Path(path).is_file():
                raise BadInput(f"{path}: no such file. A voice is a .onnx and a .onnx.json file")
        return str(Path(given).resolve())
    if not _NAME.fullmatch(given):
        raise BadInput(f"--voice: {given!r} is neither a .onnx file nor a name like {VOICES['en']}")
    return given


class Speaker:
    """One voice. Piper is loaded only for a phrase that the cache lacks."""

    def __init__(self, voice: str) -> None:
        self._voice = voice

    def clip(self, text: str) -> bytes:
        """Empty if the voice can make nothing of it."""
        name = sha256(f"{_RECIPE}\n{self._mark}\n{text}".encode()).hexdigest()[:32]
        path = user_cache_path("birdtable") / "speech" / f"{name}.mp3"
        with suppress(OSError):
            return path.read_bytes()
        need("piper", "av")
        made = self._spoken(text)
        with suppress(OSError, BadInput):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, made)
        return made

    def _spoken(self, text: str) -> bytes:
        from piper import SynthesisConfig

        from host_tools.voice import audio

        # Capitals would be spelled out, and with no stop the last word is cut short.
        text = text.capitalize() if text.isupper() else text
        text += "." if text[-1].isalnum() else ""
        # The same clip every time, and a little brisk, which leaves room for quicker letters.
        steady = SynthesisConfig(noise_scale=0, noise_w_scale=0, length_scale=0.9)
        chunks = list(self._piper.synthesize(text, steady))
        if not chunks:
            return b""
        samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
        return audio.clip(audio.resampled(samples, chunks[0].sample_rate))

    @cached_property
    def _mark(self) -> str:
        if _NAME.fullmatch(self._voice):
            return self._voice
        try:
            with open(self._voice, "rb") as file:
                return file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise BadInput(f"{self._voice}: cannot be read: {error.strerror}") from error

    @cached_property
    def _piper(self) -> Any:
        if not _NAME.fullmatch(self._voice):
            return _load(Path(self._voice))
        path = user_cache_path("birdtable") / "voices" / f"{self._voice}.onnx"
        if not path.exists():
            _fetch(path)
        return _load(path)


def _fetch(path: Path) -> None:
    """The voice takes its place only once it has proved whole."""
    from piper.download_voices import download_voice

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            download_voice(path.stem, Path(folder))
            _load(Path(folder, path.name))
            for name in (f"{path.name}.json", path.name):
                Path(folder, name).replace(path.with_name(name))
    except (OSError, HTTPException) as error:
        raise BadInput(
            f"the voice {path.stem} could not be fetched: {error}. "
            "Check its name and the network, or give a voice's .onnx file with --voice"
        ) from error


def _load(path: Path) -> Any:
    from piper import PiperVoice

    try:
        return PiperVoice.load(path)
    except Exception as error:  # onnxruntime's errors have no other base
        raise BadInput(f"{path}: this is not a whole Piper voice") from error
