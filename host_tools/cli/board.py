"""`install`, `doctor`, `backup` and `restore`: the commands that work on a board."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from host_tools.cli.output import JsonFlag, complain, say
from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput


def install(
    drive: Annotated[Path | None, typer.Option(help="The CIRCUITPY drive.")] = None,
    deck: Annotated[list[str] | None, typer.Option(help="A deck; one for each game.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Put Birdtable on a board, or upgrade it."""
    from host_tools.board import install as installing
    from host_tools.board.drive import Folder
    from host_tools.board.identity import find_drive, identify, no_drive

    decks = [read_deck(spec) for spec in deck or ()]
    drive = drive or find_drive()
    if not drive:
        raise BadInput(no_drive())
    folder = Folder(drive)
    report = installing.install(folder, identify(folder), decks)
    if as_json:
        print(json.dumps(asdict(report)))
        return
    for warning in report.warnings:
        complain(f"warning: {warning}")
    for note in report.notes:
        say(note)
    say("Installed. Eject the drive, then unplug the board and plug it in again.")
