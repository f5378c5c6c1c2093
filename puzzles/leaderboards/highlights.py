"""What a profile shows of a player's play beyond the daily: rating, Rush and stars."""

from dataclasses import dataclass
from datetime import datetime

from puzzles.packs import opening, stars
from puzzles.players.models import Player
from puzzles.rush import bests
from puzzles.training import record
from puzzles.training.chart import RatingChart

CHARTED_BOARDS = 30


@dataclass(frozen=True)
class Highlights:
    standing: record.Standing
    # Of the latest rated boards, once there are two.
    chart: RatingChart | None
    rush: bests.Bests
    stars: int
    most_stars: int


def of(player: Player | None, now: datetime) -> Highlights:
    latest = record.results_of(player).reverse().values_list("rating_after", flat=True)
    ratings = [rating for rating in latest[:CHARTED_BOARDS] if rating is not None]
    return Highlights(
        standing=record.standing_of(player, now),
        chart=RatingChart.of(ratings[::-1]) if len(ratings) > 1 else None,
        rush=bests.of(player, now),
        stars=stars.total(player),
        most_stars=stars.MOST_STARS * opening.open_boards().count(),
    )
