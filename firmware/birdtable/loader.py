"""Loads a module when it is first used, and drops unused ones where the heap is small.

A dropped module lives on for as long as anything refers to it, so dropping is always safe if
modules keep no state. But a second copy would then be loaded, so whatever is in use is kept.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterable
from typing import Any

# Free bytes.
_AMPLE = 160_000  # at the start: all the code fits, and nothing is ever dropped
_SHORT = 36_000  # at rest: drop what the last screen did not need
_VERY_SHORT = 27_000  # drop what it did need, too
_OURS = "birdtable."
_PAGES = "birdtable.pages"  # named here, since its tuples do not tell where they come from
_LABELS = "adafruit_display_text."  # the plain renderer needs these only as it starts


class _Heap:
    device: object = None
    free: Callable[[], int] | None = None  # only where it is small
    in_use: Callable[[], Iterable[object]] = list
    lasting: list[str] = []  # the device's own modules
    recent: list[str] = []  # asked for since the device was last at rest


_heap = _Heap()


def on_demand(package: str) -> Callable[[str], object]:
    """A `__getattr__` for a package, by which `package.module` needs no import of its own."""

    def attribute(module: str) -> object:
        if module.startswith("__"):  # Python's own questions, such as __all__
            raise AttributeError(module)
        loaded = load(package + "." + module)
        setattr(sys.modules[package], module, loaded)
        return loaded

    return attribute


def load(name: str) -> Any:
    if _heap.free and name not in _heap.recent:
        _heap.recent.append(name)
    if name not in sys.modules:
        if _heap.free and _heap.free() < _SHORT:
            _drop()
        __import__(name)
    return sys.modules[name]


def watch(device: object, in_use: Callable[[], Iterable[object]], free: Callable[[], int]) -> None:
    """Look after the heap from now on. The code that only built the `device` goes at once."""
    _heap.device = device
    if free() < _AMPLE:
        _heap.free, _heap.in_use = free, in_use
        _drop_all()


def tidy(thoroughly: bool = False) -> None:
    """Collect garbage while the table is quiet, and make room for whatever comes next."""
    if _heap.free and thoroughly:
        _drop_all()
    if _heap.device:
        gc.collect()
    if not _heap.free:
        return
    free = _heap.free()
    if free < _SHORT and _drop():
        gc.collect()
        free = _heap.free()
    _heap.recent = []
    if free < _VERY_SHORT and _drop():
        gc.collect()
    for name in _droppable():
        _hide(name)


def _drop_all() -> None:
    """The device's parts, and theirs, tell which modules must last. A part may have changed."""
    parts = [_heap.device] + _parts(_heap.device)
    _heap.lasting, _heap.recent = [], []
    _heap.lasting = _needed(parts + [each for part in parts for each in _parts(part)], [_PAGES])
    _drop(packages=True)


def _parts(thing: object) -> list[object]:
    ours = type(thing).__module__.startswith(_OURS) if hasattr(thing, "__dict__") else False
    return list(thing.__dict__.values()) if ours else []


def _needed(things: Iterable[object], names: list[str]) -> list[str]:
    """These modules, those that the things are made of, and all that they import."""
    found: list[str] = []
    waiting = names + [getattr(type(thing), "__module__", "") for thing in things]
    while waiting:
        name = waiting.pop()
        if name in found or name in _heap.lasting or not name.startswith(_OURS):
            continue
        found.append(name)
        for value in sys.modules[name].__dict__.values() if name in sys.modules else ():
            if isinstance(value, type):
                waiting.append(getattr(value, "__module__", ""))
            elif isinstance(value, type(load)):
                waiting.append(value.__globals__["__name__"])
            elif isinstance(value, type(sys)) and not hasattr(sys.modules[name], "__path__"):
                waiting.append(value.__name__)
    return found


def _droppable() -> list[str]:
    names = [name for name in sys.modules if name.startswith(_OURS) or name.startswith(_LABELS)]
    return [name for name in names if name not in _heap.lasting]


def _drop(packages: bool = False) -> bool:
    """True if any module went. Packages are small, and stay unless none of theirs is left."""
    kept, before = _needed(_heap.in_use(), _heap.recent), len(sys.modules)
    for name in sorted(_droppable(), reverse=True):
        if hasattr(sys.modules[name], "__path__"):
            if not packages or any(other.startswith(name + ".") for other in sys.modules):
                continue
        elif name in kept:
            continue
        _hide(name)
        del sys.modules[name]
    return len(sys.modules) < before


def _hide(name: str) -> None:
    """Take a module out of its package, so that the next use of it comes through `load`."""
    package, _dot, module = name.rpartition(".")
    try:
        delattr(sys.modules[package], module)
    except (AttributeError, KeyError):  # it is hidden already; the board raises the second
        pass
