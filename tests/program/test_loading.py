"""A package that loads its modules on first use, as installed, on MicroPython."""

from pathlib import Path

from birdtable import loader
from tests.program.running import installed, linked, run

TOOLS = b"from loader import on_demand\n__getattr__ = on_demand(__name__)"
PERCH = b'''
from __future__ import annotations
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypedDict, cast
HEIGHT = 3
print("loaded")
class Bird(NamedTuple):
    """A card."""
    name: str  # as printed
    eggs: Sequence[Egg]
if TYPE_CHECKING:
    Guest = Bird | None
    class Egg(TypedDict):
        size: int
def land(name: str) -> Guest:
    return cast("Guest", Bird(name, eggs=HEIGHT))
'''
MAIN = b"""
import sys
from garden import tools
print(tools.perch.HEIGHT)
print(tools.perch.land("Wren").name, tools.perch.land("Jay").eggs)
del sys.modules["garden.tools.perch"]
del tools.perch
print(tools.perch.Bird("Owl", 1))
"""


def test_a_module_is_loaded_dropped_and_loaded_again(tmp_path):
    files = linked(
        {
            "loader.py": Path(loader.__file__).read_bytes(),
            "garden/__init__.py": b"",
            "garden/tools/__init__.py": TOOLS,
            "garden/tools/perch.py": PERCH,
            "main.py": MAIN,
        }
    )
    assert not [word for word in (b"Guest", b"Egg", b"typing") if word in b"".join(files.values())]
    said = run(tmp_path, installed(files))
    assert said == ["3", "loaded", "Wren 3", "loaded", "Bird(name='Owl', eggs=1)"]
