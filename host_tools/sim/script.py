"""Driving the simulated device by a script, and telling what each step left on its screen."""

import io
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from birdtable import pages
from birdtable.drivers.controls import NAMES
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.files import write_whole
from host_tools.records.cards import find_card
from host_tools.sim.autoplayer import Hand
from host_tools.sim.fingers import Stuck
from host_tools.sim.simulator import Simulator, spare_sticker
from host_tools.text_files import read_text

_LONGEST_HOLD = 60_000
_PAUSE_MS = 1500  # after a step: longer than any tune
_STEPS = "tap CARD, sticker NUMBER, press BUTTON, hold BUTTON MS, choose LABEL or plug"


class Step(NamedTuple):
    where: str
    text: str
    do: Callable[[Hand], object]


def read_script(path: Path, decks: Sequence[DeckFile]) -> list[Step]:
    """Every line is checked before the first is run."""
    lines = read_text(path, 10).splitlines()
    steps = []
    for number, line in enumerate(lines, 1):
        where, words = f"{path}, line {number}", line.partition("#")[0].split()
        if words:
            try:
                steps.append(Step(where, " ".join(words), _action(words, decks)))
            except BadInput as error:
                raise BadInput(f"{where}: {error}") from error
    return steps


def _action(words: list[str], decks: Sequence[DeckFile]) -> Callable[[Hand], object]:
    rest = " ".join(words[1:])
    if len(rest) > 1 and rest[0] == rest[-1] == '"':
        rest = rest[1:-1]
    match [word.lower() for word in words]:
        case ["plug"]:
            return lambda hand: hand.sim.power_on()
        case ["press", button]:
            _check_button(button)
            return lambda hand: hand.press(button)
        case ["hold", button, ms]:
            _check_button(button)
            if not (ms.isdecimal() and len(ms) < 9 and int(ms) <= _LONGEST_HOLD):
                raise BadInput(f"a hold lasts from 0 to {_LONGEST_HOLD} milliseconds, not {ms!r}")
            return lambda hand: hand.sim.hold(button, int(ms))
        case ["sticker", number] if number.isdecimal() and len(number) < 9:
            return lambda hand: hand.sim.tap(spare_sticker(int(number)))
        case ["tap", _, *_]:
            found = _cards(rest, decks)
            return lambda hand: _tap(hand, found)
        case ["choose", _, *_]:
            return lambda hand: _choose(hand, rest)
    raise BadInput(f"{' '.join(words)!r} is no step; a step is {_STEPS}")


def _check_button(button: str) -> None:
    if button not in NAMES:
        raise BadInput(f"no button is called {button!r}; there are {', '.join(NAMES)}")


def _cards(given: str, decks: Sequence[DeckFile]) -> dict[str, int]:
    """By game, since both decks may have a card of that name."""
    found, errors = {}, []
    for deck in decks:
        try:
            found[deck.game] = find_card(deck, given)
        except BadInput as error:
            errors.append(str(error))
    if not found:
        raise BadInput(max(errors, key=len))
    return found


def _tap(hand: Hand, cards: dict[str, int]) -> None:
    """The card of the deck that the device is waiting for, or else of the first deck."""
    wanted = hand.sim.view.actions.tap
    game = wanted.deck if wanted and wanted.deck in cards else next(iter(cards))
    hand.sim.tap(hand.sim.tag(game, cards[game]))


def _choose(hand: Hand, label: str) -> None:
    page, wanted = hand.page, label.casefold()
    if isinstance(page, pages.Choice):
        labels = [option.label.casefold() for option in page.options]
        exact = wanted in labels
        hand.take(
            lambda it: (
                it.label.casefold() == wanted
                or (not exact and it.label.casefold().startswith(wanted))
            ),
            label,
        )
    elif isinstance(page, pages.Name) and wanted in (keys := [key.casefold() for key in page.keys]):
        hand.move_to(keys.index(wanted), len(keys))
        hand.press("ok")
    elif button := _button(hand.sim.view.actions, wanted):
        hand.confirm() if button == "ok" else hand.press(button)
    elif isinstance(page, pages.Book):
        named = [player for player in page.players if player.name.casefold() == wanted]
        if not named:
            raise hand.stuck(f"nobody is called {label!r}")
        hand.point_at(named[0].number)
        if page.birds:  # else the book's cards confirm it
            hand.confirm()
    elif isinstance(page, pages.Standings) and page.chosen is not None:
        names = [score.player.name.casefold() for score in page.scores]
        if wanted not in names:
            raise hand.stuck(f"nobody is called {label!r}")
        hand.move_to(names.index(wanted), len(names))
        hand.confirm()
    elif isinstance(page, pages.Seats) and hand.sim.view.actions.tap:
        hand.press("left" if hand.sim.view.actions.left else "ok")
        _choose(hand, label)
    else:
        raise hand.stuck(f"no choice {label!r} on this screen")


def _button(actions: pages.Actions, wanted: str) -> str | None:
    """The one with this label, or else with these first words."""
    labels = {name: getattr(actions, name).casefold() for name in NAMES[:4]}
    found = [name for name in labels if labels[name] == wanted]
    found += [name for name in labels if labels[name].startswith(wanted + " ")]
    return next(iter(found), None)


class Screens:
    """Makes a JSON line of each screen. Given a folder, it saves the pictures and lists them."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._lines: list[str] = []
        try:
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"{folder}: cannot be made a folder: {error.strerror}") from error

    def line(self, sim: Simulator, **about: Any) -> str:
        screen = about | {"page": type(sim.view.page).__name__.lower()}
        screen |= {"words": sim.screen.words(), "sounds": list(sim.sounds)}
        if sim.speaks:
            screen["said"] = list(sim.said)
        sim.sounds.clear()
        sim.said.clear()
        if self._folder:
            screen["picture"] = f"{len(self._lines) + 1:03}.png"
            sim.picture().save(png := io.BytesIO(), "PNG")
            write_whole(self._folder / screen["picture"], png.getvalue())
        self._lines.append(json.dumps(screen))
        return self._lines[-1]

    def close(self) -> None:
        if self._folder:
            listing = "".join(line + "\n" for line in self._lines)
            write_whole(self._folder / "screens.jsonl", listing.encode())


def run_script(sim: Simulator, steps: Sequence[Step], screens: Screens) -> Iterator[str]:
    hand = Hand(sim)
    sim.said.clear()  # what was said at power-on belongs to no step
    for step in steps:
        try:
            step.do(hand)
        except Stuck as error:
            raise BadInput(f"{step.where}: {error}") from error
        sim.advance(_PAUSE_MS)
        sim.settle()
        yield screens.line(sim, step=step.text)
