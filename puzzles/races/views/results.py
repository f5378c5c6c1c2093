"""After a race: its boards, each with the coach's line and everyone's solves, and its CSV."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from puzzles.core.errors import Missing
from puzzles.core.wording import worded
from puzzles.models import Puzzle
from puzzles.models.races import Race
from puzzles.races import joining, results
from puzzles.races.views.race import page_of_race
from puzzles.web.csv_files import csv_response
from puzzles.web.identity import current_player
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in
from solver.coach import Step, StepJson, explain


@runs_in(pools.BOARDS)
@page_of_race
def boards_panel(request: HttpRequest, race: Race) -> HttpResponse:
    reports = results.boards_of(current_player(request), race, timezone.now())
    context = {"race": race, "reports": reports, "hardest": results.hardest(reports)}
    return render(request, "races/boards.html", context)


@runs_in(pools.BOARDS)
@page_of_race
def board_page(request: HttpRequest, race: Race, number: int) -> HttpResponse:
    now, player = timezone.now(), current_player(request)
    if not 1 <= number <= race.board_count:
        raise Missing(gettext("This race has no such board."))
    report = results.boards_of(player, race, now)[number - 1]
    puzzle, seat = report.puzzle, joining.seat_of(player, race)
    wanted = request.GET.get("racer")
    watched = next((each for each in report.solves if str(each.racer.pk) == wanted), None)
    context: dict[str, Any] = {
        "race": race,
        "report": report,
        "seat": seat,
        "watched": watched,
        "takes_part": race.is_hosted_by(player) or (seat and not seat.removed_at),
    }
    if watched:
        steps = _steps_of(puzzle, watched.presses, _ending(watched))
    elif explanation := explain(puzzle.board, puzzle.proven_par):
        context["coached"] = worded(explanation.as_json())
        steps = context["coached"]["steps"]
    else:
        steps = _steps_of(puzzle, puzzle.solution, gettext("No solution is shorter than this one."))
    if seat and seat.run:
        played = seat.run.boards.filter(number=number).exclude(outcome="").first()
        context["own"] = played and played.attempt
    context["setup"] = {
        "position": puzzle.board.as_json(),
        "steps": steps,
    }
    return render(request, "races/board.html", context)


@page_of_race
def results_file(request: HttpRequest, race: Race) -> HttpResponse:
    day = timezone.localdate(race.starts_at or race.created_at)
    return csv_response(f"{day} {race}", results.csv_rows(race, timezone.now()))


def _steps_of(puzzle: Puzzle, presses: Sequence[int], ending: str) -> list[StepJson]:
    """Plain presses, in the form in which the page steps through the coach's line."""
    steps = []
    for cell in presses:
        column, row = puzzle.board.geometry.position(cell)
        reason = gettext("Next comes column %(column)s, row %(row)s.")
        steps.append(Step("press", reason % {"column": column, "row": row}, cell))
    return [step.as_json() for step in (*steps, Step("end", ending))]


def _ending(solve: results.Solve) -> str:
    if not solve.points:
        return gettext("They gave up here.")
    solved = ngettext("Solved in %(count)s move.", "Solved in %(count)s moves.", solve.moves)
    return solved % {"count": solve.moves}
