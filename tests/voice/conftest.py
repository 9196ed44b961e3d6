from tests.support.drives import birdtable, quick  # noqa: F401
