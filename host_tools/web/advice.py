"""One piece of advice, and the phrases that all advice shares."""

from collections.abc import Sequence
from dataclasses import dataclass

from birdtable.text import _
from host_tools.web.table import Table
from host_tools.web.words import button_name

TABLE, BOX = "table", "box"


@dataclass
class Advice:
    text: str
    button: str = ""
    cards: Sequence[int] = ()  # of the game on the table: any of them may be tapped
    look: int | None = None  # whose hand must be looked at first
    box: tuple[str, int] | None = None  # a card to take from the box
    where: str | None = None  # TABLE or BOX, if the next step is to be found there
    spare: bool = False
    token: str | None = None  # a player's name


def sentences(*parts: str) -> str:
    """The device's own lines have no full stop."""
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)


def _press(table: Table, button: str) -> str:
    if button == "menu" and button not in table.build.buttons:
        return _("Hold Undo down: that is Menu.")
    label = getattr(table.sim.view.actions, button, "")
    name = button_name(button)
    if label in ("", name):
        return _("Press {button}.").format(button=name)
    return _("Press {button} for “{label}”.").format(button=name, label=label)


def out_of_step(table: Table) -> Advice:
    return then_press(table, _("The table has no such card. The menu can put that right."), "menu")


def then_press(table: Table, text: str, button: str) -> Advice:
    return Advice(sentences(text, _press(table, button)), button)
