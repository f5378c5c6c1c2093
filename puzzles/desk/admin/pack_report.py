"""The page that shows where people stop in a pack."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from puzzles.core.errors import Missing
from puzzles.desk.admin import base, pack_actions
from puzzles.desk.insights import pack_report


def report_page(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        pack = pack_actions.pack_at(pk)
    except Missing as error:
        return base.show_instead(request, error.detail)
    return base.page(
        request,
        "pack_report",
        f"Report on {pack}",
        pack=pack,
        report=pack_report.report_on(pack, timezone.now()),
        days_away=pack_report.STOPPED_AFTER.days,
    )
