from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from puzzles.core.errors import Conflict, RuleError
from puzzles.lab.views import linked_board
from puzzles.models.submissions import MAX_TITLE_LENGTH
from puzzles.players.models import Player
from puzzles.submissions import following, sending
from puzzles.web.decorators import account_page, sign_in_first
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.identity import current_account, current_player
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import ANALYSIS, CHANGE, PRACTICE
from puzzles.web.paging import page_of

PAGE_SIZE = 20


class TitleForm(forms.Form):
    title = forms.CharField(
        label=gettext_lazy("Title"),
        max_length=MAX_TITLE_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )


@limited(PRACTICE, reads=ANALYSIS)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def send_page(request: HttpRequest) -> HttpResponse:
    """The address holds the board, as the lab's does, so that it lasts through a sign-in."""
    now, player = timezone.now(), current_player(request)
    account = current_account(request)
    if request.method == "POST" and account is None:
        return _sign_in_again(request)
    if not request.GET.get("board"):
        return redirect("lab")
    form = bound(TitleForm, request, title=request.GET.get("title"))
    context: dict[str, Any] = {"form": form, "account": account, "most": sending.MAX_WAITING}
    try:
        board = linked_board(request.GET)
        if account and form.is_valid():
            with showing_refusals(form):
                sending.send(account, board, form.cleaned_data["title"], now)
                messages.success(request, gettext("Sent. A curator’s answer will appear here."))
                return redirect("sent_boards")
        context["puzzle"] = puzzle = sending.examine(player, board, now)
        if account:
            sending.require_room(account, puzzle.key, now)
    except RuleError as refusal:
        context["problem"] = refusal.detail
    return render(request, "submissions/send.html", context)


def _sign_in_again(request: HttpRequest) -> HttpResponse:
    messages.info(
        request, gettext("You are signed out, so your board was not sent. Sign in to try again.")
    )
    query = request.GET.dict() | {"title": request.POST.get("title", "")[:MAX_TITLE_LENGTH]}
    return redirect_to_login(reverse("send_board", query=query))


@require_safe
@account_page
def sent_page(request: HttpRequest, player: Player) -> HttpResponse:
    page = page_of(request, following.sent_by(player), PAGE_SIZE)
    boards = [(one, following.published_daily(one), following.packs_with(one)) for one in page]
    return render(request, "submissions/sent.html", {"page": page, "boards": boards})


@limited(CHANGE)
@require_POST
def withdraw(request: HttpRequest, submission_id: int) -> HttpResponse:
    if (account := current_account(request)) is None:
        return sign_in_first(request, reverse("sent_boards"))
    try:
        sending.withdraw(account, submission_id, timezone.now())
    except Conflict as refusal:
        messages.error(request, refusal.detail)
    else:
        messages.success(request, gettext("Withdrawn. The curators no longer see it."))
    return redirect("sent_boards")
