"""The program as it goes on the drive, taken from what is installed here."""

from importlib.util import find_spec
from pathlib import Path

from host_tools.board.lean import lean

_LIBRARIES = {
    "adafruit_display_text": ("__init__.py", "bitmap_label.py"),
    "adafruit_ticks": ("adafruit_ticks.py",),
}


def program_files() -> dict[str, bytes]:
    """By path on the drive, in the order to write them: code.py and boot.py come last."""
    files: dict[str, Path] = {}
    for library, names in _LIBRARIES.items():
        folder = f"lib/{library}" if "__init__.py" in names else "lib"
        files |= {f"{folder}/{name}": _folder(library) / name for name in names}
    package = _folder("birdtable")
    for path in sorted(package.rglob("*.py")):
        files[f"birdtable/{path.relative_to(package).as_posix()}"] = path
    tools = _folder("host_tools")
    packaged = tools / "board_root"  # a wheel has it; a checkout does not
    for name, in_checkout in (("code.py", "firmware/code.py"), ("boot.py", "boot.py")):
        files[name] = packaged / name if packaged.is_dir() else tools.parent / in_checkout
    return {name: lean(path.read_bytes()) for name, path in files.items()}


def _folder(module: str) -> Path:
    """Found without importing it, since importing displayio starts a thread."""
    spec = find_spec(module)
    assert spec and spec.origin, f"{module} is not installed"
    return Path(spec.origin).parent
