from tests.support.drives import birdtable, drive, quick, used  # noqa: F401
