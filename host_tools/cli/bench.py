"""`bench`: the figures of docs/performance.md."""

import json
import sys
from importlib import import_module
from typing import Annotated

import typer

from host_tools.cli.output import JsonFlag, complain, plain, say
from host_tools.errors import BadInput

# Group: the module that has a function of that name.
_ON_HOST = {"spi": "counts", "actions": "counts", "seat": "seat"}
_EMULATED = {"build": "timing", "timing": "timing", "latency": "latency", "baseline": "latency"}
_EMULATED |= {"random": "latency", "memory": "memory", "drift": "memory", "pn532": "pn532"}
_SHORT = {"quick": "latency", "redraws": "latency", "held_back": "memory", "loaded": "memory"}
_SPOKEN = dict.fromkeys(("speech", "speech_heap", "understood"), "speech")  # these need Piper
_GROUPS = _ON_HOST | _EMULATED | _SHORT | _SPOKEN
_FULL_BUILD_HEAP = {"emulated Pico": 165_000, "emulated Pico 2": 437_000}


def bench(
    only: Annotated[
        list[str] | None, typer.Option(help=f"Just this group: {', '.join(_GROUPS)}.")
    ] = None,
    slowest: Annotated[
        int, typer.Option(min=0, help="Show where each tour's time goes, with this many screens.")
    ] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Measure the device; on an emulated Pico or Pico 2 too, if BIRDTABLE_UF2 names its image."""
    from host_tools.bench.budgets import budgets
    from host_tools.emulator.images import images_given

    for group in only or ():
        if group not in _GROUPS:
            raise BadInput(f"--only: no group is called {group!r}; there are {', '.join(_GROUPS)}")
    if not only and not images_given():
        complain("set BIRDTABLE_UF2 for an emulated board's figures too")
    groups = list(only or (_ON_HOST | _EMULATED if images_given() else _ON_HOST))
    if set(groups) & set(_EMULATED):
        groups.insert(0, "build")
    figures, limits, missed = {}, budgets(), []
    for group in dict.fromkeys(groups):
        measure = getattr(import_module(f"host_tools.bench.{_GROUPS[group]}"), group)
        for name, figure in measure().items():
            figures[name] = figure._asdict()
            budget = str(limits.get(name, ""))
            if budget and not limits[name].met_by(figure.value):
                missed.append(name)
                budget += ": MISSED"
            if name == "repl_heap" and figure.value >= (full := _FULL_BUILD_HEAP[figure.where]):
                complain(
                    f"warning: this CircuitPython has {figure.value:,} bytes free, and a full "
                    f"build has under {full:,}. The heap figures will be too good."
                )
            if not as_json:
                value = f"{figure.value:>10,g} {figure.unit:<14}"
                say(f"{name:<24}{value}{figure.where:<17}{budget}".rstrip())
        if slowest:
            _show_slowest(group, slowest, as_json)
    if missed:
        complain(f"budgets missed: {', '.join(missed)}")
    if as_json:
        print(json.dumps(figures))


def _show_slowest(group: str, count: int, as_json: bool) -> None:
    from host_tools.bench.latency import TOURS
    from host_tools.bench.slowest import report

    if group in TOURS:
        lines = "\n".join(report(TOURS[group](), count))
        print(plain(lines), file=sys.stderr if as_json else sys.stdout, flush=True)
