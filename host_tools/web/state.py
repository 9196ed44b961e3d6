"""Where the simulated device's flash is kept. Light to import: `history --sim` needs only this."""

import os
from pathlib import Path

import platformdirs


def default_state(blank: bool = False) -> Path:
    """`--blank` has a file of its own, so that it never costs the usual stickers or games."""
    home = os.environ.get("BIRDTABLE_HOME") or platformdirs.user_data_dir("birdtable", False)
    return Path(home) / ("simulator-blank.zip" if blank else "simulator.zip")
