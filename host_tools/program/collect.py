"""The program as it goes on the drive, taken from what is installed here."""

import ast
import hashlib
import io
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from itertools import repeat
from pathlib import Path
from zipfile import ZipFile

from platformdirs import user_cache_path

from birdtable.text import PATH as WORDS
from host_tools.errors import SPOILT_ZIP, BadInput
from host_tools.files import write_whole
from host_tools.languages import ENGLISH
from host_tools.program.bytecode import as_bytecode
from host_tools.program.messages import words_file
from host_tools.program.modules import dotted as dotted
from host_tools.program.modules import imports as imports
from host_tools.program.rewriting import rewritten
from host_tools.program.strip import Words, stripped, written
from host_tools.program.trim_pn532 import pn532_frames

# CircuitPython runs these by name, and as source alone. They are in the order to write them.
_STARTERS = {"safemode.py": "firmware", "code.py": "firmware", "boot.py": "."}
_ALWAYS = ("adafruit_display_text", "adafruit_ticks")
_LIBRARIES = {
    "adafruit_display_text": ("__init__.py", "bitmap_label.py"),
    "adafruit_pn532": ("__init__.py", "adafruit_pn532.py"),
    "adafruit_ticks": ("adafruit_ticks.py",),
}


def program_files(
    language: str = ENGLISH,
    source: bool = False,
    libraries: Sequence[str] = (),
    roomy: bool = False,
    speaks: bool = False,
) -> dict[str, bytes]:
    """By path on the drive, in the order to write them: code.py and boot.py come last.

    Only a `roomy` heap that holds no MP3 decoder can spare the room for line numbers. Making the
    files takes seconds, so they are kept in the user's cache folder.
    """
    tight, lines = not (roomy or source), roomy and not (speaks or source)
    choices = repr((__file__, language, source, tuple(libraries), tight, lines)).encode()
    path = user_cache_path("birdtable") / "program" / f"{hashlib.sha256(choices).hexdigest()}.zip"
    recipe = _recipe()
    with suppress(OSError, *SPOILT_ZIP), ZipFile(path) as kept:
        if kept.comment == recipe:
            return {name: kept.read(name) for name in kept.namelist()}
    files = _made(language, source, libraries, tight, lines)
    with ZipFile(data := io.BytesIO(), "w") as kept:
        kept.comment = recipe
        for name, contents in files.items():
            kept.writestr(name, contents)
    with suppress(OSError, BadInput):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data.getvalue())
    return files


def firmware_sources() -> dict[str, bytes]:
    """By path on the drive."""
    package, tools = _folder("birdtable"), _folder("host_tools")
    paths = {it.relative_to(package.parent).as_posix(): it for it in sorted(package.rglob("*.py"))}
    packaged = tools / "board_root"  # a wheel has it; a checkout does not
    for name, folder in _STARTERS.items():
        paths[name] = packaged / name if packaged.is_dir() else tools.parent / folder / name
    return {name: path.read_bytes() for name, path in paths.items() if path.exists()}


def board_modules() -> tuple[dict[str, ast.Module], list[Words]]:
    """By path, each module with its names as they are written; and the messages, by number."""
    numbers: dict[Words, int] = {}
    return {name: stripped(it, numbers) for name, it in firmware_sources().items()}, list(numbers)


def _recipe() -> bytes:
    """Changes with the firmware, the libraries, the translations and the code that makes it."""
    tools = _folder("host_tools")
    paths = [*tools.glob("program/*.py"), *tools.glob("locale/*.po"), tools / "languages.py"]
    paths += [_folder(library) / it for library, names in _LIBRARIES.items() for it in names]
    if find_spec("mpy_cross"):
        paths += _folder("mpy_cross").glob("mpy-cross*")
    digest = hashlib.sha256(repr((sys.version, firmware_sources())).encode())
    for path in sorted(paths):
        digest.update(path.read_bytes())
    return digest.hexdigest().encode()


def _made(
    language: str, source: bool, libraries: Sequence[str], tight: bool, lines: bool
) -> dict[str, bytes]:
    ours, messages = _ours(tuple(firmware_sources().items()), tight)
    files = {WORDS: words_file(messages, language)}
    for library in (*_ALWAYS, *libraries):
        files |= _library(library)
    files |= ours
    if source:
        return files
    with ThreadPoolExecutor() as pool:
        return dict(pool.map(_compiled, files, files.values(), repeat(lines)))


@cache
def _ours(
    sources: tuple[tuple[str, bytes], ...], tight: bool
) -> tuple[dict[str, bytes], list[Words]]:
    libraries = [text for it in _LIBRARIES for text in _library(it).values()]
    return rewritten(dict(sources), libraries, tight)


@cache
def _library(library: str) -> dict[str, bytes]:
    names, source = _LIBRARIES[library], _folder(library)
    folder = f"lib/{library}" if "__init__.py" in names else "lib"
    texts = {name: (source / name).read_bytes() for name in names}
    if library == "adafruit_pn532":
        texts["adafruit_pn532.py"] = pn532_frames(texts["adafruit_pn532.py"])
    return {f"{folder}/{name}": written(stripped(text)) for name, text in texts.items()}


@cache
def _compiled(name: str, data: bytes, lines: bool) -> tuple[str, bytes]:
    is_module = name.endswith(".py") and name not in _STARTERS
    return as_bytecode(name, data, lines) if is_module else (name, data)


def _folder(module: str) -> Path:
    """Found without importing it, since importing displayio starts a thread."""
    spec = find_spec(module)
    assert spec and spec.origin, f"{module} is not installed"
    return Path(spec.origin).parent
