"""The modes outside a game."""

from birdtable.loader import on_demand

__getattr__ = on_demand(__name__)
