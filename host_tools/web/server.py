"""Serving the table on loopback."""

import errno
import json
import os
import socket
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from host_tools.boards.kits import REFERENCE, find_kit
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.languages import ENGLISH, check_language
from host_tools.sim.simulator import deck_for_each_game
from host_tools.typeface import BOLD, REGULAR, font_file
from host_tools.web.guard import Guard
from host_tools.web.room import Room
from host_tools.web.state import default_state
from host_tools.web.state_file import StateFile
from host_tools.web.table import Build, Table
from host_tools.web.words import STATIC, script_words, speaking

DEFAULT_PORT = 8765

_LONGEST_ACTION = 1000
_CACHED = {"Cache-Control": "private, max-age=86400"}
# Spelled out, since Windows lets any program change what mimetypes answers.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


def serve(
    decks: list[DeckFile],
    port: int | None,
    open_browser: bool,
    blank: bool,
    state: Path | None,
    language: str = ENGLISH,
    kit: str | None = None,
    players: Sequence[str] = (),
    speaker: bool = False,
) -> None:
    """Runs until Ctrl-C."""
    with (
        suppress(KeyboardInterrupt),
        _listen(port) as listener,
        open_room(decks, blank, state, language, kit, players, speaker) as room,
    ):
        config = uvicorn.Config(
            make_app(room),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        print(f"The table is at {address}\nCtrl-C closes it. Its games are kept.", flush=True)
        if open_browser:  # a text-mode browser does not return until it is closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        uvicorn.Server(config).run([listener])


@contextmanager
def open_room(
    decks: list[DeckFile],
    blank: bool = False,
    state: Path | None = None,
    language: str = ENGLISH,
    kit: str | None = None,
    players: Sequence[str] = (),
    speaker: bool = False,
) -> Iterator[Room]:
    parts = find_kit(kit or REFERENCE)
    build = Build(check_language(language), parts.buttons, parts.corners or (), speaker)
    by_game = deck_for_each_game(decks)
    with closing(StateFile(state or default_state(blank))) as file:
        stored, shuffles = file.load(list(by_game.values()), blank, blank and not state, players)
        yield Room(by_game, Table(stored, shuffles, build), file)


def make_app(room: Room) -> Starlette:
    """The room is used by the async routes alone, and so by one thread."""
    files = {path.name: path for path in STATIC.iterdir()}
    files |= {"regular.ttf": Path(font_file(REGULAR)), "bold.ttf": Path(font_file(BOLD))}

    def file(request: Request) -> Response:
        path = files.get(request.path_params.get("name", "index.html"))
        if path is None or path.suffix not in _TYPES:
            return _found(None, "")
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    def card(request: Request) -> Response:
        return _found(room.faces.svg(**request.path_params), _TYPES[".svg"])

    def screen(request: Request) -> Response:
        return _found(room.screens.png(**request.path_params), "image/png")

    async def decks(request: Request) -> Response:
        with speaking(room.language):
            return JSONResponse(room.faces.catalog())

    async def words(request: Request) -> Response:
        return JSONResponse(script_words(room.language))

    async def view(request: Request) -> Response:
        return JSONResponse(room.view())

    async def act(request: Request) -> Response:
        # A form on another site can send other types without the browser asking first.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return PlainTextResponse("An action is JSON.", 415)
        body = b""
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > _LONGEST_ACTION:
                    return PlainTextResponse("That is too long for an action.", 413)
        except ClientDisconnect:
            return PlainTextResponse("The action was cut short.", 400)
        try:
            action = json.loads(body)
        except (ValueError, RecursionError):
            return PlainTextResponse("An action is JSON.", 400)
        try:
            return JSONResponse(room.act(action))
        except BadInput as error:
            return PlainTextResponse(str(error), 400)

    routes = [
        Route("/", file),
        Route("/static/{name}", file),
        Route("/cards/{stamp}/{name}.svg", card),
        Route("/screen/{stamp}.png", screen),
        Route("/api/decks", decks),
        Route("/api/words", words),
        Route("/api/view", view),
        Route("/api/act", act, methods=["POST"]),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard)])


def _found(picture: str | bytes | None, media_type: str) -> Response:
    if picture is None:
        return PlainTextResponse("Not found.", 404)
    return Response(picture, headers=_CACHED, media_type=media_type)


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(BadInput):
            return _listen(DEFAULT_PORT)
    try:
        listener = socket.create_server(("127.0.0.1", port or 0))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        raise BadInput(f"port {port}: {cause}; choose another with --port") from error
    # Connections inherit this. Without it each answer waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
