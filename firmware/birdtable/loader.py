"""Loads a module when it is first used."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def on_demand(package: str) -> "Callable[[str], object]":
    """A `__getattr__` for a package, by which `package.module` needs no import of its own."""

    def load(module: str) -> object:
        if module.startswith("__"):  # Python's own questions, such as __all__
            raise AttributeError(module)
        name = package + "." + module
        __import__(name)
        return sys.modules[name]

    return load
