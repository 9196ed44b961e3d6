"""The program as it goes on the drive, taken from what is installed here."""

import ast
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import mpy_cross

from birdtable.text.stored import PATH as WORDS
from host_tools.board.names import shorten_names, write_out_constants
from host_tools.board.stripping import Message, stripped, written
from host_tools.board.trimming import pn532_frames
from host_tools.board.words import words_file
from host_tools.errors import BadInput
from host_tools.languages import ENGLISH

# CircuitPython runs these by name, and as source alone. They are in the order to write them.
_STARTERS = {"safemode.py": "firmware", "code.py": "firmware", "boot.py": "."}
_ALWAYS = ("adafruit_display_text", "adafruit_ticks")
_LIBRARIES = {
    "adafruit_display_text": ("__init__.py", "bitmap_label.py"),
    "adafruit_pn532": ("__init__.py", "adafruit_pn532.py"),
    "adafruit_ticks": ("adafruit_ticks.py",),
}
_TRIED = ("10.0.", "10.1.", "10.2.")  # these all read version 6.3 of the bytecode


def has_bytecode(version: str) -> bool:
    """Whether that CircuitPython is known to run what our mpy-cross makes."""
    return version.startswith(_TRIED)


def program_files(
    language: str = ENGLISH, source: bool = False, libraries: Sequence[str] = ()
) -> dict[str, bytes]:
    """By path on the drive, in the order to write them: code.py and boot.py come last."""
    ours, messages = _ours()
    files = {WORDS: words_file(messages, language)}
    for library in (*_ALWAYS, *libraries):
        files |= _library(library)
    files |= ours
    if source:
        return files
    with ThreadPoolExecutor() as pool:
        return dict(pool.map(as_bytecode, files, files.values()))


def imports(tree: ast.Module) -> Iterator[str]:
    """The dotted name of everything imported, modules and what is taken from them alike."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)


def board_modules() -> tuple[dict[str, ast.Module], list[Message]]:
    """By path, every module of the firmware; and their messages, by number."""
    package, tools = _folder("birdtable"), _folder("host_tools")
    packaged = tools / "board_root"  # a wheel has it; a checkout does not
    numbers: dict[Message, int] = {}
    starters, modules = {}, {}
    for name, folder in _STARTERS.items():
        path = packaged / name if packaged.is_dir() else tools.parent / folder / name
        if path.exists():
            starters[name] = stripped(path.read_bytes(), numbers)
    for path in sorted(package.rglob("*.py")):
        name = path.relative_to(package.parent).as_posix()
        modules[name] = stripped(path.read_bytes(), numbers)
    return modules | starters, list(numbers)


def dotted(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


@cache
def _ours() -> tuple[dict[str, bytes], list[Message]]:
    trees, messages = board_modules()
    modules = {dotted(path): tree for path, tree in trees.items()}
    write_out_constants(modules)
    shorten_names(modules, [ast.parse(text) for it in _LIBRARIES for text in _library(it).values()])
    return {path: written(tree) for path, tree in trees.items()}, messages


@cache
def _library(library: str) -> dict[str, bytes]:
    names, source = _LIBRARIES[library], _folder(library)
    folder = f"lib/{library}" if "__init__.py" in names else "lib"
    texts = {name: (source / name).read_bytes() for name in names}
    if library == "adafruit_pn532":
        texts["adafruit_pn532.py"] = pn532_frames(texts["adafruit_pn532.py"])
    return {f"{folder}/{name}": written(stripped(text)) for name, text in texts.items()}


@cache
def as_bytecode(name: str, data: bytes) -> tuple[str, bytes]:
    if name in _STARTERS or not name.endswith(".py"):
        return name, data
    with tempfile.TemporaryDirectory() as folder:
        source, made = Path(folder, "in.py"), Path(folder, "out.mpy")
        source.write_bytes(data)
        # The board keeps this path in RAM for good. Naming the source otherwise would cost again.
        path = name.removesuffix(".py") + ".mpy"
        compiler = mpy_cross.run("-s", path, "-o", made, source, stderr=subprocess.PIPE)
        complaint = compiler.communicate()[1].decode(errors="replace")
        if compiler.returncode:
            raise BadInput(f"{name} could not be compiled; try --source. {complaint}")
        # CircuitPython's bytecode is MicroPython's but for the first byte.
        return path, b"C" + made.read_bytes()[1:]


def _folder(module: str) -> Path:
    """Found without importing it, since importing displayio starts a thread."""
    spec = find_spec(module)
    assert spec and spec.origin, f"{module} is not installed"
    return Path(spec.origin).parent
