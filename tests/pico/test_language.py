"""What MicroPython allows and a Pico does not, and which way imports point."""

import ast
import sys

import pytest

from host_tools.board.lean import lean
from host_tools.board.program import program_files
from tests.support.scenes import SCENES

OURS = {name: text for name, text in program_files().items() if not name.startswith("lib/")}
PLAIN = {"binascii", "gc", "json", "os", "random", "struct", "sys", "time", "traceback"}
DRAWING = {"adafruit_display_text", "bitmaptools", "busdisplay", "displayio", "terminalio"}
BOARD = {"board", "busio", "digitalio", "displayio", "fourwire", "keypad", "microcontroller"}
BOARD |= {"pwmio", "storage", "supervisor", "usb_hid", "usb_midi", "watchdog"}
ABSENT = {
    *("ljust", "rjust", "zfill", "capitalize", "casefold", "isalnum", "translate", "rsplit"),
    *("removeprefix", "removesuffix", "bit_length", "bit_count", "itemsize", "shuffle", "sample"),
    *("exc_info", "sleep_ms", "time_ns", "threshold", "ilistdir", "Struct"),
    *("FileNotFoundError", "RecursionError", "UnicodeDecodeError", "JSONDecodeError", "vars"),
}
# What each part of the firmware may import, besides itself.
MAY_IMPORT = {
    "rules": {"collections", "text"},
    "seat": {"rules"},
    "drivers": set(),
    "storage": {"rules", "binascii", "collections", "json", "struct"},
    "screen": {"view", "sys"} | DRAWING,
    "pages": {"collections"},
    "text": {"struct"},
    "app": {"rules", "seat", "storage", "view", "birdtable", "gc", "sys"},
    "view.py": set(),
    "pins.py": {"os"},
    "__init__.py": set(),
    "device.py": {"app", "drivers", "rules", "storage", "view"},
}


def faults(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(attr=name) | ast.Name(id=name) if name in ABSENT:
                yield name
            case ast.Attribute(ast.Name("sys"), "print_exception"):
                yield "print_exception"
            case ast.Attribute(ast.Name("time"), name) if name != "sleep":
                yield name
            case ast.Call(ast.Name("next" | "format"), [_, _]) | ast.Call(
                ast.Attribute(attr="title")
            ):
                yield "call"
            case ast.Call(ast.Attribute(attr="decode"), [_, _]):
                yield "decode"
            case ast.FormattedValue(value) if any(
                isinstance(n, ast.JoinedStr) for n in ast.walk(value)
            ):
                yield "nested f-string"
            case ast.Constant(int(number)) if number >= 1 << 30:
                yield "long integer"
            case ast.BinOp(op=ast.Div()):
                yield "a Pico's floats are short"


@pytest.mark.parametrize(
    "source",
    [
        "next(a, 0)",
        "f\"{f'{a}'}\"",
        "time.ticks_ms()",
        "sys.print_exception(e)",
        "a / 2",
        "0x7fffffff",
    ],
)
def test_the_check_finds_what_it_should(source):
    assert list(faults(source))


def test_the_firmware_keeps_to_what_a_pico_has():
    assert {name: found for name, text in OURS.items() if (found := list(faults(text)))} == {}


def test_imports_point_one_way_and_only_at_what_a_pico_has():
    for name, text in OURS.items():
        imported = set()
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                modules = [node.module] if hasattr(node, "module") else [a.name for a in node.names]
                imported |= {module.removeprefix("birdtable.").split(".")[0] for module in modules}
        part = name.split("/")[1] if "/" in name else None
        top = PLAIN | BOARD | {"device", "drivers", "pins", "screen"}
        assert imported <= (MAY_IMPORT[part] | {part} if part else top), name


def test_calls_stay_shallow():
    """A Pico has about 20 frames. code.py takes two, and loading a mode up to four more."""
    deepest = 0

    def watch(frame, event, _):
        nonlocal deepest
        if event == "call" and "firmware" in frame.f_code.co_filename:
            depth = 4 if frame.f_code.co_name == "load" else 0
            while frame:
                code, frame = frame.f_code, frame.f_back
                depth += "firmware" in code.co_filename and code.co_name != "<module>"
            deepest = max(deepest, depth)

    sys.setprofile(watch)
    try:
        for scene in SCENES:
            list(scene(False))
    finally:
        sys.setprofile(None)
    assert 10 < deepest <= 18


def test_lean_source_keeps_its_lines_and_its_meaning():
    source = b'''"""Words."""
TYPE_CHECKING = False
if TYPE_CHECKING:
    import nothing
class Empty:
    """Words."""
def f(a: "X", b: int = 2) -> "list[X]":  # words
    text: str = """# kept
    so is this"""
    return a, b, text
'''
    slim, names = lean(source), {}
    exec(slim, names)
    assert names["f"](1) == (1, 2, "# kept\n    so is this")
    assert names["f"].__code__.co_firstlineno == 7
    assert not any(word in slim for word in (b"ords", b"X", b"TYPE", b"int"))
