"""Things that answer an NFC reader, each following the ISO 14443-3 A state machine."""

import random
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

REQA, WUPA = b"\x26", b"\x52"
HLTA = b"\x50\x00\x57\xcd"
LEVEL_CODES = (0x93, 0x95, 0x97)
CASCADE_TAG = b"\x88"
SAK_MORE, SAK_SMART_CARD = 0x04, 0x20


class State(Enum):
    IDLE = "idle"
    READY = "ready"
    ACTIVE = "active"
    HALT = "halt"


class Bits(NamedTuple):
    """A tag's answer. Bit 0 of `value` is the first on air."""

    value: int
    length: int


@lru_cache(maxsize=1024)
def crc_a(data: bytes, preset: int = 0x6363) -> bytes:
    """The two check bytes in their order on air."""
    crc = preset
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc >> 1) ^ 0x8408 if crc & 1 else crc >> 1
    return crc.to_bytes(2, "little")


def cascade_levels(uid: bytes) -> list[bytes]:
    """The UID as it is sent: four bytes and their XOR for each level."""
    parts = []
    while len(uid) > 4:
        parts.append(CASCADE_TAG + uid[:3])
        uid = uid[3:]
    return [p + bytes([p[0] ^ p[1] ^ p[2] ^ p[3]]) for p in [*parts, uid]]


class Tag:
    """A sticker. `weak` makes it inaudible whenever a stronger tag answers too."""

    atqa_high = 0

    def __init__(self, uid: bytes, sak: int = 0) -> None:
        if len(uid) not in (4, 7, 10):
            raise ValueError(f"a UID has 4, 7 or 10 bytes, not {len(uid)}")
        self.uid = bytes(uid)
        self.sak = sak
        self.weak = False
        self._forget()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.uid.hex()})"

    def power_up(self) -> None:
        """The field has just reached the tag."""
        self._forget()

    def _forget(self) -> None:
        self.state = self._fallback = State.IDLE
        self._levels = cascade_levels(self.uid)
        self._level = 0

    def hear(self, frame: bytes, bits: int) -> Bits | None:
        """The answer, if any, to the first `bits` bits of `frame`."""
        if self.state is State.READY:
            if bits >= 16 and frame[0] == LEVEL_CODES[self._level]:
                return self._single_out(frame, bits)
        elif self.state is State.ACTIVE:
            if bits == 32 and frame == HLTA:
                self._fallback = State.HALT
        elif bits == 7 and (frame == WUPA or (frame == REQA and self.state is State.IDLE)):
            self.state, self._level = State.READY, 0
            return Bits(self.atqa_high << 8 | (len(self._levels) - 1) << 6 | 0x04, 16)
        self.state = self._fallback
        return None

    def _single_out(self, frame: bytes, bits: int) -> Bits | None:
        """ANTICOLLISION or SELECT at the tag's own level."""
        own = self._levels[self._level]
        known = bits - 16
        if known < 40 and frame[1] == (bits // 8) << 4 | bits % 8:
            value = int.from_bytes(own, "little")
            if (value ^ int.from_bytes(frame[2:], "little")) & ((1 << known) - 1):
                return None
            return Bits(value >> known, 40 - known)
        if bits != 72 or frame[1:7] != b"\x70" + own or frame[7:] != crc_a(frame[:7]):
            self.state = self._fallback
            return None
        if self._level + 1 < len(self._levels):
            self._level += 1
            sak = bytes([SAK_MORE])
        else:
            self.state = State.ACTIVE
            sak = bytes([self.sak])
        return Bits(int.from_bytes(sak + crc_a(sak), "little"), 24)


class Phone(Tag):
    """Makes up a new UID, starting 08, each time it meets the field."""

    def __init__(self, seed: int = 0) -> None:
        self._random = random.Random(seed)
        super().__init__(b"\x08\0\0\0", SAK_SMART_CARD)

    def power_up(self) -> None:
        self.uid = b"\x08" + self._random.randbytes(3)
        super().power_up()


class BankCard(Tag):
    """Has a fixed 7-byte UID like a sticker's; only its SAK gives it away."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(b"\x04" + random.Random(seed).randbytes(6), SAK_SMART_CARD)


class Type4Sticker(Tag):
    """A DESFire or NTAG 424 with its UID fixed: a smart card's SAK, and ATQA 0344."""

    atqa_high = 3

    def __init__(self, uid: bytes) -> None:
        super().__init__(uid, SAK_SMART_CARD)
