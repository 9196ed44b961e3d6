"""Runs programs on MicroPython, which is as near to the board as CI can get."""

import os
import shutil
import subprocess

import pytest

from host_tools.program.bytecode import as_bytecode
from host_tools.program.rewriting import rewritten


def linked(sources):
    return rewritten(sources)[0]


def installed(files):
    return dict(as_bytecode(*it) if it[0] != "main.py" else it for it in files.items())


def run(folder, files):
    """The lines that main.py prints."""
    micropython = os.environ.get("MICROPYTHON") or shutil.which("micropython")
    if not micropython:
        pytest.skip("needs MicroPython: install micromamba, or set MICROPYTHON")
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        # The bytecode is MicroPython's own but for its first byte.
        (folder / name).write_bytes(b"M" + data[1:] if name.endswith(".mpy") else data)
    command = [micropython, "-X", "heapsize=400k", "main.py"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, (result.stdout + result.stderr)[-1500:]
    return result.stdout.splitlines()
