"""Only a superuser can make another, so the site always keeps one who can sign in."""

from collections.abc import Collection

from django.db import transaction

from puzzles.accounts import ways_in
from puzzles.core.errors import Conflict
from puzzles.players.models import Player


@transaction.atomic
def require_one_besides(player_ids: Collection[int]) -> None:
    """Refuse to take the power from these accounts, if nobody else would have it.

    Call it in the transaction that makes the change, so that two cannot each count on the other.
    """
    able = Player.objects.filter(
        ways_in.can_sign_in(), is_superuser=True, is_staff=True, is_active=True
    )
    if not able.filter(pk__in=player_ids).exists():
        return
    held = able.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True)
    if set(held) <= set(player_ids):
        raise Conflict(
            "only_superuser",
            "That would leave the site without a superuser. Make another account one first.",
        )
