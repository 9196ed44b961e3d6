"""How a card's bird looks: from looks.csv if it is listed there, else guessed from its words."""

import csv
import re
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from host_tools.decks.model import Card
from host_tools.decks.standin import in_ascii

PAINTS = {
    "black": "#2b2d33", "slate": "#56606e", "gray": "#949aa1", "silver": "#d3d6d8",
    "white": "#fdfcf7", "cream": "#f4e7c3", "buff": "#dfc08c", "tan": "#b69468",
    "brown": "#85603f", "umber": "#523c2e", "rust": "#b85f2e", "orange": "#f08a2b",
    "red": "#d5352f", "rose": "#dd5468", "pink": "#f5a0a0", "yellow": "#f7d23b",
    "gold": "#dda631", "olive": "#8c8f45", "lime": "#9cc548", "green": "#2f9459",
    "teal": "#1d8c9c", "sky": "#7dbbea", "blue": "#3577cc", "navy": "#283f78",
    "purple": "#634a9c",
}  # fmt: skip
_OTHER_WORDS = {"grey": "gray", "scarlet": "red", "golden": "gold", "violet": "purple"}

# Body, bill and tail: the words that suggest them.
_KINDS = {
    "owl thin stub": "owl owlet",
    "penguin stout stub": "penguin auk puffin",
    "climbing chisel pointed": "woodpecker sapsucker flicker nuthatch creeper",
    "hovering needle notched": "hummingbird sunbird",
    "flying thin forked": "swallow swift martin tern",
    "upright hook square": "eagle hawk falcon kestrel kite buzzard vulture harrier prey raptor",
    "upright parrot long": "parrot macaw parakeet lory lorikeet cockatoo tropical",
    "swimming flat stub": "duck teal mallard wigeon grebe loon coot water",
    "swan flat stub": "swan goose geese pelican cormorant",
    "wading dagger stub": "heron egret stork crane ibis bittern flamingo wading",
    "walking chisel stub": "plover sandpiper snipe curlew gull rail wader shore sea",
    "fowl cone square": "quail grouse pheasant partridge turkey hen chicken dove pigeon game",
    "running flat stub": "ostrich emu rhea cassowary",
    "perching stout long": "crow raven jay magpie rook cuckoo",
    "perching dagger stub": "kingfisher kookaburra",
    "perching cone notched": "finch sparrow bunting grosbeak cardinal towhee",
}


@dataclass(frozen=True)
class Look:
    body: str
    bill: str
    tail: str
    plumage: dict[str, str]  # part or mark: paint
    setting: str = ""  # when not the usual one for the body


def words_of(text: str) -> list[str]:
    return re.findall("[a-z]+", in_ascii(text).lower())


def paint_named(text: str) -> str:
    """The first of PAINTS that `text` names, or ""."""
    named = (_OTHER_WORDS.get(word, word) for word in words_of(text))
    return next((word for word in named if word in PAINTS), "")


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
            )
            for row in csv.DictReader(file)
        }


def _guess(card: Card) -> Look:
    # A name's last word says most: a Lark Sparrow is a sparrow.
    words = words_of(card["name"])[::-1] + words_of(card.get("family") or card["category"])
    kinds = (
        kind
        for word in words
        for kind, hints in _KINDS.items()
        if {word, word.removesuffix("s"), word.removesuffix("es")} & set(hints.split())
    )
    body, bill, tail = next(kinds, "perching thin square").split()
    # The same name always gives the same bird.
    lot = zlib.crc32(card["name"].casefold().encode())
    paint = paint_named(f"{card.get('color', '')} {card['name']}")
    back = PAINTS[paint or ("brown", "slate", "olive", "rust", "tan", "gray")[lot % 6]]
    plumage = {
        "back": back,
        "belly": PAINTS[("cream", "white", "buff")[lot // 6 % 3]],
        ("bars", "dots", "brow", "cheek", "collar")[lot // 18 % 5]: PAINTS["white"],
    }
    if paint:
        plumage["breast"] = back
    if body != "perching":
        plumage["bill"] = PAINTS["gold"]
    return Look(body, bill, tail, plumage)
