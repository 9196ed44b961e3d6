"""`sim`: the simulated device, in a browser or playing records."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from host_tools.cli.output import JsonFlag
from host_tools.cli.referee import report
from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput
from host_tools.records.reading import Record
from host_tools.records.replay import Outcome


def sim(
    records: Annotated[list[Path] | None, typer.Argument(help="With --play: record files.")] = None,
    deck: Annotated[
        list[str] | None, typer.Option(help="A deck file or built-in deck; one for each game.")
    ] = None,
    play: Annotated[bool, typer.Option("--play", help="Play records by taps and presses.")] = False,
    headless: Annotated[bool, typer.Option("--headless", help="With --play: no page.")] = False,
    trace: Annotated[Path | None, typer.Option(help="Log what happens physically.")] = None,
    noise: Annotated[int | None, typer.Option(metavar="SEED", help="Throw reader faults.")] = None,
    cut_power: Annotated[int | None, typer.Option(metavar="SEED", help="Cut the power.")] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="The page's port.")] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    blank: Annotated[bool, typer.Option("--blank", help="Start with no sticker enrolled.")] = False,
    state: Annotated[
        Path | None, typer.Option(help="The file that keeps the table's games.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Open the table in a browser, or play records on the simulated device."""
    decks = [read_deck(spec) for spec in deck or ()]
    if not (play or headless or records):
        if trace or noise is not None or cut_power is not None or as_json:
            raise BadInput("--trace, --noise, --cut-power and --json go with --play --headless")
        from host_tools.web.server import serve

        serve(decks, port=port, open_browser=not no_browser, blank=blank, state=state)
        return
    if not (play and records and len(decks) == 1):
        raise BadInput("to play records: sim --deck DECK --play RECORD... --headless")
    inputs = [*records, Path(decks[0].source)]
    if trace and any(trace.resolve() == path.resolve() for path in inputs):
        raise BadInput(f"{trace}: --trace would overwrite this input; name another file")
    from host_tools.sim.hand import Stuck
    from host_tools.sim.headless import Run

    def write(mode: str, entries: list[dict[str, Any]]) -> None:
        try:
            if trace:
                with trace.open(mode, encoding="utf-8") as file:
                    file.writelines(json.dumps(entry) + "\n" for entry in entries)
        except OSError as error:
            raise BadInput(f"{trace}: cannot be written: {error.strerror}") from error

    def on_device(record: Record) -> Outcome:
        entries: list[dict[str, Any]] = []
        try:
            return Run(record, entries.append, noise, cut_power).play()
        except Stuck as error:
            raise BadInput(f"{record.source}: cannot be played here: {error}") from error
        finally:
            write("a", entries)

    write("w", [])
    report(records, decks[0], as_json, on_device)
