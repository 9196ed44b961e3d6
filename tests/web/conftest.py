import pytest

from host_tools.web.server import open_room


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may reach the user's own games."""
    monkeypatch.setenv("BIRDTABLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def room(home):
    with open_room([]) as room:
        yield room
