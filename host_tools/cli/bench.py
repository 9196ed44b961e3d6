"""`bench`: the figures of docs/performance.md."""

import json
from importlib import import_module
from typing import Annotated

import typer

from host_tools.cli.output import JsonFlag, complain, say
from host_tools.errors import BadInput

# Group: the module that has a function of that name.
_ON_HOST = {"spi": "counts", "actions": "counts", "seat": "seat"}
_EMULATED = {"build": "timing", "timing": "timing", "latency": "latency", "baseline": "latency"}
_EMULATED |= {"memory": "memory", "drift": "memory", "pn532": "pn532"}
_FULL_BUILD_HEAP = 165_000
_GROUPS = _ON_HOST | _EMULATED


def bench(
    only: Annotated[
        list[str] | None, typer.Option(help=f"Just this group: {', '.join(_GROUPS)}.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure the device; on an emulated Pico too, if its images are given."""
    from host_tools.emulator.images import images_given

    for group in only or ():
        if group not in _GROUPS:
            raise BadInput(f"--only: no group is called {group!r}; there are {', '.join(_GROUPS)}")
    if not only and not images_given():
        complain("set BIRDTABLE_UF2 and BIRDTABLE_BOOTROM for the emulated Pico's figures too")
    figures = {}
    groups = list(only or (_GROUPS if images_given() else _ON_HOST))
    if set(groups) & set(_EMULATED):
        groups.insert(0, "build")
    for group in dict.fromkeys(groups):
        measure = getattr(import_module(f"host_tools.bench.{_GROUPS[group]}"), group)
        for name, figure in measure().items():
            figures[name] = figure._asdict()
            if name == "repl_heap" and figure.value >= _FULL_BUILD_HEAP:
                complain(
                    f"warning: this CircuitPython has {figure.value:,} bytes free, and a full "
                    f"build has under {_FULL_BUILD_HEAP:,}. The heap figures will be too good."
                )
            if not as_json:
                say(f"{name:<24}{figure.value:>10,g} {figure.unit:<14}{figure.where}")
    if as_json:
        print(json.dumps(figures))
