"""Saving a user's file on this computer."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from host_tools.errors import BadInput


def write_whole(path: Path, data: bytes) -> None:
    """The old file stands until the new one is whole, and a failure leaves nothing behind."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            path.write_bytes(data)  # a pipe or a terminal must not be replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from error


def _replace(path: Path, data: bytes) -> None:
    old = os.path.exists(path)
    if old and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    partial = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            with suppress(OSError):  # FAT has no modes
                shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()
