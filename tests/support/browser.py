"""A person at the page, in a real browser."""

import random
from pathlib import Path

DESKTOP, PHONE = (1280, 720), (390, 720)
FAULTS = Path(__file__).with_name("faults.js").read_text()
REACHABLE = """() => {
    if (document.querySelector(".crown")) return null;
    for (const selector of [".due", "#suggest", ".category.held", ".category"]) {
        const points = [...document.querySelectorAll(selector)].flatMap((it) => {
            const { x, y, width, height } = it.getBoundingClientRect();
            const point = [x + width / 2, y + height / 2];
            return it.contains(document.elementFromPoint(...point)) ? [point] : [];
        });
        if (points.length) return points;
    }
    return [];
}"""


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

    def check_layout(self):
        assert self.page.evaluate(FAULTS) == [], self.words

    def play_to_the_end(self, touch=False):
        """Take what glows; failing that, a suggestion or an ask. Nothing is ever scrolled to."""
        for _ in range(400):
            self.check_layout()
            points = self.page.evaluate(REACHABLE)
            if points is None:
                return
            x, y = self.random.choice(points)
            if touch:
                self.page.touchscreen.tap(x, y)
            else:
                self.page.mouse.click(x, y)
            self.wait()
        raise AssertionError(f"no end: {self.words}")
