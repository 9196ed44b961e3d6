"""Sound as the device plays it: mono at 16 kHz, trimmed, level, and in MP3."""

import io
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

from birdtable.voice import RATE
from host_tools.errors import BadInput

Samples = NDArray[np.float32]

SPEECH_BITS, SONG_BITS = 24_000, 32_000  # a second; song needs the treble
SONG_SECONDS = 2
_SEARCHED_SECONDS = 120
_WINDOW = RATE // 100
_DELAY = 1105  # samples of silence that MP3 puts first
_LOUDNESS, _PEAK = 0.2, 0.9
# No playlists, since they name other files.
_FORMATS = {"format_whitelist": "wav,mp3,flac,ogg,mov,aac,aiff"}


def resampled(samples: Samples, rate: int) -> Samples:
    resampler = av.AudioResampler("flt", "mono", RATE)
    frames = resampler.resample(_frame(samples, rate)) + resampler.resample(None)
    return _joined(frames)


def read_sound(source: Path | bytes) -> Samples:
    """The first two minutes. Raises BadInput, in words that follow the file's name."""
    resampler, frames, length = av.AudioResampler("flt", "mono", RATE), [], 0
    try:
        with (
            io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file,
            av.open(file, "r", container_options=_FORMATS, metadata_errors="ignore") as sound,
        ):
            for frame in sound.decode(audio=0):
                frames += (new := resampler.resample(frame))
                length += sum(it.samples for it in new)
                if length > _SEARCHED_SECONDS * RATE:
                    break
        return _joined(frames + resampler.resample(None))
    except (av.FFmpegError, IndexError, ValueError) as error:
        raise BadInput("is damaged, or is no WAV, MP3, M4A, FLAC, Ogg or AIFF sound") from error
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from error


def song(samples: Samples) -> bytes:
    """The loudest two seconds. Wind and traffic lie below the birds, and do not count."""
    spectrum = np.fft.rfft(samples)
    spectrum[: 200 * len(samples) // RATE] = 0
    samples = np.fft.irfft(spectrum, len(samples)).astype(np.float32)
    length = SONG_SECONDS * RATE
    if len(samples) > length:
        energy = np.cumsum(np.square(samples, dtype=np.float64))
        start = int(np.argmax(energy[length:] - energy[:-length]))
        samples = samples[start : start + length]
    return clip(samples, SONG_BITS)


def clip(samples: Samples, bits: int = SPEECH_BITS) -> bytes:
    """Bare MP3 frames, so that clips can be joined. Empty for silence."""
    windows = samples[: len(samples) // _WINDOW * _WINDOW].reshape(-1, _WINDOW)
    power = np.sqrt(np.square(windows).mean(axis=1))
    if not (power > 1e-4).any():
        return b""
    loud = np.flatnonzero(power > power.max() / 50)
    kept = windows[max(0, loud[0] - 1) : loud[-1] + 2].flatten()
    kept *= min(_LOUDNESS / np.sqrt(np.square(power[loud]).mean()), _PEAK / np.abs(kept).max())
    fade = np.linspace(0, 1, _WINDOW // 2)
    kept[: len(fade)] *= fade
    kept[-len(fade) :] *= fade[::-1]
    coder = av.CodecContext.create("libmp3lame", "w")
    assert isinstance(coder, av.AudioCodecContext)
    coder.sample_rate, coder.layout, coder.format, coder.bit_rate = RATE, "mono", "fltp", bits
    # Frames that borrow no bits can stand alone, so the silent ones at both ends can go.
    coder.options = {"reservoir": "0"}
    frames = coder.encode(_frame(kept, RATE)) + coder.encode(None)
    return b"".join(map(bytes, frames[1 : -(-(len(kept) + _DELAY) // coder.frame_size)]))


def _frame(samples: Samples, rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(samples[None, :], "flt", "mono")
    frame.sample_rate = rate
    return frame


def _joined(frames: list[av.AudioFrame]) -> Samples:
    return np.nan_to_num(np.concatenate([it.to_ndarray()[0] for it in frames], dtype=np.float32))
