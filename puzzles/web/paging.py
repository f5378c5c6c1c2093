"""Reading which page and which date a list was asked for."""

from datetime import date

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from puzzles.core.errors import Invalid


def requested_page(request: HttpRequest, count: int, size: int) -> Page[int]:
    """The nearest page that exists."""
    return Paginator(range(count), size).get_page(request.GET.get("page"))


def rows_before(page: Page[int]) -> int:
    return (page.number - 1) * page.paginator.per_page


def requested_date(request: HttpRequest) -> date | None:
    text = request.GET.get("date")
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise Invalid("bad_date", "Write the date as year-month-day, like 2027-02-03.") from None
