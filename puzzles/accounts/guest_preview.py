"""What a guest's play would add to an account and cost it, for the player to read first."""

from collections.abc import Iterator
from copy import copy
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext

from puzzles.accounts import guests
from puzzles.core import days, player_hooks
from puzzles.core.player_hooks import MergeEffects
from puzzles.models import Attempt
from puzzles.players.models import Player
from puzzles.standings import ranking
from puzzles.standings.streaks import Streaks, streaks_of


def effects_of_merge(guest: Player, account: Player, now: datetime) -> MergeEffects:
    described = [_dailies(guest, account, now)] + [
        feature.describe_merge(guest, account, now)
        for feature in player_hooks.registered()
        if feature.describe_merge
    ]
    return MergeEffects(
        adds=[line for effects in described for line in effects.adds],
        costs=[line for effects in described for line in effects.costs],
    )


@transaction.atomic
def effects_of_sign_up(guest: Player, now: datetime) -> MergeEffects:
    """The same, for an account that is made just to ask and then rolled back."""
    account = Player.objects.create(username=f"new:{guest.pk}")
    effects = effects_of_merge(guest, account, now)
    costs = [*effects.costs, *_closed_solves(guest, now)]
    transaction.set_rollback(True)
    return MergeEffects(effects.adds, costs)


def _closed_solves(guest: Player, now: datetime) -> Iterator[str]:
    """The solves that would have ranked with an account, and now cannot."""
    closed = guest.attempts.filter(daily__date__lt=days.oldest_open_date(now))
    if count := closed.filter(ranking.EARNS_A_RANK).count():
        yield ngettext(
            "%(count)d solve will earn no rank or points, even in a league. Its day has closed.",
            "%(count)d solves will earn no rank or points, even in a league. "
            "Their days have closed.",
            count,
        ) % {"count": count}


@transaction.atomic
def _dailies(guest: Player, account: Player, now: datetime) -> MergeEffects:
    """The merge is made and then rolled back, so this cannot disagree with the real one."""
    dailies = list(guest.attempts.firsts().values_list("pk", flat=True))
    others = guest.attempts.filter(daily=None).count()
    before = streaks_of(account, now)
    # A copy, because deleting a row clears its instance's key.
    guests.merge(copy(guest), account, now)
    after = streaks_of(account, now)
    firsts = account.attempts.firsts().filter(pk__in=dailies)
    effects = MergeEffects(
        adds=list(_adds(firsts, len(dailies), others, before, after)),
        costs=list(_costs(firsts, before, after, now)),
    )
    transaction.set_rollback(True)
    return effects


def _adds(
    firsts: QuerySet[Attempt], dailies: int, others: int, before: Streaks, after: Streaks
) -> Iterator[str]:
    for attempt in firsts.filter(ranked=True).select_related("daily").order_by("started_at"):
        yield ngettext(
            "A solve of %(daily)s is ranked, for %(count)d point.",
            "A solve of %(daily)s is ranked, for %(count)d points.",
            attempt.points,
        ) % {"daily": attempt.daily, "count": attempt.points}
    if after.current > before.current:
        yield gettext("Your streak grows from %(before)d to %(after)d.") % {
            "before": before.current,
            "after": after.current,
        }
    if unranked := firsts.filter(ranked=False).count():
        yield ngettext(
            "%(count)d daily joins your history, with no rank or points.",
            "%(count)d dailies join your history, with no rank or points.",
            unranked,
        ) % {"count": unranked}
    if replays := dailies - firsts.count():
        yield ngettext(
            "%(count)d daily that you have played yourself is kept as a replay. Yours stands.",
            "%(count)d dailies that you have played yourself are kept as replays. Yours stand.",
            replays,
        ) % {"count": replays}
    if others:
        yield ngettext(
            "%(count)d other board is added.", "%(count)d other boards are added.", others
        ) % {"count": others}


def _costs(
    firsts: QuerySet[Attempt], before: Streaks, after: Streaks, now: datetime
) -> Iterator[str]:
    if after.current < before.current:
        yield gettext("Your streak falls from %(before)d to %(after)d, for good.") % {
            "before": before.current,
            "after": after.current,
        }
    elif after.rest_days < before.rest_days:
        yield gettext("Your rest days fall from %(before)d to %(after)d.") % {
            "before": before.rest_days,
            "after": after.rest_days,
        }
    still_open = firsts.filter(daily__date__gte=days.oldest_open_date(now), daily__voided_at=None)
    for attempt in still_open.select_related("daily", "puzzle").order_by("started_at"):
        if cost := _cost_of_taking_on(attempt):
            yield cost % {"daily": attempt.daily, "count": attempt.score}


def _cost_of_taking_on(attempt: Attempt) -> str | None:
    """An account has one ranked try at a daily, and the guest's attempt would be it."""
    if attempt.state == Attempt.State.GIVEN_UP:
        return gettext("%(daily)s was given up here, so you could no longer play it for a rank.")
    if attempt.assisted:
        return gettext(
            "%(daily)s was played with help here, so you could no longer earn a rank on it."
        )
    if not attempt.has_ended:
        return gettext("%(daily)s was begun here. You would carry on with its moves and its clock.")
    if attempt.over_par:
        return ngettext(
            "%(daily)s was solved here in %(count)d move, over par. That score would stay.",
            "%(daily)s was solved here in %(count)d moves, over par. That score would stay.",
            attempt.score,
        )
    return None
