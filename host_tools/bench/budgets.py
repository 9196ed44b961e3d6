"""What each figure must meet, on each chip."""

from typing import NamedTuple

from host_tools.emulator.images import emulated_board

_KB = 1024
# A Pico 2's limit, then a Pico's. None is no limit.
_AT_MOST: dict[str, tuple[float | None, float | None]] = {
    "screen_median": (60, 110),
    "screen_p95": (100, 230),
    "screen_max": (200, 500),
    "speech_screen_median": (60, None),
    "speech_screen_p95": (100, None),
    "speech_screen_max": (200, None),
    "speech_chirp_p95": (15, None),
    "speech_start_max": (300, None),
    "random_p95_ratio": (1.2, 1.2),
    "chirp_p95": (15, 25),
    "chirp_redrawing_p95": (50, 50),
    "taps_missed_redrawing": (0, 0),
    "power_on": (1.8, 2),
    "resume_answer": (1.5, 1.5),
    "resume_match": (0.3, 0.6),
    "places_50": (100, 100),
    "places_100_ratio": (2.5, 2.5),
    "own_turn": (500, None),
    "seat_thinks": (500, 1500),
    "seat_thinks_worst": (500, 1500),
    "heap_drift": (0, 0),
    "idle_poll_time": (1, 1),
    "idle_poll_heap": (0, 0),
    "idle_poll_spi": (8, 8),
    "uid_read_spi": (80, 80),
    "setup_presses": (8, 8),
    "name_presses": (90, 90),
    "score_presses": (18, 18),
    "correction_presses": (8, 8),
    "play_presses_median": (3, 3),
    "pass_presses": (2, 2),
    "book_presses": (3, 3),
    "match_presses": (300, 300),
    "match_token_presses": (110, 110),
    "score_only_presses": (330, 330),
    "score_only_token_presses": (12, 12),
    "birds_token_presses": (4, 4),
}
_AT_LEAST: dict[str, tuple[float | None, float | None]] = {
    "free_heap": (64 * _KB, 24 * _KB),
    "free_heap_seated": (64 * _KB, 24 * _KB),
    "free_heap_largest_deck": (64 * _KB, 24 * _KB),
    "free_heap_speech": (64 * _KB, None),
    "heap_held_back": (32 * _KB, 8 * _KB),
    "free_heap_all_loaded": (150 * _KB, None),
    "seat_wins_shrubbery": (80, 80),
    "seat_wins_birds": (80, 80),
    "seat_wins_greedy": (53, 53),
}


class Budget(NamedTuple):
    limit: float
    at_most: bool

    def met_by(self, value: float) -> bool:
        return value <= self.limit if self.at_most else value >= self.limit

    def __str__(self) -> str:
        return f"at {'most' if self.at_most else 'least'} {self.limit:,g}"


def budgets() -> dict[str, Budget]:
    """Those of the emulated board, by the figure's name."""
    column = ("Pico 2", "Pico").index(emulated_board().title)
    return {
        name: Budget(limit, name in _AT_MOST)
        for name, limits in (_AT_MOST | _AT_LEAST).items()
        if (limit := limits[column]) is not None
    }
