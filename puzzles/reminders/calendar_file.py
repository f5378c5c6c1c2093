"""A daily event with an alarm, as iCalendar (RFC 5545)."""

import re
from datetime import UTC, datetime

from django.utils.translation import gettext

from puzzles.core import days

_LINE_BYTES = 75


def daily_event(site_name: str, site_url: str, hour: int, now: datetime) -> str:
    title = _text(gettext("Play today’s puzzle on %(site)s") % {"site": site_name})
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Token Flip//Daily reminder//EN",
        "BEGIN:VEVENT",
        # The same for every hour, so that a second file replaces the first.
        f"UID:{_text(site_url)}daily-reminder",
        f"DTSTAMP:{now.astimezone(UTC):%Y%m%dT%H%M%SZ}",
        # With no time zone, the hour is that of wherever the player is.
        f"DTSTART:{days.date_at(now):%Y%m%d}T{hour:02}0000",
        "DURATION:PT10M",
        "RRULE:FREQ=DAILY",
        "TRANSP:TRANSPARENT",
        f"SUMMARY:{title}",
        f"DESCRIPTION:{_text(site_url)}",
        f"URL:{site_url}",
        "BEGIN:VALARM",
        "ACTION:DISPLAY",
        f"DESCRIPTION:{title}",
        "TRIGGER:PT0S",
        "END:VALARM",
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return "".join(f"{_folded(line)}\r\n" for line in lines)


def _text(words: str) -> str:
    return re.sub(r"([\\;,])", r"\\\1", " ".join(words.split()))


def _folded(line: str) -> str:
    parts = [""]
    for character in line:
        if len((parts[-1] + character).encode()) > _LINE_BYTES:
            parts.append(" ")
        parts[-1] += character
    return "\r\n".join(parts)
