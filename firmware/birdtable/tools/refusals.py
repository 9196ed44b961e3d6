"""The rules' refusals as notices, and the rule behind each: the sheet's, or our own."""

from birdtable.games import kind_of
from birdtable.pages import Verdict
from birdtable.rules.cards import counted_details
from birdtable.shell.mode import Mode, Notice, offer, show
from birdtable.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.pages import Actions
    from birdtable.rules.refusal import Refusal
    from birdtable.shell.app import App
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck

_RULES = {
    "B4": N_("The sheet says: a book is three cards of one category. Any three will do."),
    "B5": N_("The sheet says: on your turn, ask one player for a category. You need not hold it."),
    "B6": N_("The sheet says: whoever holds the category hands over a card. If not, you draw."),
    "B8": N_("The sheet says: when all books are made, the most books win."),
    "misprint": N_("House rule: in a misprinted deck, one card counts as the short category."),
    "S1": N_("The sheet says: one card from the tree starts the shrubbery."),
    "S3": N_(
        "The sheet says: a group is three or more birds in a row or column. "
        "Each detail is the same on all of them, or different on all of them."
    ),
    "S4": N_(
        "Our ruling: feathers are a detail too. The sheet's list leaves them out, "
        "but its example counts them. Settings can change this."
    ),
    "S5": N_(
        "The sheet says: play any number of cards from your hand. "
        "Their group must include a card that is already in the shrubbery."
    ),
    "S6": N_("Our ruling: a turn's cards go in one line, and the whole line is the group."),
    "S8": N_(
        "House rule: with strict touch, every line of three or more through a new card "
        "must be a group. The sheet does not ask this."
    ),
    "S10": N_("The sheet says: draw one card at the end of your turn."),
    "S12": N_("The sheet says: the round ends when a hand is empty, or the tree is."),
    "S14": N_("The sheet says: score the feathers facing you, less those in your hand."),
    "S17": N_("Our ruling: the match ends when one player alone leads at the target or above."),
    "S18": N_("House rule: for young players, only some details count. Feathers still score."),
    "S19": N_("Our ruling: players join and leave between rounds. Two to four remain."),
}


def rule_text(rule: str) -> str:
    return _(_RULES[rule])


def rule_notice(app: "App", rule: str) -> "Step":
    return show(Notice(app, _("The rule"), rule_text(rule)))


class _Reasons(Mode):
    passing = True

    def __init__(self, app: "App", verdict: Verdict, rules: list[str]) -> None:
        super().__init__(app)
        self.verdict = verdict
        self.rules = rules

    def page(self) -> Verdict:
        return self.verdict

    def actions(self) -> "Actions":
        return offer("", _("Go on"), right=_("The rule"))

    def move(self, by: int) -> "Step":
        text = "\n".join([rule_text(rule) for rule in self.rules])
        return show(Notice(self.app, _("The rule"), text))


def reasons(app: "App", deck: "StoredDeck", cards: list[int], first: str = "") -> Mode:
    """One sentence about these cards. The rules behind it, after `first`, are a press away."""
    kind = kind_of(deck.game)
    house = kind.rules_now(app, deck)
    verdict = kind.verdict(deck, cards, house)
    sentence, rules = kind.why(deck, cards, house)
    page = Verdict(verdict.title, verdict.good, verdict.birds, (), sentence)
    return _Reasons(app, page, [first] + rules if first else rules)


def explained(app: "App", refusal: "Refusal") -> Notice:
    # Imported here, so that its table of sentences does not outlast this call.
    from birdtable.rules.wording import sentence

    assert app.table
    text = sentence(refusal, app.table.deck, True, counted_details(app.table.game.rules))
    notice = Notice(app, _("That can't count"), text, mood="bad")
    if refusal.rule:
        notice.label, notice.action = _("The rule"), lambda: rule_notice(app, refusal.rule)
    return notice
