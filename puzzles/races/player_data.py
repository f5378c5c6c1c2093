from datetime import datetime
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext, ngettext

from puzzles.core.player_hooks import MergeEffects, PlayerData
from puzzles.models import Attempt
from puzzles.models.races import Race, Racer, RacerQuerySet
from puzzles.players.models import Player
from puzzles.races import changes, joining, pruning, recording
from puzzles.runs import progress


def _move_seats(guest: Player, account: Player, now: datetime) -> None:
    """If both joined one race, keep the account's seat, unless it has made no press yet."""
    for race in changes.hold_all(Race.objects.filter(pk__in=guest.seats.values("race"))):
        seat = race.racers.get(player=guest)
        own = race.racers.filter(player=account).first()
        if own:
            dropped = own if _gives_way(own, seat) else seat
            dropped.delete()
            if dropped.run:
                progress.abandon(dropped.run, now)
        if seat.pk:
            seat.player = account
            seat.is_ranked = joining.may_rank(account, race)
            seat.save(update_fields=["player", "is_ranked"])
        changes.touch(race)
        recording.end_if_all_finished(race, now)


def _gives_way(own: Racer, guests: Racer) -> bool:
    if own.removed_at or guests.removed_at or own.lane:
        return False
    return not Attempt.objects.filter(run_board__run__racer=own, score__gt=0).exists()


def _describe_merge(guest: Player, account: Player, now: datetime) -> MergeEffects:
    added, costs = 0, []
    for seat in _seats(guest).present():
        race = seat.race
        named = {"race": race, "nickname": seat.nickname}
        own = race.racers.filter(player=account).first()
        if own and not _gives_way(own, seat):
            costs.append(
                gettext("Your account is already in “%(race)s”, so %(nickname)s leaves its table.")
                % named
            )
            continue
        added += 1
        if not joining.may_rank(account, race):
            costs.append(
                gettext("You chose or made boards of “%(race)s”, so %(nickname)s loses its rank.")
                % named
            )
    sentence = ngettext(
        "%(count)d race or challenge is added.", "%(count)d races or challenges are added.", added
    )
    return MergeEffects(adds=[sentence % {"count": added}] if added else [], costs=costs)


def _withdraw(player: Player, now: datetime) -> None:
    """Delete their results. Races that they host remain, except lobbies with no start time."""
    theirs = Race.objects.filter(Q(host=player) | Q(pk__in=player.seats.values("race")))
    for race in changes.hold_all(theirs):
        race.racers.filter(player=player).delete()
        changes.touch(race)
        recording.end_if_all_finished(race, now)
    pruning.delete(player.hosted_races.filter(starts_at=None))
    player.hosted_races.update(score_to_beat=None)


def _seats(player: Player) -> RacerQuerySet:
    return Racer.objects.filter(player=player).select_related("race").order_by("race")


def _download(player: Player) -> dict[str, Any]:
    return {
        "races_hosted": [_race(race) for race in player.hosted_races.order_by("pk")],
        "races_joined": [
            _race(seat.race)
            | {
                "nickname": seat.nickname,
                "joined_at": seat.joined_at,
                "removed_at": seat.removed_at,
                "run": seat.run_id,
                "boards": [
                    {"points": points, **play}
                    for points, play in zip(seat.lane, seat.plays, strict=True)
                ],
            }
            for seat in _seats(player)
        ],
    }


def _race(race: Race) -> dict[str, Any]:
    return {
        "code": race.code,
        "name": race.name,
        "live": race.is_live,
        "created_at": race.created_at,
        "starts_at": race.starts_at,
        "ends_at": race.ends_at,
    }


PLAYER_DATA = PlayerData(
    (Race, Racer),
    attempt_ended=recording.count_board,
    merge_guest=_move_seats,
    describe_merge=_describe_merge,
    before_deletion=_withdraw,
    download=_download,
)
