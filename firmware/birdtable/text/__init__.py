"""Words in the table's language.

`install` turns each marked message into a number and puts the words in a file, so on the board
they cost no heap. Call `_` where the words are needed, and never while a module loads.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    class Catalogue(Protocol):
        def gettext(self, message: str, /) -> str: ...
        def ngettext(self, one: str, many: str, count: int, /) -> str: ...


_catalogue: "Catalogue | None" = None


def use(catalogue: "Catalogue | None") -> "Catalogue | None":
    """With None, the words are the English ones of the source. Returns the one used before."""
    global _catalogue
    before, _catalogue = _catalogue, catalogue
    return before


def _(message: str) -> str:
    return _catalogue.gettext(message) if _catalogue else message


def ngettext(one: str, many: str, count: int) -> str:
    """The sentence that suits `count`, still to be filled in."""
    if _catalogue:
        return _catalogue.ngettext(one, many, count)
    return one if count == 1 else many


def N_(message: str) -> str:
    """Marks a message in a table, for `_` to look up later."""
    return message


def listed(words: "Sequence[str]") -> str:
    if len(words) < 2:
        return "".join(words)
    return _("{some} and {last}").format(some=", ".join(words[:-1]), last=words[-1])
