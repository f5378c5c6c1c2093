from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from puzzles.boards import scoring
from puzzles.core import days
from puzzles.learn import census, lessons
from puzzles.models.census import Census
from puzzles.models.puzzle import MAX_SIDE, MIN_SIDE
from solver import Board

TITLES = {
    "order": "Order does not matter",
    "twice": "Pressing twice cancels",
    "overlap": "Crosses hide each other",
    "chase": "Chasing rows",
    "quiet": "Quiet patterns",
    "shorten": "From any solution to par",
    "witness": "A board that cannot be solved",
    "sieve": "Why most 4×4 boards cannot be solved",
}


@require_safe
@ensure_csrf_cookie
def learn_page(request: HttpRequest) -> HttpResponse:
    material = lessons.material()
    context = {
        "material": material,
        "lessons": [{"name": name, "title": TITLES[name]} | material[name] for name in TITLES],
        "censuses": [_chart(*size) for size in census.with_hardest_boards()],
    }
    return render(request, "learn/learn.html", context)


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    example_par = 6
    context = {
        "time_zone": timezone.get_default_timezone_name().replace("_", " "),
        "next_at": days.next_puzzle_at(timezone.now()),
        "sides": (MIN_SIDE, MAX_SIDE),
        "max_presses": scoring.MAX_PRESSES,
        "min_points": scoring.MIN_POINTS,
        "example_par": example_par,
        "example_points": [
            (score, scoring.points(example_par, score)) for score in (6, 7, 8, 12, 24)
        ],
    }
    return render(request, "learn/rules.html", context)


def _chart(counted: Census | None, hardest: Board) -> dict[str, Any]:
    counts: list[int] = counted.by_par if counted else []
    return {
        "census": counted,
        "hardest": hardest,
        # Even one board in millions shows as a sliver.
        "bars": [(count, max(1, round(100 * count / max(counts)))) for count in counts],
    }
