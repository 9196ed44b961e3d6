"""Saving a user's file on this computer."""

import os
from pathlib import Path

from host_tools.errors import BadInput


def write_whole(path: Path, data: bytes) -> None:
    """The old file stands until the new one is whole."""
    partial = path.with_name(path.name + ".part")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from error
