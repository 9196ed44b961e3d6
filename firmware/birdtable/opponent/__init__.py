"""How the device plays its own hand.

A choice is a function of the game's events alone. Those hold the device's own cards and what
was made public, and nothing else; so it cannot cheat, and chooses the same after a power cut.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.rules.game import Game


def by_chance(game: "Game", count: int) -> int:
    """A number below `count` that looks random, and follows from the game so far."""
    mixed = int(game.rules.get("seed", 0)) % 10000 + game.log.count * 31
    for _ in range(3):
        mixed = (mixed % 32749) ** 2 + 12347
    return mixed % 32749 % count


def is_keen(game: "Game") -> bool:
    return game.rules.get("strength") != "gentle"
