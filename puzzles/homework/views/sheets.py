"""Worksheets and their answer keys. Each is its own page, so a key is never printed by accident."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles.homework import progress, sheets
from puzzles.homework.views.access import teacher_page, with_assignment
from puzzles.leagues.views.access import member_page
from puzzles.models import Puzzle
from puzzles.models.assignments import Assignment
from puzzles.models.league import Membership
from puzzles.models.packs import Pack
from puzzles.packs import opening, playing
from puzzles.players.models import Player
from puzzles.web.decorators import account_page
from puzzles.web.identity import current_player
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in


@runs_in(pools.BOARDS)
@require_safe
@never_cache
def pack_worksheet(request: HttpRequest, slug: str) -> HttpResponse:
    pack, player = playing.published_pack(slug), current_player(request)
    context = _of_pack(pack) | {
        "boards": sheets.worksheet(opening.open_puzzles(pack)),
        "has_key": not (player and player.is_pupil),
    }
    return render(request, "homework/sheet.html", context)


@runs_in(pools.BOARDS)
@require_safe
@account_page
def pack_key(request: HttpRequest, account: Player, slug: str) -> HttpResponse:
    """It takes an account, or a pupil would only need to sign out."""
    pack = playing.published_pack(slug)
    boards = sheets.answer_key(account, opening.open_puzzles(pack), timezone.now())
    return _key(request, _of_pack(pack), boards)


@runs_in(pools.BOARDS)
@require_safe
@member_page
@with_assignment
def assignment_worksheet(
    request: HttpRequest, membership: Membership, assignment: Assignment
) -> HttpResponse:
    context, puzzles = _of_assignment(assignment)
    context |= {"boards": sheets.worksheet(puzzles), "has_key": membership.is_owner}
    return render(request, "homework/sheet.html", context)


@runs_in(pools.BOARDS)
@require_safe
@teacher_page
@with_assignment
def assignment_key(
    request: HttpRequest, teacher: Membership, assignment: Assignment
) -> HttpResponse:
    context, puzzles = _of_assignment(assignment)
    return _key(request, context, sheets.answer_key(teacher.player, puzzles, timezone.now()))


def _key(
    request: HttpRequest, context: dict[str, Any], boards: list[sheets.PrintedBoard]
) -> HttpResponse:
    context |= {"boards": boards, "has_key": True, "is_key": True}
    return render(request, "homework/sheet.html", context)


def _of_pack(pack: Pack) -> dict[str, Any]:
    return {
        "subject": pack,
        "worksheet_url": reverse("pack_worksheet", args=[pack.slug]),
        "key_url": reverse("pack_key", args=[pack.slug]),
    }


def _of_assignment(assignment: Assignment) -> tuple[dict[str, Any], list[Puzzle]]:
    address = [assignment.league_id, assignment.pk]
    context: dict[str, Any] = {
        "subject": assignment,
        "due": assignment.due,
        "class_language": assignment.league.language,
        "worksheet_url": reverse("assignment_worksheet", args=address),
        "key_url": reverse("assignment_key", args=address),
    }
    items = progress.items_of([assignment])[assignment]
    context["on_screen"] = [item.lesson for item in items if item.lesson and not item.lesson.drills]
    return context, sheets.puzzles_of(assignment.pk, items)
