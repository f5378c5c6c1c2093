from collections.abc import Callable
from datetime import time

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from puzzles.core import site
from puzzles.core.errors import Invalid
from puzzles.reminders import calendar_file, subscribing
from puzzles.web.identity import GUEST_KEY, current_player

DEVICE_KEY = "reminder_device"
HOURS = {str(hour): time(hour) for hour in range(24)}
USUAL_HOUR = "18"


@require_safe
@never_cache
@ensure_csrf_cookie
def reminder_page(request: HttpRequest) -> HttpResponse:
    context = {"player": current_player(request), "hours": HOURS, "usual_hour": USUAL_HOUR}
    return render(request, "reminders/page.html", context)


@require_safe
@never_cache
def calendar(request: HttpRequest) -> HttpResponse:
    if (hour := request.GET.get("hour", USUAL_HOUR)) not in HOURS:
        raise Invalid("bad_hour", gettext("The hour must be a whole number from 0 to 23."))
    home = request.build_absolute_uri("/")
    return HttpResponse(
        calendar_file.daily_event(site.name(), home, int(hour), timezone.now()),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="daily-puzzle.ics"'},
    )


class VisitMiddleware:
    """Reminders stop for someone who stays away, so opening any page counts as coming back."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response, session = self.get_response(request), request.session
        is_page = response.status_code == 200 and "text/html" in response.get("Content-Type", "")
        # Reading an untouched session would make an impersonal page vary by cookie.
        if is_page and request.method == "GET" and session.accessed:
            player_id = session.get(SESSION_KEY) or session.get(GUEST_KEY)
            if player_id:
                device, sign_in = session.get(DEVICE_KEY, ""), session.get(HASH_SESSION_KEY)
                subscribing.note_visit(int(player_id), device, sign_in)
        return response
