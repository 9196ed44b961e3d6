"""`history`: the games kept on a board, in a backup or by the simulator."""

import json
import os
import re
import shlex
import subprocess
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from host_tools.cli.board import PortOption, progress_bar, reach, warn
from host_tools.cli.output import JsonFlag, say
from host_tools.errors import BadInput
from host_tools.files import (
    DECK_CSV,
    RECORD,
    SCORE_SHEET,
    SCORES_CSV,
    Kind,
    check_kind,
    write_whole,
)

if TYPE_CHECKING:
    from host_tools.history.games import Entry
    from host_tools.stored import Stored


def history(
    backups: Annotated[
        list[Path] | None,
        typer.Argument(help="Backups, which are joined. Without one, the board is read."),
    ] = None,
    sim: Annotated[bool, typer.Option("--sim", help="Read the simulator's games.")] = False,
    port: PortOption = None,
    game: Annotated[
        list[str] | None,
        typer.Option(metavar="N|N-M", help="These games alone, as 4 or 1-3; may be repeated."),
    ] = None,
    season: Annotated[int | None, typer.Option(metavar="N", help="This season alone.")] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write records and their decks here.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the scores for a spreadsheet.")
    ] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a score sheet.")] = None,
    bgstats: Annotated[
        bool, typer.Option("--bgstats", help="Give each finished game's link for the BG Stats app.")
    ] = False,
    day: Annotated[
        str | None,
        typer.Option(
            "--date", metavar="DAY", help="With --bgstats: YYYY-MM-DD, today or yesterday."
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the games that were played and the standings, or export them."""
    from host_tools.history import exports, joining, standings
    from host_tools.history.bgstats import links as bgstats_links
    from host_tools.history.sheet import score_sheet
    from host_tools.web.state import default_state

    if sum(map(bool, (backups, sim, port))) > 1:
        raise BadInput("give one of a backup, --sim and --port")
    if bgstats != (day is not None):
        raise BadInput("--bgstats and --date DAY go together, since the board has no calendar")
    played_on = None if day is None else _date(day)
    sources = [default_state()] if sim else backups or []
    if sim and not os.path.exists(default_state()):
        raise BadInput(
            f"{sources[0]}: the simulator has kept nothing yet. `birdtable sim` opens it."
        )
    stored, warnings = _read(sources, port)
    entries, more = joining.joined(stored)
    warnings = list(dict.fromkeys(warnings + more))
    chosen = {number for given in game or () for number in _numbers(given, len(entries))}
    if season is not None and all(entry.season != season for entry in entries):
        raise BadInput(f"--season {season}: no game of that season is kept")
    links = bgstats_links(entries, played_on) if played_on else {}
    entries = [entry for entry in entries if not game or entry.number in chosen]
    entries = [entry for entry in entries if season in (None, entry.season)]
    if game and season is not None and not entries:
        raise BadInput(f"--game: none of those is in season {season}")
    links = {entry.number: links[entry.number] for entry in entries if entry.number in links}
    if (records or bgstats) and (gone := sum(not entry.moves for entry in entries)):
        warnings.append(f"Games of which only the result is kept have no record or link: {gone}.")

    files: list[tuple[Path, bytes, Kind]] = []
    if records:
        for name, data in exports.record_files(entries).items():
            files.append((records / name, data, DECK_CSV if name.endswith(".csv") else RECORD))
    if csv:
        files.append((csv, exports.scores_csv(entries), SCORES_CSV))
    if html:
        files.append((html, score_sheet(entries, warnings, links), SCORE_SHEET))
    _write(files, sources, records)
    if as_json:
        found = {"games": [entry.as_json() for entry in entries]} | standings.as_json(entries)
        found |= {"warnings": warnings, "written": [str(path) for path, *_ in files]}
        if bgstats:
            found["bgstats"] = [{"number": number, "link": link} for number, link in links.items()]
        print(json.dumps(found))
        return
    warn(warnings)
    if not entries:
        say("No game was found." if warnings else "No games have been played yet.")
    _list(entries, links)
    if not bgstats:
        _standings(entries)
    elif not links:
        say("No game is finished, so there is no link.")
    for path in filter(None, (csv, html)):
        say(f"Wrote {path}")
    if records and any(entry.moves for entry in entries):
        say(f"Wrote records and their decks to {records}. To replay the first:")
        say(f"  birdtable replay --deck {_quoted(files[0][0])} {_quoted(files[1][0])}")


def _numbers(given: str, kept: int) -> range:
    found = re.fullmatch(r"\s*\+?(\d{1,9})\s*(?:[-\u2013]\s*(\d{1,9})\s*)?", given)
    if not found:
        raise BadInput(f"--game {given}: give a game's number, or a range such as 1-3")
    first, last = sorted((int(found[1]), int(found[2] or found[1])))
    if first < 1 or last > kept:
        raise BadInput(f"--game {given}: there is no such game; {kept} are kept")
    return range(first, last + 1)


def _date(day: str) -> date:
    ago = {"today": 0, "yesterday": 1}.get(day.strip().lower())
    try:
        return date.fromisoformat(day.strip()) if ago is None else date.today() - timedelta(ago)
    except ValueError as error:
        raise BadInput(f"--date: {day!r} is not a day as YYYY-MM-DD, today or yesterday") from error


def _read(sources: list[Path], port: str | None) -> "tuple[list[Stored], list[str]]":
    from host_tools.install.backup import take
    from host_tools.stored import Stored

    if sources:
        return [Stored.load(source) for source in sources], []
    with progress_bar() as progress, reach(port, progress) as remote:
        stored, warnings = take(remote, remote.board.uid)
    return [stored], warnings


def _write(files: list[tuple[Path, bytes, Kind]], sources: list[Path], folder: Path | None) -> None:
    taken = {os.path.realpath(source) for source in sources}
    for path, _, kind in files:
        if os.path.realpath(path) in taken:
            raise BadInput(f"{path}: this command already uses that file; choose another name")
        taken.add(os.path.realpath(path))
        check_kind(path, kind)
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: cannot be written: {error.strerror}") from error
    for path, data, _ in files:
        write_whole(path, data)


def _quoted(path: Path) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))


def _list(entries: "list[Entry]", links: dict[int, str]) -> None:
    evening = 0
    for entry in entries:
        if entry.evening != evening:
            evening = entry.evening
            say(f"Season {entry.season}, evening {evening}")
        scores = ", ".join(
            f"{name} {entry.totals[seat]}{' (left)' if entry.has_left(seat) else ''}"
            for seat, name in enumerate(entry.players)
        )
        say(f"{entry.number:>3}  {entry.title:<15}{scores}. {entry.ending}.")
        if entry.number in links:
            say(links[entry.number])


def _standings(entries: "list[Entry]") -> None:
    from host_tools.history.standings import titled_tables

    for title, rows in titled_tables(entries).items():
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        say(f"\n{title}")
        for name, *figures, duels in rows:
            middle = map(str.rjust, figures, widths[1:])
            say("  ".join([name.ljust(widths[0]), *middle, duels]).rstrip())
