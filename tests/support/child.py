"""A child who cannot read: they see pictures, signs, symbols and stars, and hear what is said."""

from birdtable.pages import Riddle
from birdtable.rules.cards import DETAILS
from tests.support.table import Table


class Child(Table):
    """`cards` are those of `game` that they have laid out."""

    def __init__(self, stored=None, game="shrubbery", cards=(3, 17, 30, 41, 58), **options):
        super().__init__(stored, **options)
        self.name, self.cards = game, list(cards)

    @property
    def deck(self):
        return self.sim.app.decks[self.name]

    @property
    def seen(self):
        return [bird and bird.card for bird in self.page.birds]

    def put(self, *cards):
        self.sim.said.clear()
        self.touch(*cards, game=self.name)

    def push(self, button):
        self.sim.said.clear()
        self.press(button)

    def point(self, *pictures):
        """Right until that icon or that player's bird is lit, then OK."""

        def lit():
            picture = self.page.options[self.page.chosen].picture
            return picture if isinstance(picture, str) else picture.bird.name

        for picture in pictures:
            self.until(lambda: lit() == picture, f"no picture {picture}")  # noqa: B023
            self.push("ok")

    def begin(self, little, *who):
        self.point("little", little, *who)
        self.put(*self.cards)
        self.push("ok")

    def asked_for(self):
        """The birds of Find the bird: by picture, or else by the name or the song that is heard."""
        heard = [text.removeprefix("♪ ") for text in self.sim.said]
        by_ear = [card for card in self.cards if self.deck.name(card) in heard]
        return by_ear if self.seen == [None] else self.seen

    def finishing(self):
        """A card whose symbols or number go with those on the screen."""
        given, marks = self.seen[:-1], self.page.marks

        def fits(card):
            if marks[0].detail == "category":
                return marks[0].values.count(str(self.deck.numbers[card])) == 2
            own = dict(zip(DETAILS, self.deck.text(card)[:5], strict=True))
            return all(len({*mark.values, own[mark.detail]}) != 2 for mark in marks)

        return [card for card in self.cards if card not in given and fits(card)][:1]

    def answer(self):
        """Rightly, and on to whatever is next."""
        stars = self.page.stars
        cards = self.finishing() if self.seen[1:] and self.seen[-1] is None else self.asked_for()
        self.put(*cards)
        assert (self.page.stars, self.page.signs[-1]) == (stars + 1, "tick")
        assert self.seen[-1] == cards[-1]
        self.push("ok")
        return cards

    def play_out(self):
        found = []
        while self.page.stars < self.page.goal:
            found += self.answer()
        assert self.heard()[-1] == "winner"
        return found

    def follow_lesson(self, box=range(72)):
        """Taps each card that lacks a sign, and draws for a face-down one. Returns the pages."""
        pages, tapped = [], []
        while "winner" not in self.heard():
            page = self.page
            pages.append(page)
            assert len(pages) < 20
            if isinstance(page, Riddle) and self.seen == [None]:
                shown = {bird.card for each in pages for bird in each.birds if bird}
                cards = [card for card in box if card not in shown][-1:]
            elif isinstance(page, Riddle) and page.marks:
                signs = page.signs or [""]
                cards = [card for card, sign in zip(self.seen, signs, strict=True) if not sign]
            else:
                cards = []
            cards = [card for card in cards if card in box]
            tapped += cards
            self.put(*cards) if cards else self.push("ok")
        return [*pages, self.page], tapped
