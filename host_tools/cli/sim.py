"""`sim`: the simulated device, in a browser, playing records, or following a script."""

import json
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, Any

import typer

from host_tools.boards.kits import find_kit
from host_tools.cli.deck_options import EncodingOption, open_deck
from host_tools.cli.output import JsonFlag, complain, say
from host_tools.cli.referee import report
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.files import PNG, SCREENS, TRACE, check_kind, write_whole
from host_tools.languages import ENGLISH, check_language
from host_tools.players import read_names
from host_tools.records.reading import Record, read_record
from host_tools.records.replay import Outcome, replay


def sim(
    records: Annotated[list[Path] | None, typer.Argument(help="With --play: record files.")] = None,
    deck: Annotated[
        list[str] | None, typer.Option(help="A deck file or built-in deck; one for each game.")
    ] = None,
    play: Annotated[bool, typer.Option("--play", help="Play records by taps and presses.")] = False,
    script: Annotated[Path | None, typer.Option(help="Follow these taps and presses.")] = None,
    headless: Annotated[
        bool, typer.Option("--headless", help="With --play or --script: no page.")
    ] = False,
    start: Annotated[
        Path | None,
        typer.Option("--from", metavar="RECORD", help="With --script: start after these events."),
    ] = None,
    tokens: Annotated[
        bool, typer.Option("--tokens", help="With --play: as a table with tokens would.")
    ] = False,
    screens: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each screen as a picture there.")
    ] = None,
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
    language: Annotated[str, typer.Option(metavar="CODE", help="The device's language.")] = ENGLISH,
    kit: Annotated[str | None, typer.Option(metavar="NAME", help="Use that kit's buttons.")] = None,
    players: Annotated[
        str | None, typer.Option(metavar="NAME,...", help="Names for the device to remember.")
    ] = None,
    speaker: Annotated[bool, typer.Option("--speaker", help="Speak, as with a speaker.")] = False,
    encoding: EncodingOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Open the table in a browser, or drive the simulated device without one."""
    decks, names = [open_deck(spec, encoding) for spec in deck or ()], read_names(players)
    language, parts = check_language(language), find_kit(kit) if kit else find_kit()
    faults = noise is not None or cut_power is not None
    if start and (state or not script):
        raise BadInput("--from goes with --script, and not with --state")
    if tokens and not play:
        raise BadInput("--tokens goes with --play")
    if not (play or headless or records or script):
        if trace or faults or as_json or screens:
            flags = "--trace, --noise, --cut-power, --screens and --json"
            raise BadInput(f"{flags} go with --play --headless")
        from host_tools.web.server import serve

        serve(
            decks,
            port=port,
            open_browser=not no_browser,
            blank=blank,
            state=state,
            language=language,
            kit=kit,
            players=names,
            speaker=speaker,
        )
        return
    if script and (play or records or faults):
        raise BadInput("--script does not go with --play, --noise or --cut-power")
    if not script and not (play and records and len(decks) == 1):
        raise BadInput(
            "to play records: sim --deck DECK --play RECORD... --headless\n"
            "to follow a script: sim --headless --script FILE"
        )
    if trace and state and trace.resolve() == state.resolve():
        raise BadInput(f"{trace}: --trace and --state need a file each")
    if trace:
        check_kind(trace, TRACE)
    if screens:
        check_kind(screens / "screens.jsonl", SCREENS)
        for picture in screens.glob("[0-9][0-9][0-9]*.png"):
            check_kind(picture, PNG)
    from host_tools.sim.script import Screens

    entries: list[dict[str, Any]] = []
    device: dict[str, Any] = {
        "language": language,
        "buttons": parts.buttons,
        "corners": parts.corners or (),
        "speaker": speaker,
    }
    device["trace"] = entries.append
    with closing(Screens(screens)) as shown:
        try:
            if script:
                _follow(script, decks, blank, state, start, names, shown, device)
            else:
                device |= {"noise": noise, "cuts": cut_power, "tokens": tokens}
                if screens:
                    device["shown"] = lambda sim, events: shown.line(sim, events=events)
                report(records or [], decks[0], as_json, lambda record: _play(record, device))
        finally:
            if trace:
                lines = "".join(json.dumps(entry) + "\n" for entry in entries)
                write_whole(trace, lines.encode(), TRACE)


def _play(record: Record, device: dict[str, Any]) -> Outcome:
    from host_tools.sim.fingers import Stuck
    from host_tools.sim.headless import Run

    try:
        return Run(record, **device).play()
    except Stuck as error:
        raise BadInput(f"{record.source}: cannot be played here: {error}") from error


def _follow(
    script: Path,
    given: list[DeckFile],
    blank: bool,
    state: Path | None,
    start: Path | None,
    names: Sequence[str],
    screens: Any,
    device: dict[str, Any],
) -> None:
    from host_tools.sim.autoplayer import Hand
    from host_tools.sim.headless import with_game
    from host_tools.sim.script import read_script, run_script
    from host_tools.sim.simulator import Simulator, deck_for_each_game, with_stickers
    from host_tools.stored import Stored
    from host_tools.web.state_file import StateFile

    decks = deck_for_each_game(given)
    steps = read_script(script, [*given, *decks.values()])
    with ExitStack() as stack:
        if state:
            keeper = stack.enter_context(closing(StateFile(state)))
            stored, shuffle = keeper.load(list(decks.values()), blank)
        else:
            stored = Stored()
            for deck in decks.values():
                stored.add_deck(deck)
            stored = stored if blank else with_stickers(stored)
        if start:
            record = read_record(start, *decks.values())
            if (played := replay(record)).reason:
                complain(f"{start}, event {played.game.log.count}: {played.reason}")
                raise typer.Exit(1)
            stored = with_game(stored, record, played=True, tokens=True)
        simulator = Simulator(stored.with_players(names), **device)
        if start:
            Hand(simulator).resume()
            simulator.sounds.clear()
        if state:
            stack.callback(lambda: keeper.save(simulator.flash.stored(), shuffle))
        for line in run_script(simulator, steps, screens):
            say(line)
