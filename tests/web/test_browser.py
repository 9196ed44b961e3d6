"""`birdtable sim` in a real browser. Short decks keep whole games short."""

import csv
import os
import random
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from host_tools.decks.reading import read_deck

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser")
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if not path:
        pytest.skip("needs Chromium: `apt-get install chromium`, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Starts the command and opens its page. Neither may report an error."""

    @contextmanager
    def visit(*options, width=1280, height=720):
        command = [sys.executable, "-m", "host_tools", "sim", "--no-browser", "--port", "0"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        size = {"width": width, "height": height}
        with subprocess.Popen([*command, *options], **pipes, preexec_fn=_hear_ctrl_c) as server:
            try:
                address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())
                assert address, server.stderr.read()
                with browser.new_context(viewport=size, reduced_motion="reduce") as context:
                    visitor = Visitor(context.new_page(), address[0])
                    yield visitor
                    assert visitor.errors == []
            finally:
                server.send_signal(signal.SIGINT)
            assert (server.stderr.read(), server.wait(10)) == ("", 0)

    return visit


def _hear_ctrl_c():
    """A shell makes its background jobs, and so their children, ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Visitor:
    def __init__(self, page, address):
        self.page, self.errors, self.random = page, [], random.Random(0)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("request", lambda it: it.url.startswith(address) or self.errors.append(it.url))
        page.goto(address)
        self.wait()

    def wait(self):
        self.page.wait_for_function("() => document.body.ariaBusy === 'false'")

    @property
    def words(self):
        return self.page.text_content("#words")

    def click(self, selector):
        self.page.locator(selector).first.click()
        self.wait()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def choose(self, *options):
        for option in options:
            for _ in range(20):
                if f"> {option}" in self.words:
                    break
                self.keys("ArrowRight")
            assert f"> {option}" in self.words
            self.keys("Enter")

    def play_to_the_end(self):
        """Click what glows; failing that, take a suggestion or ask for something."""
        for _ in range(400):
            if self.page.locator(".crown").count():
                return
            for selector in (".due", "#offers button", ".category.held", ".category"):
                if count := (found := self.page.locator(selector)).count():
                    found.nth(self.random.randrange(count)).click()
                    self.wait()
                    break
        raise AssertionError(f"no end: {self.words}")


def short_deck(folder, game, cards):
    rows = read_deck(game).cards[cards]
    rows[0]["name"] = MARKUP
    path = folder / f"{game}.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return "--deck", str(path)


def test_shrubbery_against_the_device(visit, tmp_path):
    with visit(*short_deck(tmp_path, "shrubbery", slice(0, 72, 4))) as visitor:
        page = visitor.page
        visitor.choose("Settings", "Play to")
        assert "one round" in visitor.words
        visitor.keys("u")
        visitor.choose("New game", "Shrubbery", "2 players", "Robin", "Birdtable (keen)")
        visitor.click("#ok")
        expect(page.locator(".row img[src$='back.svg']")).to_have_count(4)
        expect(page.locator(".tray img")).to_have_count(0)
        visitor.play_to_the_end()
        winner = page.locator(".seat.won").get_attribute("aria-label")
        assert visitor.words.startswith(f"{winner} wins!")
        expect(page.locator("#screen")).to_have_js_property("naturalWidth", 320)


def test_game_of_birds_on_a_tablet_through_a_power_cut_and_a_restart(visit, tmp_path):
    deck = short_deck(tmp_path, "birds", slice(57, 72))
    with visit(*deck, width=768, height=1024) as visitor:
        visitor.choose("New game", "Game of Birds", "2 players", "Robin", "Wren")
        visitor.click("#ok")
        visitor.click(".category")
        visitor.click(".seat button")
        hand = visitor.page.locator(".tray").aria_snapshot()
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == 768
        visitor.click("#more-tab")
        visitor.click("text=Pull the plug")
        expect(visitor.page.locator("#screen")).to_be_hidden()
        visitor.click("text=Plug it in")
        assert "> Resume" in visitor.words
    with visit(*deck) as visitor:
        visitor.click("#ok")
        visitor.click(".seat button")
        assert visitor.page.locator(".tray").aria_snapshot() == hand
        visitor.click("button:text('Always show')")
        visitor.play_to_the_end()
        expect(visitor.page.locator(".spread .book")).to_have_count(5)
        assert "wins!" in visitor.words


def test_the_referee_by_keyboard_with_sound_and_names_as_text(visit, tmp_path):
    with visit(*short_deck(tmp_path, "shrubbery", slice(20))) as visitor:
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
        for label in ("All cards", MARKUP):
            for _ in range(30):
                visitor.keys("Tab")
                focused = page.locator(":focus")
                if label in (focused.get_attribute("aria-label") or focused.text_content()):
                    break
            visitor.keys("Enter")
        assert MARKUP[:15] in visitor.words
        assert max(page.evaluate("heard")) > 1000
        expect(page.locator("img[src=x]")).to_have_count(0)
        page.fill("#find", "onerror")
        expect(page.locator("#box-cards .card")).to_have_count(1)


def test_watching_runs_by_itself_and_can_be_stopped(visit):
    with visit() as visitor:
        visitor.click("text=Watch Shrubbery")
        visitor.click("text=Quick")
        expect(visitor.page.locator(".cell").first).to_be_visible(timeout=30_000)
        visitor.click("text=Stop watching")
        assert visitor.words.startswith("Birdtable\n> New game")
        expect(visitor.page.locator(".welcome")).to_be_visible()
