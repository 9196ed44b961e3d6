"""The `birdtable` command. Exit status: 0 yes or done, 1 the rules say no, 2 bad input."""

import io
import sys

import typer

from host_tools.cli import bench, board, deck, history, referee, sim
from host_tools.cli.output import complain
from host_tools.errors import BadInput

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
app.command()(board.doctor)
app.command()(board.backup)
app.command()(board.restore)
app.command()(history.history)
app.command()(bench.bench)
app.add_typer(deck.app, name="deck")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal lacks is no crash
    try:
        app(prog_name="birdtable")
    except BadInput as error:
        complain(str(error))
        sys.exit(2)
