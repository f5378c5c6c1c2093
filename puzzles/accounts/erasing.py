"""Erasing deleted players. A long history goes in batches, so that nobody's press waits for it."""

import uuid

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import SET_NULL, Model
from django.db.models.deletion import get_candidate_relations_to_delete

from puzzles.core import locks
from puzzles.models import Attempt
from puzzles.models.runs import Run
from puzzles.models.training import Encounter
from puzzles.players.models import Player

BATCH = 200
# The tables that grow with every board. An encounter goes with its attempt.
_HISTORY: tuple[type[Model], ...] = (Attempt, Encounter, Run)


def erase(player_ids: list[int]) -> None:
    """Call it with the players locked. If they played much, `erase_some` finishes the work."""
    if not Attempt.objects.filter(player__in=player_ids)[BATCH:].exists():
        Player.objects.filter(pk__in=player_ids).delete()
        return
    for relation in get_candidate_relations_to_delete(Player._meta):
        model, name = relation.related_model, relation.field.name  # type: ignore[attr-defined]
        if model not in _HISTORY:
            theirs = model._base_manager.filter(**{f"{name}__in": player_ids})  # type: ignore[union-attr]
            if relation.on_delete is SET_NULL:  # type: ignore[attr-defined]
                theirs.update(**{name: None})
            else:
                theirs.delete()
    for player_id in player_ids:
        # A whole new row, so that no field keeps anything personal and the name is free.
        Player(
            pk=player_id,
            username=f"gone:{uuid.uuid4().hex[:24]}",
            password=make_password(None),
            is_guest=True,
            is_active=False,
        ).save()


def erase_some() -> bool:
    """One batch of what deleted players have left, and whether there was any."""
    player = Player.objects.deleted().order_by("pk").first()
    if player is None:
        return False
    with transaction.atomic():
        locks.lock_players([player.pk])
        for history in (player.attempts, player.runs):
            if batch := list(history.values_list("pk", flat=True)[:BATCH]):
                history.model.objects.filter(pk__in=batch).delete()
                return True
        player.delete()
    return True
