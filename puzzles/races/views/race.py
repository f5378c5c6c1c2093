"""The page at /r/CODE. Its script does the joining, so a chat's link preview joins nobody."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from puzzles.core.errors import Withheld
from puzzles.models.races import MAX_NICKNAME_LENGTH, Race
from puzzles.models.runs import Run
from puzzles.play import warm_ups
from puzzles.races import nicknames
from puzzles.races.api.access import race_for
from puzzles.races.description import describe_for
from puzzles.web.decorators import View, sign_in_first
from puzzles.web.identity import current_account, current_player
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in
from puzzles.web.links import is_local


def page_of_race(view: Callable[..., HttpResponse]) -> View:
    """Pass the view a race in place of its code. A league's race asks visitors to sign in."""

    @wraps(view)
    @require_safe
    @never_cache
    def page(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        try:
            race = race_for(request, code)
        except Withheld:
            if current_account(request):
                raise
            return sign_in_first(request)
        return view(request, race, **arguments)

    return page


@runs_in(pools.BOARDS)
@ensure_csrf_cookie
@page_of_race
def race_page(request: HttpRequest, race: Race) -> HttpResponse:
    if request.path != race.get_absolute_url():
        return redirect(race)
    player, now = current_player(request), timezone.now()
    own = describe_for(player, race, now)
    context: dict[str, Any] = {
        "race": race,
        "setup": {"race": own, "warm_up": warm_ups.FIRST if race.is_live else None},
        "invitation": _invitation(race, now),
        "nickname": nicknames.account_name(player, race),
        "max_nickname": MAX_NICKNAME_LENGTH,
    }
    return render(request, "races/race.html", context | ways_in(request, race))


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    link = request.build_absolute_uri(race_for(request, code).get_absolute_url())
    response = HttpResponse(content_type="image/svg+xml")
    # Dark on white in either theme, as cameras expect.
    qr = segno.make_qr(link, error="m")
    qr.save(response, kind="svg", light="#fff", omitsize=True)  # type: ignore[arg-type]
    return response


def ways_in(request: HttpRequest, race: Race) -> dict[str, Any]:
    link = request.build_absolute_uri(race.get_absolute_url())
    return {
        "link": link,
        "join_address": request.get_host() + reverse("races").rstrip("/"),
        "is_local": is_local(link),
    }


def _invitation(race: Race, now: datetime) -> str:
    """The description in the link's preview."""
    if race.state_at(now) == Run.State.ENDED:
        return gettext("See the final table, everyone’s solves and how to find each solution.")
    if race.is_live:
        return gettext("Join the race: the same boards for everyone. All you need is a nickname.")
    if race.is_unbeatable:
        return gettext("I made every token white at par. Can you match that?")
    if race.score_to_beat:
        return ngettext(
            "I made every token white in %(count)d move. Can you beat that?",
            "I made every token white in %(count)d moves. Can you beat that?",
            race.score_to_beat,
        ) % {"count": race.score_to_beat}
    return gettext("Make every token white in the fewest moves, and see how you compare.")
