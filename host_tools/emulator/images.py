"""The two images that the user downloads: CircuitPython and the RP2040's boot ROM."""

import os
import re
import struct
from pathlib import Path

from host_tools.board.boards import RP2040
from host_tools.board.uf2 import read_uf2
from host_tools.errors import BadInput

FLASH_SIZE = 2 * 1024 * 1024
PROGRAM_SIZE = 0xFF000
ROM_SIZE = 0x4000
_DOWNLOADS = {
    "BIRDTABLE_UF2": "the .uf2 from https://circuitpython.org/board/raspberry_pi_pico/",
    "BIRDTABLE_BOOTROM": "b1.elf from https://github.com/raspberrypi/pico-bootrom-rp2040/releases",
}


def images_given() -> bool:
    """Whether the environment names both images. A wrong name is reported when it is used."""
    return all(os.environ.get(variable) for variable in _DOWNLOADS)


def _read(variable: str) -> bytes:
    if not os.environ.get(variable):
        raise BadInput(f"{variable} is not set. The emulator needs {_DOWNLOADS[variable]}")
    try:
        return Path(os.environ[variable]).read_bytes()
    except OSError as error:
        raise _wrong(variable, error.strerror or "cannot be read") from None


def _wrong(variable: str, cause: str) -> BadInput:
    return BadInput(f"{os.environ[variable]} ({variable}): {cause}. Use {_DOWNLOADS[variable]}")


def circuitpython() -> bytes:
    """The part of the flash before nvm, as copying the UF2 to a blank board leaves it."""
    try:
        return flashed(_read("BIRDTABLE_UF2"))[:PROGRAM_SIZE]
    except ValueError as error:
        raise _wrong("BIRDTABLE_UF2", str(error)) from None


def flashed(uf2: bytes) -> bytes:
    """A blank Pico's flash once this file has been copied to it. ValueError if it cannot be."""
    family, flash = read_uf2(uf2)
    if family != RP2040 or len(flash) > FLASH_SIZE:
        raise ValueError("not for a plain RP2040 Pico")
    return flash.ljust(FLASH_SIZE, b"\xff")


def boot_rom() -> bytes:
    """The 16 KB of ROM, from an ELF file, a raw dump or rp2040js's demo/bootrom.ts."""
    rom = _read("BIRDTABLE_BOOTROM")
    if rom.startswith(b"\x7fELF"):
        try:
            rom = _loaded(rom)
        except struct.error:
            raise _wrong("BIRDTABLE_BOOTROM", "the ELF file is cut short") from None
    elif listing := re.search(rb"Uint32Array\(\s*\[(.*?)\]", rom, re.DOTALL):
        words = re.findall(rb"0x([0-9a-fA-F]{1,8})", listing[1])
        rom = b"".join(int(word, 16).to_bytes(4, "little") for word in words)
    if rom[0x10:0x13] != b"Mu\x01" or len(rom) > ROM_SIZE:
        raise _wrong("BIRDTABLE_BOOTROM", "not an RP2040 boot ROM")
    return rom.ljust(ROM_SIZE, b"\0")


def _loaded(elf: bytes) -> bytes:
    rom = bytearray(ROM_SIZE)
    table, entry_size, entries = struct.unpack_from("<28xI10xHH", elf)
    for entry in range(entries):
        kind, offset, address, size = struct.unpack_from("<II4xII", elf, table + entry * entry_size)
        if kind == 1 and address + size <= ROM_SIZE:
            (rom[address : address + size],) = struct.unpack_from(f"{size}s", elf, offset)
    return bytes(rom)
