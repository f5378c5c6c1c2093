"""The line of a rating over time."""

from collections.abc import Sequence
from dataclasses import dataclass

MOST_POINTS = 120
# So that a few points' wobble does not look like a cliff.
LEAST_SPAN = 100


@dataclass(frozen=True)
class RatingChart:
    # For an SVG polyline in a box of 100 by 100.
    points: str
    lowest: int
    highest: int

    @classmethod
    def of(cls, ratings: Sequence[float], *extremes: float) -> "RatingChart":
        """Takes two or more, oldest first. If they are a sample, add the true extremes."""
        lowest, highest = min(*ratings, *extremes), max(*ratings, *extremes)
        middle, span = (lowest + highest) / 2, max(highest - lowest, LEAST_SPAN)
        steps = min(len(ratings), MOST_POINTS) - 1
        shown = (ratings[step * (len(ratings) - 1) // steps] for step in range(steps + 1))
        points = (
            f"{100 * step / steps:.1f},{50 - 100 * (rating - middle) / span:.1f}"
            for step, rating in enumerate(shown)
        )
        return cls(" ".join(points), round(lowest), round(highest))
