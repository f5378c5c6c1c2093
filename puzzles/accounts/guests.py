"""Bringing what a guest played into an account."""

from datetime import datetime

from django.db import transaction

from puzzles.core import days, locks
from puzzles.models import Attempt
from puzzles.players.models import Player
from puzzles.standings import ranking


@transaction.atomic
def merge(guest: Player, account: Player, now: datetime) -> None:
    locks.lock_players([guest.pk, account.pk])
    firsts = guest.attempts.filter(kind=Attempt.Kind.FIRST)
    already_played = account.attempts.filter(kind=Attempt.Kind.FIRST).values("daily")
    firsts.filter(daily__in=already_played).update(kind=Attempt.Kind.REPLAY, on_time=False)
    firsts.filter(daily__date__lt=days.oldest_open_date(now)).update(claimed_late=True)
    firsts.filter(daily__key__in=account.previews.values("key")).update(previewed=True)
    guest.attempts.update(player=account)
    guest.delete()
    ranking.refresh(account.attempts.all())
