"""Refuses code that would mean one thing in the simulator and another once it is rewritten."""

import ast
import builtins
import re
from functools import cache

from host_tools.program.modules import Module, Modules, defined_in
from host_tools.program.strip import called

_RENAMED = "since names are shortened or written out"
_UNUSABLE = {
    **dict.fromkeys(("eval", "exec", "locals", "vars"), _RENAMED),
    **dict.fromkeys(("__doc__", "__annotations__"), "since these are dropped"),
    "AssertionError": "since asserts are dropped",
}
_MARKS = ("_", "N_", "ngettext")
_SPELLED = (*_MARKS, "NamedTuple", "TYPE_CHECKING", "cast")  # the rewriter knows these by name


def check_source(module: Module) -> None:
    """Judges a module as it is written."""
    for node in module.nodes:
        if why := _fault(node) or _message_fault(node):
            raise module.refusal(node, why)


def _fault(node: ast.AST) -> str:
    match node:
        case ast.Assert(test) if any(map(_has_effect, ast.walk(test))):
            return "asserts are dropped, so one must not call or assign anything"
        case ast.ExceptHandler(ast.expr() as kind) if "NotImplementedError" in ast.unparse(kind):
            return "NotImplementedError cannot be caught, since abstract methods are dropped"
        case ast.ClassDef(bases=[ast.Name("NamedTuple")], body=body) if not all(
            map(_is_field, body)
        ):
            return "the board's named tuples have no defaults and no methods"
        case ast.ImportFrom(level=level, names=names) if level or names[0].name == "*":
            return "an import must give the module's whole name, and each name that it takes"
        case ast.alias(name, str()) if name in _SPELLED:
            return f"{name} must keep its name"
        case ast.FunctionDef("cast") | ast.arg("cast") | ast.Name("cast", ast.Store()):
            return "cast must be typing's, since calls of it are dropped"
    return ""


def _has_effect(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return called(node) not in ("isinstance", "len")
    return isinstance(node, ast.NamedExpr | ast.Yield | ast.YieldFrom)


def _is_field(node: ast.stmt) -> bool:
    match node:
        case ast.AnnAssign(value=None) | ast.Expr(ast.Constant(str())):
            return True
    return False


def _message_fault(node: ast.AST) -> str:
    if not isinstance(node, ast.Call) or called(node) not in _MARKS:
        return ""
    match called(node), node.args:
        case "_" | "N_", [ast.Constant(str())]:
            return ""
        case "ngettext", [ast.Constant(str()), ast.Constant(str()), _]:
            return ""
        case "_", [words] if not _makes_text(words):
            return ""  # mypy holds it to a Message
        case "ngettext", _ if ast.unparse(node.func) == "_catalogue.ngettext":
            return ""
    return f"{called(node)} must be given its words whole, since the board knows them by number"


def _makes_text(node: ast.expr) -> bool:
    match node:
        case ast.IfExp(_, one, other):
            return _makes_text(one) or _makes_text(other)
        case ast.Call():
            return called(node) in ("format", "join", "str")
    return isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp)


def check_stripped(modules: Modules) -> None:
    """Judges what is left for the board, before any name is changed."""

    @cache
    def members(name: str) -> set[str]:
        return defined_in(modules[name].tree)

    def is_missing(name: str) -> bool:
        owner, _, member = name.rpartition(".")
        known = name in modules or member.startswith("__")
        return owner in modules and not known and member not in members(owner)

    for module in modules.values():
        for node in module.nodes:
            why = _naming_fault(node, module)
            match node:
                case ast.Name(name) if not (name in module.meanings or hasattr(builtins, name)):
                    why = f"the board has no {name}"
                case ast.Attribute(ctx=ast.Load()) if is_missing(module.imported(node)):
                    why = f"the board has no {module.imported(node)}"
                case ast.ImportFrom(owner, names):
                    for it in names:
                        if is_missing(f"{owner}.{it.name}"):
                            why = f"the board has no {owner}.{it.name}"
            if why:
                raise module.refusal(node, why)


def _for_values(module: Module) -> list[ast.expr]:
    return [
        it.value for it in module.nodes if isinstance(it, ast.Attribute) and it.attr == "values"
    ]


def _naming_fault(node: ast.AST, module: Module) -> str:
    match node:
        case ast.Attribute(attr="__dict__") if node not in _for_values(module):
            return f"__dict__ can give only its values, {_RENAMED}"
        case ast.Name(name) | ast.Attribute(attr=name) if name in _UNUSABLE:
            return f"{name} cannot be used, {_UNUSABLE[name]}"
        case ast.Name(name) | ast.Attribute(attr=name) if re.fullmatch(r"_[a-z]\d+", name):
            return f"{name} is spelled like a shortened name"
        case ast.BinOp(ast.Constant(str(text))) | ast.Attribute(
            ast.Constant(str(text)), "format"
        ) if re.fullmatch(r"_(?!_)[\w{}%]*", text):
            return f"a private name cannot be put together from text, {_RENAMED}"
        case ast.Call(keywords=given) if called(node) not in ("format", "dict") and any(
            it.arg is None for it in given
        ):
            return f"arguments cannot be given by **, {_RENAMED}"
        case ast.ClassDef(bases=[_, _, *_]):
            return "a class can extend only one other, or their shortened names might clash"
    return ""
