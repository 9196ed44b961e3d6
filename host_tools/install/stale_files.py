"""Clearing the program's way: its older files go, and what people made is kept."""

from binascii import crc32
from collections.abc import Callable, Mapping
from itertools import count
from posixpath import basename, dirname, join, splitext

from birdtable.text import KEYS
from host_tools.drives.changes import Changes
from host_tools.drives.mounted import Drive, Stamp, stamp
from host_tools.install.as_written import TYPING

PACKAGE = ("birdtable/__init__.py", "birdtable/__init__.mpy")
RECEIPT = "birdtable/written.txt"
"""A mark for each of the program's files as `install` left it, by which an edit is told."""
_RIVAL = "code.txt"  # CircuitPython runs it in preference to code.py
# The start-up files of every release have one of these lines.
_OURS = {
    "code.py": (b"from birdtable.kits", b"from birdtable.device import"),
    "boot.py": (b"from birdtable.kits", b"from birdtable.pins import"),
    "safemode.py": (b"from birdtable.kits",),
}


def places(program: Mapping[str, bytes]) -> list[str]:
    """Where to look on the drive."""
    outside = [name for name in program if not name.startswith("birdtable/")]
    return ["birdtable", *outside, TYPING, *rivals(program)]


def rivals(program: Mapping[str, bytes]) -> list[str]:
    """Files outside birdtable/ that would run in place of ours. Source wins over bytecode."""
    compiled = (name for name in program if name.startswith("lib/") and name.endswith(".mpy"))
    return [_RIVAL, *(name.removesuffix(".mpy") + ".py" for name in compiled)]


def is_twin(name: str) -> bool:
    """macOS keeps a file's attributes in such a one."""
    return basename(name).startswith("._")


def stale(present: Mapping[str, Stamp], program: Mapping[str, bytes]) -> list[str]:
    """Twins come first, since macOS takes a twin away with its file."""
    inside = [name for name in present if name.startswith("birdtable/") and name not in program]
    found = [name for name in inside if is_twin(name) or name.endswith((".py", ".mpy", ".pyc"))]
    if KEYS in present and KEYS not in program:  # the source goes, with what only it needed
        found += [name for name in (TYPING, KEYS) if name in present]
    return sorted(found, key=lambda name: not is_twin(name))


def receipt(program: Mapping[str, bytes]) -> bytes:
    return b" ".join(_mark(name, stamp(data)) for name, data in program.items())


def _mark(name: str, found: Stamp) -> bytes:
    return b"%08x" % crc32(name.encode(), found.crc)


def is_first(present: Mapping[str, Stamp]) -> bool:
    """Whether Birdtable has never been here."""
    return present.keys().isdisjoint(PACKAGE)


def make_way(
    drive: Drive, changes: Changes, program: Mapping[str, bytes], notes: list[str]
) -> dict[str, bytes]:
    """Sets other people's files aside. Returns every file that goes and is not on the receipt."""
    present, in_the_way, copies = changes.present, rivals(program), {}
    marks = drive.read(RECEIPT).split() if RECEIPT in present else []
    removed = [name for name in stale(present, program) if not is_twin(name)]
    for name in present:
        replaced = name in program and name in changes.writes
        if not (replaced or name in in_the_way or name in removed):
            continue
        ours = _mark(name, present[name]) in marks
        data = b"" if ours else drive.read(name)
        if replaced and program[name].startswith(data):
            continue  # ours, whole or cut short
        if not ours:
            copies[name] = data
            ours = any(it in data for it in _OURS[name]) if name in _OURS else not is_first(present)
        if name.startswith("birdtable/"):
            continue
        if name == _RIVAL or not ours:
            changes.renames[name] = _free_name(name, drive.survey)
            notes.append(f"The {name} that was there is now {changes.renames[name]}.")
        elif not replaced:
            changes.removals.append(name)
    return copies


def _free_name(name: str, survey: Callable[[list[str]], Mapping[str, Stamp]]) -> str:
    stem, suffix = splitext(basename(name))
    names = (join(dirname(name), f"{stem}-old{n if n > 1 else ''}{suffix}") for n in count(1))
    return next(free for free in names if not survey([free]))
