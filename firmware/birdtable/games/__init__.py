"""The games. Each is a folder, whose kind.py describes it to everything else."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.kind import Kind

GAMES = ["shrubbery", "birds"]


def kind_of(game: str) -> "Kind":
    name = "birdtable.games." + game + ".kind"
    __import__(name)
    kind: Kind = sys.modules[name].KIND
    return kind
