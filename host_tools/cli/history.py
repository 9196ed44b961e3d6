"""`history`: the games kept on a board, in a backup or by the simulator."""

import json
import os
import shlex
import subprocess
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from host_tools.cli.board import PortOption, progress_bar, reach, warn
from host_tools.cli.output import JsonFlag, say
from host_tools.errors import BadInput

if TYPE_CHECKING:
    from host_tools.history.games import Entry
    from host_tools.stored import Stored


def history(
    backup: Annotated[
        Path | None, typer.Argument(help="A backup. Without one, the board is read.")
    ] = None,
    sim: Annotated[bool, typer.Option("--sim", help="Read the simulator's games.")] = False,
    port: PortOption = None,
    game: Annotated[
        list[int] | None, typer.Option(metavar="N", help="This game alone; may be repeated.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write records and their decks here.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the scores for a spreadsheet.")
    ] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a score sheet.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the games that were played and the standings, or export them."""
    from host_tools.history import exports, games
    from host_tools.history.sheet import score_sheet
    from host_tools.web.state import default_state

    if sum(map(bool, (backup, sim, port))) > 1:
        raise BadInput("give one of a backup, --sim and --port")
    source = default_state() if sim else backup
    if sim and not os.path.exists(default_state()):
        raise BadInput(f"{source}: the simulator has kept nothing yet. `birdtable sim` opens it.")
    stored, warnings = _read(source, port)
    entries, more = games.read_entries(stored)
    warnings = list(dict.fromkeys(warnings + more))
    for number in game or ():
        if not 1 <= number <= len(entries):
            raise BadInput(f"--game {number}: there is no such game; {len(entries)} are kept")
    entries = [entry for entry in entries if not game or entry.number in game]

    files: list[tuple[Path, bytes]] = []
    if records:
        files += [(records / name, data) for name, data in exports.record_files(entries).items()]
    if csv:
        files.append((csv, exports.scores_csv(entries)))
    if html:
        files.append((html, score_sheet(entries, warnings)))
    _write(files, source, records)
    if as_json:
        written = [str(path) for path, _ in files]
        print(json.dumps(games.as_json(entries, warnings) | {"written": written}))
        return
    warn(warnings)
    _list(entries)
    for path in filter(None, (csv, html)):
        say(f"Wrote {path}")
    if records and entries:
        say(f"Wrote records and their decks to {records}. To replay the first:")
        say(f"  birdtable replay --deck {_quoted(files[0][0])} {_quoted(files[1][0])}")


def _read(source: Path | None, port: str | None) -> "tuple[Stored, list[str]]":
    from host_tools.board.backup import take
    from host_tools.stored import Stored

    if source:
        return Stored.load(source), []
    with progress_bar() as progress, reach(port, progress) as remote:
        return take(remote, remote.board.uid)


def _write(files: list[tuple[Path, bytes]], source: Path | None, folder: Path | None) -> None:
    taken = {os.path.realpath(source)} if source else set()
    for path, _ in files:
        if os.path.realpath(path) in taken:
            raise BadInput(f"{path}: this command already uses that file; choose another name")
        taken.add(os.path.realpath(path))
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        for path, data in files:
            path.write_bytes(data)
    except OSError as error:
        raise BadInput(f"{error.filename or path}: cannot be written: {error.strerror}") from error


def _quoted(path: Path) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))


def _list(entries: "list[Entry]") -> None:
    from host_tools.history.games import standings

    if not entries:
        say("No games have been played yet.")
    for entry in entries:
        totals = zip(entry.kept.players, entry.kept.game.totals, strict=True)
        scores = ", ".join(f"{name} {total}" for name, total in totals)
        say(f"{entry.number:>3}  {entry.title:<15}{scores}. {entry.ending}.")
    if table := standings(entries):
        width = max(len("Player"), *(len(row.player) for row in table))
        say(f"\n{'Player':<{width}}  Finished  Won  Most books  Best round")
        for row in table:
            books, best = ("-" if n is None else n for n in (row.most_books, row.best_round))
            say(f"{row.player:<{width}}  {row.played:>8}  {row.won:>3}  {books:>10}  {best:>10}")
