"""Birdtable's firmware. Everything in this package runs on a Pico."""

VERSION = "2.0.0"
