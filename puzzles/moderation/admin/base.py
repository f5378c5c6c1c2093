"""What the moderators' two admin pages share: actions that ask for a reason first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst

from puzzles.moderation import verdicts
from puzzles.players.models import Player
from puzzles.web.identity import staff

# Each is listed on the page that asks for the reason, for a person to check.
MOST_AT_ONCE = 200


@dataclass(frozen=True)
class Verdict:
    verb: str
    done: str
    effect: str
    # Takes the moderator, the ids and the reason, and returns how many changed.
    apply: Callable[[Player, list[Any], str], int]
    needs_reason: bool = True


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=verdicts.MAX_REASON_LENGTH,
        widget=forms.TextInput({"class": "vTextField", "autofocus": True}),
    )


class ModeratedAdmin(admin.ModelAdmin[Any]):
    change_form_template = "moderation/change_form.html"
    show_full_result_count = False
    permission: str
    noun: str
    verdicts: tuple[Verdict, ...]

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

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        return super().get_action_choices(request, [("", "Choose one")])

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        subject = context["original"]
        if subject and self.has_moderate_permission(request):
            context["verdicts"] = self.verdicts_for(subject)
        return super().render_change_form(request, context, *args, **kwargs)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        # Django would hand the database whatever was ticked.
        try:
            for ticked in request.POST.getlist(ACTION_CHECKBOX_NAME):
                self.opts.pk.clean(ticked, None)
        except ValidationError:
            raise BadRequest from None
        return super().response_action(request, queryset)

    def moderate_view(self, request: HttpRequest, object_id: str, verb: str) -> HttpResponse:
        if not self.has_moderate_permission(request):
            raise PermissionDenied
        subject = self.get_object(request, object_id)
        verdict = {each.verb: each for each in self.verdicts}.get(verb)
        if subject is None or verdict is None:
            raise Http404
        back = reverse(
            f"admin:{self.opts.app_label}_{self.opts.model_name}_change", args=[subject.pk]
        )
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
            ids = [subject.pk for subject in subjects]
            count = verdict.apply(staff(request), ids, form.cleaned_data["reason"])
            report = f"{verdict.done} {count} {self.noun}{pluralize(count)}."
            if skipped := len(ids) - count:
                report += f" It did not apply to {skipped}."
            messages.add_message(request, messages.WARNING if skipped else messages.SUCCESS, report)
            return HttpResponseRedirect(back)
        context = self.admin_site.each_context(request) | {
            "title": f"{verdict.verb.capitalize()} {self.noun}{pluralize(len(subjects))}",
            "opts": self.opts,
            "verdict": verdict,
            "subjects": subjects,
            "selection": ACTION_CHECKBOX_NAME,
            "form": form,
            "back": back,
        }
        return TemplateResponse(request, "moderation/reason.html", context)
