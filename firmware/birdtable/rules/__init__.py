"""The rules of both games. No I/O; the board and the host run this one copy.

Comments cite rules by their numbers in docs/rules.md.
"""

from birdtable.loader import on_demand

__getattr__ = on_demand(__name__)
