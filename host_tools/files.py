"""Reading and saving a user's file on this computer."""

import errno
import os
import re
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from host_tools.errors import BadInput

MB = 1 << 20


class Kind(NamedTuple):
    """A kind of file that a command writes."""

    name: str
    start: bytes
    """A regular expression for how such a file begins."""


BACKUP = Kind("a Birdtable backup", rb"PK\x03\x04.*backup\.json")
UF2 = Kind("a UF2 file", rb"UF2\n")
PDF = Kind("a PDF", rb"%PDF-")
PNG = Kind("a PNG picture", rb"\x89PNG")
TRACE = Kind("a trace", rb'\{[^\n]*"kind": "(tag|press|flash|cut|noise)"')
SCREENS = Kind("a list of screens", rb'\{"(step|events)": ')
RECORD = Kind("a record", rb'\{"format": \d+, "game": "\w+", "players"')
DECK_CSV = Kind("an exported deck", rb'\xef\xbb\xbf"id","(number|name)",')
SCORES_CSV = Kind("a table of scores", rb'(\xef\xbb\xbf)?"?number\W+game\W+state\W')
SCORE_SHEET = Kind("a score sheet", rb"<!doctype html>.*<title>[^<]*Birdtable")


def read_whole(path: Path, most: int) -> bytes:
    """Refuses a file of more than `most` bytes without reading the rest of it."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from error
    if len(data) > most:
        raise BadInput(f"{path}: too large: such a file may have {most / MB:g} MB at most")
    return data


def check_kind(path: Path, kind: Kind) -> None:
    """Refuses to let a file of `kind` replace one of another. An empty file is of every kind."""
    try:
        if not os.path.isfile(path):
            return
        with path.open("rb") as file:
            start = file.read(4096)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from error
    if start and not re.match(kind.start, start, re.DOTALL):
        raise BadInput(
            f"{path}: this file is not {kind.name}, so it is left as it is. Choose another name."
        )


def write_whole(path: Path, data: bytes, kind: Kind | None = None, private: bool = False) -> None:
    """The old file stands until the new one is whole, and a failure leaves nothing behind.

    Give `kind` wherever the user chose the path. A `private` file is for its owner alone to read.
    """
    if kind:
        check_kind(path, kind)
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            path.write_bytes(data)  # a pipe or a terminal must not be replaced
        else:
            _replace(Path(os.path.realpath(path)), data, private)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from error


def _replace(path: Path, data: bytes, private: bool) -> None:
    old = os.path.exists(path)
    if old and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    partial = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        partial.touch(0o600 if private else 0o666, exist_ok=False)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old and not private:
            with suppress(OSError):  # FAT has no modes
                shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()
