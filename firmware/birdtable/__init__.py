"""Birdtable's firmware. Everything in this package runs on a Pico."""

VERSION = "1.0.0"
