from tests.board.fixtures import birdtable  # noqa: F401
