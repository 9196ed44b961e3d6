"""Source without what the board would only read and throw away, or can read from the drive."""

import ast
from typing import Any

Message = tuple[str, ...]
"""The English words; two texts if they have a plural."""


def stripped(source: bytes, messages: dict[Message, int] | None = None) -> ast.Module:
    """Drops docstrings, annotations, asserts, abstract methods and all that is for mypy alone.

    Each marked message becomes its number in `messages`, to which new ones are added.
    """
    tree: ast.Module = _Stripper(messages).visit(ast.parse(source))
    return tree


def written(tree: ast.Module) -> bytes:
    """Each statement is on the line that it came from, so a traceback fits the repository."""
    for node in ast.walk(tree):
        if node is not tree and getattr(node, "body", None) == []:
            node.body.append(ast.Pass(lineno=0))  # type: ignore[attr-defined]
        match node:
            # With the brackets that unparse adds, `a, b = c, d` would make a tuple on the heap.
            case ast.Assign([ast.Tuple()], ast.Tuple([_, _, *_] as values)):
                node.value = ast.Name(", ".join(map(ast.unparse, values)))
    text = ast.unparse(tree)

    def statements(module: ast.AST) -> list[Any]:
        return [node for node in ast.walk(module) if isinstance(node, ast.stmt)]

    pairs = zip(statements(ast.parse(text)), statements(tree), strict=True)
    origins = {new.lineno: old.lineno for new, old in pairs}
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if words := line.lstrip(" "):
            lines += [""] * (origins.get(number, 0) - 1 - len(lines))
            lines.append(" " * ((len(line) - len(words)) // 4) + words)
    return "".join(line + "\n" for line in lines).encode()


class _Stripper(ast.NodeTransformer):
    def __init__(self, messages: dict[Message, int] | None) -> None:
        self._messages = messages

    def visit(self, node: Any) -> Any:
        match node:
            case (
                ast.Expr(ast.Constant(str()))
                | ast.Assign([ast.Name("TYPE_CHECKING" | "__all__")])
                | ast.If(ast.Name("TYPE_CHECKING"), _, [])
                | ast.AnnAssign(value=None)
                | ast.Assert()
                | ast.ImportFrom("__future__" | "collections.abc")
            ):
                return None
            case ast.ImportFrom("typing", names):
                if "NamedTuple" not in [it.name for it in names]:
                    return None
                node.module, node.names = "collections", [ast.alias("namedtuple")]
            case ast.ClassDef(bases=[ast.Name("NamedTuple")]):
                return _named_tuple(node)
            case ast.Call(ast.Name("cast"), [_, value]):
                return self.visit(value)
            case ast.AnnAssign(target, _, ast.expr() as value):
                node = ast.Assign([target], value, lineno=node.lineno)
            case ast.arg():
                node.annotation = None
            case ast.FunctionDef():
                node.returns = None
            case ast.JoinedStr(parts):
                node = _formatted(parts)
            case ast.Call(ast.Name("_" | "N_" as mark), [ast.Constant(str(one))]) if (
                self._messages is not None
            ):
                node.args = [ast.Constant(self._messages.setdefault((one,), len(self._messages)))]
                return node.args[0] if mark == "N_" else node
            case ast.Call(
                ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]
            ) if self._messages is not None:
                number = self._messages.setdefault((one, many), len(self._messages))
                node.args[:2] = [ast.Constant(number), ast.Constant(0)]
        match node := self.generic_visit(node):
            case ast.FunctionDef(body=[ast.Raise(ast.Name("NotImplementedError"))]):
                return None
        return node


def _named_tuple(node: ast.ClassDef) -> ast.stmt:
    fields = []
    for each in node.body:
        match each:
            case ast.AnnAssign(ast.Name(field), value=None):
                fields.append(field)
            case ast.Expr(ast.Constant(str())):
                pass
            case _:
                raise ValueError(f"{node.name}: the board's tuples have no defaults or methods")
    [made] = ast.parse(f"{node.name} = namedtuple({node.name!r}, {' '.join(fields)!r})").body
    return ast.increment_lineno(made, node.lineno - 1)


def _formatted(parts: list[ast.expr]) -> ast.expr:
    """A call of format(), since newer Pythons write f-strings that the board cannot read."""
    values: list[ast.expr] = []

    def pattern(some: list[ast.expr]) -> str:
        text = ""
        for part in some:
            match part:
                case ast.Constant(str(words)):
                    text += words.replace("{", "{{").replace("}", "}}")
                case ast.FormattedValue(value, conversion, spec):
                    values.append(value)
                    text += "{" + ("!" + chr(conversion) if conversion > 0 else "")
                    text += (
                        ":" + pattern(spec.values) if isinstance(spec, ast.JoinedStr) else ""
                    ) + "}"
        return text

    return ast.Call(ast.Attribute(ast.Constant(pattern(parts)), "format", ast.Load()), values, [])
