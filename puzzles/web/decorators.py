from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from puzzles.web.identity import current_account

View = Callable[..., HttpResponse]


def sign_in_first(request: HttpRequest, way_back: str = "") -> HttpResponse:
    """They come back to this address, unless given another."""
    if request.method == "POST":
        messages.info(
            request, _("You are signed out, so nothing was changed. Sign in to try again.")
        )
    return redirect_to_login(way_back or request.get_full_path())


def account_page(view: View) -> View:
    """Hands the view the signed-in player. Anyone else signs in first, and comes back."""

    @wraps(view)
    @never_cache
    def page(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not (account := current_account(request)):
            return sign_in_first(request)
        return view(request, account, **arguments)

    return page
