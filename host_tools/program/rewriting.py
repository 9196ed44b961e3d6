"""From the firmware's source to what the board needs of it, with the same meaning."""

import ast
from collections.abc import Iterable, Mapping

from host_tools.errors import BadInput
from host_tools.program.checks import check_source, check_stripped
from host_tools.program.constants import write_out_constants
from host_tools.program.importing import give_each_a_constant, import_by_loader
from host_tools.program.modules import Module, dotted
from host_tools.program.shorten import shorten_names
from host_tools.program.strip import Words, stripped, written

# Code that the benchmark and the tests run on the board imports these, so they keep their names.
_PROBED = (
    "Backlight", "Buttons", "Deck", "Device", "GAMES", "MFRC522", "PATH", "Piezo", "Shrubbery",
    "ShrubberyTable", "StoredWords", "TakingTurn", "Taps", "choose_play", "hand_size", "load",
    "open_decks", "open_store", "start_panel", "start_reader", "start_screen", "tidy", "use",
    "watch",
)  # fmt: skip


def rewritten(
    sources: Mapping[str, bytes], libraries: Iterable[bytes] = (), tight: bool = True
) -> tuple[dict[str, bytes], list[Words]]:
    """The files by path, and their messages by number. Raises BadInput, with file and line.

    Only a `tight` heap gains by importing through the loader, which costs a large one 4 KB.
    """
    numbers: dict[Words, int] = {("",): 0}  # no message is 0, since a message counts as true
    modules, once_used = {}, {}
    for path, source in sources.items():
        try:
            whole = Module(path, ast.parse(source))
        except SyntaxError as error:
            raise BadInput(f"{path}, line {error.lineno}: {error.msg}") from error
        check_source(whole)
        once_used[whole.name] = whole.names_used()
        modules[dotted(path)] = Module(path, stripped(source, numbers))
    check_stripped(modules)
    write_out_constants(modules, once_used)
    shorten_names(modules, [Module("", ast.parse(it)) for it in libraries], _PROBED)
    if tight:
        give_each_a_constant(modules)
        import_by_loader(modules)
    return {module.path: written(module.tree) for module in modules.values()}, list(numbers)
