"""What stands in for Piper, which hums a short tune for each text; and for a bird."""

import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import SimpleNamespace as Space
from zlib import crc32

import av
import numpy as np

PIPER_RATE = 22050


def tune(text, seconds=0.1):
    times = np.arange(int(seconds * PIPER_RATE)) / PIPER_RATE
    notes = np.sin(2 * np.pi * (300 + crc32(text.encode()) % 900) * times * (1 + times))
    return np.pad(notes, 3000).astype(np.float32)


def piper(monkeypatch, cache):
    """Returns what it was asked: `fetched` voices, and `spoken` pairs of voice and text."""
    asked = Space(fetched=[], spoken=[])

    def download_voice(name, folder):
        asked.fetched.append(name)
        if "nobody" in name:
            raise OSError("HTTP Error 404: Not Found")
        (folder / f"{name}.onnx").write_text("model")
        (folder / f"{name}.onnx.json").write_text("{}")

    def load(path):
        if path.read_text() != "model" or not Path(f"{path}.json").exists():
            raise RuntimeError("no model")

        def synthesize(text, config):
            assert config.noise_scale == config.noise_w_scale == 0
            assert text.strip() and not set(text) & set("{}\n\t")
            assert not text[-1].isalnum() and not (text.isupper() and len(text) > 4)
            asked.spoken.append((path.stem, text))
            yield Space(audio_float_array=tune(text), sample_rate=PIPER_RATE)

        return Space(synthesize=synthesize)

    module = Space(PiperVoice=Space(load=load), SynthesisConfig=Space)
    module.__spec__ = ModuleSpec("piper", None)
    monkeypatch.setitem(sys.modules, "piper", module)
    monkeypatch.setitem(sys.modules, "piper.download_voices", Space(download_voice=download_voice))
    monkeypatch.setattr("host_tools.voice.synthesis.user_cache_path", lambda name: cache)
    return asked


def record(path, level=0.3):
    """Six seconds in stereo: a low rumble, and from the fourth a second's whistle at 3 kHz."""
    times = np.arange(6 * 48000) / 48000
    whistle = np.sin(2 * np.pi * 3000 * times) * ((times > 4) & (times < 5))
    sound = (level * (whistle + 0.5 * np.sin(2 * np.pi * 50 * times))).astype(np.float32)
    with av.open(path, "w") as file:
        stream = file.add_stream(file.default_audio_codec, rate=48000, layout="stereo")
        frame = av.AudioFrame.from_ndarray(np.stack([sound, sound]), "fltp", "stereo")
        frame.sample_rate = 48000
        file.mux(stream.encode(frame) + stream.encode(None))
    return path
