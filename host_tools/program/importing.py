"""Sends the firmware's imports of its own modules through the loader.

The board's `import` looks each part of a dotted name up anew, and collects garbage after every
module. `loader.load` does neither, if a module ends by calling it with its own name.
"""

import ast

from host_tools.program.modules import Module, Modules, imports

_LOADER = "birdtable.loader"
_LOAD, _FOUND = "_y0", "_y1"  # spelled as shortened names, which the source cannot have


def import_by_loader(modules: Modules) -> None:
    lasting = _with_imports("birdtable.kits.build", modules)  # their names would stay as texts
    for module in modules.values() if _LOADER in modules else ():
        body = module.tree.body
        if module.name in lasting or "/" not in module.path:
            continue
        # The first line was the docstring's. Without it, the statements would leave their lines.
        if _imported(module, modules) and body[0].lineno > 1:
            module.change(_Importer(modules))
            body.insert(0, _statement(f"from {_LOADER} import load as {_LOAD}", 1))
            body.append(_statement(f"{_LOAD}(__name__)", _last_line(module) + 1))


def give_each_a_constant(modules: Modules) -> None:
    """A module with none points just past its own table, at whatever lies next in the heap.

    The board then never frees that, and it may be part of a module that has been dropped.
    """
    for module in modules.values():
        if "/" in module.path:
            module.tree.body.append(_statement("[...]", _last_line(module) + 1))


def _imported(module: Module, modules: Modules) -> set[str]:
    names = {*imports(module.tree), *(getattr(it, "module", "") for it in module.nodes)}
    return names & modules.keys()


def _with_imports(name: str, modules: Modules) -> set[str]:
    others = _imported(modules[name], modules) if name in modules else ()
    return {name}.union(*(_with_imports(it, modules) for it in others))


class _Importer(ast.NodeTransformer):
    def __init__(self, modules: Modules) -> None:
        self._modules = modules

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if node.module not in self._modules:
            return node
        values, owner = [], f"{_LOAD}({node.module!r})"
        for it in node.names:
            if (whole := f"{node.module}.{it.name}") in self._modules:
                values.append(f"{_LOAD}({whole!r})")
            elif it is node.names[-1] or owner == _FOUND:
                values.append(f"{owner}.{it.name}")
            else:
                values.append(f"({_FOUND} := {owner}).{it.name}")
                owner = _FOUND
        names = ", ".join(it.asname or it.name for it in node.names)
        return _statement(f"{names} = {', '.join(values)}", node.lineno)


def _statement(text: str, line: int) -> ast.stmt:
    return ast.increment_lineno(ast.parse(text).body[0], line - 1)


def _last_line(module: Module) -> int:
    return max(getattr(node, "lineno", 0) for node in ast.walk(module.tree))
