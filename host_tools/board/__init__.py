"""Putting Birdtable on a board, and talking to one over USB."""
