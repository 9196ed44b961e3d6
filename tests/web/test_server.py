"""The server answers its own page, and nobody else."""

import io
import re
import socket

import pytest
from PIL import Image
from starlette.testclient import TestClient

from host_tools.errors import BadInput
from host_tools.printing.faces import face_svg
from host_tools.web.server import make_app, open_room, serve
from host_tools.web.words import STATIC, script_words

HERE = "http://127.0.0.1:8765"
OK = {"do": "press", "button": "ok"}


@pytest.fixture
def client(room):
    return TestClient(make_app(room), base_url=HERE)


def title(client):
    return client.get("/api/view").json()["words"][0]


def test_every_word_of_the_scripts_is_found_for_translation():
    """The search does not look inside a template string."""
    scripts = "".join(path.read_text(encoding="utf-8") for path in STATIC.glob("*.js"))
    assert {*re.findall(r'\b_\("([^"]+)"', scripts)} == {*script_words("en")["words"]}


def test_its_own_page_may_act(client):
    headers = {"Origin": HERE, "Sec-Fetch-Site": "same-origin"}
    assert client.post("/api/act", json=OK, headers=headers).json()["words"][0] == "New game"
    assert client.get("/", headers={"Host": "localhost:9000"}).status_code == 200


def test_other_origins_and_hosts_are_refused(client):
    for headers in (
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:8766"},
        {"Origin": "null"},
        {"Host": "other.test:8765"},
        {"Host": "other.test:8765", "Origin": "http://other.test:8765"},
        {"Host": "127.0.0.1.other.test"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert client.post("/api/act", json=OK, headers=headers).status_code == 403, headers
        assert client.get("/api/view", headers=headers).status_code == 403, headers
    assert title(client) == "Birdtable"


def test_malformed_actions_change_nothing(client):
    for action in (
        [],
        {"do": "dance"},
        {"do": "press", "button": "reset"},
        {"do": "tap", "game": "birds", "card": 72},
        {"do": "tap", "game": "birds", "card": -1},
        {"do": "tap", "game": ["birds"], "card": 0},
        {"do": "row", "place": -1},
        {"do": "ask", "player": "1", "category": 0},
        {"do": "watch", "game": "chess"},
        {"do": "down", "button": "left", "ms": 10**9},
        {"do": "down", "button": "left", "ms": -1},
        {"do": "token", "name": 3},
    ):
        assert client.post("/api/act", json=action).status_code == 400, action
    as_json = {"Content-Type": "application/json"}
    for body in (b"{", b"\xff", b"[" * 999):
        assert client.post("/api/act", content=body, headers=as_json).status_code == 400
    assert client.post("/api/act", json=OK | {"more": "x" * 2000}).status_code == 413
    assert client.post("/api/act", data=OK).status_code == 415
    assert client.get("/api/act").status_code == 405
    assert title(client) == "Birdtable"


def test_the_page_needs_nothing_inline_and_nothing_from_elsewhere(client):
    page = client.get("/")
    policy = page.headers["Content-Security-Policy"]
    assert set(re.findall(r"'.*?'", policy)) == {"'none'", "'self'"} and "http" not in policy
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    addresses = re.findall(r'(?:src|href)="(.*?)"', page.text)
    assert addresses and all(client.get(address).status_code == 200 for address in addresses)
    for address in ("/static/server.py", "/static/..%2Fserver.py", "/screen/0.png"):
        assert client.get(address).status_code == 404


def test_the_screen_is_the_firmwares_own_picture(client, room):
    picture = Image.open(io.BytesIO(client.get(client.get("/api/view").json()["screen"]).content))
    assert picture.tobytes() == room.table.sim.picture().tobytes()
    assert picture.size == (320, 240) and len(picture.getcolors()) > 2


def test_cards_are_the_printed_faces_and_may_be_cached(client, room):
    pictures = client.get("/api/decks").json()["birds"]["pictures"]
    face = client.get(pictures + "5.svg")
    assert face.text == face_svg(room.decks["birds"], 5)
    assert "max-age" in face.headers["Cache-Control"]
    assert client.get("/api/view").headers["Cache-Control"] == "no-store"
    assert [client.get(f"{pictures}{n}.svg").status_code for n in ("back", 72)] == [200, 404]


def test_an_unknown_kit_or_language_is_bad_input_and_makes_no_file(home):
    for choice in ({"kit": "nothing"}, {"language": "xx"}):
        with pytest.raises(BadInput, match=r"(?i)choose"), open_room([], **choice):
            pass
    assert not home.exists()


def test_a_busy_port_is_bad_input():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BadInput, match=f"port {port}: it is in use"):
            serve([], port, open_browser=False, blank=False, state=None)
