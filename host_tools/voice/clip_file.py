"""The clips as one file on the drive. birdtable.voice.Clips reads it."""

import io
import struct
from binascii import crc32
from collections.abc import Mapping
from itertools import count

from birdtable.voice import ENTRY, HEAD, KEY_BITS, MAGIC, Clips, words

_END = b"\xff" * 4  # an MP3 header that cannot be, at which the decoder stops
_TAIL = bytes(2048)  # it reads this far ahead, and would rewind a file that ended there
OVERHEAD = 4 + struct.calcsize(ENTRY) + len(_END)  # for each clip


def clip_file(clips: Mapping[str, bytes]) -> bytes:
    """Of texts that share a clip, the first is kept."""
    sounds: dict[tuple[bytes, ...], bytes] = {}
    for text, sound in clips.items():
        sounds.setdefault(tuple(words(text)), sound + _END)
    seed = next(it for it in count() if len({_key(text, it) for text in sounds}) == len(sounds))
    keys = struct.pack(f">{len(sounds)}I", *(_key(text, seed) for text in sounds))
    start = struct.pack(HEAD, MAGIC, len(sounds), seed, 0)[:-4]
    head = struct.pack(HEAD, MAGIC, len(sounds), seed, crc32(keys, crc32(start)))
    entries, at = b"", len(head + keys) + struct.calcsize(ENTRY) * len(sounds)
    for sound in sounds.values():
        entries += struct.pack(ENTRY, at, len(sound), crc32(sound))
        at += len(sound)
    return b"".join([head, keys, entries, *sounds.values(), _TAIL])


class ClipFile(Clips):
    """Such a file, read on the computer."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._data = data

    def read(self, clip: int) -> bytes:
        start, length = self.place(clip)
        return self._data[start : start + length - len(_END)]


def _key(text: tuple[bytes, ...], key: int) -> int:
    for word in text:
        key = crc32(word, key) & KEY_BITS
    return key
