"""Writes hardware/kits/."""

import hashlib
import shutil
import sys
from pathlib import Path

from host_tools.boards.kits import KITS, Kit, find_kit
from host_tools.errors import BadInput
from host_tools.wiring.desk import desk
from host_tools.wiring.pages import diagram, page

FOLDER = Path(__file__).parents[2] / "hardware" / "kits"


def stamp(kit: Kit) -> str:
    """A diagram's last line, which tells without Graphviz what it was drawn from."""
    return f"<!-- drawn from sha256 {hashlib.sha256(diagram(kit).encode()).hexdigest()} -->\n"


def _drawn(kit: Kit) -> str:
    if shutil.which("dot") is None:
        raise BadInput("drawing a diagram needs Graphviz's `dot` on the PATH")
    try:
        from wireviz.wireviz import parse
    except ImportError:
        raise BadInput("drawing a diagram needs WireViz: pip install wireviz") from None
    return str(parse(diagram(kit), return_types="svg")) + stamp(kit)


def main() -> int:
    try:
        if not FOLDER.is_dir():
            raise BadInput(f"{FOLDER}: no such folder. Run this in a checkout of Birdtable")
        for kit in map(find_kit, KITS):
            for suffix, text in (
                (".md", page(kit)),
                ("-desk.svg", desk(kit)),
                (".svg", _drawn(kit)),
            ):
                (FOLDER / (kit.name + suffix)).write_text(text, encoding="utf-8", newline="\n")
    except BadInput as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
