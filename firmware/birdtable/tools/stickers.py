"""The Stickers menu, and the read test."""

from birdtable.pages import ANYBODY, Note, Number, Tap
from birdtable.shell.mode import Menu, Mode, instead, item, offer, return_to, show
from birdtable.text import _
from birdtable.tools.pick import by_name, which_deck

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.pages import Actions
    from birdtable.shell.app import App
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck


def stickers(app: "App") -> Menu:
    def enrol(deck: "StoredDeck", only: int | None = None) -> "Step":
        from birdtable.tools.enrol import Enrolling

        return return_to(Enrolling(app, deck, only))

    def replace(deck: "StoredDeck") -> "Step":
        return instead(show(by_name(app, deck, lambda card: enrol(deck, card))))

    def check(deck: "StoredDeck") -> "Step":
        from birdtable.tools.deck_check import DeckCheck

        return instead(show(DeckCheck(app, deck)))

    items = [
        item("enrol", _("Enrol a deck"), lambda: which_deck(app, enrol), _("Stick, tap, next.")),
        item("replace", _("Replace a sticker"), lambda: which_deck(app, replace)),
        item("read_test", _("Read test"), lambda: show(ReadTest(app)), _("Try one sticker first.")),
        item("check", _("Check the deck"), lambda: which_deck(app, check), _("Is any card lost?")),
    ]
    return Menu(app, _("Stickers"), items)


class ReadTest(Mode):
    """How steadily a resting sticker answers, enrolled or not."""

    live = True
    takes_stickers = True

    def sticker(self, uid: bytes) -> None:
        self.app.sound("taken")

    def page(self) -> "Note | Number":
        reader = self.app.reader
        tries = reader.answers + reader.misses
        if not (reader.present and tries):
            parts = (
                _("Put one sticker on a card, and rest the card on the pad."),
                _("No answer? ICODE (ISO 15693, NFC-V) and 125 kHz stickers cannot be read."),
            )
            return Note(_("Read test"), "\n".join(parts), "")
        share = reader.answers * 100 // tries
        note = _("Good") if share >= 95 else _("Poor: try another gain")
        return Number(_("Read test"), f"{share} %", None, note)

    def actions(self) -> "Actions":
        from birdtable.tools.settings import GAINS

        say = _("Gain {gain}").format(gain=dict(GAINS).get(self.app.setting("gain")))
        return offer(say, _("Done"), "-", "+", Tap("rest", "", ANYBODY, (), ()))

    def move(self, by: int) -> None:
        from birdtable.tools.settings import GAINS, next_value

        next_value(self.app, "gain", GAINS, by)
        self.app.reader.answers = self.app.reader.misses = 0
