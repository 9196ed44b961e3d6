"""A plugin by which mypy lets the firmware give `_` only a literal or a Message.

No annotation can say that, since mypy takes a literal for any other `str`.
"""

from mypy.nodes import StrExpr
from mypy.plugin import Plugin
from mypy.types import UnionType, get_proper_type


def _is_message(kind):
    kind = get_proper_type(kind)
    if isinstance(kind, UnionType):
        return all(map(_is_message, kind.items))
    return str(kind) == "birdtable.text.Message"


def _check(call):
    on_board = call.api.tree.fullname.startswith("birdtable")
    for given, kind in zip(call.args[0], call.arg_types[0], strict=True):
        if on_board and not isinstance(given, StrExpr) and not _is_message(kind):
            call.api.fail("_ takes a literal, or a Message from N_", given)
    return call.default_return_type


class MarkedMessages(Plugin):
    def get_function_hook(self, fullname):
        return _check if fullname == "birdtable.text._" else None


def plugin(version):
    return MarkedMessages
