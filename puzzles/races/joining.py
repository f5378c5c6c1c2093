"""Who may look at a race, and taking a seat in it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext

from puzzles.core import days, locks, rows
from puzzles.core.errors import Conflict, Missing, Withheld
from puzzles.models import Daily
from puzzles.models.league import League, Membership
from puzzles.models.races import Race, Racer
from puzzles.models.runs import Run
from puzzles.models.submissions import Submission
from puzzles.players import names
from puzzles.players.models import Player
from puzzles.races import changes, nicknames, run_rules
from puzzles.runs import progress

# A room of 200, and some to spare for those who come back on another device.
MAX_RACERS = 250
MAX_CHALLENGERS = 1000
_RESENT_WITHIN = timedelta(minutes=10)


def seat_of(player: Player | None, race: Race) -> Racer | None:
    """The player's seat, even if the host has removed them."""
    return rows.find(Racer, race=race.pk, player=player.pk) if player else None


def is_member(player: Player | None, league_id: UUID | None) -> bool:
    memberships = Membership.objects.current()
    return player is not None and memberships.filter(league=league_id, player=player).exists()


def own_league(player: Player | None, league_id: UUID | None) -> League:
    """A non-member gets the same 404 as for a league that does not exist."""
    league = League.objects.filter(pk=league_id).first() if league_id else None
    if league is None or not is_member(player, league_id):
        raise Missing(gettext("There is no such league, cup or class of yours."))
    return league


def is_insider(player: Player | None, race: Race) -> bool:
    """Whether they host it or have joined it, and so know its code.

    A class's race names children, so it closes to anyone who leaves the class.
    """
    if race.league and race.league.is_class and not is_member(player, race.league_id):
        return False
    return race.is_hosted_by(player) or seat_of(player, race) is not None


def require_membership(player: Player | None, race: Race) -> None:
    if player and player.is_pupil and not is_member(player, race.league_id):
        raise Withheld("pupil", gettext("You can join only your own class’s races."))
    if race.members_only and not is_member(player, race.league_id):
        raise Withheld(
            "members_only",
            gettext("This is for the members of a league, cup or class. Sign in as one."),
        )


def admit(player: Player | None, race: Race, typed: str, now: datetime) -> str:
    """Check that they may join, and return their nickname. Call it before creating a guest."""
    require_membership(player, race)
    if race.state_at(now) == Run.State.ENDED:
        raise Conflict("ended", gettext("This has ended, so nobody can join."))
    if race.is_locked and not race.is_hosted_by(player):
        raise Withheld("locked", gettext("The host has locked this, so nobody else can join."))
    _require_room(race)
    require_no_open_daily(race, now)
    return nicknames.choose(player, race, typed)


def _require_room(race: Race) -> None:
    most = MAX_RACERS if race.is_live else MAX_CHALLENGERS
    if race.racers.present().count() >= most:
        detail = ngettext(
            "This is full. It holds %(count)s player.",
            "This is full. It holds %(count)s players.",
            most,
        )
        raise Conflict("full", detail % {"count": number_format(most, force_grouping=True)})


def require_no_open_daily(race: Race, now: datetime) -> None:
    """A curator may have scheduled one of its boards since it was made."""
    open_days = (days.oldest_open_date(now), days.date_at(now))
    keys = race.boards.values("puzzle__key")
    if Daily.objects.filter(date__range=open_days, key__in=keys).exists():
        raise Conflict(
            "open_daily",
            gettext("One of these boards has become a daily. Come back once its day closes."),
        )


@transaction.atomic
def join(player: Player, race: Race, nickname: str, now: datetime, *, key: str = "") -> Racer:
    """Joining again is harmless. It changes the nickname, except in a race that has started."""
    locks.lock_player(player)
    changes.hold(race)
    if racer := seat_of(player, race):
        if racer.removed_at:
            raise Withheld(
                "removed", gettext("The host has removed you, so you cannot join again.")
            )
        if nickname.strip() and _may_rename(race, now) and not player.is_pupil:
            nicknames.rename(racer, race, nickname)
        return racer
    racer = new_seat(player.pk, race, admit(player, race, nickname, now), now)
    racer.is_ranked = may_rank(player, race)
    racer.request_key = changes.digest(key)
    _seat([racer], race, now)
    changes.touch(race)
    Player.objects.filter(pk=player.pk).update(last_played_at=now)
    return racer


def guest_who_joined(race: Race, nickname: str, key: str, now: datetime) -> Player | None:
    """If this request is a resend after a lost reply, the guest that the first one created."""
    seats = race.racers.filter(request_key=changes.digest(key), joined_at__gt=now - _RESENT_WITHIN)
    if nickname.strip():
        seats = seats.filter(nickname_key=names.name_key(nickname))
    return Player.objects.filter(is_guest=True, seats__in=seats).first() if key else None


def may_rank(player: Player, race: Race) -> bool:
    """False for someone who knows the boards: they chose them, or sent one in for the pack."""
    if race.hand_picked:
        return not race.is_hosted_by(player)
    boards = race.boards.select_related("puzzle") if race.pack_title else ()
    return not boards or player.pk not in Submission.objects.senders_of(b.puzzle for b in boards)


@transaction.atomic
def leave(player: Player | None, race: Race, now: datetime) -> None:
    if player is None:
        return
    locks.lock_player(player)
    changes.hold(race)
    racer = seat_of(player, race)
    if racer is None or racer.removed_at:
        return
    if race.state_at(now) != Run.State.WAITING:
        raise Conflict("started", gettext("This has started, so your place in its table stays."))
    racer.delete()
    changes.touch(race)
    if racer.run:
        progress.abandon(racer.run, now)


def bring_along(room: Sequence[Racer], rematch: Race, now: datetime) -> None:
    """Seat a live race's room in its rematch. Whoever was removed stays out of either kind."""
    allowed = {racer.player_id for racer in room}
    if rematch.members_only:
        members = Membership.objects.current().filter(league=rematch.league_id)
        allowed = set(members.values_list("player", flat=True))
    seats = []
    for racer in room:
        if racer.removed_at or (rematch.is_live and racer.player_id in allowed):
            seats.append(new_seat(racer.player_id, rematch, racer.nickname, now))
            seats[-1].removed_at = racer.removed_at
    _seat(seats, rematch, now)


def seat_again(racer: Racer, race: Race, now: datetime) -> None:
    """Give a removed racer their seat and results back. Lock the player and the race first."""
    _require_room(race)
    # Their nickname was free for others to take while they were out.
    racer.nickname = nicknames.free_one_like(race, racer.nickname)
    racer.nickname_key = names.name_key(racer.nickname)
    racer.removed_at = None
    if race.state_at(now) != Run.State.ENDED and not racer.finished_at:
        racer.was_stuck_on_first = False
        if racer.run:
            progress.reopen(racer.run, _puzzle_ids(race), race.ends_at, now)
        else:
            _enrol([racer], race, now)
    racer.save()
    changes.touch(race)


def new_seat(player_id: int | None, race: Race, nickname: str, now: datetime) -> Racer:
    return Racer(
        race=race,
        player_id=player_id,
        nickname=nickname,
        nickname_key=names.name_key(nickname),
        joined_at=now,
    )


def _may_rename(race: Race, now: datetime) -> bool:
    return race.state_at(now) == (Run.State.WAITING if race.is_live else Run.State.PLAYING)


def _puzzle_ids(race: Race) -> list[int]:
    return list(race.boards.values_list("puzzle", flat=True))


def _seat(racers: Sequence[Racer], race: Race, now: datetime) -> None:
    _enrol(racers, race, now)
    Racer.objects.bulk_create(racers)


def _enrol(racers: Sequence[Racer], race: Race, now: datetime) -> None:
    playing = {
        racer.player_id: racer for racer in racers if racer.player_id and not racer.removed_at
    }
    runs = progress.enrol(
        list(playing),
        (run_rules.RACE if race.is_live else run_rules.CHALLENGE).kind,
        _puzzle_ids(race),
        # A latecomer's run starts now, but ends when the race does.
        max(race.starts_at, now) if race.starts_at else None,
        race.ends_at,
    )
    for run in runs:
        playing[run.player_id].run = run
