"""The library, and the page where one puzzle is drawn, verified, tested and scheduled."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, reverse
from django.utils import timezone

from puzzles.boards.examples import EXAMPLE_KEYS
from puzzles.core import days, workers
from puzzles.core.days import long_date
from puzzles.core.errors import Missing
from puzzles.core.queueing import wake
from puzzles.daily import recipes, schedule
from puzzles.daily.tasks import verify_pending
from puzzles.desk import library, misfits, planning, previews
from puzzles.desk.admin import base, board_form, gallery, history, transfer
from puzzles.desk.admin.board_form import BoardForm, CreditForm
from puzzles.models import Puzzle
from puzzles.web.identity import staff
from puzzles.web.staff import drafts


@admin.register(Puzzle)
class PuzzleAdmin(base.DeskAdmin[Puzzle]):
    change_form_template = "admin/desk/puzzle.html"

    def get_urls(self) -> list[URLPattern]:
        return [
            *transfer.urls(self.admin_site),
            self.route("check/", board_form.check, "puzzle_check", "add_puzzle"),
            self.route("<int:pk>/check/", board_form.check, "puzzle_check", "change_puzzle"),
            self.route("<int:pk>/status/", status_panel, "puzzle_status", "view_puzzle"),
            self.route("<int:pk>/reveal/", reveal, "puzzle_reveal", "view_puzzle"),
            self.route("<int:pk>/test/", test_play, "puzzle_test", "view_puzzle"),
            self.route("<int:pk>/retry/", retry, "puzzle_retry", "change_puzzle"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        return Puzzle.objects.library()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        base.require(request, "view_puzzle")
        if request.method == "POST":
            return gallery.act_on_ticked(request)
        shelf = gallery.browse(request, self.get_queryset(request), "all")
        return base.page(request, "puzzles", "Puzzles", **shelf)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "board" in request.POST and self.has_view_or_change_permission(request):
            board_form.solve_ahead(request.POST)
        return super().changeform_view(request, *args, **kwargs)

    def get_form(
        self, request: HttpRequest, obj: Puzzle | None = None, change: bool = False, **kwargs: Any
    ) -> type[CreditForm]:
        # A board that is sent is always judged, so a locked one is refused and not just ignored.
        editable = "board" in request.POST if request.POST else _may_draw(request, obj)
        if obj is None or editable:
            return type("BoardForm", (BoardForm,), {"curator": staff(request)})
        return CreditForm

    def lock(self, object_id: str) -> None:
        # It is held until the request's own transaction ends.
        with schedule.calendar_lock():
            pass

    def get_fields(self, request: HttpRequest, obj: Puzzle | None = None) -> list[Any]:
        return list(library.WORDS)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        puzzle = context["original"]
        context |= {"title": "Draw a puzzle", "subtitle": None, "form": context["adminform"].form}
        context["drawing"] = context["form"].keeps_drawing or (
            "board" in context["form"].fields
            and not context["form"].is_overtaken
            and _may_draw(request, puzzle)
        )
        if day := _day_asked_for(request):
            context |= {"for_day": day, "for_daily": schedule.daily_on(day)}
        if puzzle:
            context |= _status(request, puzzle) | {
                "title": str(puzzle),
                "changes": history.of(Puzzle, puzzle.pk),
            }
        if context["drawing"]:
            day = daily.date if (daily := context.get("daily")) else day
            context |= {"week": recipes.week(), "weekday": day.weekday() if day else None}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Puzzle, form: CreditForm, change: bool) -> None:
        if form.new_board or set(library.WORDS) & set(form.changed_data):
            library.save(staff(request), obj, form.new_board, timezone.now())
        if form.new_board:
            wake(verify_pending)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> list[dict[str, Any]]:
        if add:
            return [{"added": {}}]
        fields = [name for name in library.WORDS if name in form.changed_data]
        fields += ["board"] if form.new_board else []
        return [{"changed": {"fields": fields}}] if fields else []

    def response_add(
        self, request: HttpRequest, obj: Puzzle, *args: Any, **kw: Any
    ) -> HttpResponse:
        return _after_saving(request, obj)

    def response_change(self, request: HttpRequest, obj: Puzzle) -> HttpResponse:
        return _after_saving(request, obj)

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        puzzle = self.get_object(request, object_id)
        reason = puzzle and library.why_locked(puzzle, timezone.now())
        if reason and self.has_delete_permission(request):
            messages.error(request, f"This puzzle can no longer be deleted. {reason}")
            return redirect("admin:puzzles_puzzle_change", object_id)
        return super().delete_view(request, object_id, extra_context)

    def has_delete_permission(self, request: HttpRequest, obj: Puzzle | None = None) -> bool:
        is_locked = obj is not None and library.why_locked(obj, timezone.now())
        return not is_locked and super().has_delete_permission(request, obj)

    def get_deleted_objects(
        self, objs: Sequence[Puzzle] | QuerySet[Puzzle], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        # Django would count test plays and future days as reasons to refuse.
        going, locked = [], []
        for puzzle in objs:
            daily = library.daily_of(puzzle)
            going.append(
                f"{puzzle}, leaving {long_date(daily.date)} open" if daily else str(puzzle)
            )
            going += [f"Its place in “{board.pack}”" for board in puzzle.pack_boards.listed()]
            if reason := library.why_locked(puzzle, timezone.now()):
                locked.append(f"{puzzle}: {reason}")
        return going, {"puzzles": len(objs)}, set(), locked

    def delete_model(self, request: HttpRequest, obj: Puzzle) -> None:
        if daily := library.daily_of(obj):
            history.log_days(request, {daily.date: f"Deleted “{obj}”."})
        library.delete(obj, timezone.now())

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        for puzzle in queryset:
            self.delete_model(request, puzzle)


def status_panel(request: HttpRequest, pk: int) -> HttpResponse:
    context = _status(request, _puzzle(pk))
    return HttpResponse(render_to_string("admin/desk/puzzle_status.html", context, request))


@base.action
def reveal(request: HttpRequest, pk: int) -> None:
    previews.record(staff(request), [_puzzle(pk).key], timezone.now())


@base.action
def test_play(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(library.start_test(staff(request), _puzzle(pk), timezone.now()))


@base.action
@transaction.atomic
def retry(request: HttpRequest, pk: int) -> None:
    puzzle = _puzzle(pk)
    library.retry(puzzle)
    history.log(request, [puzzle], "Sent for verification again.")
    wake(verify_pending)


def _puzzle(pk: int) -> Puzzle:
    if puzzle := Puzzle.objects.library().filter(pk=pk).first():
        return puzzle
    raise Missing("That puzzle is no longer there.")


def _after_saving(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    drafts.report_saved(request, f"Saved “{puzzle}”.")
    url = reverse("admin:puzzles_puzzle_change", args=[puzzle.pk])
    day = _day_asked_for(request)
    return redirect(f"{url}?day={day}" if day else url)


def _may_draw(request: HttpRequest, puzzle: Puzzle | None) -> bool:
    return puzzle is None or (
        staff(request).has_perm("puzzles.change_puzzle")
        and not library.why_locked(puzzle, timezone.now())
        and puzzle.key in base.Boards.on_page(request, [puzzle]).shown
    )


def _day_asked_for(request: HttpRequest) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(request.GET.get("day", ""))
    return None


def _status(request: HttpRequest, puzzle: Puzzle) -> dict[str, Any]:
    now, daily = timezone.now(), library.daily_of(puzzle)
    return {
        "puzzle": puzzle,
        "boards": base.Boards.on_page(request, [puzzle]),
        "daily": daily,
        "misfit": daily and not daily.number and misfits.on(daily.date, puzzle),
        "locked": library.why_locked(puzzle, now),
        "is_example": puzzle.key in EXAMPLE_KEYS,
        "is_a_packs": puzzle.key in schedule.pack_keys(),
        "packs": [board.pack for board in puzzle.pack_boards.listed().select_related("pack")],
        "suggested_day": _day_asked_for(request) or planning.day_for(puzzle, now),
        "tomorrow": days.date_at(now) + days.ONE_DAY,
        "worker_is_alive": workers.is_recent(workers.last_seen(), now),
    }
