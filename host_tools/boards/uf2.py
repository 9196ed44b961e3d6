"""Reading a UF2 file."""

import struct
from typing import NamedTuple

FLASH_ADDRESS = 0x10000000
_LARGEST = 16 << 20
_ANY_CHIP = 0xE48BFF57  # picotool adds one such block to a file for the RP2350


class Uf2(NamedTuple):
    family: int
    flash: bytes
    """From the flash's first byte to the last that the file writes, with FF in the gaps."""


def read_uf2(data: bytes) -> Uf2:
    """Raises ValueError, with the cause."""
    if not data or len(data) % 512:
        raise ValueError("not a whole UF2 file")
    flash, families = bytearray(), set()
    for at in range(0, len(data), 512):
        magic, address, size, total, family = struct.unpack_from("<4s8xII4xII", data, at)
        offset = address - FLASH_ADDRESS
        if magic != b"UF2\n" or size > 476:
            raise ValueError(f"block {at // 512} is not a UF2 block")
        if family == _ANY_CHIP:
            continue
        if not 0 <= offset < _LARGEST:
            raise ValueError(f"block {at // 512} is not for an RP2040 or RP2350")
        if total > len(data) // 512:
            raise ValueError("the file is cut short")
        families.add(family)
        flash += b"\xff" * (offset - len(flash))
        flash[offset : offset + size] = data[at + 32 : at + 32 + size]
    if len(families) != 1:
        raise ValueError("it is not for one kind of chip")
    return Uf2(families.pop(), bytes(flash))
