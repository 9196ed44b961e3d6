"""Names given with `--players`."""

import unicodedata

from birdtable.pages import LONGEST_NAME
from birdtable.storage import MOST_PLAYERS
from host_tools.errors import BadInput


def read_names(text: str | None) -> list[str]:
    """From names with commas between them. A repeated name counts once."""
    if text is None:
        return []
    parts = (" ".join(part.split()) for part in unicodedata.normalize("NFC", text).split(","))
    names = list(dict.fromkeys(filter(None, parts)))
    if not 0 < len(names) <= MOST_PLAYERS:
        raise BadInput(f"--players: give 1 to {MOST_PLAYERS} names, with commas between them")
    for name in names:
        if not name.isprintable():
            raise BadInput(f"--players: {name!a} has a character that is not a letter")
        if len(name) > LONGEST_NAME:
            raise BadInput(f"--players: {name} has more than {LONGEST_NAME} letters")
    return names
