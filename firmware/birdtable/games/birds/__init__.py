"""Game of Birds on the device."""

from birdtable.loader import on_demand

__getattr__ = on_demand(__name__)
