"""Starts the emulator's JavaScript, fetching its npm packages on first use, and talks to it."""

import atexit
import json
import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from host_tools.errors import BadInput

_HERE = Path(__file__).parent


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise BadInput(
            f"{name} is not on the PATH. The emulator needs Node.js 18 or later, with npm: "
            "https://nodejs.org/"
        )
    return path


def _packages_folder() -> Path:
    manifest = _HERE / "package.json"
    packages = json.loads(manifest.read_text())["dependencies"]
    folder = user_cache_path("birdtable") / "-".join(map("-".join, packages.items()))
    if (folder / "node_modules").is_dir():
        return folder
    install = [_program("npm"), "install", "--no-package-lock", "--no-audit", "--ignore-scripts"]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Installed aside and then moved, so that neither a failure nor a second run sees half.
        with tempfile.TemporaryDirectory(dir=folder) as aside:
            shutil.copy(manifest, aside)
            done = subprocess.run(install, cwd=aside, capture_output=True, text=True)
            if done.returncode:
                raise BadInput(f"{folder}: npm failed:\n{done.stderr.strip()}")
            os.rename(Path(aside, "node_modules"), folder / "node_modules")
    except OSError as error:
        if not (folder / "node_modules").is_dir():
            raise BadInput(f"{folder}: cannot install packages there: {error.strerror}") from None
    return folder


class Node:
    """The child process. Each message to it gets exactly one back."""

    def __init__(self, chip: str) -> None:
        command, folder = [_program("node"), str(_HERE / "main.mjs"), chip], _packages_folder()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115  (close() does it)
        self._process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors
        )
        assert self._process.stdin and self._process.stdout
        self._to, self._from = self._process.stdin, self._process.stdout

    def ask(self, message: object) -> Any:
        with suppress(BrokenPipeError):  # the empty line below reports it, with the cause
            self._to.write(json.dumps(message).encode() + b"\n")
            self._to.flush()
        line = self._from.readline()
        if not line:
            self._errors.seek(0)
            raise RuntimeError(f"the emulator stopped:\n{self._errors.read().decode()}")
        return json.loads(line)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for file in (self._to, self._from, self._errors):
            with suppress(BrokenPipeError):
                file.close()


# A process that has run a program has translated its code, and is far quicker than a new one.
_warm: dict[bytes, Node] = {}


def take(chip: str, program: bytes) -> Node:
    return _warm.pop(program, None) or Node(chip)


def give_back(node: Node, program: bytes) -> None:
    """Keeps it, and no other, for the next board that runs this program."""
    _close_warm()
    _warm[program] = node


@atexit.register
def _close_warm() -> None:
    while _warm:
        _warm.popitem()[1].close()
