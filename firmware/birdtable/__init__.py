"""Birdtable's firmware. Everything in this package runs on a Pico."""

# On a board that runs this source, importing typing also supplies collections.abc.
from typing import TYPE_CHECKING  # noqa: F401

VERSION = "2.0.0"
