"""Fewer names in the program.

The board keeps every distinct name that it has ever loaded, and searches them all for each name
of the next module. So private names, parameters, and the functions and classes of modules are
replaced by the same few short ones everywhere. A traceback still gives the file and the line.
"""

import ast
import builtins
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from string import ascii_lowercase

from host_tools.program.modules import Module, Modules, bound_by, defined_in, searched


def shorten_names(modules: Modules, libraries: Iterable[Module], probed: Collection[str]) -> None:
    """The libraries' own names stay as they are, and so do those `probed` from the computer."""
    every = [*modules.values(), *libraries]
    shared = Counter(name for module in every for name in _members(module))
    fixed = {name for name, times in shared.items() if times > 1}
    fixed |= {name for module in every for name in _reached_from_outside(module)}
    keywords = {it.arg for module in every for it in module.nodes if isinstance(it, ast.keyword)}
    kept = {"self", *dir(builtins), *keywords}
    letters = {name: ascii_lowercase[_depth(it, modules, ())] for name, it in modules.items()}
    public = {name for module in modules.values() for name in defined_in(module.tree)}
    public -= {*kept, *probed, *(name for it in every for name in _spelled_out(it, modules))}
    for name, module in modules.items():
        private = {it for it in _names(module.nodes) if len(it) > 1 and it[0] == "_" != it[1]}
        private -= fixed | kept | {it.name for it in _classes(module)}
        inner = _inner(module) - kept - private
        short = {old: f"_{letters[name]}{at}" for at, old in enumerate(sorted(private))}
        _rename(module.nodes, short, short)
        for function in _outermost_functions(module.tree):
            nodes = list(ast.walk(function))
            own = dict.fromkeys(it for it in _names(nodes) if it in inner)
            _rename(nodes, {}, {old: f"_z{at}" for at, old in enumerate(own)})
    _shorten_public(modules, public)


def _shorten_public(modules: Modules, names: set[str]) -> None:
    """Two names get the same short one unless some module binds them both."""
    scopes = defaultdict[str, list[set[str]]](list)
    for module in modules.values():
        bound = {name for node in module.nodes for name, _ in bound_by(node)}
        bound |= {node.name for node in module.nodes if isinstance(node, ast.alias)}
        for name in bound & names:
            scopes[name].append(bound)
    short = {}
    for name in sorted(scopes):
        taken = set().union(*scopes[name])
        short[name] = next(f"_a{at}" for at in count() if f"_a{at}" not in taken)
        for bound in scopes[name]:
            bound.add(short[name])
    for module in modules.values():
        _rename(module.nodes, short, short)
        for node in module.nodes:
            if isinstance(node, ast.alias):
                node.name = short.get(node.name, node.name)
                node.asname = node.asname and short.get(node.asname, node.asname)


def _spelled_out(module: Module, modules: Modules) -> Iterator[str]:
    """Names that may here mean something other than a member of one of our modules."""
    yield from module.name.split(".")
    if "/" not in module.path:  # An update that is cut short leaves the old code.py or boot.py.
        yield from module.meanings
    for name in set(searched(module)) & modules.keys():
        yield from defined_in(modules[name].tree)
    for node in module.nodes:
        match node:
            case ast.Constant(str(text)):
                yield from re.findall(r"\w+", text)
            case ast.Attribute(owner, name) if module.imported(owner) not in modules:
                yield name
                if name == "__name__":
                    yield from _names(list(ast.walk(owner)))
            case ast.Name(name) if name.startswith("__"):
                yield name
            case ast.FunctionDef(name) if name.startswith("__"):
                yield name
            case ast.Import(names):
                yield from (part for it in names for part in it.name.split("."))
            case ast.ImportFrom(origin, names) if origin not in modules:
                yield from (it.name for it in names)
            case ast.ClassDef(name, bases):
                yield from defined_in(node)
                if any(hasattr(builtins, ast.unparse(it)) for it in bases):
                    yield name  # an exception's name is shown


def _reached_from_outside(module: Module) -> Iterator[str]:
    """Names that are imported, given as text, or looked up on something other than `self`."""
    for node in module.nodes:
        match node:
            case ast.alias(name, as_name):
                yield from (name, as_name or name)
            case ast.Constant(str(text)):
                yield from text.replace(".", " ").replace("}", " ").split()
            case ast.Attribute(owner, name) if getattr(owner, "id", "") != "self":
                yield name


def _depth(module: Module, modules: Modules, heirs: tuple[Module, ...]) -> int:
    """A class must not take the short names of the class that it extends."""
    depth = 0
    for base in (base for it in _classes(module) for base in it.bases):
        owner, _, name = module.imported(base).rpartition(".")
        if owner and owner not in modules:
            continue  # a library's
        parent, name = (modules[owner], name) if owner else (module, ast.unparse(base))
        if not (hasattr(builtins, name) or name in [it.name for it in _classes(parent)]):
            raise module.refusal(base, "a base class must come from the module that defines it")
        if parent in heirs:
            raise module.refusal(base, "two modules cannot extend each other's classes")
        if parent is not module:
            depth = max(depth, 1 + _depth(parent, modules, (*heirs, module)))
    return depth


def _classes(module: Module) -> list[ast.ClassDef]:
    return [node for node in module.nodes if isinstance(node, ast.ClassDef)]


def _outermost_functions(tree: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            yield node
        else:
            yield from _outermost_functions(node)


def _names(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        for field in ("id", "attr", "arg", "name"):
            if name := getattr(node, field, ""):
                yield name


def _members(module: Module) -> set[str]:
    """Every attribute that a module uses, and all that its classes define."""
    found = {node.attr for node in module.nodes if isinstance(node, ast.Attribute)}
    return found.union(*map(defined_in, _classes(module)))


def _inner(module: Module) -> set[str]:
    """Parameters and nested functions, unless the name also has a meaning outside a function."""
    nodes = module.nodes
    found = {node.arg for node in nodes if isinstance(node, ast.arg)}
    found |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    found -= {name for it in nodes if isinstance(it, ast.Global) for name in it.names}
    found = {name for name in found if not any(isinstance(it, str) for it in module.meanings[name])}
    return found.difference(*map(defined_in, [module.tree, *_classes(module)]))


def _rename(nodes: list[ast.AST], attributes: Mapping[str, str], names: Mapping[str, str]) -> None:
    for node in nodes:
        if isinstance(node, ast.Attribute):
            node.attr = attributes.get(node.attr, node.attr)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]
        elif not isinstance(node, ast.keyword | ast.alias):
            for field in ("id", "arg", "name"):
                if getattr(node, field, None) in names:
                    setattr(node, field, names[getattr(node, field)])
