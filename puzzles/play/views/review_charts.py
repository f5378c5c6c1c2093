"""The shapes of a review's two charts. Across is in percent, so they fit any width unscaled."""

from dataclasses import dataclass
from itertools import pairwise

from puzzles.play.review import Review
from puzzles.web.tags import Bar

TOP, BOTTOM = 10, 100
MOST_DOTS = 60
MOST_BARS = 9


@dataclass(frozen=True)
class Point:
    x: str
    y: str
    led_away: bool


@dataclass(frozen=True)
class DistanceChart:
    points: list[Point]
    levels: dict[int, str]

    @classmethod
    def of(cls, review: Review) -> "DistanceChart":
        furthest, presses = max(review.distances), max(1, len(review.steps))

        def height(distance: int) -> str:
            return f"{BOTTOM - (BOTTOM - TOP) * distance / furthest:.1f}"

        led_away = [False, *(step.led_away for step in review.steps)]
        points = [
            Point(f"{100 * index / presses:.2f}%", height(distance), led_away[index])
            for index, distance in enumerate(review.distances)
        ]
        return cls(points, {level: height(level) for level in (0, furthest // 2, furthest)})

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))

    @property
    def has_room_for_dots(self) -> bool:
        return len(self.points) <= MOST_DOTS


def length_bars(solutions_by_length: dict[int, int]) -> list[Bar]:
    """The shortest length on its own, then the rest in few enough groups to read on a phone."""
    par, *longer = sorted(solutions_by_length)
    size = -(-len(longer) // (MOST_BARS - 1)) or 1
    bars = [Bar(str(par), solutions_by_length[par], marked=True)]
    for start in range(0, len(longer), size):
        group = longer[start : start + size]
        label = f"{group[0]}–{group[-1]}" if len(group) > 1 else str(group[0])
        bars.append(Bar(label, sum(solutions_by_length[length] for length in group)))
    return bars
