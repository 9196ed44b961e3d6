"""`birdtable release`: the files that let a family do without Python."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from birdtable.rules.cards import BIRDS, SHRUBBERY
from host_tools.cli.board import KitOption, ReaderOption, progress_bar, warn
from host_tools.cli.output import say
from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput
from host_tools.files import PDF, UF2, write_whole
from host_tools.languages import ENGLISH, LANGUAGES, check_language

_GAMES = (BIRDS, SHRUBBERY)


def release(
    circuitpython: Annotated[
        Path, typer.Argument(metavar="CIRCUITPYTHON.uf2", help="CircuitPython 10 for the board.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to fill.")],
    kit: KitOption = "pico-display-2.8",
    reader: ReaderOption = "rc522",
    language: Annotated[str, typer.Option(help=", ".join(LANGUAGES))] = ENGLISH,
) -> None:
    """Make the files to publish with a release: the board's file, and the cards as PDFs."""
    from host_tools.install.drive_files import Choices
    from host_tools.install.image import make_image, read_circuitpython

    language = check_language(language)
    choices, base = Choices(kit, reader, language), read_circuitpython(circuitpython)
    try:
        output.mkdir(exist_ok=True)
        if any(output.iterdir()):
            raise BadInput(f"{output}: this folder is not empty. Name a new one.")
    except OSError as error:
        raise BadInput(f"{output}: cannot be made a folder: {error.strerror}") from error
    board = base.board.title.lower().replace(" ", "")
    with progress_bar() as progress:
        for suffix in ("", "-starter"):
            decks = [read_deck(game + suffix) for game in _GAMES]
            data, report = make_image(base, decks, [], choices, progress)
            name = f"birdtable{suffix}-{board}-{report.kit}-{report.reader}-{language}.uf2"
            write_whole(output / name, data, UF2)
            warn(report.warnings)
        for name, data in _sheets(language):
            progress(name, 0, 1)
            write_whole(output / name, data, PDF)
    say(f"Wrote {len(list(output.iterdir()))} files in {output}.")


def _sheets(language: str) -> Iterator[tuple[str, bytes]]:
    from host_tools.cli.deck import seat_colors
    from host_tools.printing.extras import Token
    from host_tools.printing.pdf import PAPERS, Job, deck_pdf

    for game in _GAMES:
        whole = read_deck(game)
        tokens = [Token("", color) for color in seat_colors()[: whole.most_players]]
        jobs = {
            "": (whole, Job(language)),
            "-starter": (read_deck(f"{game}-starter"), Job(language)),
            "-large-print": (whole, Job(language, large=True)),
            "-extras": (whole, Job(language, tokens=tokens, little_games=True, mat=True)),
        }
        for suffix, (deck, job) in jobs.items():
            for paper in PAPERS:
                yield f"{game}{suffix}-{paper}-{language}.pdf", deck_pdf(deck, paper, job)
