"""Import, with a preview of every row, and export."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, LogEntry
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.http import content_disposition_header

from puzzles.core import days
from puzzles.core.errors import RuleError
from puzzles.core.queueing import wake
from puzzles.daily.tasks import verify_pending
from puzzles.desk import previews
from puzzles.desk.admin import base, history, pack_transfer
from puzzles.desk.admin.transfer_forms import PASTED, ExportForm, OptionsForm, SourceForm
from puzzles.desk.transfer import exporting, import_plan, importing, pack_files, uploads
from puzzles.desk.transfer.files.dates import AMBIGUOUS_DATE
from puzzles.desk.transfer.files.writing import FORMATS
from puzzles.desk.transfer.import_plan import Fate
from puzzles.models.upload import Upload
from puzzles.web.identity import staff
from puzzles.web.paging import page_of
from solver.formats.records import FileProblem

ROWS_PER_PAGE = 100

_READ_AGAIN = "Nothing was imported, because the options have changed. Check the rows again."


def urls(site: admin.AdminSite) -> list[URLPattern]:
    return [
        path("import/", site.admin_view(upload_file), name="puzzles_import"),
        path("import/<uuid:upload_id>/", site.admin_view(preview), name="puzzles_import_preview"),
        path("export/", site.admin_view(export), name="puzzles_export"),
    ]


def upload_file(request: HttpRequest) -> HttpResponse:
    _require(request, "add_puzzle", "view_daily")
    posted = request.POST if request.method == "POST" else None
    as_pack = "pack" in request.GET
    if as_pack:
        _require(request, "add_pack")
    form = SourceForm(posted, request.FILES or None)
    options = OptionsForm(posted, initial={"pack": as_pack})
    if form.is_valid() and options.is_valid():
        try:
            return _to_preview(
                request, form.source_name, form.read(), _options(form.source_name, posted)
            )
        except FileProblem as problem:
            form.add_error(None, str(problem))
    context = {"form": form, "options": options, "example_date": timezone.now() + timedelta(30)}
    title = "Import a pack" if as_pack else "Import puzzles"
    return base.page(request, "import", title, as_pack=as_pack, **context)


def preview(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    _require(request, "add_puzzle", "view_daily")
    upload = uploads.own_upload(staff(request), upload_id, timezone.now())
    if upload is None:
        messages.warning(request, "That file has been imported, or its preview has expired.")
        return redirect("admin:puzzles_import")
    if request.method == "POST":
        posted, typed = request.POST.copy(), pack_transfer.typed(request, upload)
        if posted.get("reread") in ("as_pack", "as_puzzles"):
            posted["pack"] = str(posted["reread"] == "as_pack")
        try:
            options = _options(upload.name, posted, upload.options)
            if "reread" not in request.POST:
                # The options come with the confirmation, so that none on screen is passed over.
                if "dates" not in request.POST or not options.has_changed():
                    return _confirm(request, upload)
                messages.warning(request, _READ_AGAIN)
            return _to_preview(request, upload.name, bytes(upload.source), options, typed)
        except (RuleError, FileProblem) as error:
            uploads.remember(upload, typed)
            messages.error(request, str(error))
            return redirect("admin:puzzles_import_preview", upload.pk)
    plan = import_plan.plan(uploads.entries_of(upload), timezone.now())
    context = _listing(request, plan) | {"options": _options(upload.name, None, upload.options)}
    if upload.options.get("pack"):
        context["new_pack"] = pack_transfer.ImportedPackForm(initial=upload.options)
        context["pack_problem"] = pack_files.size_problem(plan)
    return base.page(request, "import_preview", "Check the import", upload=upload, **context)


def export(request: HttpRequest) -> HttpResponse:
    _require(request, "view_puzzle", "view_daily")
    # A download costs ranks, so no mere link may start one.
    form = ExportForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return base.page(request, "export", "Export puzzles", form=form)
    now, extension = timezone.now(), form.cleaned_data["format"]
    puzzles = exporting.chosen(exporting.Scope(form.cleaned_data["only"]), now)
    previews.record(staff(request), (puzzle.key for puzzle in puzzles), now)
    name = f"token-flip-puzzles-{days.date_at(now)}.{extension}"
    return HttpResponse(
        FORMATS[extension].write(map(exporting.describe, puzzles)),
        content_type=FORMATS[extension].content_type,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _require(request: HttpRequest, *permissions: str) -> None:
    for permission in permissions:
        base.require(request, permission)


def _options(
    name: str, posted: QueryDict | None, initial: dict[str, Any] | None = None
) -> OptionsForm:
    form = OptionsForm(posted, initial=initial)
    return form.without_encoding() if name == PASTED else form


def _to_preview(
    request: HttpRequest,
    name: str,
    source: bytes,
    options: OptionsForm,
    typed: dict[str, str] | None = None,
) -> HttpResponse:
    base.cleaned(options)
    upload = uploads.keep(staff(request), name, source, options.options(), timezone.now())
    uploads.remember(upload, typed or {})
    return redirect("admin:puzzles_import_preview", upload.pk)


def _listing(request: HttpRequest, plan: import_plan.Plan) -> dict[str, Any]:
    counts = plan.counts
    shown = request.GET.get("show", Fate.REFUSED)
    tabs = [(fate.value, fate.label, counts[fate]) for fate in Fate if counts[fate]]
    if far := plan.misfits:
        tabs.append(("far", "Far from the recipe", len(far)))
    shown = shown if any(shown == name for name, _, _ in tabs) else "all"
    lines = far if shown == "far" else [one for one in plan.lines if shown in ("all", one.fate)]
    return {
        "plan": plan,
        "summary": importing.summary(plan),
        "far": len(far),
        "problems": counts[Fate.REFUSED],
        "asks_date_order": any(line.entry.problem_code == AMBIGUOUS_DATE for line in plan.lines),
        "changes": counts[Fate.NEW] + counts[Fate.SCHEDULED],
        "tabs": [("all", "All", len(plan.lines)), *tabs],
        "shown": shown,
        "page": page_of(request, lines, ROWS_PER_PAGE),
    }


@transaction.atomic
def _confirm(request: HttpRequest, upload: Upload) -> HttpResponse:
    entries = uploads.entries_of(upload)
    done = importing.apply(entries, timezone.now(), request.POST.get("plan", ""))
    if done.dailies:
        _require(request, "add_daily", "change_daily")
    source = f"Imported from {upload.name}"
    if done.puzzles:
        LogEntry.objects.log_actions(staff(request).pk, done.puzzles, ADDITION, f"{source}.")
    history.log_days(request, {one.date: f"{source}: {one.puzzle}." for one in done.dailies})
    following: HttpResponse = redirect("admin:puzzles_puzzle_changelist")
    if upload.options.get("pack"):
        following = pack_transfer.make(request, done, source)
    messages.success(request, f"Imported {upload.name}. {importing.summary(done.plan)}")
    upload.delete()
    wake(verify_pending)
    return following
