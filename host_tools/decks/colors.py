"""The paints, and the words for them in English, German, French and Spanish."""

import re

from anyascii import anyascii

PAINTS = {
    "black": "#2b2d33", "slate": "#56606e", "gray": "#949aa1", "silver": "#d3d6d8",
    "white": "#fdfcf7", "cream": "#f4e7c3", "buff": "#dfc08c", "tan": "#b69468",
    "brown": "#85603f", "umber": "#523c2e", "rust": "#b85f2e", "orange": "#f08a2b",
    "red": "#d5352f", "rose": "#dd5468", "pink": "#f5a0a0", "yellow": "#f7d23b",
    "gold": "#dda631", "olive": "#8c8f45", "lime": "#9cc548", "green": "#2f9459",
    "teal": "#1d8c9c", "sky": "#7dbbea", "blue": "#3577cc", "navy": "#283f78",
    "purple": "#634a9c",
}  # fmt: skip

# Without accents, as `words_of` gives them.
_OTHER_WORDS = {
    "black": "schwarz noir noire negro negra",
    "slate": "schiefer ardoise pizarra",
    "gray": "grey grau gris grise",
    "silver": "silber silbern argent argente plata plateado",
    "white": "weiss blanc blanche blanco blanca",
    "cream": "creme crema",
    "buff": "beige beis ochre ocker ocre",
    "brown": "braun brun brune marron pardo parda cafe castano chestnut",
    "rust": "rufous rost rostrot rotbraun roux rousse rouille rojizo",
    "orange": "naranja anaranjado",
    "red": "scarlet crimson rot rouge rojo roja",
    "pink": "rose rosa rosado",  # "rose" is French for pink, and the rose paint is close to red
    "yellow": "gelb jaune amarillo amarilla",
    "gold": "golden dore doree oro dorado dorada",
    "olive": "oliv olivgrun oliva",
    "green": "grun gruen vert verte verde",
    "teal": "turquoise turkis tuerkis turquesa",
    "sky": "himmelblau celeste",
    "blue": "blau bleu bleue azul",
    "navy": "marine marineblau",
    "purple": "violet lila violett violette mauve pourpre morado morada violeta purpura",
}
_WORDS = {paint: paint for paint in PAINTS} | {
    word: paint for paint, words in _OTHER_WORDS.items() for word in words.split()
}
_SHADES = dict.fromkeys(["light", "pale", "hell", "clair", "claro", "clara"], 1) | dict.fromkeys(
    ["dark", "dunkel", "fonce", "oscuro", "oscura"], -1
)


def words_of(text: str) -> list[str]:
    return re.findall("[a-z]+", anyascii(text).lower())


def color_named(text: str) -> tuple[str, int]:
    """The first of PAINTS that `text` names, or ""; and 1 for a light shade or -1 for a dark."""
    words = [part for word in words_of(text) for part in re.split("^(hell|dunkel)", word)]
    paint = next((_WORDS[word] for word in words if word in _WORDS), "")
    return paint, next((_SHADES[word] for word in words if word in _SHADES), 0)


def is_code(text: str) -> bool:
    """Is it a color as the web writes one, such as #3577cc?"""
    return bool(re.fullmatch("#[0-9a-fA-F]{6}", text))
