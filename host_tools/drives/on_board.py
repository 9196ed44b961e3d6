"""Runs on the board, sent as text by link.py. It needs nothing that is on the drive.

mpremote's own listing and copying rely on what CircuitPython lacks, such as os.ilistdir.
"""

import os
import sys
from binascii import a2b_base64, b2a_base64, crc32

import board
import displayio
import microcontroller
import storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BLOCK = 512
BLANK = b"\xff" * BLOCK
nvm: "Any" = microcontroller.nvm
writing: "Any" = None

displayio.release_displays()  # or all that is printed here would be drawn there too, slowly


def facts() -> "list[Any]":
    uid = bytes(microcontroller.cpu.uid).hex().upper()
    version = os.uname().version.split()[0]
    mpy = getattr(sys.implementation, "_mpy", None)
    return [version, board.board_id, uid, not storage.getmount("/").readonly, mpy]


def survey(paths: "list[str]") -> "list[Any]":
    found = []
    while paths:
        path = paths.pop()
        try:
            status = os.stat("/" + path)
        except OSError:
            continue
        if status[0] & 0x4000:
            paths += [(path + "/" + name).lstrip("/") for name in os.listdir("/" + path)]
            continue
        crc = 0
        with open("/" + path, "rb") as file:
            while data := file.read(4096):
                crc = crc32(data, crc)
        found.append([path, status[6], crc])
    return found


def blocks(path: str, start: int, most: int) -> "list[Any]":
    """Where it stopped, the CRC up to there, and up to `most` blocks that are not blank."""
    found: list[Any] = []
    crc = 0
    with open("/" + path, "rb") as file:
        file.seek(start)
        while len(found) < most and (data := file.read(BLOCK)):
            if data != BLANK:
                found.append([start, b2a_base64(data).decode().strip()])
            start += len(data)
            crc = crc32(data, crc)
    return [start, crc, found]


def checked(text: str, crc: int) -> bytes:
    data = a2b_base64(text)
    if crc32(data) != crc:
        raise ValueError("the data was damaged on its way")
    return data


def begin(path: str, mode: str) -> None:
    global writing
    parts = path.split("/")
    for depth in range(1, len(parts)):
        if parts[depth - 1] not in os.listdir("/" + "/".join(parts[: depth - 1])):
            os.mkdir("/" + "/".join(parts[:depth]))
    writing = open("/" + path, mode)  # noqa: SIM115


def put(at: int, text: str, crc: int) -> None:
    data = checked(text, crc)
    writing.seek(at)
    writing.write(data)


def put_blank(at: int, size: int) -> None:
    writing.seek(at)
    writing.write(b"\xff" * size)


def close() -> None:
    writing.close()


def sync() -> None:
    os.sync()


def rename(path: str, new: str) -> None:
    os.rename("/" + path, "/" + new)


def remove(path: str) -> None:
    os.remove("/" + path)
    while (path := path.rpartition("/")[0]) and not os.listdir("/" + path):
        os.rmdir("/" + path)


def room() -> "list[int]":
    status = os.statvfs("/")
    return [status[0] * status[3], status[0]]


def read_nvm(size: int) -> "list[Any]":
    data = nvm[0:size]
    return [b2a_base64(data).decode().strip(), crc32(data)]


def write_nvm(text: str, crc: int) -> None:
    data = checked(text, crc)
    nvm[0 : len(data)] = data
