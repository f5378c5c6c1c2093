"""A browser's guest at sign-in. Devices are shared, so their play may be someone else's."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlencode

from puzzles.accounts import guests
from puzzles.players.models import Player
from puzzles.web import identity
from puzzles.web.account_cookie import mark_of, note_guest_answer

_CHOICE = "tokenflip.guest_play"
_MET_GUEST = "tokenflip.met_guest"
_LEFT_OUT = "tokenflip.left_out"
_UNANSWERED = "guest_play_unanswered"
# The site's, the admin's and the API's.
_SIGN_IN_ROUTES = {"account_login", "account_signup", "account_choose_password", "login"}
_SIGN_IN_ROUTES |= {"account_passkey_login", "account_passkey_signup"}
_SIGN_IN_ROUTES |= {"account_provider", "socialaccount_signup"}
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
        choice = Choice.LEAVE if account.is_pupil else request.META.get(_CHOICE, Choice.KEEP)
        has_refused = _refusal(guest, account) in identity.notes_on(request, guest)
        if choice is Choice.ASK and not has_refused:
            ask(request)
        else:
            answer(request, guest, account, keep=choice is Choice.KEEP)


def ask(request: HttpRequest) -> None:
    request.session[_UNANSWERED] = True


def was_left_out(request: HttpRequest, guest: Player) -> bool:
    """Whether anyone on this browser has said that the guest's play is not theirs."""
    return bool(identity.notes_on(request, guest))


def _refusal(guest: Player, account: Player) -> str:
    """Stands for one account's "Leave it out", until the guest plays again. It names nobody."""
    answered = f"{mark_of(account)} {guest.last_played_at.timestamp()}"
    return salted_hmac(_LEFT_OUT, answered, algorithm="sha256").hexdigest()[:8]


def guest_in_question(request: HttpRequest) -> Player | None:
    if request.session.get(_UNANSWERED) and (guest := identity.session_guest(request)):
        return guest
    request.session.pop(_UNANSWERED, None)
    return None


def answer(request: HttpRequest, guest: Player, account: Player, *, keep: bool) -> None:
    """A guest who is left out stays with the browser, and is back once the account signs out."""
    if keep:
        add(request, guest, account)
    else:
        request.META[_LEFT_OUT] = _refusal(guest, account)
        request.session.pop(_UNANSWERED, None)
    request.META[_MET_GUEST] = True
    note_guest_answer(request, is_mine=keep)


def add(request: HttpRequest, guest: Player, account: Player) -> None:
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
            identity.remember_guest(request, response, request.META.get(_LEFT_OUT, ""))
        return response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        route = request.resolver_match
        # For the API too, so that no way of signing in takes a guest's play unless it says so.
        choose(request, Choice.ASK)
        if route is None or route.namespace == "api":
            return None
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
