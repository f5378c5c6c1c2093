"""The panel that the play page fetches once an attempt has ended."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles.core import days
from puzzles.core.errors import Withheld
from puzzles.core.wording import worded
from puzzles.divisions.views import result_card
from puzzles.models import Attempt, Daily
from puzzles.play import attempts, disclosure, milestones, practice, review, unaided
from puzzles.play.views import commentary, press_commentary
from puzzles.play.views.practice import address_of
from puzzles.play.views.review_charts import DistanceChart, length_bars
from puzzles.play.views.verdict import Tone, verdict_on
from puzzles.play.views.week import week_of
from puzzles.players.models import Player
from puzzles.standings import streaks
from puzzles.standings.day_table import DayTable
from puzzles.web.identity import current_player
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in
from puzzles.web.score_bars import score_bars
from solver.gf2 import solution_lengths

MOST_LENGTHS_LISTED = 4


@runs_in(pools.BOARDS)
@require_safe
@never_cache
def result_panel(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    now = timezone.now()
    player = current_player(request)
    attempt = attempts.own_attempt(player, attempt_id)
    if not attempt.has_ended:
        raise Withheld("withheld", gettext("The result is shown once this game ends."))
    daily = attempt.daily
    history = streaks.history_of(player if attempt.policy.ranks else None, now)
    reached = history.reached_by(attempt)
    context: dict[str, Any] = {
        "attempt": attempt,
        "headline": commentary.headline(attempt),
        "help_used": commentary.help_used(attempt),
        "streaks": streaks.streaks_of(player, now),
        "earned_rest_day": reached.earned_rest_day,
        "milestones": milestones.reached_by(attempt, reached),
        "similar": practice.order_like(attempt.puzzle),
    }
    if disclosure.refusal_for_twin(player, attempt, now):
        is_homework = unaided.is_in_own_homework(attempt.player, attempt.puzzle.board)
        context["is_help_off" if is_homework else "is_in_play_elsewhere"] = True
    elif daily is None or attempt.policy.ranks or disclosure.may_see_answers(player, daily, now):
        context |= review_context(player, attempt, now)
    if daily is not None:
        context |= _table_context(player, attempt, daily, now)
        if attempt.policy.ranks and not days.has_closed(daily.date, now):
            context["week"] = week_of(attempt.player, daily.date, days.date_at(now), history.rested)
            if reached.length > 1 or daily.date in history.rested:
                context["rested"] = history.rested_up_to(daily.date)
        if "review" in context:
            link = request.build_absolute_uri(daily.get_absolute_url())
            context["share_text"] = commentary.share_text(
                attempt, context["review"], link, reached.length
            )
    context["verdict"] = verdict = verdict_on(
        attempt, context.get("table"), has_review="review" in context
    )
    context["coach_leads"] = "coached" in context and verdict.tone != Tone.PAR
    return render(request, "play/result.html", context)


@runs_in(pools.BOARDS)
@require_safe
@never_cache
def watch_panel(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    now = timezone.now()
    viewer = current_player(request)
    attempt = review.watchable_solve(viewer, attempt_id, now)
    context = {"attempt": attempt, "headline": commentary.headline(attempt)}
    return render(request, "play/watched.html", context | review_context(viewer, attempt, now))


def review_context(viewer: Player | None, attempt: Attempt, now: datetime) -> dict[str, Any]:
    looked_back = review.review_of(viewer, attempt, now)
    lengths = solution_lengths(attempt.puzzle.board)
    is_few = sum(lengths.values()) <= MOST_LENGTHS_LISTED
    each_length = sorted(Counter(lengths).elements()) if is_few else []
    return {
        "review": looked_back,
        "chart": DistanceChart.of(looked_back),
        "explanation": commentary.where_the_moves_went(attempt, looked_back),
        "captions": press_commentary.captions(looked_back),
        # Translators: Joins the last two numbers of a list, as in "4, 6 and 8".
        "each_length": get_text_list([str(length) for length in each_length], gettext("and")),
        "length_bars": None if is_few else length_bars(lengths),
        **_coach_context(attempt, looked_back),
    }


def _coach_context(attempt: Attempt, looked_back: review.Review) -> dict[str, Any]:
    context: dict[str, Any] = {"departure": press_commentary.where_it_left_par(looked_back)}
    if left := looked_back.departure:
        context["departure_setup"] = {"number": left.step.number, "remaining": left.remaining}
    if explanation := looked_back.explanation:
        similar = practice.order_like(attempt.puzzle)
        by_technique = replace(similar, par=None, difficulty=None, technique=explanation.technique)
        context |= {
            "coached": worded(explanation.as_json()),
            "more_like_it": address_of(by_technique),
        }
    return context


def _table_context(
    player: Player | None, attempt: Attempt, daily: Daily, now: datetime
) -> dict[str, Any]:
    table = DayTable.of(daily)
    me = table.row_of(player)
    place = me if me and me.attempt_id == attempt.pk else None
    is_open = not days.has_closed(daily.date, now)
    context = {
        "table": table,
        "bars": score_bars(table, me.score if me else None),
        "placing": commentary.placing(attempt, table, place, is_open=is_open),
        "can_claim": is_open and place is not None and not place.ranked,
        "is_today": daily.date == days.date_at(now),
        "next_at": days.next_puzzle_at(now),
    }
    if is_open and attempt.on_time:
        context["division"] = result_card(attempt, daily, now)
    if attempt.is_solved and place is None:
        context["why_unranked"] = commentary.why_unranked(attempt)
    return context
