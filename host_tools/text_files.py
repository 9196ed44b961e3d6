"""Reading a file that a user saved: a deck, a record or a script."""

import codecs
import re
import sys
from contextlib import suppress
from pathlib import Path

from host_tools.errors import BadInput
from host_tools.files import MB, read_whole

_MARKS = {  # UTF-32 comes first, as its mark begins with that of UTF-16
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Not windows-1250: in a list of names it cannot be told from windows-1252, and it wins a tie.
_CODE_PAGES = {
    "cp1252": "windows-1252",
    "cp1251": "windows-1251",
    "cp1253": "windows-1253",
    "mac_roman": "mac-roman",
}
_UNMARKED_UNICODE = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_MOST_SHOWN = 8


def read_text(path: Path, most_mb: int) -> str:
    """The text of a record or a script. A guess is told on standard error."""
    text, guess = decode(path, read_whole(path, most_mb * MB))
    if guess:
        print(f"birdtable: {path}: {guess}. If that is wrong, save it as UTF-8", file=sys.stderr)
    return text


def decode(path: Path, data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and what was guessed to get it. `encoding` is for a file that is not Unicode."""
    if encoding:
        _check_name(encoding)
    for mark, marked in _MARKS.items():
        if data.startswith(mark):
            return _strictly(path, data, marked, "its byte order mark").lstrip("\ufeff"), ""
    if b"\0" not in data.rstrip(b"\0"):  # UTF-16 without a mark can pass for UTF-8
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8"), ""
    if encoding:
        return _strictly(path, data, encoding, "--encoding"), ""
    return _guess(path, data)


def _check_name(encoding: str) -> None:
    try:
        b"\xff".decode(encoding, "replace")
    except (LookupError, UnicodeError) as error:  # the second from codecs such as idna
        known = ", ".join(["windows-1250", *_CODE_PAGES.values()])
        raise BadInput(f'--encoding: "{encoding}" is not known; try {known}') from error


def _strictly(path: Path, data: bytes, encoding: str, named_by: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise BadInput(
            f"{path}: not text in {encoding}, which {named_by} names, or it mixes encodings. "
            + _how_to_mend(data.decode(encoding, "replace").splitlines())
        ) from error


def _guess(path: Path, data: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    # No one encoding is right for a file that has some lines in UTF-8.
    lines = [line.decode("utf-8", "replace") for line in data.splitlines()]
    if b"\0" not in data and any(not line.isascii() and "\ufffd" not in line for line in lines):
        raise BadInput(
            f"{path}: the file mixes encodings, UTF-8 and another. {_how_to_mend(lines)}"
        )
    best = from_bytes(
        data,
        cp_isolation=[*_CODE_PAGES, *_UNMARKED_UNICODE],
        language_threshold=1,  # names and numbers are in no language
    ).best()
    if best is None:
        raise BadInput(f"{path}: not a text file, or in an unknown encoding; save it as UTF-8")
    text = str(best)
    if best.encoding not in _CODE_PAGES:
        return text, ""
    words = [word for word in dict.fromkeys(re.split(r'[ \t\r\n,;|"]', text)) if not word.isascii()]
    # A garbled word has signs or capitals inside it, and must not hide behind the sound ones.
    words.sort(key=lambda word: word.replace("-", "").isalpha() and word[1:].islower())
    printable = ("".join(filter(str.isprintable, word[:40])) for word in words)
    shown = _some([f'"{word}"' for word in printable], "words")
    name = _CODE_PAGES[best.encoding]
    return text, f"the file's encoding is guessed to be {name}, which gives {shown}"


def _how_to_mend(lines: list[str]) -> str:
    faulty = [str(number) for number, line in enumerate(lines, 1) if "\ufffd" in line]
    return f"Type the accented letters of line {_some(faulty, 'lines')} again, and save it as UTF-8"


def _some(items: list[str], kind: str) -> str:
    shown, more = ", ".join(items[:_MOST_SHOWN]), len(items) - _MOST_SHOWN
    return f"{shown} and {more} more {kind}" if more > 0 else shown
