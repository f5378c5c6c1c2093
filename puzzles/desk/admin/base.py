"""What the desk's pages have in common: permissions, refusals and the showing of boards."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Self, TypeVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.http import require_POST

from puzzles.core.errors import Invalid, Missing, RuleError
from puzzles.desk import previews
from puzzles.models import Puzzle
from puzzles.web.identity import staff
from puzzles.web.staff import returning
from puzzles.web.staff.fields import TickedField
from puzzles.web.staff.model_admin import StaffAdmin

View = Callable[..., HttpResponse]
M = TypeVar("M", bound=Model)

SHOW_BOARDS = "desk_shows_boards"


def require(request: HttpRequest, permission: str) -> None:
    # As on Django's own pages, whoever may change something may view it.
    enough = {permission, permission.replace("view_", "change_")}
    if not any(staff(request).has_perm(f"puzzles.{one}") for one in enough):
        raise PermissionDenied


def page(request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    context = {**admin.site.each_context(request), "title": title, **context}
    return TemplateResponse(request, f"admin/desk/{template}.html", context)


def go_back(request: HttpRequest) -> HttpResponse:
    """To the page that the form names, or else the one that it was on."""
    return HttpResponseRedirect(returning.previous_page(request))


def show_instead(request: HttpRequest, why: str) -> HttpResponse:
    """The list that this address belongs under, with a sentence."""
    messages.warning(request, why)
    return redirect(returning.current_tab(request))


def action(view: Callable[..., HttpResponse | None]) -> View:
    """A view behind a button. A refusal becomes a message on the page that it was pressed on."""

    @require_POST
    @wraps(view)
    def act(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments) or go_back(request)
        except Missing as error:
            # The page that the button was on has gone too.
            return show_instead(request, error.detail)
        except RuleError as error:
            messages.error(request, error.detail)
            return go_back(request)

    return act


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The form's values, or a refusal that names the first field at fault."""
    for name, errors in form.errors.items():
        label = form[name].label
        raise Invalid("bad_form", f"{label}: {errors[0]}" if label else str(errors[0]))
    return form.cleaned_data


class PuzzlesField(TickedField[Puzzle]):
    """Ticked puzzles of the library."""

    default_error_messages = {
        "required": "Tick at least one puzzle first.",
        "invalid_choice": "One of the puzzles is no longer there.",
    }

    def __init__(self, *, required: bool) -> None:
        super().__init__(Puzzle.objects.library(), label="", required=required)


@dataclass(frozen=True)
class Boards:
    """Which boards a page may draw. Templates draw none that is not in `shown`."""

    shown: set[str]
    willing: bool

    @classmethod
    def on_page(cls, request: HttpRequest, puzzles: Iterable[Puzzle | None]) -> Self:
        willing = bool(request.session.get(SHOW_BOARDS))
        keys = {puzzle.key for puzzle in puzzles if puzzle}
        shown = previews.disclose(staff(request), keys, timezone.now(), willing=willing)
        return cls(shown, willing)


@action
def switch_boards(request: HttpRequest) -> None:
    request.session[SHOW_BOARDS] = request.POST.get("show") == "yes"


class DeskAdmin(StaffAdmin[M]):
    def route(self, pattern: str, view: View, name: str, permission: str) -> URLPattern:
        """A custom view. Django's wrapper lets in any staff, so each names a permission too."""

        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            require(request, permission)
            return view(request, **arguments)

        return path(pattern, self.admin_site.admin_view(guarded), name=f"puzzles_{name}")
