"""Source without what the board would only read and throw away, or can read from the drive.

Every statement stays on its line, so a traceback from the board fits the repository.
"""

import ast
import io
import tokenize
from collections.abc import Iterator

_Span = tuple[int, int, int, int, str]  # first line, column, last line, column, replacement


def stripped(source: bytes, messages: dict[tuple[str, ...], int] | None = None) -> bytes:
    """Drops comments, docstrings, annotations and TYPE_CHECKING blocks; indents by one space.

    Each marked message becomes its number in `messages`, to which new ones are added.
    """
    lines, tree = source.splitlines(), ast.parse(source)
    spans = [*_spans(tree, lines), *(() if messages is None else _numbered(tree, messages))]
    for first, start, last, end, text in sorted(spans, reverse=True):
        rest = lines[first - 1][:start] + text.encode() + lines[last - 1][end:]
        lines[first - 1 : last] = [rest] + [b""] * (last - first)
    text = b"\n".join(lines).decode()
    rows = text.split("\n")
    in_string: set[int] = set()
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT:
            rows[token.start[0] - 1] = rows[token.start[0] - 1][: token.start[1]]
        in_string.update(range(token.start[0], token.end[0]))
    for at, row in enumerate(rows):
        if at not in in_string:
            words = row.lstrip(" ")
            rows[at] = (" " * ((len(row) - len(words)) // 4) + words).rstrip()
    return ("\n".join(rows).rstrip() + "\n").encode()


def _spans(node: ast.AST, lines: list[bytes]) -> Iterator[_Span]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt) and _is_inert(child):
            body = getattr(node, "body", [])
            alone = not isinstance(node, ast.Module) and all(map(_is_inert, body))
            yield child.lineno, child.col_offset, *_end(child), "pass" if alone else ""
            continue
        if isinstance(child, ast.arg) and child.annotation:
            yield from _cut(child.annotation, b":", lines)
        elif isinstance(child, ast.FunctionDef) and child.returns:
            yield from _cut(child.returns, b"->", lines)
        elif isinstance(child, ast.AnnAssign) and child.value:
            yield from _cut(child.annotation, b":", lines)
        yield from _spans(child, lines)


def _numbered(tree: ast.AST, messages: dict[tuple[str, ...], int]) -> Iterator[_Span]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("_" | "N_" as mark), [ast.Constant(str(one)) as first]):
                number = messages.setdefault((one,), len(messages))
                whole = node if mark == "N_" else first
                yield whole.lineno, whole.col_offset, *_end(whole), str(number)
            case ast.Call(
                ast.Name("ngettext"),
                [ast.Constant(str(one)) as first, ast.Constant(str(many)) as last, _],
            ):
                number = messages.setdefault((one, many), len(messages))
                yield first.lineno, first.col_offset, *_end(last), f"{number}, 0"


def _is_inert(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Constant(str())) | ast.Assign([ast.Name("TYPE_CHECKING")]):
            return True
        case ast.If(ast.Name("TYPE_CHECKING"), _, []):
            return True
    return False


def _cut(annotation: ast.expr, mark: bytes, lines: list[bytes]) -> Iterator[_Span]:
    before = lines[annotation.lineno - 1][: annotation.col_offset].rstrip()
    if before.endswith(mark) and annotation.end_lineno == annotation.lineno:
        yield annotation.lineno, len(before[: -len(mark)].rstrip()), *_end(annotation), ""


def _end(node: ast.stmt | ast.expr) -> tuple[int, int]:
    assert node.end_lineno is not None and node.end_col_offset is not None
    return node.end_lineno, node.end_col_offset
