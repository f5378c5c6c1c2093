from typing import Any

from allauth.account.signals import user_signed_up
from django.conf import settings
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from puzzles.core import rows
from puzzles.core.errors import Invalid
from puzzles.players.models import Player
from puzzles.web.identity import current_account
from puzzles.web.language import choice_in_browser, is_shipped
from puzzles.web.limits.declaring import unlimited
from puzzles.web.way_back import referring_page


@unlimited("it sets a cookie, or one field of the caller's own row")
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def picker(request: HttpRequest) -> HttpResponse:
    account = current_account(request)
    if request.method == "POST":
        return _pick(request, account)
    came_from = referring_page(request)
    context = {
        "languages": settings.LANGUAGES,
        "has_chosen": (account and account.language) or choice_in_browser(request),
        "is_pupil": account and account.is_pupil,
        "way_back": came_from if came_from not in (None, request.path) else "/",
    }
    return render(request, "languages/picker.html", context)


def _pick(request: HttpRequest, account: Player | None) -> HttpResponse:
    """An empty choice goes back to the browser's language, or the class's."""
    language, way_back = request.POST.get("language", ""), request.POST.get("next", "")
    if language and not is_shipped(language):
        raise Invalid("bad_language", gettext("The site does not have that language."))
    is_local = way_back.startswith("/") and url_has_allowed_host_and_scheme(way_back, None)
    response = redirect(way_back if is_local else "/")
    # An account's choice stays off the device, where it would reach the next person.
    if account:
        rows.update(Player, account.pk, language=language)
    if language and not account:
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            language,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            samesite="Lax",
        )
    elif not language:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
    return response


@receiver(user_signed_up)
def _keep_choice(request: HttpRequest, user: Player, **_: Any) -> None:
    """Not on signing in, since on a shared device the choice may be someone else's."""
    if choice := choice_in_browser(request):
        user.language = choice
        rows.save(user, "language")
