from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from puzzles.core import site
from puzzles.core.errors import Missing
from puzzles.models.runs import Run, RunBoard
from puzzles.players.models import Player
from puzzles.runs import progress
from puzzles.runs.description import describe_run, shown_boards
from puzzles.rush import bests, starting
from puzzles.rush.run_rules import RULES
from puzzles.web.identity import current_player
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in

RECENT = 8
STRIP_ROW = 10
SQUARES: dict[str, str] = {RunBoard.Outcome.CLEARED: "🟩", RunBoard.Outcome.MISSED: "❌"}


@require_safe
@never_cache
@ensure_csrf_cookie
def rush_page(request: HttpRequest) -> HttpResponse:
    now, player = timezone.now(), current_player(request)
    if run := starting.in_play(player, now):
        return redirect("rush_run", run.pk)
    return render(request, "rush/rush.html", _record(player, now))


@runs_in(pools.BOARDS)
@require_safe
@never_cache
@ensure_csrf_cookie
def run_page(request: HttpRequest, run_id: UUID) -> HttpResponse:
    now, player = timezone.now(), current_player(request)
    run = progress.own_run(player, run_id, now)
    if run.kind != RULES.kind:
        raise Missing(gettext("There is no such Rush of yours."))
    if run.ended_at is None:
        return render(request, "rush/rush.html", {"playing": describe_run(run, now)})
    boards = list(shown_boards(run))
    result = {
        "run": run,
        "boards": boards,
        "ending": _ending(run),
        "is_record": bests.is_record(run),
        "share_text": _share_text(run, boards, request.build_absolute_uri(reverse("rush"))),
    }
    return render(request, "rush/rush.html", result | _record(player, now))


def _record(player: Player | None, now: datetime) -> dict[str, Any]:
    rushes = starting.rushes_of(player)
    return {
        "bests": bests.of(player, now),
        "best_run": rushes.order_by("-score", "starts_at").first(),
        "recent": rushes[:RECENT],
    }


def _ending(run: Run) -> str:
    if run.misses == RULES.misses_allowed:
        # Translators: A miss is a board that was not solved at par.
        return gettext("That was the third miss.")
    return (
        gettext("Time is up.")
        if run.ended_at == run.ends_at
        else gettext("You started another Rush.")
    )


def _share_text(run: Run, boards: list[RunBoard], link: str) -> str:
    # Translators: Text to share. Cleared boards were solved at par.
    line = ngettext(
        "%(site)s Rush: %(count)s board cleared",
        "%(site)s Rush: %(count)s boards cleared",
        run.score,
    ) % {"count": run.score, "site": site.name()}
    strip = "".join(SQUARES.get(board.outcome, "") for board in boards)
    rows = [strip[start : start + STRIP_ROW] for start in range(0, len(strip), STRIP_ROW)]
    return "\n".join([line, *rows, link])
