"""How a card's bird looks: from looks.csv if it is listed there, else as far as its words tell."""

import csv
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from host_tools.decks.colors import PAINTS, color_named, words_of
from host_tools.decks.model import Card

NEUTRAL = "neutral"  # the body of a bird whose kind is not known

# Body, bill and tail: the words that make them sure, in the singular and without accents.
# First English. Then German, which end a compound. Then French and Spanish, which begin a name.
_KINDS = {
    "owl thin stub": ("owl owlet", "eule kauz kauze uhu", "chouette hibou hiboux buho lechuza"),
    "penguin stout stub": ("penguin auk puffin", "pinguin pinguine", "manchot pingouin pinguino"),
    "climbing chisel pointed": (
        "woodpecker sapsucker flicker nuthatch treecreeper",
        "specht spechte kleiber",
        "pic sittelle picapinos",
    ),
    "hovering needle notched": ("hummingbird", "kolibri", "colibri"),
    "flying thin forked": (
        "swallow swift martin tern",
        "schwalbe segler",
        "hirondelle martinet sterne golondrina vencejo",
    ),
    "eagle hook square": (
        "eagle hawk sparrowhawk goshawk falcon kestrel kite buzzard vulture harrier raptor",
        "adler falke bussard habicht sperber milan geier greifvogel",
        "aigle faucon buse epervier vautour rapace aguila halcon buitre milano",
    ),
    "upright parrot long": (
        "parrot macaw parakeet lory lorikeet cockatoo",
        "papagei papageien sittich sittiche kakadu",
        "perroquet perruche loro cotorra guacamayo",
    ),
    "swimming flat stub": (
        "duck teal mallard wigeon",
        "ente",
        "canard sarcelle fuligule pato anade cerceta",
    ),
    "swan flat stub": ("swan goose geese", "schwan schwane gans ganse", "cygne oie cisne ganso"),
    "wading dagger stub": (
        "heron egret stork crane bittern",
        "reiher storch storche kranich kraniche",
        "heron aigrette cigogne grue garza garceta ciguena grulla",
    ),
    "walking chisel stub": (
        "plover sandpiper snipe gull wader",
        "mowe moewe regenpfeifer",
        "mouette goeland pluvier gaviota chorlito",
    ),
    "fowl cone square": (
        "quail grouse pheasant partridge turkey chicken dove pigeon",
        "taube wachtel fasan rebhuhn",
        "tourterelle caille faisan perdrix paloma tortola perdiz",
    ),
    "running flat stub": ("ostrich emu rhea cassowary", "strauss", "autruche avestruz"),
    "crow stout long": (
        "crow raven jay magpie rook",
        "krahe kraehe rabe elster haher",
        "corneille corbeau geai cuervo corneja urraca",
    ),
    "perching dagger stub": ("kingfisher kookaburra", "eisvogel", ""),
    "perching cone notched": (
        "finch chaffinch bullfinch goldfinch greenfinch sparrow bunting grosbeak cardinal towhee",
        "fink finken sperling spatz ammer gimpel",
        "pinson moineau bruant gorrion pinzon",
    ),
}


@dataclass(frozen=True)
class Look:
    body: str
    bill: str
    tail: str
    plumage: dict[str, str]  # part or mark: paint
    setting: str = ""  # when not the usual one for the body
    faces_left: bool = False


def look_of(card: Card) -> Look:
    return listed_looks().get(card["name"].casefold()) or _guess(card)


@cache
def listed_looks() -> dict[str, Look]:
    with Path(__file__).with_name("looks.csv").open(encoding="utf-8", newline="") as file:
        return {
            row["name"].casefold(): Look(
                row["body"],
                row["bill"],
                row["tail"],
                {part: PAINTS[paint] for part, paint in re.findall(r"(\w+):(\w+)", row["plumage"])},
                row["setting"],
                row["faces"] == "left",
            )
            for row in csv.DictReader(file)
        }


def _guess(card: Card) -> Look:
    """Only a shape is guessed. The plumage is plain: gray, or the card's color if it has one."""
    paint = PAINTS[color_named(card.get("color", ""))[0] or "gray"]
    name = words_of(re.sub(r"\(.*?\)|,.*", "", card["name"])) or [""]
    # One word of a name tells the kind: a Lark Sparrow is a sparrow, and an Owl Finch no owl.
    group = words_of(card.get("family") or card["category"])
    kinds = _kinds(name[0], name[-1], len(name) == 1) or {
        kind for word in group for kind in _kinds(word, word, len(group) == 1)
    }
    if len(kinds) != 1:
        return Look(NEUTRAL, "", "", {"back": paint})
    body, bill, tail = kinds.pop().split()
    return Look(body, bill, tail, {"back": paint, "belly": PAINTS["silver"], "breast": paint})


def _kinds(first: str, last: str, alone: bool) -> set[str]:
    def singular(word: str, *endings: str) -> set[str]:
        return {word, *map(word.removesuffix, endings)}

    def ends_compound(ending: str) -> bool:
        # A short ending may be chance: a "Quetzal resplandeciente" is no Ente.
        fits = any(word.endswith(ending) for word in singular(last, "n"))
        return fits and (alone or len(ending) > 4)

    return {
        kind
        for kind, (english, german, romance) in _KINDS.items()
        if singular(last, "s", "es") & set(english.split())
        or any(map(ends_compound, german.split()))
        or singular(first, "s", "es") & set(romance.split())
    }
