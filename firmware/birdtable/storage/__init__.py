"""What survives a power cut, and the decks on the drive. docs/storage.md has the formats."""

import json
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Why the store is not saving.
READ_ONLY = "read_only"
NO_FILE = "no_file"
NEWER = "newer"
DAMAGED = "damaged"
FAILED = "failed"

MOST_PLAYERS = 24

Remembered = namedtuple("Remembered", ("name", "bird", "token"))


def packed(value: "Any") -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
