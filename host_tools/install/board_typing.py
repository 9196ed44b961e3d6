"""As much of `typing` as Birdtable's source needs on CircuitPython, which has none.

`birdtable install --source` puts this on the drive as lib/typing.py.
"""

import sys
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

sys.modules["collections.abc"] = sys.modules[__name__]


def __getattr__(name: str) -> type:
    """Any other name is used only in annotations, which the board does not evaluate."""
    if name.startswith("__"):
        raise AttributeError(name)
    return object


def cast(kind: object, value: object) -> object:
    return value


def fields_of(name: str, source: str) -> list[str]:
    """The board throws annotations away, so a class's fields are read from its source."""
    body = source.partition("\nclass " + name + "(NamedTuple):")[2]
    fields, in_docstring = [], False
    for line in body.partition("\nclass ")[0].split("\n")[1:]:
        if line[:1].strip():
            break
        if '"""' in line:
            in_docstring ^= line.count('"""') == 1
        elif not in_docstring and ":" in line.partition("#")[0]:
            fields.append(line.partition(":")[0].strip())
    return fields


class _Maker:
    """A class is made by the type of its base, so `class Bird(NamedTuple)` comes here."""

    def __new__(cls, name: str = "", bases: object = (), body: "Any" = None) -> "Any":
        if body is None:
            return object.__new__(cls)
        with open(str(sys.modules[body["__module__"]].__file__)) as file:
            return namedtuple(name, fields_of(name, file.read()))


NamedTuple = _Maker()
