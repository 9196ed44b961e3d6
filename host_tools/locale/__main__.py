"""Add the source's new messages to each catalogue, and drop those that it no longer has."""

import io
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer
from babel import UnknownLocaleError
from babel.messages import Catalog, pofile

from host_tools.files import write_whole
from host_tools.languages import FIRMWARE, FOLDER, LANGUAGES, marked

_HEADER = "# Birdtable's words. docs/languages.md says how to change them."
_DATE = datetime(2026, 1, 1, tzinfo=UTC)  # fixed, so that a refresh changes only what is new


def template() -> Catalog:
    messages = Catalog(creation_date=_DATE)
    for folder in (FIRMWARE, FOLDER.parent):
        for file, text, context in marked(folder):
            # Line numbers would change the catalogues with every edit of the source.
            messages.add(text, locations=[(f"{folder.name}/{file}", 0)], context=context)
    return messages


def refresh(path: Path, source: Catalog) -> int:
    """Returns how many messages are left to translate."""
    if path.exists():
        with path.open("rb") as file:
            words = pofile.read_po(file, locale=path.stem)
    else:
        words = Catalog(path.stem, None, _HEADER, "Birdtable", "1", fuzzy=False)
        words.revision_date = _DATE
        words.msgid_bugs_address = words.last_translator = words.language_team = "none"
    words.update(source, no_fuzzy_matching=True)
    saved = io.BytesIO()
    pofile.write_po(saved, words, width=100, ignore_obsolete=True, include_lineno=False)
    write_whole(path, saved.getvalue())
    forms = (each.string if each.pluralizable else [each.string] for each in words if each.id)
    return sum(not all(strings or [""]) for strings in forms)


def main(
    new: Annotated[list[str] | None, typer.Argument(help="Languages to add, such as it.")] = None,
) -> None:
    """Bring the catalogues up to date with the source."""
    source = template()
    for code in dict.fromkeys([*LANGUAGES[1:], *(new or ())]):
        path = FOLDER / f"{code}.po"
        try:
            typer.echo(f"{path}: {refresh(path, source)} of {len(source)} left to translate")
        except (UnknownLocaleError, ValueError) as error:
            raise typer.BadParameter(f"{code}: {error}") from error


if __name__ == "__main__":
    typer.run(main)
