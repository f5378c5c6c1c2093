from typing import Any, TypedDict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from puzzles.boards import scoring
from puzzles.core import days
from puzzles.core.wording import worded
from puzzles.learn import census, course, lessons
from puzzles.learn.api import account_id
from puzzles.learn.progress import Progress, progress_of
from puzzles.learn.skills import skills_of
from puzzles.learn.teaching import beats_of
from puzzles.models.assignments import Assignment
from puzzles.models.census import Census
from puzzles.models.puzzle import MAX_SIDE, MIN_SIDE
from puzzles.players.models import Player
from puzzles.web.identity import current_player
from solver import Board
from solver.coach.advice import TWIST_ADVICE

# The session remembers the lesson last opened, since progress is only saved at the end of a step.
_OPENED = "lesson_opened"


class Learner(TypedDict):
    """What a page needs to know in order to send progress for the right player."""

    account: int | None
    # The slug of each lesson that 1.0.0 had, by its name there.
    first_names: dict[str, str]
    # The steps of every lesson.
    steps: dict[str, int]


@require_safe
@never_cache
@ensure_csrf_cookie
def learn_page(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    made = progress_of(player)
    context = {
        "learner": _learner(player),
        "next_lesson": lesson_to_continue(request, made),
        "skills": skills_of(player, made, timezone.now()),
        "has_begun": bool(made.done),
        "knows_the_method": all(map(made.has_finished, course.METHOD)),
        "twist_advice": worded(list(TWIST_ADVICE.values())),
        "tracks": [_track(track, made) for track in course.TRACKS],
    }
    return render(request, "learn/learn.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
def lesson_page(request: HttpRequest, slug: str) -> HttpResponse:
    if slug in course.TAUGHT_IN:
        return redirect("lesson", course.TAUGHT_IN[slug])
    if slug not in course.LESSONS:
        raise Http404("There is no such lesson.")
    lesson, player = course.LESSONS[slug], current_player(request)
    track, made = course.track_of(lesson), progress_of(player)
    if player and not made.has_finished(lesson) and request.session.get(_OPENED) != slug:
        request.session[_OPENED] = slug
    context = {
        "learner": _learner(player),
        "lesson": lesson,
        "track": track,
        "number": track.lessons.index(lesson) + 1,
        "following": course.after(lesson),
        "homework": _homework(player, lesson, request.GET.get("homework", "")),
        "twist_advice": worded(list(TWIST_ADVICE.values())),
        "is_finished": made.has_finished(lesson),
    }
    if lesson.drills:
        context["setup"] = {
            "slug": slug,
            "beats": beats_of(slug),
            "done": sorted(made.steps_in(lesson)),
        }
        return render(request, "learn/drilled.html", context)
    name = next(name for name, one in course.FIRST_NAMES.items() if one == lesson)
    context |= {"name": name, "material": lessons.material()[name]}
    return render(request, f"learn/lessons/{name}.html", context)


@require_safe
@ensure_csrf_cookie
def census_page(request: HttpRequest) -> HttpResponse:
    charts = [_chart(*size) for size in census.with_hardest_boards()]
    return render(request, "learn/census.html", {"censuses": charts})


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


def lesson_to_continue(request: HttpRequest, made: Progress) -> course.Lesson | None:
    opened = course.LESSONS.get(request.session.get(_OPENED, ""))
    return opened if opened and not made.has_finished(opened) else made.next_lesson


def _chart(counted: Census | None, hardest: Board) -> dict[str, Any]:
    counts: list[int] = counted.by_par if counted else []
    return {
        "census": counted,
        "hardest": hardest,
        # Even one board in millions shows as a sliver.
        "bars": [(count, max(1, round(100 * count / max(counts)))) for count in counts],
    }


def _homework(player: Player | None, lesson: course.Lesson, wanted: str) -> dict[str, str] | None:
    """A lesson that was opened from homework leads on through that, and not the course."""
    if not (player and wanted):
        return None
    work = Assignment.objects.open_to(player)
    assignment = next((one for one in work if str(one.pk) == wanted), None)
    if assignment is None or lesson.slug not in assignment.lessons:
        return None
    url = assignment.get_absolute_url()
    if later := assignment.lessons[assignment.lessons.index(lesson.slug) + 1 :]:
        return {"url": url, "next": reverse("lesson", args=later[:1], query={"homework": wanted})}
    return {"url": url, "next": url, "label": gettext("Back to my homework")}


def _learner(player: Player | None) -> Learner:
    return {
        "account": account_id(player),
        "first_names": {name: lesson.slug for name, lesson in course.FIRST_NAMES.items()},
        "steps": {slug: len(lesson.steps) for slug, lesson in course.LESSONS.items()},
    }


def _track(track: course.Track, made: Progress) -> dict[str, Any]:
    rows = [
        {
            "lesson": lesson,
            "is_finished": made.has_finished(lesson),
            "drills_done": len(made.steps_in(lesson) - {course.TEACHING}),
        }
        for lesson in track.lessons
    ]
    return {"track": track, "rows": rows, "finished": sum(map(made.has_finished, track.lessons))}
