"""What install makes of the source: stripped, with fewer names, as bytecode and words."""

import ast
import io
import traceback

import pytest

from birdtable.text.stored import StoredWords
from host_tools.board import program
from host_tools.board.names import shorten_names, write_out_constants
from host_tools.board.stripping import stripped, written
from host_tools.board.words import words_file

SOURCE = b'''"""Words."""
TYPE_CHECKING = False
if TYPE_CHECKING:
    import nothing
FIRST, _SECOND = range(2)
class Empty:
    """Words."""
def _helper(amount: "X", given_by_name: int = _SECOND) -> "list[X]":  # words
    text: str = f"""{amount:02}
    {{}}"""
    return [
        text,
        1 // given_by_name,
    ]
def public(amount):
    return _helper(amount, given_by_name=amount)
'''


def linked(**sources):
    modules = {name: stripped(source) for name, source in sources.items()}
    write_out_constants(modules)
    shorten_names(modules, [])
    return {name: written(tree) for name, tree in modules.items()}


def test_the_source_keeps_its_lines_and_its_meaning():
    slim, names = linked(one=SOURCE)["one"], {}
    exec(slim, names)
    assert names["public"](1) == ["01\n    {}", 1]
    with pytest.raises(ZeroDivisionError) as error:
        names["public"](0)
    assert [frame.lineno for frame in traceback.extract_tb(error.tb)][-2:] == [16, 11]
    gone = (b"ords", b"X", b"TYPE", b"int", b"FIRST", b"SECOND", b"helper", b"amount")
    assert not [word for word in gone if word in slim]


def test_a_class_does_not_take_the_short_names_of_its_base():
    base = b"class Base:\n def __init__(self): self._mine = 1\n def mine(self): return self._mine"
    sub = b"class Sub(Base):\n def set(self): self._other = 2"
    names = {}
    for text in linked(base=base, sub=sub).values():
        exec(text, names)
    made = names["Sub"]()
    made.set()
    assert made.mine() == 1


def test_a_pair_is_assigned_without_brackets_which_would_cost_a_tuple():
    assert written(stripped(b"a, b = (b if a else 1), (2, 3)")) == b"a, b = b if a else 1, (2, 3)\n"


def test_marked_words_become_numbers_that_the_drive_answers():
    messages = {}
    source = b'said = _("One"), ngettext("a bird", "birds", n), _(N_("Two")), _("One")'
    slim = written(stripped(source, messages))
    assert not [it for it in ast.walk(ast.parse(slim)) if isinstance(getattr(it, "value", 0), str)]
    words = StoredWords(io.BytesIO(words_file(list(messages), "en")))
    for count, birds in ((0, "birds"), (1, "a bird"), (301, "birds")):
        names = {"_": words.gettext, "ngettext": words.ngettext, "n": count}
        exec(slim, names)
        assert names["said"] == ("One", birds, "Two", "One")


def test_the_bytecode_is_what_circuitpython_10_2_1_compiles():
    """The sample came from that version's own compiler."""
    source = b"def f(a, b=2):\n return [a + b, 'x']\n"
    assert program.as_bytecode("sample.py", source) == (
        "sample.mpy",
        bytes.fromhex(
            "4306001f06001473616d706c652e6d7079000f0266000278000261000262006c080201822a015333001602516301789a010802040520b0b1f210032b0263"
        ),
    )


def test_source_is_a_choice_and_the_starters_are_always_source():
    compiled, source = program.program_files(), program.program_files(source=True)
    assert {name for name in compiled if name.endswith(".py")} == {
        "boot.py",
        "code.py",
        "safemode.py",
    }
    assert "lib/adafruit_ticks.mpy" in compiled and len(source) == len(compiled)
    assert not [name for name in source if name.endswith(".mpy")]
    assert program.has_bytecode("10.2.1") and not program.has_bytecode("11.0.0")
