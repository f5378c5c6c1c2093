"""Who takes part in divisions, and the tier that each holds."""

from collections.abc import Collection

from django.db.models import Q
from django.db.models.functions import Coalesce

from puzzles.models.divisions import PlayerTier, Tier
from puzzles.players.models import Player


def _taking_part(path: str) -> Q:
    """The one definition of who takes part. `path` leads from the queried model to the player."""
    is_listed = Q(**{f"{path}{flag}": False for flag in ("is_guest", "is_hidden", "is_pupil")})
    return is_listed & ~Q(**{f"{path}division_tier__opted_out": True})


# For a query of any model that has a player.
PLAYER_TAKES_PART = _taking_part("player__")
PLAYERS_TIER = Coalesce("player__division_tier__tier", Tier.SPARK.value)


def takes_part(player: Player) -> bool:
    return bool(tiers_of([player.pk]))


def tiers_of(player_ids: Collection[int]) -> dict[int, int]:
    """The tiers of those among these players who take part."""
    players = Player.objects.filter(_taking_part(""), pk__in=player_ids)
    return dict(players.values_list("pk", Coalesce("division_tier__tier", Tier.SPARK.value)))


def record_of(player: Player | None) -> PlayerTier:
    """The player's tier and choice, which are kept while they do not take part."""
    stored = PlayerTier.objects.filter(player=player).first() if player else None
    return stored or PlayerTier(tier=Tier.SPARK, opted_out=False)
