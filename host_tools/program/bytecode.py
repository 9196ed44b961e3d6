"""Compiling for the board, and whether its CircuitPython can run the result."""

import subprocess
import tempfile
from pathlib import Path

from host_tools.errors import BadInput

VERSION = 6  # of the bytecode that the pinned mpy-cross makes
TRIED = "10.2.1"
_LINE = "10."  # CircuitPython changes its bytecode only with the first number of its release


def bytecode_fault(release: str, mpy: int | None = None) -> str:
    """Why that CircuitPython cannot run the program, if it cannot.

    `mpy` is the board's `sys.implementation._mpy`, which neither its drive nor a UF2 file states.
    """
    if mpy is None:
        if release.startswith(_LINE):
            return ""
        fault = "may not read Birdtable's bytecode"
    elif mpy & 0xFF == VERSION:  # the other bits concern machine code, of which we have none
        return ""
    else:
        fault = f"reads version {mpy & 0xFF} of the bytecode, and Birdtable's is version {VERSION}"
    return f"CircuitPython {release} {fault}. Put CircuitPython {TRIED} on the board"


def as_bytecode(name: str, source: bytes, lines: bool = True) -> tuple[str, bytes]:
    """A module's path and contents, compiled. Without `lines`, a traceback says line 1."""
    try:
        import mpy_cross  # Some computers have none, and can do all else.
    except ImportError as error:
        raise BadInput(
            "the board's compiler, mpy-cross, is not installed. It is made for macOS, for Windows "
            "with an x64 Python, and for Linux with glibc. A Pico 2 can do without: add --source."
        ) from error
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "in.py"), Path(folder, "out.mpy")
        given.write_bytes(source)
        # The board keeps this path in RAM for good. Naming the source otherwise would cost again.
        path = name.removesuffix(".py") + ".mpy"
        compiler = mpy_cross.run(
            "-O0" if lines else "-O3", "-s", path, "-o", made, given, stderr=subprocess.PIPE
        )
        complaint = compiler.communicate()[1].decode(errors="replace")
        if compiler.returncode:
            raise BadInput(f"{name} could not be compiled. {complaint.replace(str(given), name)}")
        # CircuitPython's bytecode is MicroPython's but for the first byte.
        return path, b"C" + made.read_bytes()[1:]
