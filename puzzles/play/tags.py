from datetime import date
from typing import Any

from django import template
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import pgettext_lazy

from puzzles.boards import picture_boards
from puzzles.boards.drawings import DRAWINGS
from puzzles.core import days
from puzzles.models import Puzzle
from puzzles.play import archive
from puzzles.players.models import Player

register = template.Library()

# In Arabic and Chinese, every weekday's name begins with the same letter.
_INITIALS = (
    pgettext_lazy("one letter for Monday", "M"),
    pgettext_lazy("one letter for Tuesday", "T"),
    pgettext_lazy("one letter for Wednesday", "W"),
    pgettext_lazy("one letter for Thursday", "T"),
    pgettext_lazy("one letter for Friday", "F"),
    pgettext_lazy("one letter for Saturday", "S"),
    pgettext_lazy("one letter for Sunday", "S"),
)


@register.inclusion_tag("partials/results_calendar.html")
def results_calendar(player: Player | None, month: date, public: bool = False) -> dict[str, Any]:
    now = timezone.now()
    return {
        "month": month,
        "today": days.date_at(now),
        "weekdays": WEEKDAYS_ABBR.values(),
        "weeks": archive.month_of_results(player, month, now, public=public),
        "public": public,
    }


@register.filter
def picture_name(puzzle: Puzzle) -> str:
    key = picture_boards.picture_of(puzzle.board)
    return str(DRAWINGS[key].name) if key else ""


@register.filter
def weekday_initial(day: date) -> str:
    return str(_INITIALS[day.weekday()])
