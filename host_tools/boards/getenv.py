"""settings.toml as CircuitPython 10.2 reads it, which is not as TOML.

The board compares bytes, takes a key's first line, gives up at the first line that begins
with "[", and hands over every value as text.
"""

import re

_SPACE = rb"[ \t\r\v\f]*"
HEADING = re.compile(rb"(?m)^%s\[" % _SPACE)
_QUOTED = re.compile(rb'"((?:[^"\\]|\\.)*)"%s(?:#.*)?' % _SPACE)
_ESCAPE = re.compile(rb"\\(?:u([0-9A-Fa-f]{4})|U([0-9A-Fa-f]{8})|(.))")
_CONTROLS = dict(zip(b"brntvf", b"\b\r\n\t\v\f", strict=True))


def getenv(text: bytes, key: str) -> str | None:
    """What os.getenv gives. Like that, it raises UnicodeError for a value that is not UTF-8."""
    seen = HEADING.split(text, maxsplit=1)[0]
    line = re.search(
        rb"(?m)^%s%s%s=%s(.*)" % (_SPACE, re.escape(key.encode()), _SPACE, _SPACE), seen
    )
    value = line[1].partition(b"\0")[0] if line else b""
    if not value.startswith(b'"'):
        return value.partition(b"#")[0].rstrip(b" \t\r").decode() if value else None
    quoted = _QUOTED.fullmatch(value)
    try:
        plain = quoted and _ESCAPE.sub(_unescaped, quoted[1])
    except (ValueError, OverflowError):
        return None
    return None if plain is None else plain.decode()


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if not escape[3]:
        return chr(int(escape[1] or escape[2], 16)).encode()
    if escape[3] in b"uU":
        raise ValueError("too few digits")
    return bytes([_CONTROLS.get(escape[3][0], escape[3][0])])
