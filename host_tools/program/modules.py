"""One module of the program while it is rewritten, and what its names stand for."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from host_tools.errors import BadInput


class Module:
    def __init__(self, path: str, tree: ast.Module) -> None:
        self.path = path
        self.name = dotted(path)
        self.tree = tree
        self.nodes = list(ast.walk(tree))

    def refusal(self, node: ast.AST, why: str) -> BadInput:
        return BadInput(f"{self.path}, line {getattr(node, 'lineno', 1)}: {why}")

    def change(self, transformer: ast.NodeTransformer) -> None:
        transformer.visit(self.tree)
        self.nodes = list(ast.walk(self.tree))

    def names_used(self) -> set[str]:
        return {it.id for it in self.nodes if isinstance(it, ast.Name) and type(it.ctx) is ast.Load}

    @cached_property
    def meanings(self) -> dict[str, set[str | ast.AST]]:
        """By name, all that gives it a value in any scope. An import is given as a dotted name."""
        found = defaultdict[str, set[str | ast.AST]](set)
        for node in self.nodes:
            for name, meaning in bound_by(node):
                found[name].add(meaning)
        return dict(found)

    def imported(self, node: ast.AST) -> str:
        """The dotted name of `a` or `a.b.c`, if `a` is imported and has no other meaning here."""
        match node:
            case ast.Name(name):
                match list(self.meanings.get(name, ())):
                    case [str(origin)]:
                        return origin
            case ast.Attribute(value, name) if origin := self.imported(value):
                return f"{origin}.{name}"
        return ""


Modules = Mapping[str, Module]
"""By dotted name."""


def dotted(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imports(tree: ast.Module) -> Iterator[str]:
    """The dotted name of everything imported, modules and what is taken from them alike."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)


def bound_by(node: ast.AST) -> Iterator[tuple[str, str | ast.AST]]:
    match node:
        case ast.ImportFrom(module, names):
            yield from ((it.asname or it.name, f"{module}.{it.name}") for it in names)
        case ast.Import(names):
            for it in names:
                package = it.name.partition(".")[0]
                yield (it.asname, it.name) if it.asname else (package, package)
        case (
            ast.Name(name, ast.Store() | ast.Del())
            | ast.arg(name)
            | ast.FunctionDef(name)
            | ast.ClassDef(name)
            | ast.ExceptHandler(_, str(name))
        ):
            yield name, node


def defined_in(scope: ast.AST) -> set[str]:
    """The names that a module or a class gives values to, outside its functions and classes."""
    found = set()
    for node in ast.iter_child_nodes(scope):
        found |= {name for name, _ in bound_by(node)}
        if not isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef):
            found |= defined_in(node)
    return found


def searched(module: Module) -> Iterator[str]:
    """The modules whose members this one reaches by a name that is not written out."""
    for node in module.nodes:
        match node:
            case ast.Name("globals"):
                yield module.name
            case ast.Call(ast.Name("getattr" | "hasattr" | "dir"), [owner, *_]):
                yield module.imported(owner)
