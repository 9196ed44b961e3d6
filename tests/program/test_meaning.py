"""The rewriter keeps a program's meaning, or refuses it with file and line."""

import subprocess
import sys
from pathlib import Path

import pytest

from host_tools.errors import BadInput
from tests.program.running import linked, run

OTHER = """
LIMIT = 3
LEAST = -2
def _hidden(): return "hidden"
def limit(): return LIMIT
class Base:
    def __init__(self): self._mine = 1
    def mine(self): return self._mine
    def speak(self): return "base"
"""
KEPT = {
    "a local": "LIMIT = 3\ndef f():\n LIMIT = 5\n return LIMIT\nprint(f(), LIMIT)",
    "a parameter": "from other import LIMIT\nprint((lambda LIMIT: LIMIT)(5), LIMIT)",
    "a class's own": "LIMIT = 3\nclass A:\n LIMIT = 5\n twice = 2 * LIMIT\nprint(A.twice, LIMIT)",
    "set again under if": "LIMIT = 3\nif print:\n LIMIT = 4\nMORE = LIMIT + 1\nprint(LIMIT, MORE)",
    "set in a function": "N = 0\ndef f():\n global N\n N += 1\nf()\nprint(N)",
    "set from outside": "import other\nother.LIMIT = 9\nprint(other.limit())",
    "set by setattr": "import other\nsetattr(other, 'LIMIT', 9)\nprint(other.limit())",
    "a list that grows": "ALL = []\nALL.append(1)\nCOUNT = len(ALL)\nprint(COUNT)",
    "a negative constant": "import other\nprint(other.LEAST ** 2)",
    "a module's name reused": (
        "import other\nclass A:\n LIMIT = 8\nprint((lambda other: other.LIMIT)(A), other.LIMIT)"
    ),
    "a module as a value": "import other\nthing = other\nprint(thing.LIMIT)",
    "a constant by getattr": "import other\nprint(getattr(other, 'limit'.upper()))",
    "a constant by globals": "ONE = 1\nprint(globals()['one'.upper()])",
    "another module's private": "import other\ndef _a(): pass\nprint(other._hidden())",
    "a stranger's private": "import other\nit = other.Base()\nit._tag = 2\nprint(it.mine())",
    "a subclass's private": (
        "from other import Base as B\nclass Sub(B):\n def set(self): self._other = 2\n"
        "it = Sub()\nit.set()\nprint(it.mine())"
    ),
    "an override that raises": (
        "import other\nclass Sub(other.Base):\n def speak(self): raise NotImplementedError\n"
        "try:\n print(Sub().speak())\nexcept RuntimeError:\n print('raised')"
    ),
    "a method under if": "class A:\n if print:\n  def go(self): return 1\nprint(A().go())",
    "a private in a pattern": "class A:\n _n = 1\nprint('{0._n}'.format(A))",
    "an object's values": "from other import Base\nprint(*Base().__dict__.values())",
    "a closure": "def f(a, b):\n def g(c, a=a): return a, b, c\n return g(3)\nprint(f(1, 2))",
    "a function under another name": (
        "from other import limit as most\nfrom other import Base\nprint(most(), Base().mine())"
    ),
    "a function's name on an object": (
        "from other import limit\nclass A:\n def limit(self): return 1\nprint(A().limit(), limit())"
    ),
    "a function's name as a keyword": "from other import limit\nprint(dict(limit=limit()))",
    "a function named in text": "import other\nthing = other\nprint(getattr(thing, 'limit')())",
    "a class's name": "import other\nprint(other.Base.__name__)",
    "not for mypy": "TYPE_CHECKING = False\nif TYPE_CHECKING: a = 1\nelse: a = 2\nprint(a)",
}
# The last line of each is at fault.
REFUSED = [
    "def f(self, x):\n getattr(self, '_on_' + x)",
    "def f(x):\n return f'_on_{x}'",
    "def f(cards):\n assert cards.pop()",
    "try: pass\nexcept AssertionError: pass",
    "try: pass\nexcept NotImplementedError: pass",
    "def f(first): pass\nf(**f())",
    "def f(first):\n return locals()",
    "print(print.__doc__)",
    "def f(thing):\n return list(thing.__dict__)",
    "from other import *",
    "from . import other",
    "from typing import Any\nBag = dict[str, Any]",
    "from other import Guest",
    "import other\nother.misspelt()",
    "from typing import NamedTuple\nclass Bird(NamedTuple): eggs: int = 0",
    "import other\nclass Both(other.Base, dict): pass",
    "import other\nBase = other.Base\nclass Sub(Base): pass",
    "def cast(a, b): pass",
    "_a0 = 1",
    "from other import _ as translate",
    "def f(_, name):\n _(f'Hello, {name}')",
    "def f(_, name):\n _('Hello, ' + name)",
    "def f(_, good):\n _('Yes' if good else 'No')",
    "def f(N_, name):\n N_(name)",
    "def f(ngettext, one):\n ngettext(one, 'many', 2)",
    "def f(:",
]


def printed(files, monkeypatch, capsys):
    other = type(sys)("other")
    monkeypatch.setitem(sys.modules, "other", other)
    exec(files["other.py"], vars(other))
    exec(files["main.py"], {})
    return capsys.readouterr().out


@pytest.mark.parametrize("source", KEPT.values(), ids=KEPT)
def test_the_meaning_is_kept(source, monkeypatch, capsys):
    files = {"other.py": OTHER.encode(), "main.py": source.encode()}
    before = printed(files, monkeypatch, capsys)
    assert before and printed(linked(files), monkeypatch, capsys) == before


@pytest.mark.parametrize("source", REFUSED)
def test_what_would_change_is_refused_with_its_place(source):
    with pytest.raises(BadInput, match=rf"^main.py, line {len(source.splitlines())}: "):
        linked({"other.py": OTHER.encode(), "main.py": source.encode()})


def test_an_import_for_annotations_alone_loads_nothing(tmp_path):
    main = b"from other import Base\ndef f(it: Base): pass\nprint('done')"
    files = linked({"other.py": b"print('loaded')\nclass Base: pass", "main.py": main})
    assert run(tmp_path, files) == ["done"]


def test_every_message_counts_as_true():
    assert linked({"one.py": b"def f(N_): return N_('First')"})["one.py"].endswith(b"return 1\n")


@pytest.mark.slow
def test_mypy_finds_a_text_that_was_never_marked(tmp_path):
    root = Path(__file__).parents[2]
    (tmp_path / "birdtable").mkdir()
    (tmp_path / "birdtable/text.py").write_bytes(
        (root / "firmware/birdtable/text/__init__.py").read_bytes()
    )
    (tmp_path / "birdtable/__init__.py").write_text(
        "from birdtable.text import N_, _\nmarked, bare = [N_('a')], 'b'\n"
        "_('c'), _(marked[0])\n_(bare)\n"
    )
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nplugins = {root}/tests/program/marked_messages.py")
    command = [sys.executable, "-m", "mypy", "--no-error-summary", "birdtable"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert [line.split(":")[1] for line in said.splitlines()] == ["4"]


def test_modules_share_their_short_names():
    files = linked(
        {f"birds/{it}.py": f"def {it}_song(): pass\n{it}_song()".encode() for it in ("jay", "wren")}
    )
    assert files["birds/jay.py"] == files["birds/wren.py"]
