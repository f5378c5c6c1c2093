from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from puzzles.core import days, rows
from puzzles.core.errors import Missing
from puzzles.core.wording import worded
from puzzles.daily import schedule
from puzzles.models import Attempt, Daily, Puzzle
from puzzles.models.assignments import Assignment
from puzzles.models.packs import PackAttempt
from puzzles.play import archive, attempts, disclosure, offline_copy, review, terms, warm_ups
from puzzles.play.description import describe_attempt
from puzzles.play.referee import referee
from puzzles.standings import streaks
from puzzles.web.identity import current_player
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import PRACTICE
from puzzles.web.navigation import tab_of
from solver.coach.advice import advice_for
from solver.shapes import SHAPES, shape_name, twists


@require_safe
@never_cache
def daily_page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    # Cheaper than ensure_csrf_cookie, which also masks a token that this page never uses.
    if "CSRF_COOKIE" not in request.META:
        get_token(request)
    now = timezone.now()
    player = current_player(request)
    try:
        daily = schedule.published_daily(day or days.date_at(now), now)
    except Missing:
        if day is None or day > days.date_at(now):
            raise
        return _to_the_archive(request, day, now)
    attempt = attempts.first_attempt(player, daily)
    context = play_context(daily.puzzle, daily, attempt, now)
    setup = context["setup"]
    if attempt is None:
        previewed = context["previewed"] = attempts.has_previewed(player, daily)
        context["is_sender"] = previewed and attempts.has_sent(player, daily.puzzle)
        setup["start_url"] = reverse("api:first_attempt", args=[daily.date])
        setup["terms"] = terms.before_start(daily, now, previewed=previewed)
        if player is None or rows.find(Attempt, player=player.pk) is None:
            context["is_newcomer"] = True
            setup.setdefault("warm_up", warm_ups.FIRST)
            if setup["terms"]["stake"] and (easy := warm_ups.easy_boards_before(daily.puzzle)):
                setup["easy_boards"] = easy
        elif context["is_today"]:
            context["rested"] = streaks.rested_while_away(player, now)
    if day is None:
        context["unfinished"] = attempts.unfinished_from_yesterday(player, now)
    return render(request, "play/play.html", context)


def _to_the_archive(request: HttpRequest, day: date, now: datetime) -> HttpResponse:
    month = min(archive.months(now), key=lambda month: abs(month - day.replace(day=1)))
    messages.info(
        request,
        gettext("There was no puzzle on %(day)s. These are the nearest.")
        % {"day": days.long_date(day)},
    )
    return redirect(reverse("archive", query={"month": f"{month:%Y-%m}"}))


@require_safe
@never_cache
@ensure_csrf_cookie
def attempt_page(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    attempt = attempts.own_attempt(current_player(request), attempt_id)
    now = timezone.now()
    attempts.catch_up(attempt, now)
    context = play_context(attempt.puzzle, attempt.daily, attempt, now)
    context["nav_tab"] = "today" if attempt.daily else "train"
    if attempt.policy.is_trial:
        context["nav_tab"] = "more"
    if attempt.policy.in_run:
        run = referee().page_of(attempt)
        if not attempt.has_ended or referee().withholds_review(attempt, now):
            return redirect(run.url)
        # Translators: %(title)s is Rush, Race or Challenge.
        heading = gettext("%(title)s, board %(number)s") % {
            "title": run.title,
            "number": run.number,
        }
        context |= {"run": run, "heading": heading}
        context["nav_tab"] = tab_of(run.url)
    if attempt.is_retry:
        # Translators: A heading. A miss is a training board that was not solved at par.
        context["heading"] = gettext("Retry a miss")
    if attempt.policy.in_pack and (play := PackAttempt.open_to_player(attempt)):
        context["pack"] = play.pack
        if number := play.number:
            context["heading"] = gettext("Board %(number)s") % {"number": number}
    if attempt.policy.in_homework:
        context["nav_tab"] = "compete"
        work = Assignment.objects.open_to(attempt.player).filter(boards__puzzle=attempt.puzzle)
        if assignment := work.first():
            context["assignment"] = assignment
            context["heading"] = gettext("Board %(number)s") % {
                "number": attempt.puzzle.assigned.number
            }
    return render(request, "play/play.html", context)


@require_safe
@never_cache
def watch_page(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    """Someone's ranked solve, to step through."""
    now = timezone.now()
    attempt = review.watchable_solve(current_player(request), attempt_id, now)
    context = play_context(attempt.puzzle, attempt.daily, attempt, now)
    context["solver"] = attempt.player
    context["setup"]["result_url"] = reverse("watch_result", args=[attempt_id], query=request.GET)
    return render(request, "play/play.html", context)


@limited(PRACTICE)
@require_POST
def play_again(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    now = timezone.now()
    earlier = attempts.own_attempt(current_player(request), attempt_id)
    disclosure.require(earlier.policy.replay, earlier.player, earlier, now)
    if earlier.daily:
        return redirect(attempts.start_replay(earlier.player, earlier.daily, now))
    kind = earlier.policy.again_as or Attempt.Kind(earlier.kind)
    return redirect(attempts.start(earlier.player, earlier.puzzle, kind, now))


def play_context(
    puzzle: Puzzle, daily: Daily | None, attempt: Attempt | None, now: datetime
) -> dict[str, Any]:
    is_today = daily is not None and daily.date == days.date_at(now)
    next_at = days.next_puzzle_at(now)
    is_in_time = attempt is not None and attempts.is_in_time(attempt, attempt.ended_at or now)
    context: dict[str, Any] = {
        "heading": str(daily) if daily else attempt and attempt.policy.heading,
        "puzzle": puzzle,
        "daily": daily,
        "attempt": attempt,
        "is_today": is_today,
        "is_from_archive": daily is not None and not (is_today or is_in_time),
        "next_at": next_at,
        "setup": {
            "attempt": describe_attempt(attempt, now) if attempt else None,
            "today": {"date": days.date_at(now), "next_at": next_at} if is_today else None,
            "size": [puzzle.width, puzzle.height],
            "terms": terms.of_attempt(attempt, now) if attempt else None,
        },
    }
    if daily and (is_in_time if attempt else is_today):
        context["setup"]["keep"] = offline_copy.of_daily(daily)
    if warm_ups.has_twist(puzzle):
        geometry = puzzle.board.geometry
        context["twists"] = worded(twists(geometry))
        context["twist_advice"] = worded(advice_for(geometry))
        context["shape"] = SHAPES.get(shape_name(geometry) or "")
        if attempt is None or not attempt.has_ended:
            context["setup"] |= {"has_twist": True, "warm_up": warm_ups.for_twist(puzzle)}
    return context
