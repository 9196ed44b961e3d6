"""`install`, `image`, `doctor`, `backup` and `restore`: the commands that work on a board."""

import json
import os
import sys
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from host_tools.boards.kits import KITS, find_kit
from host_tools.boards.models import BOARDS, FEATHER
from host_tools.cli.deck_options import EncodingOption, confirmed_deck
from host_tools.cli.output import JsonFlag, complain, plain, say
from host_tools.errors import BadInput
from host_tools.files import BACKUP, UF2, check_kind, write_whole
from host_tools.languages import LANGUAGES
from host_tools.players import read_names

if TYPE_CHECKING:
    from host_tools.drives.changes import Progress
    from host_tools.drives.identity import Identity
    from host_tools.drives.mounted import Drive
    from host_tools.drives.over_serial import Remote

PortOption = Annotated[
    str | None, typer.Option(help="The board's serial port. Without it, the board is looked for.")
]
DeckOption = Annotated[
    list[str] | None, typer.Option(help="A deck file or built-in deck; one for each game.")
]
KitOption = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"The parts in use: {', '.join(KITS)}.")
]
ReaderOption = Annotated[str | None, typer.Option(metavar="NAME", help="rc522 or pn532.")]
LanguageOption = Annotated[
    str | None, typer.Option(metavar="CODE", help=f"The device's: {', '.join(LANGUAGES)}.")
]
PlayersOption = Annotated[
    str | None, typer.Option(metavar="NAME,...", help="Names for the device to remember.")
]
SourceFlag = Annotated[
    bool | None,
    typer.Option("--source/--bytecode", help="Source can be edited, and needs a Pico 2's memory."),
]
SpeakerFlag = Annotated[
    bool | None, typer.Option("--speaker/--no-speaker", help="Speak. It needs a Pico 2.")
]
VoiceOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="A Piper voice's name, or its .onnx file.")
]
SoundsOption = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Recordings of song, named by bird or id.")
]
ShrinkFlag = Annotated[
    bool,
    typer.Option(
        "--shrink", help="Leave out the oldest games if they do not all fit.", hidden=True
    ),
]


def install(
    drive: Annotated[
        Path | None, typer.Option(help="The CIRCUITPY drive. Without it, it is looked for.")
    ] = None,
    deck: DeckOption = None,
    port: Annotated[
        str | None, typer.Option(help="The serial port, for when the drive is read-only.")
    ] = None,
    kit: KitOption = None,
    reader: ReaderOption = None,
    language: LanguageOption = None,
    players: PlayersOption = None,
    encoding: EncodingOption = None,
    source: SourceFlag = None,
    speaker: SpeakerFlag = None,
    voice: VoiceOption = None,
    sounds: SoundsOption = None,
    shrink: ShrinkFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Put Birdtable on a board, or upgrade it. Stickers, games and earlier choices are kept."""
    from host_tools.drives.over_serial import Remote
    from host_tools.install import install as installing
    from host_tools.install.drive_files import Choices, found_kit

    choices = Choices(kit, reader, language, source, speaker, voice, sounds)
    decks, names = [confirmed_deck(spec, encoding) for spec in deck or ()], read_names(players)
    with _writable(drive, port) as (target, board):
        if kit is None and _can_ask(board, as_json) and found_kit(target, board).guessed:
            choices = replace(choices, kit=_ask_kit())
        with progress_bar() as progress:
            report = installing.install(
                target, board, decks, progress, players=names, shrink=shrink, choices=choices
            )
        if isinstance(target, Remote):
            target.link.hard_reset = True
    warn(report.warnings)
    if as_json:
        print(json.dumps(asdict(report)))
        return
    _tell(report.backup, report.notes)
    files = f"{report.written} file{'s' * (report.written != 1)} written and read back"
    removed = f", {report.removed} of an older version removed" * bool(report.removed)
    say(f"Birdtable is installed on {target.name}: {files}{removed}.")
    if isinstance(target, Remote):
        say("The device has been reset, and is starting.")
    else:
        say("Now reset the board: eject the drive, unplug it, and plug it in with no button held.")


def image(
    circuitpython: Annotated[
        Path, typer.Argument(metavar="CIRCUITPYTHON.uf2", help="CircuitPython 10 for your board.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .uf2 file to write.")],
    deck: DeckOption = None,
    kit: KitOption = None,
    reader: ReaderOption = None,
    language: LanguageOption = None,
    players: PlayersOption = None,
    encoding: EncodingOption = None,
    source: SourceFlag = None,
    speaker: SpeakerFlag = None,
    voice: VoiceOption = None,
    sounds: SoundsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Make one file that turns a new board into a Birdtable. It replaces all that the board has."""
    from host_tools.install.drive_files import Choices
    from host_tools.install.image import REPLACES, make_image, read_circuitpython
    from host_tools.install.plugged import back_up_plugged

    choices = Choices(kit, reader, language, source, speaker, voice, sounds)
    base = read_circuitpython(circuitpython)
    if os.path.exists(output) and output.samefile(circuitpython):
        raise BadInput(f"{output}: that is CircuitPython's own file. Choose another name.")
    if os.path.exists(output.parent / "INFO_UF2.TXT"):
        raise BadInput(f"{output}: that is the board itself. Save the file first, then drag it.")
    check_kind(output, UF2)
    decks, names = [confirmed_deck(spec, encoding) for spec in deck or ()], read_names(players)
    if kit is None and _can_ask(base.identity, as_json):
        choices = replace(choices, kit=_ask_kit())
    with progress_bar() as progress:
        data, report = make_image(base, decks, names, choices, progress)
        back_up_plugged(progress, report.notes, report.warnings)
    write_whole(output, data, UF2)
    warn(report.warnings)
    if as_json:
        warnings = [*report.warnings, REPLACES]
        made = {"file": str(output), "board": base.identity.board, "warnings": warnings}
        print(json.dumps(asdict(report) | made))
        return
    _tell("", report.notes)
    say(f"Wrote {output}, with CircuitPython {base.identity.version} for the {base.board.title}.")
    say("Hold BOOTSEL while you plug the board in, and drag this file onto the drive that appears.")
    say("Leave it plugged in until a drive called CIRCUITPY appears.")
    say(REPLACES)


def doctor(port: PortOption = None, as_json: JsonFlag = False) -> None:
    """Check a board, its wiring and what it has stored. Exits with 1 if there is a fault."""
    from host_tools.doctor.report import examine

    with progress_bar() as progress, reach(port, progress) as remote:
        findings = examine(remote)
    faults = sum(finding.verdict == "fault" for finding in findings)
    if as_json:
        print(json.dumps({"ok": not faults, "findings": [each._asdict() for each in findings]}))
    else:
        for part, verdict, text in findings:
            start = f"{verdict.upper() if verdict == 'fault' else verdict:<7}{part:<10}"
            lines = textwrap.wrap(text, 79, break_on_hyphens=False)
            say(start + ("\n" + " " * len(start)).join(lines))
        say(f"{faults or 'No'} fault{'s' * (faults != 1)} found.")
    raise typer.Exit(1 if faults else 0)


def backup(
    file: Annotated[Path, typer.Argument(help="The backup to write, such as birdtable.zip.")],
    port: PortOption = None,
    drive: Annotated[
        Path | None, typer.Option(help="Read this drive instead. It lacks the newest entries.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an older backup.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Copy stickers, decks, settings and games from a board into one file."""
    from host_tools.drives.identity import identify
    from host_tools.drives.mounted import Folder
    from host_tools.install.backup import back_up, summary

    if drive and port:
        raise BadInput("give --port or --drive, not both")
    if os.path.isdir(file) or not os.path.isdir(file.parent):
        raise BadInput(f"{file}: name a file in a folder that exists")
    check_kind(file, BACKUP)
    if os.path.exists(file) and not force:
        raise BadInput(f"{file}: already exists. Choose another name, or add --force.")
    if drive:
        with (folder := Folder(drive)).held():
            board = identify(folder)
            stored, warnings = back_up(folder, board.uid if board else "", file)
    else:
        with progress_bar() as progress, reach(port, progress) as remote:
            stored, warnings = back_up(remote, remote.board.uid, file)
    warn(warnings)
    if as_json:
        print(json.dumps({"file": str(file), "board": stored.board, "warnings": warnings}))
    else:
        say(f"Wrote {file}: {summary(stored)}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` or `install` wrote.")],
    port: PortOption = None,
    settings: Annotated[
        bool, typer.Option("--settings", help="Also replace settings.toml, with its pins.")
    ] = False,
    without_newest: Annotated[
        bool,
        typer.Option("--without-newest", help="Accept a backup that was taken from the drive."),
    ] = False,
    shrink: ShrinkFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Replace a board's stickers, decks and games with a backup's. What it held is saved first."""
    from host_tools.install import backup as backups
    from host_tools.stored import Stored

    wanted = Stored.load(file)
    with progress_bar() as progress, reach(port, progress) as remote:
        report = backups.restore(
            remote,
            file,
            wanted,
            with_settings=settings,
            without_newest=without_newest,
            shrink=shrink,
            progress=progress,
        )
    if as_json:
        print(json.dumps(asdict(report)))
        return
    _tell(report.safety, report.notes)
    say(f"Restored {file}: {report.holds}. The device is starting.")


def _can_ask(board: "Identity | None", as_json: bool) -> bool:
    """Whether there is a choice of kits, and somebody at a terminal to make it."""
    one_kit = board and BOARDS.get(board.board) is FEATHER
    return not (as_json or one_kit) and all(it and it.isatty() for it in (sys.stdin, sys.stdout))


def _ask_kit() -> str:
    names = [name for name in KITS if find_kit(name).board is not FEATHER]
    for number, name in enumerate(names, 1):
        say(f"{number}  {name:<18}{find_kit(name).title}")
    choices = {str(number): name for number, name in enumerate(names, 1)}
    while True:
        answer = typer.prompt("Which kit is yours? Give its number or name").strip().lower()
        if (name := choices.get(answer, answer)) in names:
            return str(name)


def _tell(backup: str, notes: list[str]) -> None:
    if backup:
        say(f"What was stored before is backed up in {backup}")
    for note in notes:
        say(note)


def warn(warnings: list[str]) -> None:
    for warning in warnings:
        complain(f"warning: {warning}")


@contextmanager
def reach(port: str | None, progress: "Progress") -> "Iterator[Remote]":
    from host_tools.drives.link import connect
    from host_tools.drives.over_serial import Remote

    with connect(port) as link:
        yield Remote(link, progress)


@contextmanager
def progress_bar() -> "Iterator[Progress]":
    """On standard error, and only if that is a terminal."""
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn
    from rich.progress import Progress as Bars

    console = Console(stderr=True)
    columns = BarColumn(), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
    with Bars(*columns, console=console, transient=True, disable=not console.is_terminal) as bars:
        task = bars.add_task("Looking for the board", total=None)
        yield lambda doing, done, total: bars.update(
            task, description=plain(doing), completed=done, total=total
        )


@contextmanager
def _writable(path: Path | None, port: str | None) -> "Iterator[tuple[Drive, Identity | None]]":
    """The drive itself if the computer may write it, and else the way over the serial port."""
    from host_tools.drives.changes import silent
    from host_tools.drives.identity import find_drive, identify, no_drive
    from host_tools.drives.mounted import HOLD_MENU, Folder
    from host_tools.drives.serial_ports import find_port

    path = path or (None if port else find_drive())
    board = None
    if path:
        folder = Folder(path)
        folder.check_purpose()
        board = identify(folder)
        if folder.writable():
            with folder.held():
                yield folder, board
            return
        port = port or find_port(board.uid if board else "")
        if not port:
            raise BadInput(f"{path}: the drive is read-only to this computer. {HOLD_MENU}")
    elif not (port := port or find_port()):
        raise BadInput(no_drive())
    with ExitStack() as stack:
        try:
            remote = stack.enter_context(reach(port, silent))
        except BadInput as error:
            raise BadInput(f"{error}\nOr do without the port: {HOLD_MENU}") from error
        if board and board.uid not in ("", remote.board.uid):
            raise BadInput(f"{port}: this is not the board whose drive is {path}")
        if not remote.writable:
            raise BadInput(
                f"{port}: the drive belongs to the computer, so it cannot be written over the "
                "port. Open the CIRCUITPY drive, and run `birdtable install --drive` with its path."
            )
        yield remote, remote.board
