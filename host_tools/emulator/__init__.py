"""Real CircuitPython on an emulated Pico, with Birdtable's parts on its pins."""

from host_tools.emulator.images import images_given
from host_tools.emulator.pico import Pico
from host_tools.emulator.terminal import serve_terminal

__all__ = ["Pico", "images_given", "serve_terminal"]
