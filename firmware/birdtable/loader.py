"""Loads a module when it is first used, and drops unused ones where the heap is small.

A dropped module lives on for as long as anything refers to it, so dropping is always safe if
modules keep no state. But a second copy would then be loaded, so whatever is in use is kept.
"""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

# Free bytes.
_AMPLE = 160_000  # at the start: all the code fits, and nothing is ever dropped
_AT_REST = 25_000  # modules go until there are this many, those unused for longest first
_SHORT = 22_000  # before another is loaded, those go that the input has not needed
_SHORTER = 20_000  # and then even _FRAME
_MODULE = 4000  # bytes that one takes, roughly
_GAPS = 400  # of 16 bytes, that a collection leaves among the code
_OPEN = 16  # bytes, that keep the gap's place
_OURS = "birdtable."
_PLAY = ("rules", "storage", "screen.layouts", "widgets", "games", "tools")  # the lowest first
# Not worth their room until they are used.
_RARE = ("error_notices", "learn_deck", "lessons", "record", "salvage")
_PAGES = "birdtable.pages"  # named here, since its tuples do not tell where they come from
_FRAME = ["birdtable.screen.frame", "birdtable.screen.canvas"]  # every screen needs them
_LABELS = "adafruit_display_text."  # the plain renderer needs these only as it starts


class _Heap:
    device: object = None
    free: Callable[[], int] | None = None  # only where it is small
    in_use: Callable[[], list[object]] = list
    relieve: Callable[[], object] = list
    room = 0  # what would be free without any module; `free` is too slow for a waiting player
    loading = ""
    gap: Any = None
    gap_size = 0
    ahead: list[str] = []  # to be loaded before they are needed, where the heap is large
    lasting: set[str] = set()  # the device's own modules
    imports: dict[str, list[str]] = {}  # for each loaded module that may go, those that it needs
    used: list[str] = []  # the latest last
    recent = 0  # how many of those have been asked for since `move_on`
    swept = False  # since then, the others have been dropped


class _Loaded(Exception):
    """Ends an import early, with its module."""


_heap = _Heap()


def on_demand(package: str) -> Callable[[str], object]:
    """A `__getattr__` for a package, by which `package.module` needs no import of its own."""

    def attribute(module: str) -> object:
        if module.startswith("__"):  # Python's own questions, such as __all__
            raise AttributeError(module)
        name = package + "." + module
        loaded = load(name)
        if not _heap.free or name in _heap.lasting:
            setattr(sys.modules[package], module, loaded)
        return loaded

    return attribute


def load(name: str) -> Any:
    """As installed, a module imports the others by this, and ends by calling it for itself.

    The board collects garbage after each import that does not raise, which takes a Pico 20 ms.
    """
    heap = _heap
    outer, tried = heap.loading, False
    if heap.free and name not in heap.lasting:
        if name == outer:
            raise _Loaded(_release(name))
        _note_use(name)
        if outer:
            heap.imports[outer].append(name)
    while name not in sys.modules:
        if heap.free:
            _make_room_for_one()
        heap.loading, heap.imports[name] = name, []
        try:
            __import__(name)
            heap.imports.pop(name, None)  # It did not say what it imports.
            if heap.free:
                _hide(name)
        except _Loaded as done:
            sys.modules[name] = done.args[0]
        except MemoryError:  # `room` is only a guess
            if tried or not heap.free:
                raise
            tried = True
            _release(name)
            heap.relieve()
            _drop()
        finally:
            heap.loading = outer
    return sys.modules[name]


def watch(
    device: object,
    in_use: Callable[[], list[object]],
    free: Callable[[], int],
    gap: bytearray | None = None,
    relieve: Callable[[], object] = list,
) -> None:
    """Look after the heap from now on. The code that only built the `device` goes at once.

    `gap` is for `open_gap`, and `relieve` frees what it can when a module does not fit.
    """
    _heap.device, _heap.gap, _heap.gap_size = device, gap, len(gap or b"")
    if free() < _AMPLE:
        _heap.free, _heap.in_use, _heap.relieve = free, in_use, relieve
        parts = _drop_all()
        for part in parts if gap else ():
            type(part).__init__ = None  # type: ignore[assignment]  # made only once
        _heap.room = free() + _MODULE * len(sys.modules)
    else:
        _heap.ahead = [_OURS + package for package in _PLAY]


def move_on() -> None:
    """Call it where no module that can go is running: what led here is no longer needed."""
    _heap.recent, _heap.swept = 0, False


def after_layout() -> None:
    """Painting and thinking come next, and need none of the code that laid the page out."""
    if _room() < _SHORTER or (_heap.gap and len(_heap.gap) == _OPEN):
        make_room()
        close_gap()


def open_gap() -> None:
    """Frees the room that is kept for something large and brief, until `close_gap` or a rest."""
    if gap := _heap.gap:
        hole = bytearray(48)  # for the small things that come with the large one
        gap[_OPEN:] = b""
        hole *= 0
        gap *= 1  # frees the rest at once, and keeps the place


def close_gap() -> None:
    """The first try may fail, and collect what lay in the gap. If both do, it waits for a rest."""
    for _try in range(2):
        try:
            if _heap.gap and len(_heap.gap) == _OPEN:
                _heap.gap *= _heap.gap_size // _OPEN
            return
        except MemoryError:
            pass


def is_small() -> bool:
    """Whether the heap is, so that large pieces of it are hard to find."""
    return bool(_heap.free)


def make_room(in_use: object = None) -> None:
    """For a rare job that needs large gaps, in the middle of an input."""
    if _heap.free:
        move_on()
        if in_use:
            _note_use(_home(in_use))
        _drop()
        gc.collect()


def collect() -> None:
    """A collection that leaves the heap quick to use, as the board's own does not."""
    if _heap.device:
        gc.collect()
    if _heap.device and not _heap.free:
        # The board searches for room from the first gap, however small. This plugs them.
        for at in range(_GAPS):
            _plug = (at,)


def chores() -> Iterator[None]:
    """Gets ready for the next screen, in steps short enough to miss no tap. Any may be the last."""
    while _heap.ahead:
        name = _heap.ahead.pop(0)
        _heap.ahead += _modules_of(load(name))
        yield
    collect()
    while _heap.free:
        yield
        close_gap()
        free = _heap.free()
        _heap.room = free + _MODULE * len(sys.modules)
        move_on()
        if free >= _AT_REST:
            break
        yield
        kept, before = [it for it in _heap.used if it not in _FRAME] + _FRAME, len(sys.modules)
        while kept and before - len(sys.modules) <= (_AT_REST - free) // _MODULE:
            del kept[0]
            _drop(kept)
        if len(sys.modules) == before:
            break
        yield
        gc.collect()


def tidy(thoroughly: bool = False) -> None:
    """All the tidying at once. `thoroughly` is for when a part of the device has gone."""
    if _heap.free and thoroughly:
        move_on()
        _drop()  # The heap may be too full for the search that follows.
        _drop_all()
    for _step in chores():
        pass


def _release(name: str) -> object:
    """An import that raises leaves its module in a dead slot of the table, for good."""
    module = sys.modules.get(name)
    sys.modules[name] = None  # type: ignore[assignment]
    del sys.modules[name]
    return module


def _room() -> int:
    return _heap.room - _MODULE * len(sys.modules)


def _make_room_for_one() -> None:
    count = len(sys.modules)
    if _room() < _SHORT and not _heap.swept:
        _drop(_FRAME)
        _heap.swept = True
    if _room() < _SHORTER and _FRAME[0] in sys.modules:
        _drop()
    if len(sys.modules) < count or _room() < _SHORTER:
        gc.collect()  # Code that is loaded among garbage leaves the heap in small pieces.


def _note_use(name: str) -> None:
    used = _heap.used
    if name in used:
        if used.index(name) >= len(used) - _heap.recent:
            _heap.recent -= 1
        used.remove(name)
    used.append(name)
    _heap.recent += 1


def _modules_of(package: Any) -> list[str]:
    """Only the compiled ones: source loads so slowly that a tap could be missed."""
    files = os.listdir(package.__path__) if package.__file__.endswith("__init__.mpy") else []
    names = [file.replace(".mpy", "") for file in sorted(files) if file[0] not in "._"]
    return [
        package.__name__ + "." + name for name in names if "." not in name and name not in _RARE
    ]


def _drop_all() -> list[object]:
    """The device's parts, and theirs, tell which modules must last. Returns the parts."""
    parts, passing = [_heap.device], _heap.in_use()
    for thing in parts:  # which grows
        for part in thing.__dict__.values():
            ours = getattr(type(part), "__module__", "").startswith(_OURS)
            if ours and hasattr(part, "__dict__") and part not in parts and part not in passing:
                parts.append(part)
    _heap.lasting, _heap.imports, _heap.recent = set(), {}, 0
    lasting = _with_imports({_PAGES} | {_home(part) for part in parts})
    _heap.lasting, _heap.imports = lasting, {}
    _drop()
    # Packages are small, and stay unless none of their modules is left.
    for name in sorted(filter(_may_go, sys.modules), reverse=True):
        _hide(name)
        if not any(other.startswith(name + ".") for other in sys.modules) and _is_package(name):
            del sys.modules[name]
    return parts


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


def _with_imports(waiting: set[str]) -> set[str]:
    """These modules and all that they import, but for the lasting ones."""
    found: set[str] = set()
    while waiting:
        name = waiting.pop()
        if name not in found and name in sys.modules and _may_go(name):
            found.add(name)
            waiting.update(_imports(name))
    return found


def _imports(name: str) -> list[str]:
    if name not in _heap.imports:
        homes = set()
        for value in sys.modules[name].__dict__.values():
            if callable(value):
                homes.add(_home(value))
            elif isinstance(value, type(sys)) and not _is_package(name):
                homes.add(value.__name__)
        _heap.imports[name] = [it for it in homes if it != name and _may_go(it)]
    return _heap.imports[name]


def _is_package(name: str) -> bool:
    return hasattr(sys.modules[name], "__path__")


def _may_go(name: str) -> bool:
    return name not in _heap.lasting and (name.startswith(_OURS) or name.startswith(_LABELS))


def _drop(wanted: Sequence[str] = ()) -> None:
    """All modules but these, the packages, and what is in use or was asked for since `move_on`."""
    heap = _heap
    needed = _held()
    needed.update(wanted, heap.used[len(heap.used) - heap.recent :])
    kept = _with_imports(needed)
    for name in [it for it in sys.modules if it not in heap.lasting and it not in kept]:
        if _may_go(name) and not _is_package(name):
            _hide(name)
            del sys.modules[name]
            heap.imports.pop(name, None)
            if name in heap.used:
                heap.used.remove(name)


def _hide(name: str) -> None:
    """Take a module out of its package, so that every use of it comes through `load`."""
    package, _dot, module = name.rpartition(".")
    try:
        delattr(sys.modules.get(package), module)
    except (AttributeError, KeyError):  # it has gone already; the board raises the second
        pass
