"""From the bytes of a text file to its text."""

import re
from pathlib import Path

from host_tools.errors import BadInput

SAVE_AGAIN = "save it as CSV UTF-8 or as .xlsx"

_WESTERN = "cp1252"
_CODE_PAGES = {
    _WESTERN: "windows-1252",
    "cp1250": "windows-1250",
    "cp1251": "windows-1251",
    "cp1253": "windows-1253",
    "mac_roman": "mac-roman",
}
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_MOST_SHOWN = 8
_MIXED = "If only some lines are UTF-8, --encoding utf-8 lists the others"


def decode(path: Path, data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding, "replace")
    except (LookupError, UnicodeError) as error:  # the second from codecs such as idna
        raise BadInput(
            f'--encoding: "{encoding}" is not known; try utf-8, {", ".join(_CODE_PAGES.values())}'
        ) from error
    if faulty := [str(at) for at, line in enumerate(text.splitlines(), 1) if "\ufffd" in line]:
        raise BadInput(
            f"{path}: not text in {encoding}, which --encoding names; "
            f"look at line {_some(faulty, 'lines')}"
        )
    return text


def guess(path: Path, data: bytes) -> tuple[str, str]:
    """The text, and a warning unless it is Unicode, which leaves no doubt."""
    from charset_normalizer import from_bytes

    # A few short words often suit several code pages equally, and the western one is commonest.
    best = min(
        from_bytes(data, cp_isolation=[*_UNICODE, *_CODE_PAGES], preemptive_behaviour=False),
        key=lambda match: (match.chaos, _WESTERN not in match.could_be_from_charset),
        default=None,
    )
    if best is None:
        raise BadInput(
            f"{path}: not a text file, or in an encoding that was not recognized; "
            f"{SAVE_AGAIN}, or name its encoding with --encoding. {_MIXED}"
        )
    text = str(best)
    if best.encoding in _UNICODE:
        return text, ""
    name = _CODE_PAGES[_WESTERN if _WESTERN in best.could_be_from_charset else best.encoding]
    words = [word for word in dict.fromkeys(re.split(r'[ \t\r\n,;|"]', text)) if not word.isascii()]
    # A garbled word has signs or capitals inside it, and must not hide behind the sound ones.
    words.sort(key=lambda word: word.replace("-", "").isalpha() and word[1:].islower())
    shown = _some([f'"{word[:40]}"' for word in words], "words")
    others = ", ".join(other for other in _CODE_PAGES.values() if other != name)
    return text, (
        f"the file's encoding is guessed to be {name}, which gives {shown}. If that is "
        f"right, --encoding {name} says so. If not, {SAVE_AGAIN}, or try --encoding with {others}. "
        f"{_MIXED}"
    )


def _some(items: list[str], kind: str) -> str:
    more = f" and {len(items) - _MOST_SHOWN} more {kind}" * (len(items) > _MOST_SHOWN)
    return ", ".join(items[:_MOST_SHOWN]) + more
