"""The teacher's grid: its page, what has changed since that was drawn, and its CSV file."""

from collections.abc import Callable
from functools import cache
from zlib import crc32

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html_join
from django.views.decorators.http import require_safe

from puzzles.core import spreadsheets
from puzzles.homework import progress
from puzzles.homework.marking import Mark
from puzzles.homework.progress import Row
from puzzles.homework.views.access import teacher_page, with_assignment
from puzzles.models.assignments import Assignment
from puzzles.models.league import Membership
from puzzles.web.csv_files import csv_response
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in


def grid_page(request: HttpRequest, teacher: Membership, assignment: Assignment) -> HttpResponse:
    grid, draw = progress.seen_by(teacher, assignment, timezone.now()), _row_drawer()
    context = {
        "league": teacher.league,
        "membership": teacher,
        "assignment": assignment,
        "grid": grid,
        "rows": [draw(row) for row in grid.rows],
    }
    return render(request, "homework/grid.html", context)


@runs_in(pools.BOARDS)
@require_safe
@teacher_page
@with_assignment
def changes(request: HttpRequest, teacher: Membership, assignment: Assignment) -> HttpResponse:
    """`seen` lists the versions of the rows on the page. Only the others are drawn and sent."""
    grid, draw = progress.seen_by(teacher, assignment, timezone.now()), _row_drawer()
    seen = set(request.GET.get("seen", "").split("."))
    versions = [_version(row) for row in grid.rows]
    return JsonResponse(
        {
            "summary": render_to_string("homework/grid_summary.html", {"grid": grid}),
            "head": render_to_string("homework/grid_head.html", {"grid": grid}),
            "rows": [
                {"version": version, "html": None if version in seen else draw(row)}
                for version, row in zip(versions, grid.rows, strict=True)
            ],
        }
    )


@runs_in(pools.BOARDS)
@require_safe
@teacher_page
@with_assignment
def csv_file(request: HttpRequest, teacher: Membership, assignment: Assignment) -> HttpResponse:
    grid = progress.seen_by(teacher, assignment, timezone.now())
    header = ["name", "status", "late", "solved", "stars"]
    fields = ["state"] if assignment.lessons else ["state", "moves", "stars", "help"]
    for item in grid.items:
        name = item.lesson.slug if item.lesson else f"board {item.number}"
        header += [f"{name} {field}" for field in fields]
    rows = (
        [
            spreadsheets.as_text(str(row.player)),
            row.status,
            _yes_or_no(row.is_late),
            row.solved,
            None if assignment.lessons else row.stars,
            *(value for mark in row.marks for value in _columns(mark)[: len(fields)]),
        ]
        for row in grid.rows
    )
    return csv_response(f"{teacher.league.name} {assignment.title}", [header, *rows])


def _columns(mark: Mark) -> list[object]:
    return [mark.state, mark.moves, mark.stars, _yes_or_no(mark.had_help)]


def _yes_or_no(is_so: bool) -> str:
    return "yes" if is_so else "no"


def _version(row: Row) -> str:
    """It changes with anything that the row shows."""
    shown = repr((str(row.player), row.is_late, row.marks))
    return f"{row.player.pk:x}-{crc32(shown.encode()):x}"


def _row_drawer() -> Callable[[Row], str]:
    """A grid has up to 40,000 cells but few kinds, so each kind is drawn once for a request."""

    @cache
    def cell(mark: Mark) -> str:
        return render_to_string("homework/mark.html", {"mark": mark})

    def draw(row: Row) -> str:
        # The links are relative to the assignment's page.
        cells = format_html_join(
            "",
            '<td><a href="{}/{}/">{}</a></td>',
            ((row.player.pk, item.number, cell(mark)) for item, mark in row.marked),
        )
        context = {"row": row, "version": _version(row), "cells": cells}
        return render_to_string("homework/grid_row.html", context)

    return draw
