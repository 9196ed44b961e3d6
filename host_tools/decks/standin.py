"""The old name of fit_text.py, until its last importers have moved."""

from host_tools.decks.fit_text import *  # noqa: F403
