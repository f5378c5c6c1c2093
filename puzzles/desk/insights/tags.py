"""The charts of the desk's front page."""

from dataclasses import dataclass
from math import ceil, floor
from typing import Any

from django import template
from django.utils import timezone
from django.utils.dateformat import format as format_date

from puzzles.core import days
from puzzles.desk.insights import difficulty, totals
from puzzles.desk.insights.difficulty import Comparison
from puzzles.desk.insights.trends import Share, Trends
from puzzles.web.tags import Bar
from solver.difficulty import LABELS

register = template.Library()

RATING_BAND = 500


@dataclass(frozen=True)
class Gap:
    """A comparison, drawn as two marks on a scale. Places are in percent."""

    comparison: Comparison
    predicted_at: str
    observed_at: str
    predicted: str
    observed: str


@register.inclusion_tag("admin/insights/overview.html")
def insights() -> dict[str, Any]:
    now = timezone.now()
    trends = Trends(days.date_at(now))
    recent, weeks, weekdays = trends.recent_days(), trends.weeks(), trends.weekdays()
    mondays = [(format_date(week.monday, "j M"), week) for week in weeks]
    counts = [total.counted_at for total in trends.totals.values() if total.counted_at]
    return {
        "counted_at": max(counts, default=None),
        "days_owed": totals.owed(now).count(),
        "has_play": any(total.players for total in trends.totals.values()),
        "today": recent[-1],
        "days": [(total, total.players - total.newcomers) for total in reversed(recent)],
        "weeks": weeks[::-1],
        "weekdays": weekdays,
        "most_players": max(total.players for total in recent),
        "next_day": Share.pooled(week.next_day for week in weeks),
        "next_week": Share.pooled(week.next_week for week in weeks),
        "sign_ups": sum(week.sign_ups for week in weeks),
        "player_bars": [
            Bar(
                format_date(total.date, "j M"),
                total.players,
                part=total.newcomers,
                text=f"{total.players:,}, with {total.newcomers:,} new",
            )
            for total in recent
        ],
        "next_day_bars": [_share_bar(label, week.next_day) for label, week in mondays],
        "next_week_bars": [_share_bar(label, week.next_week) for label, week in mondays],
        "sign_up_bars": [Bar(label, week.sign_ups) for label, week in mondays],
        "give_up_bars": [_share_bar(day.name[:3], day.give_ups) for day in weekdays],
        "at_par_bars": [_share_bar(day.name[:3], day.at_par) for day in weekdays],
        "least_tries": difficulty.LEAST_TRIES,
        "least_dailies": difficulty.LEAST_DAILIES,
        "dailies": _daily_scale(difficulty.on_dailies(trends.totals)),
        "training": _rating_scale(difficulty.in_training()),
    }


def _share_bar(label: str, share: Share) -> Bar:
    return Bar(label, share.percent, text=str(share))


def _daily_scale(comparisons: list[Comparison]) -> dict[str, Any]:
    gaps = [
        Gap(
            one,
            *_places(one, 0, len(LABELS)),
            difficulty.label_at(one.predicted),
            difficulty.label_at(one.observed),
        )
        for one in comparisons
    ]
    return {"gaps": gaps, "bands": [label.capitalize() for label in LABELS]}


def _rating_scale(comparisons: list[Comparison]) -> dict[str, Any]:
    ratings = [end for one in comparisons if one.is_enough for end in (one.predicted, one.observed)]
    # Each band is named by the round rating at its middle.
    lowest = floor(min([1000, *ratings]) / RATING_BAND + 0.5) * RATING_BAND
    highest = ceil(max([2500, *ratings]) / RATING_BAND - 0.5) * RATING_BAND
    ends = (lowest - RATING_BAND / 2, highest + RATING_BAND / 2)
    gaps = [
        Gap(one, *_places(one, *ends), f"{one.predicted:,.0f}", f"{one.observed:,.0f}")
        for one in comparisons
    ]
    bands = [f"{rating:,}" for rating in range(lowest, highest + 1, RATING_BAND)]
    return {"gaps": gaps, "bands": bands}


def _places(one: Comparison, low: float, high: float) -> tuple[str, str]:
    def place(value: float) -> str:
        return f"{100 * (value - low) / (high - low):.1f}%"

    return place(one.predicted), place(one.observed)
