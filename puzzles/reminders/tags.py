from typing import Any

from django import template

from puzzles.models import Attempt
from puzzles.reminders import subscribing

register = template.Library()


@register.inclusion_tag("reminders/offer.html")
def reminder_offer(attempt: Attempt) -> dict[str, Any]:
    may_ask = attempt.on_time and not attempt.player.is_pupil
    return {"is_offered": may_ask and subscribing.is_worth_offering(attempt.player)}
