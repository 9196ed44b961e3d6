from . import cards, choices, prose, results, turns

__all__ = ["LAYOUTS", "SMALL_TOTALS", "cards", "choices", "prose", "results", "turns"]

LAYOUTS: dict[str, tuple[str, str, bool, int]]
SMALL_TOTALS: int
