"""How to play Shrubbery, and its house rules."""

from birdtable.rules.cards import counted_details, house_rule
from birdtable.text import _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.kind import Rules
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item


def settings(app: "App") -> "list[Item]":
    from birdtable.tools.settings import on_off, setting

    note = _("A game keeps the rules that it began with.")
    targets = [(200, "200"), (0, _("one round")), (50, "50"), (100, "100")]
    young = [([], _("off")), (["color"], _("color")), (["color", "family"], _("color, family"))]
    starters = [("total", _("total")), ("round", _("round"))]
    return [
        setting(app, "target", _("Play to"), targets, note),
        setting(app, "details", _("Young players"), young, _("Only these details count.")),
        setting(app, "feathers_count", _("Feathers count"), on_off(), note),
        setting(app, "strict_touch", _("Strict touch"), on_off(), note),
        setting(app, "starter", _("Lowest starts"), starters, note),
    ]


def how_to_play(rules: "Rules") -> str:
    names = (_("name"), _("color"), _("family"), _("range"), _("feathers"))
    details = listed([names[detail] for detail in counted_details(rules)])
    group = _("A group is three birds or more. Each detail must be all the same, or all different.")
    parts = [
        _("Each player gets 4 cards. The rest is the tree. One card starts the shrubbery."),
        _("On your turn, lay cards in line with a card that is there, to make a group."),
        group + " " + _("These details count: {details}.").format(details=details),
        _("Tap your cards as they will lie: left to right, or top to bottom."),
        _("Choose the place, then OK. Turn the group to face you, and draw a card."),
        _("The round ends when a hand or the tree is empty."),
        _("Score the feathers facing you, less those in your hand."),
        _("Play to {target}.").format(target=house_rule(rules, "target")),
        _("Our rulings: you may always pass, and after your last card you do not draw."),
    ]
    if rules.get("one_round"):
        parts[-2] = _("Play one round.")
    if house_rule(rules, "strict_touch"):
        parts.append(_("Strict touch: every line of three through a new card must be a group."))
    return "\n".join(parts)
