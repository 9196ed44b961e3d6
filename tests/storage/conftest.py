from tests.support.drives import birdtable  # noqa: F401
