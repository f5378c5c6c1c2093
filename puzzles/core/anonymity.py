"""Players who are anonymous outside their leagues, and who may still know them."""

from django.utils.translation import gettext

from puzzles.core import permissions
from puzzles.models.league import Membership
from puzzles.players.models import Player

# What a table selects for `listed`, from a model that has a player.
LISTED_COLUMNS = ("player__username", "player", "player__stays_anonymous")


def choose(player: Player, anonymous: bool) -> None:
    Player.objects.filter(pk=player.pk).update(stays_anonymous=anonymous)
    player.stays_anonymous = anonymous


def accept_offer(player: Player, accepted: bool) -> None:
    """Passing the offer by changes nothing, so a form left open never gives a name away."""
    if accepted:
        choose(player, anonymous=True)


def may_know(viewer: Player | None, player: Player) -> bool:
    """Whether the viewer may have this player's name, profile and replays."""
    if not player.stays_anonymous or viewer == player:
        return True
    if viewer is None or viewer.is_guest:
        return False
    members = Membership.objects.current()
    shared = members.filter(
        player=player, league__in=members.filter(player=viewer).values("league")
    )
    return shared.exists() or is_moderator(viewer)


def listed(
    viewer: Player | None, name: str, player_id: int, is_anonymous: bool
) -> tuple[str, int | None]:
    """The name and id on a row of a public table.

    League mates are not told here, so that a table costs no query and is safe to show to a room.
    """
    if not is_anonymous:
        return name, player_id
    if viewer and (viewer.pk == player_id or (viewer.is_staff and is_moderator(viewer))):
        return name, player_id
    return gettext("Anonymous"), None


def is_moderator(viewer: Player) -> bool:
    return viewer.has_perm(permissions.HIDE) or viewer.has_perm(permissions.STRIKE)
