"""What the moderators' two admin pages share: actions that ask for a reason first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from django import forms
from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import LogEntry
from django.contrib.admin.views.main import ChangeList
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from puzzles.core.errors import RuleError
from puzzles.models.abuse import MAX_REASON_LENGTH
from puzzles.players.models import Player
from puzzles.web.identity import staff
from puzzles.web.staff import drafts
from puzzles.web.staff.model_admin import StaffAdmin

# Each is listed on the page that asks for the reason, for a person to check.
MOST_AT_ONCE = 200
MOST_EXPLAINED = 5
RECENT_CHANGES = 8


@dataclass(frozen=True)
class Verdict:
    verb: str
    done: str
    effect: str
    # Takes the moderator, the ids and the reason, and returns how many changed.
    apply: Callable[[Player, list[Any], str], int]
    needs_reason: bool = True
    # A moderator cannot do it for themselves.
    is_favour: bool = False
    # Offered as the reason is typed. The player reads these in their own language.
    standard_reasons: tuple[str, ...] = ()
    # What its button says, where the verb alone would not be clear.
    words: str = ""

    @property
    def label(self) -> str:
        return self.words or self.verb.capitalize()


class ReasonForm(drafts.DraftedForm, forms.Form):
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        widget=forms.TextInput(
            {"autofocus": True, "list": "standard-reasons", "autocomplete": "off"}
        ),
    )


class ModeratedAdmin(StaffAdmin[Any]):
    change_list_template = "moderation/list.html"
    object_history_template = "moderation/history.html"
    empty_value_display = ""
    show_full_result_count = False
    # Shorter than the fields' own names, so that the filters fit a phone.
    filter_titles: dict[str, str] = {}
    permission: str
    noun: str
    verdicts: tuple[Verdict, ...]

    def player_id_of(self, subject: Any) -> int:
        raise NotImplementedError

    def verdicts_for(self, subject: Any) -> list[Verdict]:
        """Those that can be passed on this object now."""
        raise NotImplementedError

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(self.permission)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_moderate_permission(request) or super().has_view_permission(request, obj)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.moderate_view)
        name = f"{self.opts.app_label}_{self.opts.model_name}_moderate"
        return [path("<str:object_id>/moderate/<slug:verb>/", view, name=name), *super().get_urls()]

    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        """Each is a button. Django lists deletion first, and it belongs last."""
        choices = super().get_action_choices(request, [])
        return sorted(choices, key=lambda choice: choice[0] == "delete_selected")

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        found = super().get_changelist_instance(request)
        for spec in found.filter_specs:
            spec.template = "moderation/filter.html"
            spec.title = self.filter_titles.get(str(spec.title), spec.title)
        return found

    def case_of(self, request: HttpRequest, subject: Any) -> dict[str, Any]:
        """What this object's own page shows."""
        raise NotImplementedError

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        subject = context["original"]
        if subject:
            changes = self._history([subject]).order_by("-pk")[:RECENT_CHANGES]
            context |= {"changes": changes, **self.case_of(request, subject)}
        if subject and self.has_moderate_permission(request):
            possible = self.verdicts_for(subject)
            is_own = self.player_id_of(subject) == request.user.pk
            context["verdicts"] = [one for one in possible if not (is_own and one.is_favour)]
            context["is_own_case"] = context["verdicts"] != possible
        return super().render_change_form(request, context, *args, **kwargs)

    def moderate_view(self, request: HttpRequest, object_id: str, verb: str) -> HttpResponse:
        if not self.has_moderate_permission(request):
            raise PermissionDenied
        subject = self.get_object(request, object_id)
        verdict = {each.verb: each for each in self.verdicts}.get(verb)
        if verdict is None:
            raise Http404
        if subject is None:
            return self._get_obj_does_not_exist_redirect(request, self.opts, object_id)
        back = reverse(
            f"admin:{self.opts.app_label}_{self.opts.model_name}_change", args=[subject.pk]
        )
        if request.GET.get("from") == "queue":
            back = reverse("admin:puzzles_report_changelist")
        chosen = self.get_queryset(request).filter(pk=subject.pk)
        return self.ask(request, chosen, verdict, back)

    def ask(
        self, request: HttpRequest, chosen: QuerySet[Any], verdict: Verdict, back: str = ""
    ) -> HttpResponse:
        """Show the form for the reason, or pass the verdict once the form has come back."""
        back = back or request.get_full_path()
        subjects = list(chosen[: MOST_AT_ONCE + 1])
        if len(subjects) > MOST_AT_ONCE:
            messages.error(request, f"Choose at most {MOST_AT_ONCE} {self.noun}s at a time.")
            return HttpResponseRedirect(back)
        form = ReasonForm(request.POST if "reason" in request.POST else None)
        form.fields["reason"].required = verdict.needs_reason
        if form.is_valid():
            try:
                self._pass(request, subjects, verdict, form.cleaned_data["reason"])
            except RuleError as error:
                messages.error(request, f"Nothing was changed. {error.detail}")
            return HttpResponseRedirect(back)
        context = self.admin_site.each_context(request) | {
            "title": verdict.words or f"{verdict.label} {self.noun}{pluralize(len(subjects))}",
            "opts": self.opts,
            "verdict": verdict,
            "subjects": subjects,
            "includes_own": staff(request).pk in map(self.player_id_of, subjects),
            "selection": ACTION_CHECKBOX_NAME,
            "form": form,
            "back": back,
            "draft_key": _draft_key(request, subjects, verdict),
        }
        return TemplateResponse(request, "moderation/reason.html", context)

    def _pass(
        self, request: HttpRequest, subjects: list[Any], verdict: Verdict, reason: str
    ) -> None:
        newest = LogEntry.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
        count = verdict.apply(staff(request), [subject.pk for subject in subjects], reason)
        report = f"{verdict.done} {count} {self.noun}{pluralize(count)}."
        saved = _draft_key(request, subjects, verdict)
        if count == len(subjects):
            messages.success(request, report, saved)
            return
        partly = f"{report} It did not apply to {len(subjects) - count}."
        messages.warning(
            request, partly if count else "That did not apply, so nothing was changed.", saved
        )
        # Another moderator may have been there first, with another reason.
        latest = {entry.object_id: entry for entry in self._history(subjects).order_by("pk")}
        earlier = [entry for entry in latest.values() if entry.pk <= newest]
        for entry in earlier[:MOST_EXPLAINED]:
            change = entry.get_change_message()
            messages.info(
                request, f"The last change to {entry.object_repr}, by {entry.user}: {change}"
            )

    def _history(self, subjects: list[Any]) -> QuerySet[LogEntry]:
        return LogEntry.objects.select_related("user").filter(
            content_type=ContentType.objects.get_for_model(self.model),
            object_id__in=[str(subject.pk) for subject in subjects],
        )


def _draft_key(request: HttpRequest, subjects: list[Any], verdict: Verdict) -> str:
    """A list's one address asks about any rows, and a reason is for those that it was typed for."""
    chosen = crc32(" ".join(sorted(str(subject.pk) for subject in subjects)).encode())
    return f"{drafts.key_of(request)}{verdict.verb}-{chosen}"


def state_badge(label: str, look: str = "") -> str:
    """`look` is one of the desk's states, such as approved or rejected."""
    return format_html('<span class="state {}">{}</span>', look, label)
