"""The languages: English in the source, and a gettext catalogue in locale/ for each other one."""

import gettext
import io
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import birdtable
from host_tools.errors import BadInput

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locale")
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("[a-z]*.po")))
FIRMWARE = Path(birdtable.__file__).parent

_SOURCES = [("**.py", "python"), ("**.js", "javascript")]


class Catalogue(gettext.GNUTranslations):
    """A message that is not translated comes back in English."""

    plural: Callable[[int], int]
    """Which of the language's plural forms suits a count."""


class Marked(NamedTuple):
    """A message as the source has it. `text` is a pair if it has a plural."""

    file: str
    text: str | tuple[str, ...]
    context: str | None


def check_language(code: str) -> str:
    """The code as LANGUAGES spells it."""
    for known in LANGUAGES:
        if known.casefold() == code.strip().casefold():
            return known
    raise BadInput(f'there is no language "{code}"; choose one of {", ".join(LANGUAGES)}')


@cache
def catalogue(code: str) -> Catalogue:
    from babel.messages import Catalog, mofile, pofile

    code = check_language(code)
    source = Catalog(ENGLISH)
    if code != ENGLISH:
        with (FOLDER / f"{code}.po").open("rb") as file:
            source = pofile.read_po(file, locale=code)
    for message in list(source):
        # Babel would fill an empty plural with English, under this language's plural rule.
        if message.id and (
            message.fuzzy or (message.pluralizable and not all(message.string or ()))
        ):
            source.delete(message.id, message.context)
    compiled = io.BytesIO()
    mofile.write_mo(compiled, source)
    compiled.seek(0)
    return Catalogue(compiled)


@cache
def marked(folder: Path) -> tuple[Marked, ...]:
    """Every message that the Python and JavaScript under `folder` mark for translation."""
    from babel.messages.extract import extract_from_dir

    found = extract_from_dir(folder, _SOURCES)
    return tuple(Marked(file, text, context) for file, _, text, _, context in found)


def translations(code: str, message: Marked) -> Iterator[str]:
    """Each form that a message can take in a language."""
    words = catalogue(code)
    if isinstance(message.text, str):
        yield words.gettext(message.text)
    else:
        one, many = message.text
        yield from dict.fromkeys(words.ngettext(one, many, count) for count in range(200))


@cache
def letters(code: str) -> str:
    """Every character of the device's messages, once each and in order."""
    texts = (text for message in marked(FIRMWARE) for text in translations(code, message))
    return "".join(sorted(set("".join(texts)) - {"\n"}))
