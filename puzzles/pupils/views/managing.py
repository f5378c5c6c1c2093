"""A class's list of pupils, and what a teacher does with them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.accounts import personal_data
from puzzles.core.errors import Conflict
from puzzles.models.league import Membership
from puzzles.models.pupils import Pupil
from puzzles.pupils import allowed, export, roster
from puzzles.pupils.forms import RenameForm
from puzzles.pupils.views.access import chosen, show, teacher_page
from puzzles.web import long_files
from puzzles.web.decorators import View
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, PUPIL_DOWNLOAD


@require_safe
@teacher_page
def pupils_page(request: HttpRequest, teacher: Membership) -> HttpResponse:
    pupils = list(roster.pupils_of(teacher.league))
    unseen = [pupil for pupil in pupils if pupil.player.last_login is None]
    return show(request, teacher, "list", pupils=pupils, unseen=unseen)


@limited(CHANGE)
@require_http_methods(["GET", "HEAD", "POST"])
@teacher_page
def pupil_page(request: HttpRequest, teacher: Membership, player_id: int) -> HttpResponse:
    pupil = roster.pupil_in(teacher.league, player_id)
    form = bound(RenameForm, request, name=pupil.name)
    if form.is_valid():
        with showing_refusals(form):
            roster.rename(teacher.player, teacher.league_id, player_id, form.cleaned_data["name"])
            return _done(request, teacher, gettext("The name is changed. The card still works."))
    return show(request, teacher, "pupil", pupil=pupil, form=form)


@limited(reads=PUPIL_DOWNLOAD)
@require_safe
@teacher_page
def data_file(request: HttpRequest, teacher: Membership, player_id: int) -> Any:
    pupil = roster.pupil_in(teacher.league, player_id)
    data = export.for_teacher(teacher.player, pupil.player, timezone.now())
    pieces = personal_data.as_json(data, DjangoJSONEncoder(ensure_ascii=False))
    response = long_files.response_of(pieces, "application/json")
    response["Content-Disposition"] = f'attachment; filename="pupil-{pupil.pk}.json"'
    return response


def _for_chosen_pupils(
    view: Callable[[HttpRequest, Membership, list[Pupil]], HttpResponse],
) -> View:
    @limited(CHANGE)
    @require_http_methods(["GET", "HEAD", "POST"])
    @teacher_page
    @wraps(view)
    def page(request: HttpRequest, teacher: Membership) -> HttpResponse:
        if pupils := chosen(request, teacher):
            return view(request, teacher, pupils)
        if request.method == "POST":
            return _done(request, teacher, gettext("Those pupils are no longer in this class."))
        return _done(request, teacher, gettext("Tick at least one pupil first."))

    return page


@_for_chosen_pupils
def move_page(request: HttpRequest, teacher: Membership, pupils: list[Pupil]) -> HttpResponse:
    others = list(roster.classes_of(teacher.player).exclude(pk=teacher.league_id))
    problem = ""
    if to := next((one for one in others if str(one.pk) == request.POST.get("to")), None):
        try:
            roster.move(teacher.player, teacher.league_id, _ids(pupils), to.pk, timezone.now())
        except Conflict as error:
            problem = error.detail
        else:
            moved = ngettext(
                "%(count)d pupil has moved to %(league)s.",
                "%(count)d pupils have moved to %(league)s.",
                len(pupils),
            )
            return _done(request, teacher, moved % {"count": len(pupils), "league": to})
    return show(request, teacher, "confirm/move", pupils=pupils, others=others, problem=problem)


@_for_chosen_pupils
def hand_over_page(request: HttpRequest, teacher: Membership, pupils: list[Pupil]) -> HttpResponse:
    if request.method != "POST":
        allowed.require_handover()
        return show(request, teacher, "confirm/hand_over", pupils=pupils)
    is_offered = "withdraw" not in request.POST
    roster.offer_accounts(teacher.player, teacher.league_id, _ids(pupils), is_offered=is_offered)
    if is_offered:
        return _done(request, teacher, gettext("The offer shows when they next use their card."))
    return _done(request, teacher, gettext("The offer is taken back."))


@_for_chosen_pupils
def delete_page(request: HttpRequest, teacher: Membership, pupils: list[Pupil]) -> HttpResponse:
    if request.method != "POST":
        return show(request, teacher, "confirm/delete", pupils=pupils)
    roster.delete(teacher.player, teacher.league_id, _ids(pupils), timezone.now())
    gone = ngettext("%(count)d account is deleted.", "%(count)d accounts are deleted.", len(pupils))
    return _done(request, teacher, gone % {"count": len(pupils)})


def _ids(pupils: list[Pupil]) -> list[int]:
    return [pupil.pk for pupil in pupils]


def _done(request: HttpRequest, teacher: Membership, message: str) -> HttpResponse:
    messages.info(request, message)
    return redirect("class_pupils", teacher.league_id)
