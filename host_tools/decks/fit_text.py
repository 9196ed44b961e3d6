"""Fitting a card's text to the device: to the letters of its typeface, and to its room."""

import unicodedata

from anyascii import anyascii

from host_tools.typeface import BOLD, glyphs

NAME_LIMIT = 24
VALUE_LIMIT = 20
FACT_LIMIT = 400
LIMITS = {
    "name": NAME_LIMIT,
    "category": VALUE_LIMIT,
    "color": VALUE_LIMIT,
    "family": VALUE_LIMIT,
    "range": VALUE_LIMIT,
    "fact": FACT_LIMIT,
}
"""Column: how many characters of it the device keeps."""

_SHORTEST_WORD = 3  # letters that an abbreviated word keeps


def in_ascii(text: str) -> str:
    """`text` in printable ASCII at its full length; empty only if `text` is."""
    plain = anyascii(unicodedata.normalize("NFC", text))
    words = "".join(char if " " < char <= "~" else " " for char in plain).split()
    return " ".join(words) or ("?" if text else "")


def in_typeface(text: str) -> str:
    """`text` with ASCII for the letters that the typeface lacks; empty only if `text` is."""
    if text.isascii():
        return in_ascii(text)
    known = glyphs(BOLD)
    shown = "".join(
        char if char in known and unicodedata.category(char)[0] in "LNPS" else anyascii(char)
        for char in unicodedata.normalize("NFC", text)
    )
    return " ".join("".join(char if char.isprintable() else " " for char in shown).split()) or "?"


def stand_in(text: str, limit: int) -> str:
    """`text` as the device shows it, in at most `limit` characters."""
    plain = in_typeface(text)
    if len(plain) <= limit:
        return plain
    if limit > 2 * NAME_LIMIT:
        return _cut_prose(plain, limit)
    return _abbreviate(plain, limit)


def _cut_prose(text: str, limit: int) -> str:
    sentence = max(text.rfind(stop, 0, limit + 1) for stop in (". ", "! ", "? "))
    if sentence > limit // 2:
        return text[: sentence + 1]
    word = text.rfind(" ", 0, limit - 2)
    return text[: word if word > limit // 2 else limit - 3].rstrip(",;:") + "..."


def _abbreviate(text: str, limit: int) -> str:
    """Trim the longest words but the last, which tells what kind of bird it is."""
    *words, last = text.split()
    while words and len(" ".join([*words, last])) > limit:
        at = max(range(len(words)), key=lambda index: len(words[index]))
        if len(words[at]) <= _SHORTEST_WORD + 1:
            break
        words[at] = words[at][:-2].rstrip("-") + "."
    short = " ".join([*words, last])
    if len(short) <= limit:
        return short
    if words and len(last) <= limit // 2 - 2:
        return f"{text[: limit - len(last) - 2].rstrip()}. {last}"
    return text[: limit - 1].rstrip() + "." if limit > 1 else text[:limit]
