from typing import NamedTuple

from django import template

from puzzles.models import Attempt
from puzzles.training import record

register = template.Library()


class Retry(NamedTuple):
    is_cleared: bool
    # The rated attempt at another board that is still a miss, if there is one.
    next_miss: Attempt | None


@register.simple_tag
def retry_result(attempt: Attempt) -> Retry:
    misses = record.misses_of(attempt.player)
    following = misses.exclude(attempt__puzzle=attempt.puzzle_id).first()
    is_cleared = not misses.filter(attempt__puzzle=attempt.puzzle_id).exists()
    return Retry(is_cleared, following.attempt if following else None)
