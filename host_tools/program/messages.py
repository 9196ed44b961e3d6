"""The device's words as one file on the drive. birdtable.text.StoredWords reads it."""

import struct
from collections.abc import Sequence
from itertools import accumulate

from birdtable.text import FORMS
from host_tools.languages import catalogue
from host_tools.program.strip import Words


def words_file(messages: Sequence[Words], language: str) -> bytes:
    """The plural form of each count, each message's offset, then the messages."""
    words = catalogue(language)
    forms = bytes(words.plural(count) for count in range(FORMS))

    def translated(message: Words) -> str:
        if len(message) == 1:
            return message[0] and words.gettext(message[0])  # "" would give a dated header
        counts = (max(0, forms.find(form)) for form in range(max(forms) + 1))
        return "\0".join(words.ngettext(message[0], message[1], count) for count in counts)

    texts = [translated(message).encode() for message in messages]
    offsets = list(accumulate(map(len, texts), initial=FORMS + 2 * (len(texts) + 1)))
    return forms + struct.pack(f">{len(offsets)}H", *offsets) + b"".join(texts)
