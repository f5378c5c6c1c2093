"""The list of packs, and the page where one is described, arranged and published."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone

from puzzles.daily import schedule
from puzzles.desk.admin import base, history, pack_actions, pack_report, pack_transfer
from puzzles.desk.curation import YEARS_AHEAD
from puzzles.models import Puzzle
from puzzles.models.candidates import Batch
from puzzles.models.packs import Pack, PackBoard
from puzzles.packs import curve, editing, opening
from puzzles.web.paging import page_of
from puzzles.web.staff import drafts
from puzzles.web.staff.conflicts import ConflictCheckedForm

PACKS_PER_PAGE = 24
CHANGES_SHOWN = 10

_USABLE = ~Q(review=Puzzle.Review.REJECTED)


class PackForm(ConflictCheckedForm[Pack]):
    class Meta:
        model = Pack
        fields = ["title", "description"]
        widgets: dict[str, forms.Widget] = {"description": forms.Textarea({"rows": 3})}

    def clean_description(self) -> str:
        return " ".join(self.cleaned_data["description"].split())


class StoredPackForm(PackForm):
    class Meta(PackForm.Meta):
        fields = [*PackForm.Meta.fields, "opens_on", "opens_daily"]
        labels = {"opens_daily": "Open one board a day"}
        help_texts = {"opens_on": "Once it is published, players have it from this day."}
        widgets = {
            "description": forms.Textarea({"rows": 3}),
            "opens_on": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        }

    def clean_opens_on(self) -> date | None:
        day: date | None = self.cleaned_data["opens_on"]
        if day and abs(day.year - opening.today().year) > YEARS_AHEAD:
            raise forms.ValidationError(f"Choose a day within {YEARS_AHEAD} years of today.")
        return day


class NewPackForm(PackForm):
    starts_from = dict.fromkeys(["title", "description", "batch"], "newest")

    batch = forms.ModelChoiceField(
        Batch.objects.filter(pk__in=Puzzle.objects.filter(_USABLE).values("batch")).order_by("-pk"),
        label="Boards",
        required=False,
        empty_label="I will pick them from the library",
        help_text="A batch of candidates gives every board that is not rejected, easiest first.",
    )
    # As in a request for candidates: it tells a form that is sent again from a new one.
    newest = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def sent_before(self) -> Pack | None:
        if (newest := self.cleaned_data["newest"]) is None:
            return None
        words = {name: self.cleaned_data[name] for name in ("title", "description")}
        wanted = set(self.puzzles())
        same_words = Pack.objects.filter(pk__gt=newest, **words)
        return next((pack for pack in same_words if not wanted or wanted & {*pack.puzzles()}), None)

    def puzzles(self) -> list[Puzzle]:
        batch = self.cleaned_data["batch"]
        return curve.easiest_first(batch.puzzles.filter(_USABLE)) if batch else []


@admin.register(Pack)
class PackAdmin(base.DeskAdmin[Pack]):
    change_form_template = "admin/desk/pack.html"
    form = StoredPackForm
    view_on_site = False

    def get_urls(self) -> list[URLPattern]:
        changes = {
            "pick": pack_actions.pick_page,
            "include": pack_actions.include,
            "remove": pack_actions.remove,
            "reorder": pack_actions.reorder,
            "publish": pack_actions.publish,
            "withdraw": pack_actions.withdraw,
        }
        own = [
            self.route("", packs_page, "pack_changelist", "view_pack"),
            self.route("add/", self.new_pack_page, "pack_add", "add_pack"),
            self.route("<int:pk>/test/", pack_actions.test_play, "pack_test", "view_pack"),
            self.route("<int:pk>/report/", pack_report.report_page, "pack_report", "view_pack"),
            self.route("<int:pk>/export/", pack_transfer.export, "pack_export", "view_pack"),
            *(
                self.route(f"<int:pk>/{name}/", view, f"pack_{name}", "change_pack")
                for name, view in changes.items()
            ),
        ]
        names = {route.name for route in own}
        return own + [route for route in super().get_urls() if route.name not in names]

    def new_pack_page(self, request: HttpRequest) -> HttpResponse:
        newest = Pack.objects.values_list("pk", flat=True).last() or 0
        initial = {"batch": request.GET.get("batch"), "newest": newest}
        form = NewPackForm(request.POST if request.method == "POST" else None, initial=initial)
        if not form.is_valid():
            return base.page(request, "pack_new", "Make a pack", form=form)
        with schedule.calendar_lock():
            if (pack := form.sent_before()) is None:
                title, description = form.instance.title, form.instance.description
                pack = editing.create(title, description, form.puzzles(), timezone.now())
                self.log_addition(request, pack, [{"added": {}}])
        drafts.report_saved(request, f"Made “{pack}”. Players see it once you publish it.")
        has_boards = pack.boards.exists()
        return redirect(f"admin:puzzles_pack_{'change' if has_boards else 'pick'}", pack.pk)

    def lock(self, object_id: str) -> None:
        # It is held until the request's own transaction ends.
        with schedule.calendar_lock():
            pass

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        # A form that was refused has left what was typed on its own copy.
        pack = pack_actions.pack_at(context["original"].pk)
        puzzles = pack.puzzles()
        removed = [
            board.puzzle for board in pack.boards.filter(position=None).select_related("puzzle")
        ]
        obstacles = editing.obstacles(puzzles, timezone.now())
        context |= {
            "title": str(pack),
            "subtitle": None,
            "form": context["adminform"].form,
            "pack": pack,
            "bars": (bars := curve.bars(puzzles)),
            "rows": [(bar.puzzle, bar.rank, obstacles.get(bar.puzzle)) for bar in bars],
            "obstacles": obstacles,
            "today": opening.today(),
            "last_opens_on": pack.day_of(len(puzzles) or 1),
            "seen_opening": pack_actions.opening_of(pack),
            "order": ",".join(str(puzzle.pk) for puzzle in puzzles),
            "removed": removed,
            "boards": (boards := _boards(request, puzzles + removed)),
            "hides_some": any(puzzle.key not in boards.shown for puzzle in puzzles + removed),
            "changes": history.of(Pack, pack.pk)[:CHANGES_SHOWN],
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Pack, form: PackForm, change: bool) -> None:
        # Each step reads the pack afresh, which drops what the form has put on it.
        opens_on, opens_daily = obj.opens_on, obj.opens_daily
        editing.describe(obj, obj.title, obj.description)
        editing.set_opening(obj, opens_on, opens_daily, timezone.now())

    def response_change(self, request: HttpRequest, obj: Pack) -> HttpResponse:
        drafts.report_saved(request, f"Saved “{obj}”.")
        return redirect("admin:puzzles_pack_change", obj.pk)

    def get_deleted_objects(
        self, objs: Sequence[Pack] | QuerySet[Pack], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        # Django would list every play, and ask for leave to delete it.
        going = [
            f"{pack}, with its report. Players keep their stars, and the library its puzzles."
            for pack in objs
        ]
        return going, {"packs": len(going)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Pack) -> None:
        with schedule.calendar_lock():
            obj.delete()


def packs_page(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Pack.objects.order_by("-pk"), PACKS_PER_PAGE)
    puzzles: defaultdict[int, list[Puzzle]] = defaultdict(list)
    for board in PackBoard.objects.listed().filter(pack__in=list(page)).select_related("puzzle"):
        puzzles[board.pack_id].append(board.puzzle)
    packs = [(pack, curve.bars(puzzles[pack.pk])) for pack in page]
    return base.page(request, "packs", "Packs", page=page, packs=packs, today=opening.today())


def _boards(request: HttpRequest, puzzles: list[Puzzle]) -> base.Boards:
    """Boards that players have in a pack can never be ranked, so they are always shown."""
    public = schedule.pack_keys()
    rest = base.Boards.on_page(request, [one for one in puzzles if one.key not in public])
    return base.Boards(rest.shown | public, rest.willing)
