"""The letters and pictures that the computer prepares for the board's picture renderer."""

from host_tools.art.drive import art_files

__all__ = ["art_files"]
