"""What survives a power cut, and the decks on the drive. docs/storage.md has the formats.

Adding a move and looking up a sticker need only `page`, `store` and `decks`. The other modules
are reached as `storage.players`, and keep no state, so that the loader may drop them.
"""

from birdtable.loader import on_demand

__getattr__ = on_demand(__name__)

# Why the store is not saving.
READ_ONLY = "read_only"
NO_FILE = "no_file"
NEWER = "newer"
DAMAGED = "damaged"
FAILED = "failed"
CUT_RESTORE = "cut_restore"

MOST_PLAYERS = 24
