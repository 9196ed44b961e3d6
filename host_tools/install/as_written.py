"""The program as it is written, comments and all, for a board that has room for it."""

from collections.abc import Mapping
from pathlib import Path

from birdtable import text
from host_tools.program.collect import board_modules, firmware_sources
from host_tools.program.messages import words_file

TYPING = "lib/typing.py"


def as_written(shortened: Mapping[str, bytes], language: str) -> dict[str, bytes]:
    """Puts back the real source of each of our files, and adds what that needs to run."""
    sources, messages = firmware_sources(), board_modules()[1]
    files = {TYPING: Path(__file__).with_name("board_typing.py").read_bytes()}
    files[text.KEYS] = b"".join(text.key_of("\0".join(message)) for message in messages)
    files |= {name: sources.get(name, data) for name, data in shortened.items()}
    return files | {text.PATH: words_file(messages, language)}
