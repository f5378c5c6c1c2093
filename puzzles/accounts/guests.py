"""Bringing what a guest played into an account."""

from datetime import datetime

from django.db import transaction

from puzzles.core import locks, player_hooks
from puzzles.players.models import Player


@transaction.atomic
def merge(guest: Player, account: Player, now: datetime) -> None:
    locks.lock_player(account, along_with=[guest.pk])
    for feature in player_hooks.registered():
        if feature.merge_guest:
            feature.merge_guest(guest, account, now)
    guest.delete()
