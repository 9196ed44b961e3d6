"""Loads a module when it is first used, and drops unused ones where the heap is small.

A dropped module lives on for as long as anything refers to it, so dropping is always safe if
modules keep no state. But a second copy would then be loaded, so whatever is in use is kept.
"""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

# Free bytes.
_AMPLE = 160_000  # at the start: all the code fits, and nothing is ever dropped
_SHORT = 34_000  # drop what the last screen did not need
_SHORTER = 28_000  # at rest, drop what it did need, too
_SHORTEST = 25_500  # drop even _FRAME, which every screen needs
_MODULE = 4000  # bytes that one takes, roughly
_GAPS = 400  # of 16 bytes, that a collection leaves among the code
_OURS = "birdtable."
_PLAY = ("rules", "storage", "screen.layouts", "widgets", "games", "tools")  # the lowest first
_RARE = ("learn_deck", "lessons", "record", "salvage")  # not worth their room until they are used
_PAGES = "birdtable.pages"  # named here, since its tuples do not tell where they come from
_FRAME = ["birdtable.screen.frame", "birdtable.screen.canvas"]
_LABELS = "adafruit_display_text."  # the plain renderer needs these only as it starts


class _Heap:
    device: object = None
    free: Callable[[], int] | None = None  # only where it is small
    in_use: Callable[[], list[object]] = list
    room = 0  # what would be free without any module; `free` is too slow for a waiting player
    stale = False  # something may have fallen out of use since the last drop
    ahead: list[str] = []  # to be loaded before they are needed, where the heap is large
    lasting: list[str] = []  # the device's own modules
    recent: list[str] = []  # asked for since `move_on`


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
        free = _heap.room - _MODULE * len(sys.modules)
        if _heap.free and free < _SHORTEST - _MODULE:
            _drop(keep_frame=False)
        elif _heap.stale and free < _SHORT:
            _drop(keep_frame=True)
        try:
            __import__(name)
        except MemoryError:  # `free` is only a guess
            _drop(keep_frame=False)
            __import__(name)
    return sys.modules[name]


def watch(device: object, in_use: Callable[[], list[object]], free: Callable[[], int]) -> None:
    """Look after the heap from now on. The code that only built the `device` goes at once."""
    _heap.device = device
    if free() < _AMPLE:
        _heap.free, _heap.in_use = free, in_use
        _drop_all()
        _heap.room = free() + _MODULE * len(sys.modules)
    else:
        _heap.ahead = [_OURS + package for package in _PLAY]


def move_on() -> None:
    """Call it where no module that can go is running: what led here is no longer needed."""
    if _heap.free:
        for name in _heap.recent:
            if name not in _heap.lasting:
                _hide(name)
        _heap.recent, _heap.stale = [], True


def make_room() -> None:
    """For a rare job that needs large gaps, in the middle of an input."""
    if _heap.free:
        _drop(keep_frame=False)


def chores() -> Iterator[None]:
    """Gets ready for the next screen, in steps short enough to miss no tap. Any may be the last."""
    while _heap.ahead:
        name = _heap.ahead.pop(0)
        _heap.ahead += _modules_of(load(name))
        yield
    if _heap.device:
        gc.collect()
    if _heap.device and not _heap.free:
        # The board searches for room from the first gap, however small. This plugs them.
        for at in range(_GAPS):
            _plug = (at,)
    if not _heap.free:
        return
    for limit in (_SHORT, _SHORTER, _SHORTEST):
        yield
        free = _heap.free()
        _heap.room = free + _MODULE * len(sys.modules)
        if free >= limit:
            break
        yield
        if _drop(keep_frame=limit > _SHORTEST):
            yield
            gc.collect()
        move_on()
    move_on()
    for name in filter(_may_go, sys.modules):  # An import has put these in their packages.
        _hide(name)


def tidy(thoroughly: bool = False) -> None:
    """All the tidying at once. `thoroughly` is for when a part of the device has gone."""
    if _heap.free and thoroughly:
        _heap.recent = []
        _drop(keep_frame=False)  # The heap may be too full for the search that follows.
        _drop_all()
    for _step in chores():
        pass


def _modules_of(package: Any) -> list[str]:
    """Only the compiled ones: source loads so slowly that a tap could be missed."""
    files = os.listdir(package.__path__) if package.__file__.endswith("__init__.mpy") else []
    names = [file.replace(".mpy", "") for file in sorted(files) if file[0] not in "._"]
    return [
        package.__name__ + "." + name for name in names if "." not in name and name not in _RARE
    ]


def _drop_all() -> None:
    """The device's parts, and theirs, tell which modules must last."""
    parts, passing = [_heap.device], _heap.in_use()
    for thing in parts:  # which grows
        for part in thing.__dict__.values():
            ours = getattr(type(part), "__module__", "").startswith(_OURS)
            if ours and hasattr(part, "__dict__") and part not in parts and part not in passing:
                parts.append(part)
    _heap.lasting, _heap.recent = [], []
    _heap.lasting = _with_imports({_PAGES} | {_home(part) for part in parts})
    _drop(keep_frame=False, packages=True)


def _home(thing: Any) -> str:
    """The module of a function, a class or an object."""
    if hasattr(thing, "__globals__"):
        name: str = thing.__globals__["__name__"]
        return name
    return getattr(thing, "__module__", None) or ""


def _held() -> set[str]:
    """The modules of what is in use, of a mode's parts, and of its menu's actions."""
    homes = set()
    for thing in _heap.in_use():
        homes.add(_home(thing))
        # Only a mode is looked into: the board copies `__dict__`, and a game's needs a large gap.
        for part in thing.__dict__.values() if hasattr(thing, "page") else ():
            if isinstance(part, list):
                for each in part if part and isinstance(part[0], tuple) else ():
                    homes.update(map(_home, filter(callable, each)))
            elif part and not isinstance(part, (int, str)):
                homes.add(_home(part))
    return homes


def _with_imports(waiting: set[str]) -> list[str]:
    """These modules and all that they import, but for the lasting ones."""
    found: list[str] = []
    while waiting:
        name = waiting.pop()
        if name in sys.modules and name not in found and _may_go(name):
            found.append(name)
            for value in sys.modules[name].__dict__.values():
                if callable(value):
                    waiting.add(_home(value))
                elif isinstance(value, type(sys)) and not _is_package(name):
                    waiting.add(value.__name__)
    return found


def _is_package(name: str) -> bool:
    return hasattr(sys.modules[name], "__path__")


def _may_go(name: str) -> bool:
    return name not in _heap.lasting and (name.startswith(_OURS) or name.startswith(_LABELS))


def _drop(keep_frame: bool, packages: bool = False) -> bool:
    """True if any module went. Packages are small, and stay unless none of theirs is left."""
    needed = _held() | set(_heap.recent + (_FRAME if keep_frame else []))
    kept, before = _with_imports(needed), len(sys.modules)
    for name in sorted(filter(_may_go, sys.modules), reverse=True):
        if _is_package(name):
            if not packages or any(other.startswith(name + ".") for other in sys.modules):
                continue
        elif name in kept:
            continue
        _hide(name)
        del sys.modules[name]
    _heap.stale = False
    return len(sys.modules) < before


def _hide(name: str) -> None:
    """Take a module out of its package, so that the next use of it comes through `load`."""
    package, _dot, module = name.rpartition(".")
    try:
        delattr(sys.modules[package], module)
    except (AttributeError, KeyError):  # it is hidden already; the board raises the second
        pass
