"""Dates as people and spreadsheets spell them. One that has two readings is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta
from enum import StrEnum

from django.utils.dates import MONTHS

from solver.formats.records import ValueProblem, shortened


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


AMBIGUOUS_DATE = "ambiguous_date"

_LONGEST = 60
_SERIAL_ZERO = date(1899, 12, 30)
_TIME = re.compile(
    r"[t\s,]+(?P<clock>\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?)\s*(?:[ap]m)?"
    r"\s*(?P<zone>z|utc|gmt|[+-]\d\d(?::?\d\d)?)?\Z"
)
_FILLER = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|of|the)\b"
    r"|(?<=\d)(?:st|nd|rd|th)\b|[-–−/.,'年月日]"
)

Parts = tuple[str, str, str]


def read_date(value: object, order: DateOrder | None) -> date:
    text = unicodedata.normalize("NFKC", str(value)[:_LONGEST]).casefold().strip()
    if time := _TIME.search(text):
        if time["zone"] and time["clock"].strip("0:."):
            raise ValueProblem(
                f"The date {shortened(value)} has a time and a zone, so could mean either of "
                "two days. Write the day alone, such as 2031-12-25."
            )
        text = text[: time.start()]
    if re.fullmatch(r"[2-9][0-9]{4}(\.[0-9]+)?", text):
        # What a spreadsheet keeps in a date's cell, and saves once the format is lost.
        return _SERIAL_ZERO + timedelta(days=int(text[:5]))
    readings = sorted({day for parts in _orders(text, order) if (day := _date(*parts))})
    if len(readings) > 1:
        options = " or ".join(f"{day.day} {MONTHS[day.month]} {day.year}" for day in readings)
        raise ValueProblem(
            f"The date {shortened(value)} could be {options}. Say whether the file's dates "
            f"are day-first or month-first, or write it like {readings[-1]}.",
            AMBIGUOUS_DATE,
        )
    if not readings:
        kind = f"{order} date" if order and _orders(text, None) != _orders(text, order) else "date"
        raise ValueProblem(
            f"{shortened(value)} is not a {kind}. Write the year, month and day: 2031-12-25."
        )
    return readings[0]


def _orders(text: str, order: DateOrder | None) -> list[Parts]:
    """Each way that the text could be a year, a month and a day."""
    if re.fullmatch(r"[0-9]{8}", text):
        return [(text[:4], text[4:6], text[6:])]
    words = re.findall(r"[0-9]+|[^0-9\s]+", _FILLER.sub(" ", text))
    if len(words) != 3:
        return []
    first, second, third = words
    if first.isalpha():
        return [(third, _month(first), second)]
    if len(first) == 4:
        return [(first, _month(second) if second.isalpha() else second, third)]
    if second.isalpha():
        return [(third, _month(second), first)]
    by_order = {
        DateOrder.DAY_FIRST: (third, second, first),
        DateOrder.MONTH_FIRST: (third, first, second),
    }
    return [by_order[order]] if order else [*by_order.values(), (first, second, third)]


def _month(word: str) -> str:
    matches = (number for number, name in MONTHS.items() if name.casefold().startswith(word))
    return str(next(matches, "")) if len(word) >= 3 else ""


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) in (2, 4) and len(day) <= 2:
        with suppress(ValueError):
            return date(int(year if len(year) == 4 else f"20{year}"), int(month), int(day))
    return None
