"""A kit's page, and its diagram as WireViz takes it."""

import json

from host_tools.boards.kits import Kit
from host_tools.wiring.harness import harness, header

_CODES = {
    "red": "RD", "black": "BK", "blue": "BU", "yellow": "YE", "orange": "OG",
    "green": "GN", "brown": "BN", "grey": "GY", "violet": "VT",
}  # fmt: skip
_PLUG_ON = """\
The display covers all of the Pico's pins, so both plug into an expander, which repeats every pin
on a second, free header. The wires go there. That header is the mirror image of the
Pico's own: **go by the names printed beside it**.

| Button | Top left | Bottom left | Top right | Bottom right |
|---|---|---|---|---|
| Does | {} | {} | {} | {} |
| Pin | {} | {} | {} | {} |

Hold Undo for the menu."""
_NUMBERS = """\
Seen from the chip's side with USB at the top, the Pico's pins are numbered from 1 at the top left
down to 20, and from 21 at the bottom right up to 40."""
_ONE_GROUND = (
    "The board has one GND pin. Take it to a breadboard's rail, and each black wire to that."
)


def page(kit: Kit) -> str:
    names, parts, numbered = header(kit), harness(kit), kit.board.shape == "pico"
    lines = [
        "<!-- Written by `python -m host_tools.wiring` from firmware/birdtable/kits. -->",
        f"# {kit.title}",
        "",
        f"Install it with `--kit {kit.name}`. The parts for sound are optional. Go by the labels",
        "on your modules: their order varies, and the colours are a suggestion. Any GND will do.",
        "",
        f"![The parts on a desk, with their wires]({kit.name}-desk.svg)",
    ]
    if kit.corners:
        does = [name.title().replace("Ok", "OK") for name in kit.corners]
        pins = [f"GP{kit.pins['BUTTON_' + name.upper()]}" for name in kit.corners]
        lines += ["", _PLUG_ON.format(*does, *pins)]
    else:
        lines += ["", _NUMBERS if numbered else _ONE_GROUND]
    ends = [wire.pin for wires in parts.values() for wire in wires]
    for part, wires in parts.items():
        lines += [
            "",
            f"## {part}",
            "",
            "| Its pin | Board | Wire | Setting | Note |",
            "|---" * 5 + "|",
        ]
        for label, pin, signal, colour, note in wires:
            place = names[pin - 1] + f" (pin {pin})" * numbered
            notes = filter(None, (note, "Shared with another part" * (ends.count(pin) > 1)))
            setting = f"`BIRDTABLE_{signal}`" if signal in kit.pins else ""
            lines.append(f"| {label} | {place} | {colour} | {setting} | {'. '.join(notes)} |")
    return "\n".join([*lines, "", "## Diagram", "", f"![The wiring diagram]({kit.name}.svg)", ""])


def diagram(kit: Kit) -> str:
    """JSON, which is YAML too."""
    names, parts = header(kit), harness(kit)
    used = sorted({wire.pin for wires in parts.values() for wire in wires})
    board = {"pins": used, "pinlabels": [names[pin - 1] for pin in used], "show_pincount": False}
    connectors: dict[str, object] = {kit.board.title: board}
    cables, connections = {}, []
    # In the order of the board's header, so that few wires cross.
    for part, wires in sorted(parts.items(), key=lambda part: min(wire.pin for wire in part[1])):
        labels = [wire.label for wire in wires]  # not numbers: their order depends on the maker
        connectors[part] = {"pins": labels, "show_pincount": False}
        cable = f"{part} wires"
        cables[cable] = {"category": "bundle", "colors": [_CODES[wire.colour] for wire in wires]}
        connections.append(
            [
                {kit.board.title: [wire.pin for wire in wires]},
                {cable: list(range(1, len(wires) + 1))},
                {part: labels},
            ]
        )
    return json.dumps({"connectors": connectors, "cables": cables, "connections": connections})
