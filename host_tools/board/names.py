"""Fewer names in the program.

The board keeps every distinct name that it has ever loaded, and searches them all for each name
of the next module. So constants are written out where they are used, and names that are private
to a module are replaced by the same few short ones everywhere.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

Modules = Mapping[str, ast.Module]
"""By dotted name."""

_LONGEST_TEXT = 10  # the board keeps one copy of a text up to this long


def write_out_constants(modules: Modules) -> None:
    found: dict[str, dict[str, Any]] = {}

    def constants(name: str) -> dict[str, Any]:
        if name in modules and name not in found:
            space = found[name] = dict[str, Any]()
            for node in modules[name].body:
                if isinstance(node, ast.ImportFrom):
                    theirs = constants(node.module or "")
                    space |= {it.name: theirs[it.name] for it in node.names if it.name in theirs}
                elif _defined(node) or (isinstance(node, ast.FunctionDef) and node.body):
                    with suppress(
                        NameError, SyntaxError
                    ):  # it needs the board, so it is no constant
                        exec(ast.unparse(node), space)
        return {key: it for key, it in found.get(name, {}).items() if _is_constant(key, it)}

    values = {name: constants(name) for name in modules}
    for name, tree in modules.items():
        _Inliner(name, values).visit(tree)


def _is_constant(name: str, value: object) -> bool:
    short = type(value) is str and len(value) <= _LONGEST_TEXT
    return name.isupper() and (type(value) is int or short)


def _defined(node: ast.AST) -> list[str]:
    """The names that an assignment gives values to, if all are in capitals."""
    targets = node.targets if isinstance(node, ast.Assign) else []
    names = [
        getattr(it, "id", "") for target in targets for it in getattr(target, "elts", [target])
    ]
    return names if all(name.isupper() for name in names) else []


class _Inliner(ast.NodeTransformer):
    def __init__(self, name: str, values: Mapping[str, Mapping[str, Any]]) -> None:
        self._values = values
        self._own = dict(values[name])
        self._imported: dict[str, str] = {}

    def visit_Module(self, node: ast.Module) -> ast.AST:
        for each in ast.walk(node):
            if isinstance(each, ast.ImportFrom):
                for alias in each.names:
                    as_name, theirs = (
                        alias.asname or alias.name,
                        self._values.get(each.module or "", {}),
                    )
                    self._imported[as_name] = f"{each.module}.{alias.name}"
                    self._own |= {as_name: theirs[alias.name]} if alias.name in theirs else {}
        node.body = [each for each in node.body if not self._needless(_defined(each))]
        self.generic_visit(node)
        used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        for each in node.body:
            if isinstance(each, ast.ImportFrom):  # a module that was wanted for its constants alone
                idle = [it for it in each.names if f"{each.module}.{it.name}" in self._values]
                each.names = [
                    it for it in each.names if it not in idle or (it.asname or it.name) in used
                ]
        node.body = [each for each in node.body if getattr(each, "names", True)]
        return node

    def _needless(self, names: list[str]) -> bool:
        return bool(names) and all(name in self._own for name in names)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        theirs = self._values.get(node.module or "", {})
        node.names = [alias for alias in node.names if alias.name not in theirs]
        return node if node.names else None

    def visit_Name(self, node: ast.Name) -> ast.AST:
        known = isinstance(node.ctx, ast.Load) and node.id in self._own
        return ast.Constant(self._own[node.id]) if known else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        first, dot, rest = ast.unparse(node.value).partition(".")
        theirs = self._values.get(self._imported.get(first, "") + dot + rest, {})
        return ast.Constant(theirs[node.attr]) if node.attr in theirs else self.generic_visit(node)


def shorten_names(modules: Modules, others: Iterable[ast.Module]) -> None:
    """`others` are the libraries, whose names stay as they are."""
    trees = [*modules.values(), *others]
    # A name stays if it is an attribute in two modules, imported, or given by keyword or as text.
    shared = Counter(name for tree in trees for name in _members(tree))
    fixed = {name for name, count in shared.items() if count > 1}
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.keyword | ast.alias):
            fixed.add(node.arg or "" if isinstance(node, ast.keyword) else node.name)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            fixed.update(node.value.split())
    classes = {it.name: name for name, tree in modules.items() for it in _classes(tree)}

    def depth(name: str) -> int:
        """A class must not take the short names of the class that it extends."""
        bases = (
            ast.unparse(base).split(".")[-1] for it in _classes(modules[name]) for base in it.bases
        )
        parents = {classes[base] for base in bases if classes.get(base, name) != name}
        return 1 + max(map(depth, parents), default=-1)

    for name, tree in modules.items():
        kept = {"self", *dir(builtins), *fixed, *(it.name for it in _classes(tree))}
        private = sorted(_private(tree) - kept)
        short = {old: f"_{'abcdefgh'[depth(name)]}{at}" for at, old in enumerate(private)}
        inner = sorted(_inner(tree) - kept - set(private))
        _rename(tree, short, short | {old: f"_z{at}" for at, old in enumerate(inner)})


def _classes(tree: ast.AST) -> list[ast.ClassDef]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]


def _private(tree: ast.AST) -> set[str]:
    names = (getattr(it, field, "") for it in ast.walk(tree) for field in ("id", "attr", "name"))
    return {name for name in names if name and len(name) > 1 and name[0] == "_" != name[1]}


def _members(tree: ast.AST) -> set[str]:
    """Every attribute that a module uses, and all that its classes define."""
    found = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    return found.union(*(_bound(each.body) for each in _classes(tree)))


def _bound(body: list[ast.stmt]) -> set[str]:
    """The names that these statements define, outside any function."""
    found = set()
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found.add(node.name)
        else:
            found |= {it.id for it in ast.walk(node) if isinstance(it, ast.Name)}
    return found


def _inner(tree: ast.Module) -> set[str]:
    """Parameters and nested functions, unless the name also has a meaning outside a function."""
    nodes = list(ast.walk(tree))
    found = {node.arg for node in nodes if isinstance(node, ast.arg)}
    found |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    found -= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    return found.difference(_bound(tree.body), *(_bound(each.body) for each in _classes(tree)))


def _rename(tree: ast.AST, attributes: Mapping[str, str], names: Mapping[str, str]) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            node.attr = attributes.get(node.attr, node.attr)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]
        elif not isinstance(node, ast.keyword | ast.alias):
            for field in ("id", "arg", "name"):
                if getattr(node, field, None) in names:
                    setattr(node, field, names[getattr(node, field)])
