"""The clips as one file on the drive. birdtable.voice.Clips reads it."""

import struct
from binascii import crc32
from collections.abc import Mapping
from itertools import count

from birdtable.voice import ENTRY, HEAD, KEY_BITS, MAGIC, words

OVERHEAD = 4 + struct.calcsize(ENTRY)  # for each clip


def clip_file(clips: Mapping[str, bytes]) -> bytes:
    """Of texts that share a clip, the first is kept."""
    sounds: dict[tuple[bytes, ...], bytes] = {}
    for text, sound in clips.items():
        sounds.setdefault(tuple(words(text)), sound)
    seed = next(it for it in count() if len({_key(text, it) for text in sounds}) == len(sounds))
    keys = struct.pack(f">{len(sounds)}I", *(_key(text, seed) for text in sounds))
    start = struct.pack(HEAD, MAGIC, len(sounds), seed, 0)[:-4]
    head = struct.pack(HEAD, MAGIC, len(sounds), seed, crc32(keys, crc32(start)))
    entries, at = b"", len(head) + OVERHEAD * len(sounds)
    for sound in sounds.values():
        entries += struct.pack(ENTRY, at, len(sound), crc32(sound))
        at += len(sound)
    return b"".join([head, keys, entries, *sounds.values()])


def _key(text: tuple[bytes, ...], key: int) -> int:
    for word in text:
        key = crc32(word, key) & KEY_BITS
    return key
