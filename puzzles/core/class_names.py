"""Pupils' names, for pages that only their class can open.

A pupil's `Player` has a stand-in for a name. A page that does not ask here shows that instead.
"""

from collections.abc import Iterable

from puzzles.models.league import League
from puzzles.models.pupils import Pupil
from puzzles.players.models import Player


def names_in(league: League) -> dict[int, str]:
    """By player id. A pupil who has moved to another class is no longer named in this one."""
    return dict(Pupil.objects.filter(league=league).values_list("player", "name"))


def reveal(league: League, players: Iterable[Player]) -> None:
    """Make `str(player)` the name that this class knows. It takes one query at most."""
    if pupils := [player for player in players if player.is_pupil]:
        known = names_in(league)
        for player in pupils:
            player.name_in_class = known.get(player.pk, "")


def name_in(league: League, player: Player) -> str:
    """A member's name as their teacher sees it. An ordinary account keeps its own."""
    reveal(league, [player])
    return str(player)


def reveal_to(viewer: Player | None, player: Player) -> None:
    """For a page outside the class, such as a profile, that one of the class is looking at."""
    if viewer and player.is_pupil:
        classes = League.objects.filter(
            pk__in=viewer.memberships.filter(left_at=None).values("league")
        )
        if league := classes.filter(pupils__player=player).first():
            reveal(league, [player])
