"""`birdtable sim` in a real browser. Short decks keep whole games short."""

import csv
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from host_tools.decks.reading import read_deck
from host_tools.languages import catalogue
from host_tools.web.server import make_app, open_room
from tests.support.browser import DESKTOP, PHONE, Visitor
from tests.support.web import can_play, seated

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser")
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if not path:
        pytest.skip("needs Chromium: `apt-get install chromium`, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


@contextmanager
def opened(browser, address, size):
    window = {"viewport": {"width": size[0], "height": size[1]}, "has_touch": size != DESKTOP}
    with browser.new_context(**window, reduced_motion="reduce") as context:
        visitor = Visitor(context.new_page(), address)
        yield visitor
        assert visitor.errors == []


@pytest.fixture
def visit(browser):
    """Serves a room from this process, which is quicker than the command, and opens its page."""

    @contextmanager
    def visit(*decks, size=DESKTOP, **choices):
        with (
            open_room(list(decks), **choices) as room,
            socket.create_server(("127.0.0.1", 0)) as listener,
        ):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server = uvicorn.Server(uvicorn.Config(make_app(room), log_config=None, lifespan="off"))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                with opened(browser, f"http://127.0.0.1:{listener.getsockname()[1]}/", size) as it:
                    yield it
            finally:
                server.should_exit = True
                thread.join()

    return visit


@contextmanager
def command(*options):
    """Gives its address. It may print no error, and Ctrl-C must end it cleanly."""
    line = [sys.executable, "-m", "host_tools", "sim", "--no-browser", "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(line, **pipes, preexec_fn=_hear_ctrl_c) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())
            assert address, server.stderr.read()
            yield address[0]
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait(10)) == ("", 0)


def _hear_ctrl_c():
    """A shell makes its background jobs, and so their children, ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def short_deck(folder, game, cards):
    rows = read_deck(game).cards[cards]
    rows[0]["name"] = MARKUP
    path = folder / f"{game}.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return read_deck(str(path))


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_round_of_shrubbery_against_the_device(visit, tmp_path, size):
    with open_room([]) as room:
        room.table.sim.app.store.set("target", 0)  # one round
        room.act({"do": "up"})
    with visit(short_deck(tmp_path, "shrubbery", slice(0, 52, 4)), size=size) as visitor:
        page = visitor.page
        visitor.choose("New game", "Shrubbery")
        visitor.click("#box-cards .card")
        visitor.click("#ok")
        visitor.choose("Birdtable (keen)")
        visitor.keys("o", "o")
        expect(page.locator(".row .untapped")).to_contain_text("4")
        expect(page.locator(".tray img")).to_have_count(0)
        visitor.play_to_the_end(touch=size == PHONE)
        winner = page.locator(".seat.won").get_attribute("aria-label")
        assert visitor.words.startswith(f"{winner} wins!")
        expect(page.locator("#screen")).to_have_js_property("naturalWidth", 320)
        expect(page.locator("img[src=x]")).to_have_count(0)


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_game_of_birds_through_a_power_cut(visit, tmp_path, size):
    deck = short_deck(tmp_path, "birds", slice(63, 72))
    with visit(deck, players=["Ann", "Bo"], size=size) as visitor:
        page = visitor.page
        visitor.choose("New game", "Game of Birds")
        for name in ("Ann", "Bo"):
            visitor.keys("Enter")
            visitor.choose(name)
        visitor.keys("o", "o")
        if size == PHONE:
            visitor.click("#more-tab")
        visitor.click("#plug")
        expect(page.locator("#screen")).to_be_hidden()
        visitor.click("#plug")
        assert "> Resume" in visitor.words
        visitor.play_to_the_end(touch=size == PHONE)
        expect(page.locator(".spread .book")).to_have_count(3)


@pytest.mark.parametrize("game", ["shrubbery", "birds"])
def test_a_crowded_table_fits_every_size(visit, game):
    names = ["Robin", "Wren", "Owl", "Finch"][: 3 if game == "shrubbery" else 4]
    with open_room([]) as room:
        player = seated(room, game, *names, "keen")
        player.until(lambda: player.game.log.count > 22 and room.table.wanted.source == "row")
    with visit(size=PHONE) as visitor:
        page = visitor.page
        visitor.keys("o")
        for width, height in ((360, 740), (844, 390), (600, 960), (640, 360), DESKTOP):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            expect(page.locator(".row .due")).to_be_in_viewport(ratio=0.9)
            visitor.check_layout()
            if game == "shrubbery":
                garden, cell = (
                    page.locator(it).first.bounding_box() for it in (".garden", ".cell")
                )
                assert cell["width"] >= 64 and min(garden["width"], garden["height"]) > 2 * 64


def test_enrolling_on_a_phone_keeps_the_due_card_in_view_whatever_is_being_found(visit):
    with visit(blank=True, kit="pico-display-2.8", size=(360, 740)) as visitor:
        visitor.choose("Stickers", "Enrol a deck", "Game of Birds")
        visitor.keys("ArrowLeft")
        visitor.check_layout()
        visitor.page.fill("#find", "no such bird")
        visitor.click(".card.due")
        assert "71 to go" in visitor.words
        visitor.check_layout()


def test_a_button_is_held_by_mouse_key_and_finger_and_one_press_is_one_step(visit):
    with open_room([]) as room:
        seated(room, "shrubbery score_only", "Robin", "Wren")
    with visit(size=PHONE) as visitor:
        page = visitor.page
        visitor.keys("o", "ArrowRight")
        page.tap("#right")
        visitor.click("#right")

        def figure():
            return int(re.search(r"^(\d+)$", visitor.words, re.MULTILINE)[1])

        assert figure() == 3
        box, browser = page.locator("#right").bounding_box(), page.context.new_cdp_session(page)
        page.mouse.move(box["x"] + 9, box["y"] + 9)

        def finger(kind, *points):
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

        for down, up in (
            (page.mouse.down, page.mouse.up),
            (lambda: page.keyboard.down("ArrowRight"), lambda: page.keyboard.up("ArrowRight")),
            (
                lambda: finger("touchStart", {"x": box["x"] + 9, "y": box["y"] + 9}),
                lambda: finger("touchEnd"),
            ),
        ):
            goal = figure() + 4
            down()
            far = "(goal) => words.textContent.split('\\n').some((line) => line >= goal)"
            page.wait_for_function(far, arg=goal)
            up()
            visitor.wait()
            reached = figure()
            page.wait_for_timeout(300)
            assert figure() == reached


def test_a_double_click_is_one_action_and_choices_outlast_a_reload(visit):
    with open_room([]) as room:
        seated(room, "birds", "Robin", "Wren")
    with visit() as visitor:
        page = visitor.page
        visitor.keys("o")
        page.dblclick(".category >> nth=0", delay=60)
        visitor.wait()
        expect(page.locator(".heard p")).to_have_count(1)
        page.dblclick("[aria-label='Watch Game of Birds']", delay=150)
        visitor.click("text=Quick")
        expect(page.locator(".heard p").first).to_be_visible(timeout=30_000)
        visitor.click("#pause")
        visitor.click("#sound")
        page.reload()
        visitor.wait()
        expect(page.locator("#sound")).not_to_be_checked()
        caption = page.text_content("#advice")
        page.wait_for_timeout(900)
        assert page.text_content("#advice") == caption
        visitor.click("#stop")
        expect(page.locator(".seat")).to_have_count(2)


def test_the_referee_by_keyboard_with_sound_and_names_as_text(visit, tmp_path):
    with visit(short_deck(tmp_path, "shrubbery", slice(20))) as visitor:
        page = visitor.page
        page.evaluate("""() => {
            window.heard = [];
            const set = AudioParam.prototype.setValueAtTime;
            AudioParam.prototype.setValueAtTime = function (value, at) {
                heard.push(value);
                return set.call(this, value, at);
            };
        }""")
        visitor.choose("Referee")
        page.focus("#find")
        visitor.keys("Tab", "Tab")
        expect(page.locator("#ok kbd")).to_have_text("O")
        visitor.keys("Enter")
        assert MARKUP[:15] in visitor.words
        assert max(page.evaluate("heard")) > 1000
        expect(page.locator("img[src=x]")).to_have_count(0)
        expect(page.locator("#box-cards .tapped")).to_have_count(1)
        expect(page.locator("#ok kbd")).to_have_text("Enter")
        visitor.keys("Enter")
        assert "Choose, or tap any card" in visitor.words
        page.fill("#find", "onerror")
        expect(page.locator("#box-cards .card")).to_have_count(1)


def test_the_command_with_its_choices_and_a_browser_that_leaves_in_mid_request(browser):
    choices = ("--language", "de", "--kit", "pico-lcd-2", "--players", "Ann,Bo")
    with command(*choices) as address, opened(browser, address, DESKTOP) as visitor:
        expect(visitor.page.locator("#buttons button")).to_have_count(4)
        expect(visitor.page.locator("html")).to_have_attribute("lang", "de")
        expect(visitor.page.locator("#box-tab")).to_have_text(catalogue("de").gettext("All cards"))
        port = int(address.split(":")[2].strip("/"))
        with socket.create_connection(("127.0.0.1", port)) as leaving:
            head = "POST /api/act HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 100\r\n"
            leaving.sendall(f"{head}Content-Type: application/json\r\n\r\n{{".encode())
            visitor.keys("ArrowRight")
        before = visitor.words
        visitor.keys("ArrowRight")
        assert visitor.words != before


def test_a_card_is_shown_large_when_it_is_pointed_at_and_not_again_after_its_click(visit):
    with visit(size=PHONE) as visitor:
        visitor.choose("New game", "Shrubbery")
        for card in (0, 9):
            visitor.click(f"#box-cards .card >> nth={card}")
        visitor.keys("Enter", "Enter", "Enter")
        visitor.click(".cell.due")
        visitor.click(".tray .due")
        page, card = visitor.page, visitor.page.locator(".tray .card").first
        card.hover()
        expect(page.locator("#loupe")).to_be_visible()
        visitor.click(".tray .card")
        card.hover(position={"x": 20, "y": 20})
        expect(page.locator("#loupe")).to_be_hidden()


def test_a_keyboard_finds_a_card_and_its_focus_follows_into_the_game(visit):
    with visit() as visitor:
        page = visitor.page
        visitor.choose("New game", "Shrubbery")
        page.fill("#find", "american robin")
        visitor.keys("Enter")
        expect(page.locator("#box-cards .tapped")).to_have_count(1)
        page.fill("#find", "warbler")
        visitor.keys("Enter")
        expect(page.locator("#box-cards .card").first).to_be_focused()
        visitor.keys("Enter", "o", "o", "o")
        expect(page.locator(".cell.due")).to_be_focused()
        page.reload()
        visitor.wait()
        visitor.keys("Tab")
        expect(page.locator(".cell.due")).to_be_focused()


def test_on_a_phone_a_player_plays_after_a_silent_pass_and_it_is_spoken(visit):
    with open_room([]) as room:
        player = seated(room, "shrubbery", "Robin", "Wren", "Owl", "Finch")
        player.until(lambda: player.table["slip"] and can_play(player, after=player.game.turn))
        who, cards = player.game.after(player.game.turn), can_play(player, player.game.turn)
        name = room.table.names[who]
    with visit(size=PHONE, speaker=True) as visitor:
        visitor.page.evaluate("""() => {
            window.spoken = [];
            window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
            speechSynthesis.getVoices = () => [false, true].map((it) => ({ localService: it, lang: "en-US" }));
            speechSynthesis.speak = (it) => spoken.push([it.text, it.voice.localService]);
        }""")  # noqa: E501
        visitor.keys("o")
        visitor.click(f".seat[aria-label={name}] .hand")
        for card in cards:
            visitor.click(f".tray [data-key='shrubbery {card}']")
        visitor.check_layout()
        visitor.click(".token.due")
        assert "has passed" in visitor.words
        spoken = visitor.page.evaluate("spoken")
        assert spoken and all(local for _text, local in spoken)


def test_nine_players_and_the_devices_row_are_all_in_view_on_a_phone(visit):
    names = ["Robin", "Wren", "Owl", "Finch", "Jay", "Heron", "Swift", "Lark", "keen"]
    with open_room([]) as room:
        player = seated(room, "birds", *names)
        player.until(lambda: player.table["asker"] is not None)
    with visit(size=PHONE) as visitor:
        visitor.keys("o")
        visitor.check_layout()
        for chosen in (".whom button >> nth=-1", ".category >> nth=3", ".token >> nth=-1"):
            expect(visitor.page.locator(chosen)).to_be_in_viewport(ratio=0.9)


def test_the_screen_is_as_bright_as_the_device_is_set(visit):
    with open_room([]) as room:
        room.table.sim.app.store.set("brightness", 25)
        room.act({"do": "up"})
    with visit() as visitor:
        expect(visitor.page.locator("#screen")).to_have_css("filter", "brightness(0.5)")


def test_a_phone_shows_a_hands_details_and_the_categories_as_written(visit):
    with open_room([]) as room:
        seated(room, "birds", "Robin", "Wren")
    with visit(size=PHONE) as visitor:
        page = visitor.page
        visitor.keys("o")
        expect(page.locator(".hints")).to_contain_text("Rest a finger")
        assert "BIRDS OF PREY" in page.locator(".category span").all_inner_texts()
        cut = "(all) => all.filter((it) => it.scrollWidth > it.clientWidth).length"
        assert page.locator(".category span").evaluate_all(cut) == 0
        visitor.click(".tray .due")
        expect(page.locator(".tray .caption").first).to_be_in_viewport()
