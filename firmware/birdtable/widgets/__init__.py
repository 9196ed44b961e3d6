"""Small modes that games and tools share."""

from birdtable.loader import on_demand

__getattr__ = on_demand(__name__)
