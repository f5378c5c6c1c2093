from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from puzzles.core.errors import Invalid
from puzzles.learn.course import LESSONS
from puzzles.learn.progress import progress_of
from puzzles.learn.skills import skills_of
from puzzles.learn.views import lesson_to_continue
from puzzles.models import Attempt
from puzzles.models.attempt_kinds import POLICIES
from puzzles.packs import stars
from puzzles.play import terms
from puzzles.play.pars import THEMES
from puzzles.rush import bests
from puzzles.training import dealing, next_step, record
from puzzles.training.chart import RatingChart
from puzzles.training.summary import summary_of
from puzzles.web.identity import current_player
from puzzles.web.paging import page_of_many

MISSES_PER_PAGE = 5


@require_safe
@never_cache
def dashboard(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    summary = summary_of(player)
    by_day = record.by_day(summary)
    change = record.change_this_week(by_day, now)
    chart = RatingChart.of(summary.line, summary.lowest, summary.highest) if by_day else None
    made = progress_of(player)
    skills = skills_of(player, made, now)
    context = {
        "player": player,
        "standing": record.standing_of(player, now),
        "change": change,
        "fall": -change,
        "chart": chart,
        "by_day": by_day,
        "step": next_step.choose(player, summary, made, lesson_to_continue(request, made), skills),
        "skills": skills,
        "results": record.by_technique(summary),
        "page": page_of_many(request, record.misses_of(player), MISSES_PER_PAGE),
        "has_begun": bool(made.done),
        "lessons_done": len(made.finished),
        "rush_best": bests.of(player, now).ever,
        "stars": stars.total(player),
        "lesson_count": len(LESSONS),
    }
    return render(request, "training/dashboard.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
def board_page(request: HttpRequest) -> HttpResponse:
    """Its script asks for each board, so a link that is only fetched deals none."""
    theme = request.GET.get("technique") or None
    if theme and theme not in THEMES:
        raise Invalid(
            "bad_technique",
            gettext("The technique must be one of: %(names)s.") % {"names": ", ".join(THEMES)},
        )
    player = current_player(request)
    context = {
        "drill": THEMES[theme] if theme else None,
        "unfinished": dealing.unfinished(player),
        "standing": record.standing_of(player, timezone.now()),
        "setup": {"technique": theme, "terms": terms.of_policy(POLICIES[Attempt.Kind.RATED])},
    }
    return render(request, "training/board.html", context)
