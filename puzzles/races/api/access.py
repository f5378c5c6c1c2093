"""From a code in a request to its race. Every view that takes a code comes this way."""

from django.http import HttpRequest

from puzzles.core.errors import Missing
from puzzles.models.races import Race
from puzzles.races import changes, codes, joining
from puzzles.web.identity import current_player
from puzzles.web.limits import rates
from puzzles.web.limits.table import RACE_CODE


def race_for(request: HttpRequest, code: str) -> Race:
    """Wrong codes are rate-limited by address. The host and racers are exempt from the limit."""
    player, race = current_player(request), codes.race_with(code)
    if race and joining.is_insider(player, race):
        return race
    # Past the limit a right code is refused too. Otherwise guessing could simply go on.
    counters = RACE_CODE.spend(request)
    if race is None:
        raise Missing(str(changes.NO_SUCH_RACE))
    rates.refund(counters)
    joining.require_membership(player, race)
    return race
