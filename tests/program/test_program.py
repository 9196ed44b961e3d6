"""What install makes of the source: stripped, with fewer names, as bytecode and words."""

import ast
import io
import sys
import traceback

import pytest

from birdtable.text import StoredWords
from host_tools.errors import BadInput
from host_tools.program import collect
from host_tools.program.bytecode import as_bytecode, bytecode_fault
from host_tools.program.messages import words_file
from host_tools.program.strip import stripped, written
from tests.program.running import linked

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


def test_the_source_keeps_its_lines_and_its_meaning():
    slim, names = linked({"one.py": SOURCE})["one.py"], {}
    exec(slim, names)
    assert names["public"](1) == ["01\n    {}", 1]
    with pytest.raises(ZeroDivisionError) as error:
        names["public"](0)
    assert [frame.lineno for frame in traceback.extract_tb(error.tb)][-2:] == [16, 11]
    gone = (b"ords", b"X", b"TYPE", b"int", b"FIRST", b"SECOND", b"helper", b"amount")
    assert not [word for word in gone if word in slim]


def test_a_pair_is_assigned_without_brackets_which_would_cost_a_tuple():
    assert written(stripped(b"a, b = (b if a else 1), (2, 3)")) == b"a, b = b if a else 1, (2, 3)\n"


def test_the_words_file_holds_no_date():
    assert b"Date" not in words_file([("",), ("One",)], "en")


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
    assert as_bytecode("sample.py", source) == (
        "sample.mpy",
        bytes.fromhex(
            "4306001f06001473616d706c652e6d7079000f0266000278000261000262006c080201822a015333001602516301789a010802040520b0b1f210032b0263"
        ),
    )


def test_source_is_a_choice_and_the_starters_are_always_source():
    compiled, source = collect.program_files(), collect.program_files(source=True)
    assert {name for name in compiled if name.endswith(".py")} == {
        "boot.py",
        "code.py",
        "safemode.py",
    }
    assert "lib/adafruit_ticks.mpy" in compiled and len(source) == len(compiled)
    assert not [name for name in source if name.endswith(".mpy")]


@pytest.mark.parametrize(
    ("release", "mpy", "runs"),
    [
        ("10.0.3", None, True),
        ("10.3.1", None, True),
        ("11.0.0", None, False),
        ("11.0.0", 0x1306, True),
        ("11.0.0", 0x1007, False),
        ("10.9.0", 0x1007, False),
    ],
)
def test_the_bytecodes_version_decides_and_a_refusal_names_a_release(release, mpy, runs):
    fault = bytecode_fault(release, mpy)
    assert not fault if runs else release in fault and "10.2.1" in fault


def test_a_computer_without_the_compiler_is_told_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    with pytest.raises(BadInput, match=r"mpy-cross.*--source"):
        as_bytecode("sample.py", b"")


def test_the_program_is_made_again_only_if_its_source_changes_or_its_copy_is_spoilt(
    tmp_path, monkeypatch
):
    sources, made, make = {"birdtable/__init__.py": b"print(1)"}, [], collect._made
    monkeypatch.setattr(collect, "user_cache_path", lambda name: tmp_path)
    monkeypatch.setattr(collect, "firmware_sources", lambda: sources)
    monkeypatch.setattr(collect, "_made", lambda *given: made.append(1) or make(*given))
    first = collect.program_files(source=True)
    assert list(collect.program_files(source=True).items()) == list(first.items())
    assert len(made) == 1
    [kept] = tmp_path.rglob("*.zip")
    kept.write_bytes(kept.read_bytes().replace(b"print(1)", b"print(7)"))
    assert collect.program_files(source=True) == first and len(made) == 2
    sources["birdtable/__init__.py"] = b"print(2)"
    assert collect.program_files(source=True)["birdtable/__init__.py"] == b"print(2)\n"


def test_every_module_of_a_pico_has_a_constant():
    def constants(mpy):
        """The header is followed by two counts, in bytes of seven bits each."""
        at = next(at for at in range(4, 9) if mpy[at] < 0x80)
        return mpy[at + 1]

    files = collect.program_files()
    ours = [name for name in files if name.startswith("birdtable/") and name.endswith(".mpy")]
    assert len(ours) > 80 and [name for name in ours if not constants(files[name])] == []
