from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles.core.errors import Missing
from puzzles.daily import schedule
from puzzles.play import archive
from puzzles.web.identity import current_player


@require_safe
@never_cache
def archive_page(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    today = schedule.todays_daily(now)
    months = archive.months(now)
    names = [f"{month:%Y-%m}" for month in months]
    wanted = request.GET.get("month") or names[-1]
    if wanted not in names:
        raise Missing(gettext("The archive has no puzzles for that month."))
    index = names.index(wanted)
    context = {
        "player": current_player(request),
        "month": months[index],
        "earlier": months[index - 1] if index else None,
        "later": months[index + 1] if wanted != names[-1] else None,
        "is_first_day": today.number == 1,
    }
    return render(request, "play/archive.html", context)
