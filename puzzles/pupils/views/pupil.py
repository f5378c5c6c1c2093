"""A pupil's own pages: signing in with a card, leaving, and taking the account over."""

from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from puzzles.pupils import codes, takeover
from puzzles.pupils.forms import CodeForm, TakeoverForm
from puzzles.pupils.views.access import code_page_of
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.identity import current_account
from puzzles.web.language import is_shipped
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, CODE_SIGN_IN, PASSWORD


@limited(CODE_SIGN_IN)
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def code_page(request: HttpRequest) -> HttpResponse:
    if is_shipped(language := request.GET.get("language", "")):
        translation.activate(language)
    form = bound(CodeForm, request)
    if form.is_valid():
        with showing_refusals(form):
            player = codes.holder_of(form.cleaned_data["code"])
            login(request, player)
            return redirect("pupil_account" if player.pupil.is_offered else player.pupil.league)
    return render(request, "pupils/code.html", {"form": form, "account": current_account(request)})


@limited(CHANGE)
@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    """A guest's session is kept, as it is the only key to their history."""
    account = current_account(request)
    onward = code_page_of(account.pupil.league) if account and account.is_pupil else "class_code"
    if account:
        logout(request)
    return redirect(onward)


@limited(PASSWORD)
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def account_page(request: HttpRequest) -> HttpResponse:
    player = current_account(request)
    if player is None or not player.is_pupil:
        return redirect("class_code")
    form = bound(TakeoverForm, request)
    if form.is_valid():
        with showing_refusals(form):
            takeover.take(player, form.cleaned_data["name"], form.cleaned_data["new_password"])
            logout(request)
            messages.success(
                request, gettext("The account is yours. Sign in with your new name and password.")
            )
            return redirect("account_login")
    return render(request, "pupils/account.html", {"form": form, "pupil": player.pupil})
