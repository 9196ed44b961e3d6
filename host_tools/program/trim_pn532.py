"""Adafruit's PN532 library, less what Birdtable never calls. Whole, it costs 7 KB more heap."""

import ast

_CALLED = ("send_command", "process_response", "_write_frame", "_read_frame")


def pn532_frames(source: bytes) -> bytes:
    """Keeps the code that makes and checks frames, each statement on its line."""
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.FunctionDef(name=name) if name not in _CALLED:
                first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
            case ast.Assign([ast.Name(name)]) if name.startswith(("MIFARE_", "NDEF_")):
                first = node.lineno
            case _:
                continue
        lines[first - 1 : node.end_lineno] = [b""] * len(lines[first - 1 : node.end_lineno])
    return b"\n".join(lines) + b"\n"
