"""Imports point one way, and never in a circle. This reads the source as it is written."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# A part may import itself and those before it. Parts that share a layer do not import each other.
BOARD = (
    "loader < text, pages < rules < opponent, storage, drivers, screen < shell < voice, widgets"
    " < games < tools < device < kits"
)
COMPUTER = (
    "errors < files < text_files, languages, typeface < players, asking < decks < printing"
    " < art, voice < drive_decks < stored < records < boards, selfplay < playtest, sim < program"
    " < drives < install < doctor, emulator, history, web, wiring, locale"
    " < bench < cli < __main__"
)
MOST_MODULES, MOST_LINES, MOST_INNER_IMPORTS = 85, 460, 15


def sources(folder):
    found = {}
    for path in folder.rglob("*.py"):
        parts = path.relative_to(folder.parent).with_suffix("").parts
        found[".".join(parts).removesuffix(".__init__")] = path.read_text(encoding="utf-8")
    return found


FIRMWARE, HOST = sources(ROOT / "firmware/birdtable"), sources(ROOT / "host_tools")
MODULES = FIRMWARE | HOST


def arrows(source):
    """Each of our modules that is named, and whether it is for types alone."""
    tree, packages = ast.parse(source), {}
    guards = [it for it in ast.walk(tree) if isinstance(it, ast.If)]
    guards = [it.body for it in guards if ast.unparse(it.test) == "TYPE_CHECKING"]
    for_types = {node for body in guards for line in body for node in ast.walk(line)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            above = getattr(node, "module", None)
            for name in node.names:
                whole = f"{above}.{name.name}" if above else name.name
                packages[name.asname or name.name] = whole
                if (module := whole if whole in MODULES else above) in MODULES:
                    yield module, node in for_types
    for node in ast.walk(tree):  # loaded on first use
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            module = f"{packages.get(node.value.id)}.{node.attr}"
            if module in MODULES:
                yield module, False


def upward(modules, order):
    layers = {
        part: at for at, layer in enumerate(order.split("<")) for part in re.findall(r"\w+", layer)
    }
    for name, source in modules.items():
        top, part, *_ = [*name.split("."), ""]
        for module, _ in arrows(source):
            other_top, other, *_ = [*module.split("."), ""]
            if other_top != top:
                if other_top == "host_tools":
                    yield name, module
            elif part and other and other != part and layers[other] >= layers[part]:
                yield name, module


def test_imports_point_one_way():
    assert sorted({*upward(FIRMWARE, BOARD), *upward(HOST, COMPUTER)}) == []


@pytest.mark.parametrize(
    "source",
    [
        "from birdtable import tools",
        "def late():\n    from birdtable.games.playing import Playing",
        "if TYPE_CHECKING:\n    from birdtable.device import Device",
        "import host_tools.files",
    ],
)
def test_the_check_finds_an_arrow_that_points_up(source):
    assert list(upward({"birdtable.shell.app": source}, BOARD))


def test_no_modules_use_each_other_in_a_circle():
    graph = {
        name: {module for module, for_types in arrows(source) if not for_types} - {name}
        for name, source in MODULES.items()
    }
    assert set(TopologicalSorter(graph).static_order()) == set(graph)


def test_the_firmware_is_cut_by_subject():
    assert len(FIRMWARE) <= MOST_MODULES
    assert [name for name, text in FIRMWARE.items() if text.count("\n") > MOST_LINES] == []
    inner = [
        source.splitlines()[node.lineno - 1]
        for source in FIRMWARE.values()
        for function in ast.walk(ast.parse(source))
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    assert len(inner) <= MOST_INNER_IMPORTS


def test_only_the_loader_knows_that_modules_come_and_go():
    found = [name for name, text in FIRMWARE.items() if "sys.modules" in text]
    assert found == ["birdtable.loader"]
