"""The `birdtable` command. Exit status: 0 yes or done, 1 the rules say no, 2 bad input."""

import errno
import io
import os
import sys
from typing import Annotated

import typer

from birdtable import VERSION
from host_tools.cli import bench, board, deck, history, referee, release, sim
from host_tools.cli.output import complain
from host_tools.errors import BadInput

_UNWRITTEN = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EPIPE)

app = typer.Typer(
    help="Birdtable: a scorekeeper and referee for Game of Birds and Shrubbery.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command()(referee.judge)
app.command()(referee.replay)
app.command()(sim.sim)
app.command()(board.install)
app.command()(board.image)
app.command()(board.doctor)
app.command()(board.backup)
app.command()(board.restore)
app.command()(history.history)
app.command(hidden=True)(bench.bench)
app.command(hidden=True)(release.release)
app.add_typer(deck.app, name="deck")


def _version(wanted: bool) -> None:
    if wanted:
        print(f"birdtable {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal lacks is no crash
    try:
        try:
            app(prog_name="birdtable")
        finally:
            sys.stdout.flush()
    except BadInput as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        # Files are written by write_whole, so a nameless failure to write is standard output's.
        if error.filename or error.errno not in _UNWRITTEN:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or leaving would try again
        complain(f"standard output: cannot be written: {error.strerror}")
        sys.exit(2)
