"""The language of each answer: the account's, then the browser's, then the site's."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

from puzzles.core import rows
from puzzles.models.league import League
from puzzles.players.models import Player
from puzzles.web.vanishing import caller_of


def is_shipped(language: str) -> bool:
    return any(language == code for code, _ in settings.LANGUAGES)


def choice_in_browser(request: HttpRequest) -> str:
    """What someone who was not signed in picked here, if anything."""
    choice = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return choice if is_shipped(choice) else ""


def language_of_browser(request: HttpRequest) -> str:
    accepted = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
    return choice_in_browser(request) or _first_shipped(accepted) or settings.SITE_LANGUAGE


@lru_cache(maxsize=200)
def _first_shipped(accepted: str) -> str:
    for language, priority in parse_accept_lang_header(accepted):
        if priority:
            with suppress(LookupError):
                return translation.get_supported_language_variant(language)
    return ""


def use_language_of_account(request: HttpRequest) -> None:
    if stays_english(request) or not _has_session(request):
        return
    account = request.user
    if isinstance(account, Player) and (language := account.language or _of_class(account)):
        translation.activate(language)


def _of_class(account: Player) -> str:
    if not account.is_pupil:
        return ""
    return League.objects.filter(pupils=account.pk).values_list("language", flat=True).first() or ""


def _has_session(request: HttpRequest) -> bool:
    return settings.SESSION_COOKIE_NAME in request.COOKIES


def stays_english(request: HttpRequest) -> bool:
    """The desk does, and so does the API for a program that asks for no language."""
    path = request.path_info
    return path.startswith("/admin/") or (
        path.startswith("/api/v1/") and "HTTP_ACCEPT_LANGUAGE" not in request.META
    )


class LanguageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if stays_english(request):
            response, language = self.get_response(request), settings.LANGUAGE_CODE
        else:
            translation.activate(language_of_browser(request))
            try:
                response, language = self.get_response(request), translation.get_language()
            finally:
                translation.deactivate()
            if response.status_code < 400:
                _note_language(request, language)
        if not response.get("Content-Type", "").startswith("image/"):
            response.headers.setdefault("Content-Language", language)
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> None:
        # The health check must answer for itself when the database is away.
        if request.path_info != "/healthz":
            use_language_of_account(request)


def _note_language(request: HttpRequest, language: str) -> None:
    """Mail and reminders have no browser to ask, so they follow the last page that was read."""
    player = caller_of(request) if _has_session(request) else None
    if player and not player.language and player.language_in_use != language:
        rows.update(Player, player.pk, last_language=language)
