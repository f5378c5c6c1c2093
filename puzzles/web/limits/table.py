"""Every rate limit. An address's share is sized for a class of 40, or a race of 200."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_noop

from puzzles.core import bearer
from puzzles.players.names import name_key
from puzzles.web.limits import pools
from puzzles.web.limits.rates import HOUR, MINUTE, Limit, Rate, address

SENT_NAME = "tokenflip.sent_name"


def caller(request: HttpRequest) -> str:
    """One browser or script. It can pose as another, so a rate for its address always follows."""
    cookies = request.COOKIES
    return (
        _token(request)
        or cookies.get(settings.SESSION_COOKIE_NAME)
        or cookies.get(settings.CSRF_COOKIE_NAME, "")
    )


def account(request: HttpRequest) -> str:
    return _token(request) or (f"player {request.user.pk}" if request.user.pk else "")


def name(request: HttpRequest) -> str:
    """The name typed into the site's sign-in form or the admin's, or sent to the API."""
    if SENT_NAME in request.META:
        return name_key(request.META[SENT_NAME])
    is_admin = request.resolver_match and request.resolver_match.namespace == "admin"
    return name_key(request.POST.get("username" if is_admin else "login", ""))


def name_at_address(request: HttpRequest) -> str:
    return f"{name(request)} {address(request)}"


def _token(request: HttpRequest) -> str:
    secret = bearer.secret_in(request.headers.get("Authorization", ""))
    # Pages take no tokens, so there one could only serve to get a fresh counter.
    is_api = request.resolver_match and request.resolver_match.namespace == "api"
    return f"token {secret}" if is_api and secret is not None else ""


SIGN_IN = Limit(
    gettext_noop("Too many tries at signing in."),
    (
        Rate(10, 5 * MINUTE, name_at_address, failures_only=True),
        Rate(200, 5 * MINUTE, address),
        # More than one address can use up, so that a lone guesser cannot lock the owner out.
        Rate(200, HOUR, name, failures_only=True),
    ),
    pools.PASSWORDS,
)
# An address's share lets each of 200 pupils mistype a few times.
CODE_SIGN_IN = Limit(
    gettext_noop("Too many tries at a code."),
    (
        Rate(20, 5 * MINUTE, caller, failures_only=True),
        Rate(1000, 5 * MINUTE, address, failures_only=True),
        Rate(3000, 5 * MINUTE, address),
    ),
    pools.BOARDS,
)
CARDS = Limit(
    gettext_noop("Too many new cards."),
    (Rate(240, HOUR, account), Rate(1200, HOUR, address)),
    pools.DESK,
)
PUPIL_DOWNLOAD = Limit(
    gettext_noop("Too many downloads for a class."),
    (Rate(240, HOUR, account), Rate(600, HOUR, address)),
    pools.DESK,
)
PASSWORD = Limit(
    gettext_noop("Too many password checks."),
    (Rate(10, 5 * MINUTE, account, failures_only=True), Rate(200, 5 * MINUTE, address)),
    pools.PASSWORDS,
)
SIGN_UP = Limit(gettext_noop("Too many sign-ups."), (Rate(200, HOUR, address),), pools.PASSWORDS)
RESET = Limit(
    gettext_noop("Too many password resets."), (Rate(5, HOUR, caller), Rate(60, HOUR, address))
)
CONFIRMATION = Limit(
    gettext_noop("Too many email confirmations."),
    (Rate(10, HOUR, account), Rate(200, HOUR, address)),
)
NEW_GUEST = Limit(gettext_noop("Too many new guests."), (Rate(300, HOUR, address),))
PRACTICE = Limit(
    gettext_noop("Too many new boards."),
    (Rate(30, MINUTE, caller), Rate(400, MINUTE, address)),
    pools.BOARDS,
)
HOMEWORK = Limit(
    gettext_noop("Too many homework boards."),
    (Rate(30, MINUTE, caller), Rate(1500, MINUTE, address)),
    pools.BOARDS,
)
OFFLINE_STOCK = Limit(
    gettext_noop("Too many stocks of boards."),
    (Rate(10, MINUTE, caller), Rate(200, MINUTE, address)),
    pools.SEARCHES,
)
SOLVE = Limit(
    gettext_noop("Too many boards to solve."),
    (Rate(60, MINUTE, caller), Rate(600, MINUTE, address)),
    pools.SEARCHES,
)
ANALYSIS = Limit(
    gettext_noop("Too many boards to analyse."),
    (Rate(300, MINUTE, caller), Rate(6000, MINUTE, address)),
    pools.BOARDS,
)
CHANGE = Limit(
    gettext_noop("Too many changes."), (Rate(60, MINUTE, caller), Rate(600, MINUTE, address))
)
NEW_RACE = Limit(
    gettext_noop("Too many new races."),
    (Rate(20, MINUTE, account), Rate(200, MINUTE, address)),
    pools.BOARDS,
)
JOIN_RACE = Limit(
    gettext_noop("Too many tries to join."),
    (Rate(30, MINUTE, caller), Rate(1500, MINUTE, address)),
    pools.BOARDS,
)
NEW_RACER = Limit(gettext_noop("Too many new racers."), (Rate(1500, HOUR, address),))
RACE_CODE = Limit(
    gettext_noop("Too many wrong race codes."),
    (
        Rate(15, 5 * MINUTE, caller, failures_only=True),
        Rate(150, 5 * MINUTE, address, failures_only=True),
    ),
)
CHAT_TEST = Limit(
    gettext_noop("Too many test posts."), (Rate(20, HOUR, account), Rate(120, HOUR, address))
)
REPORT = Limit(
    gettext_noop("Too many reports."), (Rate(20, HOUR, account), Rate(200, HOUR, address))
)
DOWNLOAD = Limit(
    gettext_noop("Too many downloads."),
    (Rate(10, HOUR, account), Rate(120, HOUR, address)),
    pools.DESK,
)
