"""Making a race, and all that only its host may do."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext

from puzzles.core import locks
from puzzles.core.errors import Conflict, Invalid, Missing, Withheld
from puzzles.core.screening import clean_public_label
from puzzles.models import Puzzle
from puzzles.models.league import League
from puzzles.models.races import MAX_NAME_LENGTH, Race, RaceBoard, Racer
from puzzles.models.runs import Run
from puzzles.players.models import Player
from puzzles.races import changes, choosing, codes, joining, recording
from puzzles.runs import progress

MIN_SECONDS = 10
MAX_SECONDS = 3600
COUNTDOWN = timedelta(seconds=5)
# A request can read the clock first and get the lock second. It then finds its twin's times a
# little in the future, and must not take them for ones that it should bring forward.
OVERTAKING = timedelta(seconds=2)
CHALLENGE_LASTS = timedelta(days=30)
FURTHEST_START = timedelta(days=30)


def check_timing(seconds: int | None, starts_at: datetime | None, now: datetime) -> None:
    """`create` checks this too. Call it earlier to refuse before the slow making of boards."""
    if seconds is not None and not MIN_SECONDS <= seconds <= MAX_SECONDS:
        # Translators: the limits are always 10 seconds and 60 minutes.
        detail = gettext("The time limit is %(seconds)d seconds to %(minutes)d minutes.")
        raise Invalid(
            "bad_seconds", detail % {"seconds": MIN_SECONDS, "minutes": MAX_SECONDS // 60}
        )
    if starts_at is None:
        return
    if seconds is None:
        raise Invalid(
            "bad_start", gettext("A challenge opens at once, so it takes no starting time.")
        )
    if starts_at <= now:
        raise Invalid("bad_start", gettext("That starting time has already passed."))
    if starts_at > now + FURTHEST_START:
        detail = ngettext(
            "A race can start at most %(count)d day from now.",
            "A race can start at most %(count)d days from now.",
            FURTHEST_START.days,
        )
        raise Invalid("bad_start", detail % {"count": FURTHEST_START.days})


@transaction.atomic
def create(
    host: Player,
    choice: choosing.Choice,
    now: datetime,
    *,
    seconds: int | None = None,
    name: str = "",
    starts_at: datetime | None = None,
    league: League | None = None,
    key: str = "",
) -> Race:
    """With no `seconds`, a challenge. The same `key` gives the same race, until that one ends."""
    if host.is_guest:
        raise Withheld("needs_account", gettext("Hosting a race or a challenge needs an account."))
    check_timing(seconds, starts_at, now)
    locks.lock_player(host)
    if league:
        _hold_league(league.pk)
        joining.own_league(host, league.pk)
    request_key = changes.digest(key)
    earlier = host.hosted_races.filter(request_key=request_key).last() if key else None
    if earlier and earlier.state_at(now) != Run.State.ENDED:
        return earlier
    ends_at = None
    if seconds is None:
        starts_at, ends_at = now, now + CHALLENGE_LASTS
    elif starts_at:
        starts_at = max(starts_at, now + COUNTDOWN)
        ends_at = starts_at + timedelta(seconds=seconds)
    return _save(
        choice,
        now,
        host=host,
        name=clean_public_label(name, MAX_NAME_LENGTH) if name.strip() else "",
        request_key=request_key,
        seconds=seconds,
        starts_at=starts_at,
        ends_at=ends_at,
        league=league,
        members_only=league is not None,
    )


def chose_boards(player: Player | None, race: Race) -> bool:
    return race.hand_picked and race.is_hosted_by(player)


def require_host(player: Player | None, race: Race) -> Player:
    if player is None or not race.is_hosted_by(player):
        raise Withheld("not_host", gettext("Only the host can do that."))
    return player


@transaction.atomic
def start(player: Player | None, race: Race, now: datetime) -> None:
    """Begin the countdown, ahead of any set time. Once it has begun, this changes nothing."""
    require_host(player, race)
    changes.hold(race)
    if race.seconds is None or (race.starts_at and race.starts_at <= now + COUNTDOWN + OVERTAKING):
        return
    joining.require_no_open_daily(race, now)
    race.starts_at = now + COUNTDOWN
    race.ends_at = race.starts_at + timedelta(seconds=race.seconds)
    changes.touch(race, "starts_at", "ends_at")
    # One query for the whole room. Each racer's attempts are made when they next ask.
    _open_runs(race).update(starts_at=race.starts_at, ends_at=race.ends_at)


@transaction.atomic
def end(player: Player | None, race: Race, now: datetime) -> None:
    """Bring the time limit forward to now."""
    require_host(player, race)
    changes.hold(race)
    if race.state_at(now + OVERTAKING) == Run.State.ENDED:
        return
    if race.state_at(now) == Run.State.WAITING:
        race.starts_at = race.ended_at = now
        _open_runs(race).update(starts_at=now)
    race.ends_at = now
    changes.touch(race, "starts_at", "ends_at", "ended_at")
    _open_runs(race).update(ends_at=now)


@transaction.atomic
def lock(player: Player | None, race: Race, now: datetime, locked: bool) -> None:
    require_host(player, race)
    changes.hold(race)
    if race.is_locked != locked:
        race.is_locked = locked
        changes.touch(race, "is_locked")
        recording.end_if_all_finished(race, now)


@transaction.atomic
def remove(player: Player | None, race: Race, now: datetime, racer_id: int) -> None:
    """Take someone off the table, and keep them out. It works after the end too."""
    require_host(player, race)
    racer = _hold_seat(race, racer_id)
    if racer.player_id == race.host_id:
        raise Conflict("is_host", gettext("The host cannot be removed."))
    if racer.removed_at is None:
        race.racers.filter(pk=racer_id).update(removed_at=now)
        changes.touch(race)
        recording.end_if_all_finished(race, now)
        if racer.run:
            progress.abandon(racer.run, now)


@transaction.atomic
def readmit(player: Player | None, race: Race, now: datetime, racer_id: int) -> None:
    """Undo `remove`, here and in every rematch since. Doing it twice is harmless."""
    require_host(player, race)
    racer = _hold_seat(race, racer_id)
    if racer.removed_at is None:
        return
    joining.seat_again(racer, race, now)
    while race.rematch and racer.player_id:
        race = race.rematch
        changes.hold(race)
        if later := race.racers.filter(player=racer.player_id).exclude(removed_at=None).first():
            joining.seat_again(later, race, now)


def _hold_seat(race: Race, racer_id: int) -> Racer:
    """Lock the racer's player and then the race, and read the seat."""
    seat = race.racers.filter(pk=racer_id)
    locks.lock_players([pk for pk in seat.values_list("player", flat=True) if pk])
    changes.hold(race)
    racer = seat.first()
    if racer is None:
        raise Missing(gettext("That player is not in this race."))
    return racer


def rematch(player: Player | None, race: Race, now: datetime) -> Race:
    """A race like this one, on fresh boards. Making them is slow: hold no transaction."""
    host = require_host(player, race)
    if race.state_at(now) != Run.State.ENDED:
        raise Conflict("not_ended", gettext("A rematch can be made once this one has ended."))
    if race.rematch:
        return race.rematch
    choice = choosing.like(race, now)
    with transaction.atomic():
        room = race.racers.exclude(player=None).defer("plays").order_by("pk")
        locks.lock_player(host, along_with=list(room.values_list("player", flat=True)))
        _hold_league(race.league_id)
        changes.hold(race)
        if race.rematch_id:
            return Race.objects.get(pk=race.rematch_id)
        if race.members_only and not joining.is_member(host, race.league_id):
            raise Missing(
                gettext("This was for a group that you are no longer in, so it has no rematch.")
            )
        again = create(host, choice, now, seconds=race.seconds, name=race.name, league=race.league)
        again.is_locked = race.is_locked and race.is_live
        again.save(update_fields=["is_locked"])
        joining.bring_along(list(room), again, now)
        race.rematch = again
        changes.touch(race, "rematch")
    return again


def _hold_league(league_id: UUID | None) -> None:
    """Lock the league, so that it is not deleted while a race is being made for it."""
    if league_id:
        League.objects.held().filter(pk=league_id).first()


def _open_runs(race: Race) -> QuerySet[Run]:
    return Run.objects.filter(racer__race=race, ended_at=None)


def _save(choice: choosing.Choice, now: datetime, **fields: Any) -> Race:
    race = Race(
        board_count=len(choice.puzzles),
        difficulty=choice.difficulty,
        hand_picked=choice.hand_picked,
        pack_title=choice.pack_title,
        created_at=now,
        **fields,
    )
    while race.pk is None:
        race.code = codes.new_code()
        try:
            with transaction.atomic():
                race.save()
        except IntegrityError:
            if not Race.objects.filter(code=race.code).exists():
                raise
    RaceBoard.objects.bulk_create(
        RaceBoard(race=race, number=number, puzzle=puzzle)
        for number, puzzle in enumerate(Puzzle.objects.bulk_create(choice.puzzles), 1)
    )
    return race
