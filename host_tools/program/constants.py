"""Writes constants out where they are used, which saves the board a name and a look-up."""

import ast
import builtins
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from host_tools.program.modules import Module, Modules, searched

_LONGEST_TEXT = 10  # the board keeps one copy of a text up to this long
# These give the same here as on the board.
_PURE = {name: getattr(builtins, name) for name in ("chr", "len", "max", "min", "ord", "range")}


def write_out_constants(modules: Modules, once_used: dict[str, set[str]]) -> None:
    """Then drops them, and the imports that were only for constants or for annotations.

    `once_used` has the names that each module's source uses.
    """
    values = _Values(modules)
    constants = {
        name: {it for it, value in values.of(name).items() if _is_short(it, value)}
        for name in modules
    }
    for module in modules.values():
        module.change(_Inliner(module, values))
    attributes = {it.attr for it in _nodes(modules) if isinstance(it, ast.Attribute)}
    reached = {
        module.imported(node)
        for module in modules.values()
        for node in module.nodes
        if isinstance(node, ast.Attribute)
    }
    whole = {name for module in modules.values() for name in searched(module)}
    statements = [it for it in _nodes(modules) if isinstance(it, ast.ImportFrom)]
    for _ in range(2):  # a name may be taken only by an import that the first pass drops
        taken = {(each.module, it.name) for each in statements for it in each.names}
        for name in modules.keys() - whole:
            idle = (once_used[name] | constants[name]) - modules[name].names_used()
            idle = {it for it in idle if (name, it) not in taken and f"{name}.{it}" not in reached}
            idle -= attributes & constants[name]  # the module may have been passed on as a value
            _Dropper(modules, idle, idle & constants[name]).visit(modules[name].tree)


def _nodes(modules: Modules) -> Iterator[ast.AST]:
    return (node for module in modules.values() for node in module.nodes)


def _is_short(name: str, value: object) -> bool:
    short = type(value) is str and len(value) <= _LONGEST_TEXT
    return name.isupper() and (type(value) is int or short)


def _assigned(node: ast.AST) -> set[str]:
    """The names that an assignment gives values to, if all are in capitals."""
    targets = node.targets if isinstance(node, ast.Assign) else []
    names = {getattr(it, "id", "") for each in targets for it in getattr(each, "elts", [each])}
    return names if all(name.isupper() for name in names) else set()


class _Values:
    """What can be worked out without the board, and never changes."""

    def __init__(self, modules: Modules) -> None:
        self._modules = modules
        self._spaces: dict[str, dict[str, Any]] = {}
        self._changeable = set()  # from outside their module, by assignment or by setattr
        for node in _nodes(modules):
            match node:
                case ast.Attribute(_, name, ast.Store() | ast.Del()) | ast.Constant(str(name)):
                    self._changeable |= {name} if name.isupper() else set()

    def of(self, name: str) -> dict[str, Any]:
        if name in self._modules and name not in self._spaces:
            self._spaces[name] = {"__builtins__": _PURE}
            for node in self._modules[name].tree.body:
                self._learn(self._modules[name], node)
        return self._spaces.get(name, {})

    def _learn(self, module: Module, node: ast.stmt) -> None:
        space, found = self._spaces[module.name], dict[str, Any]()
        if isinstance(node, ast.ImportFrom):
            theirs = self.of(node.module or "")
            found = {
                it.asname or it.name: theirs[it.name] for it in node.names if it.name in theirs
            }
        elif _assigned(node) or (isinstance(node, ast.FunctionDef) and node.body):
            with suppress(NameError, SyntaxError):  # it needs the board
                exec(ast.unparse(node), space, found)
        for name, value in found.items():
            if len(module.meanings.get(name, ())) == 1 and name not in self._changeable:
                with suppress(TypeError):
                    hash(value)  # a list may yet grow
                    space[name] = value


class _Inliner(ast.NodeTransformer):
    def __init__(self, module: Module, values: _Values) -> None:
        self._module = module
        self._values = values

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        owner, _, name = self._module.imported(node).rpartition(".")
        if isinstance(node, ast.Name) and not owner:
            owner, name = self._module.name, node.id
        value = self._values.of(owner).get(name)
        if not (isinstance(node.ctx, ast.Load) and _is_short(name, value)):
            return self.generic_visit(node)
        # Parsed, so that a negative number gets its brackets in `LEAST ** 2`.
        return ast.parse(repr(value), mode="eval").body

    visit_Attribute = visit_Name


class _Dropper(ast.NodeTransformer):
    def __init__(self, modules: Modules, idle: set[str], constants: set[str]) -> None:
        self._modules = modules
        self._idle = idle
        self._constants = constants

    def visit(self, node: ast.AST) -> Any:
        return node if isinstance(node, ast.expr) else super().visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        if node.module in self._modules:
            node.names = [it for it in node.names if (it.asname or it.name) not in self._idle]
        return node if node.names else None

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if _assigned(node) and _assigned(node) <= self._constants else node
