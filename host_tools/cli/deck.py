"""`birdtable deck`: make, check, print and playtest decks."""

import json
import os
import re
from contextlib import suppress
from enum import StrEnum
from itertools import cycle
from pathlib import Path
from typing import Annotated, Any

import typer

from birdtable.rules.cards import BIRDS, SHRUBBERY
from host_tools.cli.deck_options import (
    DetailsOption,
    EncodingOption,
    confirmed_deck,
    detail_names,
    open_deck,
)
from host_tools.cli.output import plain, say
from host_tools.decks.header import GAME_NAMES
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import BUILT_IN, read_deck
from host_tools.errors import BadInput
from host_tools.files import PDF, check_kind, write_whole
from host_tools.languages import ENGLISH, LANGUAGES, check_language
from host_tools.records.cards import find_card

app = typer.Typer(help="Make, check, print and playtest decks.", no_args_is_help=True)

Deck = Annotated[
    str,
    typer.Argument(metavar="DECK", help=f"A CSV file or a workbook, or {', '.join(BUILT_IN)}."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]

_MOST_OFFSET = 5  # millimeters: more would push the cards out of a printer's reach
_MOST_TOKENS = 24


class Game(StrEnum):
    birds = "birds"
    shrubbery = "shrubbery"


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


@app.command()
def new(
    file: Annotated[Path, typer.Argument(help="The .csv or .xlsx file to create.")],
    game: Annotated[
        Game | None, typer.Option(case_sensitive=False, show_default=Game.shrubbery.value)
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="DECK",
            help=f"Copy all of {', '.join(BUILT_IN)}, or a backup's learned deck.",
        ),
    ] = None,
) -> None:
    """Write a template to fill in with your own cards, or a built-in deck to change."""
    from host_tools.decks.template import examples, write_template
    from host_tools.stored import Stored

    if start is None:
        deck = examples((game or Game.shrubbery).value)
    elif start.casefold() in BUILT_IN:
        deck = read_deck(start)
    elif os.path.isfile(start):
        deck = Stored.load(Path(start)).learned_deck(game and game.value)
    else:
        raise BadInput(f'--from: "{start}" is not one of {", ".join(BUILT_IN)}, or a backup')
    if game and game != deck.game:
        raise BadInput(f"--from: {start} is not a {GAME_NAMES[game]} deck; leave out --game")
    write_template(deck, file)
    task = "Change its cards" if start else "Replace its example cards with yours"
    say(
        f"Wrote {file}, a {GAME_NAMES[deck.game]} deck. "
        f"{task}, then try it with `birdtable deck check`."
    )


@app.command()
def check(deck: Deck, encoding: EncodingOption = None, as_json: AsJson = False) -> None:
    """Read a deck, and say what is wrong or doubtful in it."""
    from host_tools.printing.lettering import font_warnings

    found = read_deck(deck, encoding)
    warnings = found.warnings + font_warnings(found)
    if as_json:
        typer.echo(json.dumps({"game": found.game, "cards": found.cards, "warnings": warnings}))
        return
    typer.echo(f"{found.source}: {GAME_NAMES[found.game]}, {_many(len(found.cards), 'card')}")
    if found.photos:
        pictured = sum(bool(found.photo(card)) for card in range(len(found.cards)))
        typer.echo(f"  picture: {_many(len(found.photos), 'photo')} on {_many(pictured, 'card')}")
    for line in _contents(found):
        typer.echo(f"  {line}")
    for warning in warnings:
        say(f"Warning: {warning}")


@app.command("print")
def print_sheets(
    deck: Deck,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.a4,
    language: Annotated[
        str, typer.Option(help=f"Of the labels and the rules card: {', '.join(LANGUAGES)}.")
    ] = ENGLISH,
    faces_only: Annotated[bool, typer.Option("--faces-only", help="Print no backs.")] = False,
    low_ink: Annotated[bool, typer.Option("--low-ink", help="Leave backgrounds white.")] = False,
    offset: Annotated[
        tuple[float, float],
        typer.Option(metavar="RIGHT DOWN", help="Move the faces by so many mm, to meet the backs."),
    ] = (0, 0),
    card: Annotated[
        list[str] | None,
        typer.Option("--card", help="Print only this card, by id or name. May be repeated."),
    ] = None,
    tokens: Annotated[
        str | None,
        typer.Option(
            metavar="NAME=BIRD,...",
            help="Print tokens for these players, in seat order, or so many blank ones. "
            "The bird, by id or name, may be left out.",
        ),
    ] = None,
    little_games: Annotated[
        bool, typer.Option("--little-games", help="Print the cards that each start a little game.")
    ] = False,
    mat: Annotated[
        bool, typer.Option("--mat", help="Print the numbered places for the device's own cards.")
    ] = False,
    large: Annotated[
        bool, typer.Option("--large-print", help="Large words and bold symbols, with no facts.")
    ] = False,
    sleeve: Annotated[bool, typer.Option("--sleeve", hidden=True)] = False,
    thickness: Annotated[
        float | None,
        typer.Option(min=2, max=150, hidden=True),
    ] = None,
    encoding: EncodingOption = None,
) -> None:
    """Write print-and-play sheets: the deck and its rules, or only what the options name."""
    from host_tools.printing.extras import CARD_THICKNESS, STARTING_CARDS, Token
    from host_tools.printing.lettering import font_warnings
    from host_tools.printing.pdf import Job, deck_pdf

    if not all(abs(part) <= _MOST_OFFSET for part in offset):
        raise BadInput(f"--offset: each must be from -{_MOST_OFFSET} to {_MOST_OFFSET} mm")
    if thickness is not None and not (sleeve and thickness > 0):
        raise BadInput("--thickness is a number of millimeters, and goes with --sleeve")
    check_kind(output, PDF)
    found = confirmed_deck(deck, encoding)
    colors = cycle(seat_colors())
    job = Job(
        check_language(language),
        faces_only,
        low_ink,
        offset,
        [index for given in card or () for index in _chosen(found, given)],
        [Token(name, next(colors), _bird(found, bird)) for name, bird in _token_names(tokens)],
        (thickness or max(2, CARD_THICKNESS * len(found.cards))) if sleeve else 0,
        large,
        little_games,
        mat,
    )
    write_whole(output, deck_pdf(found, paper.value, job), PDF)
    for warning in found.warnings + font_warnings(found):
        typer.echo(plain(f"Warning: {warning}"), err=True)
    cards = len(found.cards if job.whole else job.cards) + (
        len(STARTING_CARDS) if little_games else 0
    )
    parts = [
        _many(count, thing)
        for count, thing in ((cards, "card"), (len(job.tokens), "token"))
        if count
    ]
    sides = "two-sided" if job.two_sided else "one-sided"
    if mat:
        parts.append("a mat")
    if sleeve:
        parts.append(f"a sleeve for a stack of {job.sleeve:.0f} mm")
    say(
        f"Wrote {output}: {', '.join(parts)} on {paper.value.title()} paper. "
        f"Print it {sides}, at actual size."
    )


def seat_colors() -> list[str]:
    """Those of the screen."""
    from birdtable.screen.theme import PLAYERS
    from host_tools.art.files import rgb

    return ["#" + bytes(rgb(color)).hex() for color in PLAYERS]


def _chosen(deck: DeckFile, given: str) -> list[int]:
    """One card, or several with commas between them."""
    try:
        return [find_card(deck, given)]
    except BadInput:
        return [find_card(deck, part) for part in given.split(",")]


def _token_names(given: str | None) -> list[tuple[str, str]]:
    """Each player's name and bird."""
    if given is None:
        return []
    parts = (part.partition("=") for part in given.split(",") if part.strip())
    players = [(" ".join(name.split()), bird.strip()) for name, _sign, bird in parts]
    if re.fullmatch("[0-9]{1,3}", given):
        players = [("", "")] * int(given)
    if not 1 <= len(players) <= _MOST_TOKENS or max(len(name) for name, _ in players) > 30:
        raise BadInput(
            f"--tokens: give 1 to {_MOST_TOKENS} names of up to 30 letters, with commas between "
            "them, or a number of blank tokens"
        )
    return players


def _bird(deck: DeckFile, given: str) -> tuple[DeckFile, int] | None:
    """A player is the same in both games, so their bird may be in the other game's deck."""
    if not given:
        return None
    try:
        return deck, find_card(deck, given)
    except BadInput as error:
        other = read_deck(SHRUBBERY if deck.game == BIRDS else BIRDS)
        with suppress(BadInput):
            return other, find_card(other, given)
        raise BadInput(f"--tokens: {error}") from error


@app.command()
def playtest(
    deck: Deck,
    players: Annotated[int, typer.Option(help="How many play.")] = 3,
    matches: Annotated[int, typer.Option(min=1, max=10_000, help="How many to play.")] = 30,
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 1,
    details: DetailsOption = None,
    encoding: EncodingOption = None,
    as_json: AsJson = False,
) -> None:
    """Let the computer play a deck against itself, and report how it went."""
    from host_tools import playtest as self_play

    found = open_deck(deck, encoding, with_photos=False)
    report = self_play.playtest(found, players, matches, seed, detail_names(details))
    if as_json:
        typer.echo(json.dumps(report))
        return
    typer.echo(f"{found.source}: {players} players, seed {seed}, matches: {report['matches']}")
    lines = _birds_lines(report) if found.game == BIRDS else _shrubbery_lines(report)
    if report.get("unfinished"):
        lines[f"Matches given up after {self_play.MOST_ROUNDS} rounds"] = str(report["unfinished"])
    for label, figure in lines.items():
        typer.echo(f"  {label:<36}{figure}")
    for remedy in report["advice"]:
        say(
            f'Advice on "{remedy["column"]}": {remedy["text"]}'
            if remedy["column"]
            else f"Advice: {remedy['text']}"
        )
    if not report["advice"]:
        say("These figures show nothing to change.")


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
