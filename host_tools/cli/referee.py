"""`judge` and `replay`: the rules at the command line."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from birdtable.rules.cards import BIRDS, DETAILS, counted_details
from birdtable.rules.wording import why_no_book, why_no_group
from birdtable.text import listed
from host_tools.cli.deck_options import (
    DetailsOption,
    EncodingOption,
    detail_names,
    open_deck,
)
from host_tools.cli.output import DeckOption, JsonFlag, complain, say
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.records import replay as replaying
from host_tools.records.cards import find_card
from host_tools.records.reading import Record, read_record


def judge(
    cards: Annotated[list[str], typer.Argument(help="Cards, by id or name.")],
    deck: DeckOption,
    no_feathers: Annotated[
        bool, typer.Option("--no-feathers", help="Feathers are not a detail.")
    ] = False,
    details: DetailsOption = None,
    encoding: EncodingOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Is this a group, or a book?"""
    read = open_deck(deck, encoding, with_photos=False)
    found = [find_card(read, card) for card in cards]
    for at, card in enumerate(found):
        if card in found[:at]:
            raise BadInput(f"{read.source}: {cards[at]!r} is given twice, and a card counts once")
    rules = read.rules
    counted = counted_details({"feathers_count": not no_feathers, "details": detail_names(details)})
    if details is not None and read.game == BIRDS:
        raise BadInput(f"--details: {read.source} is a Game of Birds deck, which has no details")
    if read.game == BIRDS:
        broken = ["category"] if len({rules.columns[0][card] for card in found}) > 1 else []
        legal, thing = not broken and len(found) == 3, "book"
        why = why_no_book(rules, found) if broken else "A book is three cards."
    else:
        broken = [DETAILS[detail] for detail in rules.broken(found, details=counted)]
        legal, thing = rules.is_group(found, details=counted), "group"
        why = why_no_group(rules, found, counted) or "A group is three birds or more."
    if as_json:
        print(json.dumps({"legal": legal, "broken": broken}))
    elif not legal:
        say(f"Not a {thing}. {why}")
    elif thing == "group" and rules.broken(found):
        rule = f"only these count: {details}" if details else "feathers do not count"
        say(f"A group, by the house rule that {rule}.")
    else:
        say(f"A {thing}.")
    raise typer.Exit(0 if legal else 1)


def replay(
    records: Annotated[list[Path], typer.Argument(help="Record files.")],
    deck: DeckOption,
    encoding: EncodingOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Run records through the rules."""
    report(
        records,
        open_deck(deck, encoding, with_photos=False),
        as_json,
        lambda record: replaying.replay(record).outcome(),
    )


def report(
    paths: list[Path], deck: DeckFile, as_json: bool, play: Callable[[Record], replaying.Outcome]
) -> None:
    """Print an outcome for each record, and exit with the highest status."""
    status = 0
    for path in paths:
        try:
            record = read_record(path, deck)
            outcome = play(record)
        except BadInput as error:
            complain(str(error))
            status = 2
            if as_json and len(paths) > 1:  # so that line n still belongs to record n
                print(json.dumps({"error": {"reason": str(error)}}))
            continue
        status = max(status, int("error" in outcome))
        say(json.dumps(outcome) if as_json else f"{path}: {_in_words(outcome, record.players)}")
    raise typer.Exit(status)


def _in_words(outcome: replaying.Outcome, players: list[str]) -> str:
    if "error" in outcome:
        return "event {event} is illegal. {reason}".format(**outcome["error"])
    players = players + outcome.get("joined", [])
    totals = [f"{name} {total}" for name, total in zip(players, outcome["totals"], strict=True)]
    winners = listed([players[player] for player in outcome["winners"]])
    ending = f"Won by {winners}." if outcome["winners"] else "Not finished."
    faults = f" Faults thrown: {outcome['faults']}." if "faults" in outcome else ""
    return f"{', '.join(totals)}. {ending}{faults}"
