"""Putting Birdtable on a board, backing it up and restoring it."""
