"""`birdtable deck`: make, check, print and playtest decks."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from birdtable.rules.cards import BIRDS
from host_tools.decks.header import GAME_NAMES
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import BUILT_IN, read_deck
from host_tools.errors import BadInput

app = typer.Typer(help="Make, check, print and playtest decks.", no_args_is_help=True)

Deck = Annotated[
    str, typer.Argument(metavar="DECK", help=f"A CSV or .xlsx file, or {', '.join(BUILT_IN)}.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]


class Game(StrEnum):
    birds = "birds"
    shrubbery = "shrubbery"


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


@app.command()
def new(
    file: Annotated[Path, typer.Argument(help="The .csv or .xlsx file to create.")],
    game: Annotated[Game, typer.Option(case_sensitive=False)] = Game.shrubbery,
) -> None:
    """Write a template to fill in with your own cards."""
    from host_tools.decks.template import write_template

    write_template(game.value, file)
    typer.echo(
        f"Wrote {file}, a {GAME_NAMES[game.value]} deck. Replace its example cards with yours, "
        "then try it with `birdtable deck check`."
    )


@app.command()
def check(deck: Deck, as_json: AsJson = False) -> None:
    """Read a deck, and say what is wrong or doubtful in it."""
    from host_tools.printing.lettering import font_warnings

    found = read_deck(deck)
    warnings = found.warnings + font_warnings(found)
    if as_json:
        typer.echo(json.dumps({"game": found.game, "cards": found.cards, "warnings": warnings}))
        return
    typer.echo(f"{found.source}: {GAME_NAMES[found.game]}, {_many(len(found.cards), 'card')}")
    for line in _contents(found):
        typer.echo(f"  {line}")
    for warning in warnings:
        typer.echo(f"Warning: {warning}")


@app.command("print")
def print_sheets(
    deck: Deck,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.a4,
) -> None:
    """Write print-and-play sheets: faces, backs and a rules card."""
    from host_tools.printing.lettering import font_warnings
    from host_tools.printing.pdf import deck_pdf

    found = read_deck(deck)
    try:
        if output.exists() and Path(deck).exists() and output.samefile(deck):
            raise BadInput(f"{output}: is the deck itself; choose another name for the PDF")
        output.write_bytes(deck_pdf(found, paper.value))
    except OSError as error:
        raise BadInput(f"{output}: cannot be written: {error.strerror}") from error
    for warning in found.warnings + font_warnings(found):
        typer.echo(f"Warning: {warning}", err=True)
    typer.echo(
        f"Wrote {output}: {_many(len(found.cards), 'card')} on {paper.value.title()} paper. "
        "Print it two-sided, at actual size."
    )


@app.command()
def playtest(
    deck: Deck,
    players: Annotated[int, typer.Option(help="How many play.")] = 3,
    matches: Annotated[int, typer.Option(min=1, max=10_000, help="How many to play.")] = 30,
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Let the computer play a deck against itself, and report how it went."""
    from host_tools.decks import playtest as self_play

    found = read_deck(deck)
    report = self_play.playtest(found, players, matches, seed)
    if as_json:
        typer.echo(json.dumps(report))
        return
    typer.echo(f"{found.source}: {players} players, seed {seed}, matches: {report['matches']}")
    lines = _birds_lines(report) if found.game == BIRDS else _shrubbery_lines(report)
    if report.get("unfinished"):
        lines[f"Matches given up after {self_play.MOST_ROUNDS} rounds"] = str(report["unfinished"])
    for label, figure in lines.items():
        typer.echo(f"  {label:<36}{figure}")


def _many(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def _contents(deck: DeckFile) -> list[str]:
    """Each value with its count, which shows a stray one at a glance."""
    lines = []
    for column in ("category",) if deck.game == BIRDS else ("color", "family", "range", "feathers"):
        values = [card[column] for card in deck.cards]
        counts = (f"{value} ({values.count(value)})" for value in sorted(set(values)))
        lines.append(f"{column}: {', '.join(counts)}")
    return lines


def _birds_lines(report: dict[str, Any]) -> dict[str, str]:
    return {
        "Books": str(report["books"]),
        "Turns in a game, median": f"{report['median_turns']:g}",
        "Asks that win a card": f"{report['asks_met_share']:.0%}",
        "Games that end in a tie": f"{report['tie_share']:.0%}",
    }


def _shrubbery_lines(report: dict[str, Any]) -> dict[str, str]:
    rounds = "never reached"
    if report["median_rounds"]:
        rounds = "{median_rounds:g} (from {fewest_rounds} to {most_rounds})".format_map(report)
    return {
        "Turns with a legal play": f"{report['legal_play_share']:.0%} of {report['turns']}",
        "Rounds to 200, median": rounds,
        "Any three cards are a group": f"{report['group_share']:.0%}",
    } | {f"... fail on {name} alone": f"{share:.0%}" for name, share in report["decides"].items()}
