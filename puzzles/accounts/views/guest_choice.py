"""A browser's guest at sign-in. Devices are shared, so their play may be someone else's."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode

from puzzles.accounts import guests
from puzzles.players.models import Player
from puzzles.web import identity

_CHOICE = "tokenflip.guest_play"
_MET_GUEST = "tokenflip.met_guest"
_UNANSWERED = "guest_play_unanswered"
# The site's, the admin's and the API's.
_SIGN_IN_ROUTES = {"account_login", "account_signup", "account_choose_password", "login"}
_NEVER_INTERRUPTED = {"account_guest_play", "account_logout", "healthz"}
# A browser fetches these by itself.
_NEVER_INTERRUPTED |= {"manifest", "offline", "service_worker"}


class Choice(Enum):
    KEEP = auto()
    LEAVE = auto()
    ASK = auto()


def choose(request: HttpRequest, choice: Choice) -> None:
    """Say what is to become of the guest's play, should this request sign in."""
    request.META[_CHOICE] = choice


def meet_guest(request: HttpRequest, account: Player) -> None:
    """At sign-in. Code that signs someone in away from any page has nobody to ask."""
    if guest := identity.session_guest(request):
        request.META[_MET_GUEST] = True
        choice = request.META.get(_CHOICE, Choice.KEEP)
        if choice is Choice.ASK:
            request.session[_UNANSWERED] = True
        else:
            answer(request, guest, account, keep=choice is Choice.KEEP)


def guest_in_question(request: HttpRequest) -> Player | None:
    if request.session.get(_UNANSWERED) and (guest := identity.session_guest(request)):
        return guest
    request.session.pop(_UNANSWERED, None)
    return None


def answer(request: HttpRequest, guest: Player, account: Player, *, keep: bool) -> None:
    """A guest who is left out stays with the browser, and is back once the account signs out."""
    if keep:
        guests.merge(guest, account, timezone.now())
        del request.session[identity.GUEST_KEY]
    request.session.pop(_UNANSWERED, None)


class GuestChoiceMiddleware:
    """Puts the question before the first page after a sign-in, whichever form made it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        route = request.resolver_match
        if _MET_GUEST in request.META or (route and route.url_name in _SIGN_IN_ROUTES):
            identity.remember_guest(request, response)
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        route = request.resolver_match
        if route is None or route.namespace == "api":
            return None
        choose(request, Choice.ASK)
        if (
            request.method == "GET"
            and route.url_name not in _NEVER_INTERRUPTED
            # Spares nearly every page a look at the session.
            and identity.GUEST_COOKIE in request.COOKIES
            and request.session.get(_UNANSWERED)
            and request.user.is_authenticated
        ):
            onward = urlencode({"next": request.get_full_path()})
            return redirect(f"{reverse('account_guest_play')}?{onward}")
        return None
