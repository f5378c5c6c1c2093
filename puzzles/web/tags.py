"""Formats and small pieces that many pages share."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext, pgettext

from puzzles.core import days, reasons
from puzzles.core.wording import left_to_right
from puzzles.models import Puzzle
from puzzles.models.abuse import NameReset
from puzzles.models.site import SiteDetails
from puzzles.standings.streaks import streaks_of
from puzzles.web.identity import current_account, current_player
from puzzles.web.navigation import NAVIGATION, tab_of
from puzzles.web.private_site import shuts_out

register = template.Library()
register.filter("worded_reason", reasons.worded)


@dataclass(frozen=True)
class Bar:
    label: str
    value: int
    marked: bool = False
    # How much of the value is drawn in a second colour.
    part: int = 0
    # Written in place of the value.
    text: str = ""


@register.inclusion_tag("partials/header.html", takes_context=True)
def site_header(context: template.Context) -> dict[str, Any]:
    request: HttpRequest | None = context.get("request")
    header: dict[str, Any] = {
        "navigation": NAVIGATION,
        "request": request,
        "this_site": context.get("this_site"),
        "may_sign_up": context.get("may_sign_up"),
        "is_shut_out": context.get("is_shut_out"),
    }
    if request is not None and hasattr(request, "user"):
        player = current_player(request)
        place, route = (
            context.get("nav_tab") or tab_of(request.path_info),
            request.resolver_match,
        )
        header |= {
            "player": player,
            "streaks": streaks_of(player, timezone.now()),
            "place": place,
            "is_its_page": route is not None and route.view_name == place,
            "way_back": _way_back(request),
        }
    return header


@register.simple_tag(takes_context=True)
def announcement(context: template.Context) -> str:
    details: SiteDetails | None = context.get("this_site")
    if not details or not details.announces_on(days.date_at(timezone.now())):
        return ""
    if shuts_out(details, context.get("request")):
        return ""
    return render_to_string("partials/announcement.html", {"this_site": details})


@register.simple_tag(takes_context=True)
def name_reset_notice(context: template.Context) -> str:
    request: HttpRequest | None = context.get("request")
    account = current_account(request) if request and hasattr(request, "user") else None
    if account is None or (reset := NameReset.awaiting_a_name(account)) is None:
        return ""
    said = {"name": account.username, "reason": reasons.worded(reset.reason)}
    return render_to_string("partials/name_reset.html", said)


def _way_back(request: HttpRequest) -> str:
    """The query that returns someone to this page after signing in or up."""
    on_account_page = request.path.startswith("/accounts/")
    here = request.GET.get("next", "/") if on_account_page else request.get_full_path()
    return "" if here == "/" else f"?{urlencode({'next': here})}"


@register.inclusion_tag("partials/bar_chart.html")
def bar_chart(
    bars: Sequence[Bar], label: str, marked_as: str = "", least_scale: int = 1
) -> dict[str, Any]:
    """The tallest bar fills the chart, unless it is below `least_scale`."""
    tallest = max([least_scale, *(bar.value for bar in bars)])

    def height(value: int) -> int:
        # Even one in a million shows as a sliver.
        return max(3, round(100 * value / tallest)) if value else 0

    columns = [
        (bar, height(bar.value), 100 - height(bar.value), 100 - height(bar.part)) for bar in bars
    ]
    # Translators: Read out after the bar of a chart that holds the reader's own result.
    marked_as = marked_as or pgettext("own bar", "you")
    return {"columns": columns, "label": label, "marked_as": marked_as}


@register.simple_tag
def countdown(moment: datetime) -> str:
    """The time left, which the browser keeps fresh and restates in the reader's own time."""
    return format_html(
        '<time data-countdown datetime="{}">{}</time>',
        moment.isoformat(),
        # Translators: Follows "Next puzzle" or the like, until a script shows the time left.
        gettext("at %(time)s UTC") % {"time": moment.astimezone(UTC).strftime("%H:%M")},
    )


@register.filter
def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def against_par(over: int) -> str:
    return left_to_right(f"+{over}") if over else pgettext("result", "Par")


@register.filter
def invitation(puzzle: Puzzle) -> str:
    """What a link to a daily unfurls with: only what is public before Play."""
    return gettext(
        "%(difficulty)s, %(width)s×%(height)s, par %(par)s. "
        "Can you make every token white in the fewest moves?"
    ) % {
        "difficulty": puzzle.get_difficulty_display(),
        "width": puzzle.width,
        "height": puzzle.height,
        "par": puzzle.par,
    }
