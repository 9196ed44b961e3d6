"""Draws the rows of birdtable.view with displayio."""
