"""Reading which page and which date a list was asked for."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from puzzles.core.errors import Invalid

_PAGES_COUNTED_AHEAD = 20
_MOST_ROWS = 10**9


def page_of(request: HttpRequest, items: Sequence[Any] | QuerySet[Any], size: int) -> Page[Any]:
    """The nearest page that exists, for partials/pager.html."""
    return Paginator(items, size).get_page(request.GET.get("page"))


def page_of_many(request: HttpRequest, items: QuerySet[Any], size: int) -> Page[Any]:
    """For a list that is dear to count. The pager gives no total while the end is far away."""
    wanted = requested_page(request, _MOST_ROWS, size).number
    counted = (wanted + _PAGES_COUNTED_AHEAD) * size
    page = page_of(request, items[:counted], size)
    page.is_open_ended = page.paginator.count == counted  # type: ignore[attr-defined]
    return page


def requested_page(request: HttpRequest, count: int, size: int) -> Page[int]:
    """For a table that fetches its own rows."""
    return page_of(request, range(count), size)


def rows_before(page: Page[int]) -> int:
    return (page.number - 1) * page.paginator.per_page


def requested_date(request: HttpRequest) -> date | None:
    text = request.GET.get("date")
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise Invalid("bad_date", _("Write the date as year-month-day, like 2027-02-03.")) from None
