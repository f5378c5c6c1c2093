from collections.abc import Mapping

from django.utils.translation import pgettext

from puzzles.standings.day_table import DayTable
from puzzles.web.tags import Bar, against_par

LAST_BAR = 6


def score_bars(table: DayTable, own_score: int | None) -> list[Bar]:
    """A day's players by moves over par."""
    par = table.daily.puzzle.proven_par
    counts = {score - par: players for score, players in table.players_by_score.items()}
    return over_par_bars(counts, None if own_score is None else own_score - par)


def over_par_bars(counts: Mapping[int, int], marked: int | None = None) -> list[Bar]:
    """A bar for each number of moves over par, with the long tail in the last."""
    heights = [0] * (LAST_BAR + 1)
    for over, count in counts.items():
        heights[min(over, LAST_BAR)] += count
    own = None if marked is None else min(marked, LAST_BAR)
    # Translators: Under the last bar of a chart, after Par, +1 … +5. Keep it very short.
    more = pgettext("last bar", "more")
    return [
        Bar(more if over == LAST_BAR else against_par(over), count, over == own)
        for over, count in enumerate(heights)
    ]
