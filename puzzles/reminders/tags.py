from typing import Any

from django import template

from puzzles.models import Attempt
from puzzles.reminders import subscribing

register = template.Library()


@register.inclusion_tag("reminders/offer.html")
def reminder_offer(attempt: Attempt) -> dict[str, Any]:
    return {"is_offered": attempt.on_time and subscribing.is_worth_offering(attempt.player)}
