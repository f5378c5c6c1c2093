"""Who is in a league, and who may change it.

Every change holds the league's row, so limits and ownership survive simultaneous requests.
"""

from datetime import date, datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from puzzles.core import locks
from puzzles.core.errors import Conflict, Invalid, Missing, RuleError, Withheld
from puzzles.core.labels import clean_label
from puzzles.models.chat import Webhook
from puzzles.models.league import MAX_NAME_LENGTH, League, Membership, new_invite_code
from puzzles.players.models import Player

MAX_MEMBERS = 200
MAX_LEAGUES = 30
REMOVED = (
    "The owner removed you from this league. "
    "You need a new link to return, and only the owner can make one."
)
_RESENT_WITHIN = timedelta(minutes=5)


def membership_of(player: Player | None, league_id: UUID) -> Membership:
    """To anyone outside it, a league does not exist."""
    memberships = Membership.objects.current().select_related("league", "player")
    try:
        return memberships.get(league=league_id, player=player)
    except Membership.DoesNotExist:
        raise Missing("There is no such league of yours.") from None


def last_stay(player: Player | None, league_id: UUID) -> Membership | None:
    return Membership.objects.filter(league=league_id, player=player).order_by("pk").last()


def just_created(
    player: Player, name: str, season: str, now: datetime, *, weekdays_only: bool
) -> Membership | None:
    """The league that this form has made already, if it is being sent again unchanged."""
    recent = player.memberships.filter(
        is_owner=True,
        league__name=clean_label(name, MAX_NAME_LENGTH),
        league__season=season,
        league__created_at__gt=now - _RESENT_WITHIN,
    )
    same = (one for one in recent if one.league.is_weekdays_only(date.min) == weekdays_only)
    return next(same, None)


def require_owner(membership: Membership) -> Membership:
    if not membership.is_owner:
        raise Withheld("not_owner", "Only the league’s owner can do that.")
    return membership


def members_of(league: League) -> QuerySet[Membership]:
    """The owner, then the others from the longest-standing."""
    members = league.memberships.current().select_related("player")
    return members.order_by("-is_owner", "joined_at", "pk")


def unhidden_players(league: League) -> list[Player]:
    """A hidden player is on no table."""
    return [member.player for member in members_of(league).filter(player__is_hidden=False)]


def anonymous_leavers(league: League) -> set[int]:
    """Finished seasons still name them, but their profiles and solves are closed to the league."""
    stays = league.memberships.filter(player__stays_anonymous=True)
    gone = stays.exclude(player__in=league.memberships.current().values("player"))
    return set(gone.values_list("player", flat=True))


def member_of(league: League, player_id: int) -> Membership:
    try:
        return members_of(league).get(player__pk=player_id)
    except Membership.DoesNotExist:
        raise Missing("That player is not in this league.") from None


def heir_of(league: League) -> Membership | None:
    """Who takes over from an owner who goes: the longest-standing member who can sign in."""
    others = members_of(league).filter(is_owner=False)
    return others.order_by("-player__is_active", "joined_at", "pk").first()


def invited_to(code: str) -> League:
    return _with_code(League.objects.all(), code)


def refusal(player: Player | None, league: League) -> RuleError | None:
    """Why this newcomer cannot join, if they cannot. None stands for someone yet to sign up."""
    if league.memberships.filter(player=player, is_barred=True).exists():
        return Withheld("removed", REMOVED)
    if members_of(league).count() >= MAX_MEMBERS:
        return Conflict("league_full", f"This league is full: it has {MAX_MEMBERS} members.")
    return _too_many_leagues(player)


@transaction.atomic
def create(
    player: Player, name: str, season: str, now: datetime, *, weekdays_only: bool = False
) -> Membership:
    name = clean_label(name, MAX_NAME_LENGTH)
    locks.lock_player(player)
    if error := _too_many_leagues(player):
        raise error
    league = League(name=name, season=season, created_at=now)
    if weekdays_only:
        league.weekdays_only_from = {date.min.isoformat(): True}
    league.save()
    return league.memberships.create(player=player, is_owner=True, joined_at=now)


@transaction.atomic
def join(player: Player, code: str, now: datetime) -> Membership:
    """Joining twice is harmless."""
    locks.lock_player(player)
    league = _with_code(League.objects.held(), code)
    if membership := members_of(league).filter(player=player).first():
        return membership
    if error := refusal(player, league):
        raise error
    return league.memberships.create(player=player, joined_at=now)


@transaction.atomic
def leave(player: Player | None, league_id: UUID, now: datetime) -> None:
    _lock(league_id)
    _end(membership_of(player, league_id), now)


@transaction.atomic
def leave_all(player: Player, now: datetime) -> None:
    memberships = Membership.objects.current().filter(player=player)
    for league_id in memberships.order_by("league").values_list("league", flat=True):
        _lock(league_id)
    for membership in memberships.select_related("league"):
        _end(membership, now)


@transaction.atomic
def rename(owner: Player | None, league_id: UUID, name: str) -> None:
    league = locked_ownership(owner, league_id).league
    ended = league.memberships.filter(left_at__isnull=False, league_name_at_leaving="")
    ended.update(league_name_at_leaving=league.name)
    league.name = clean_label(name, MAX_NAME_LENGTH)
    league.save(update_fields=["name"])


@transaction.atomic
def replace_link(owner: Player | None, league_id: UUID) -> None:
    league = locked_ownership(owner, league_id).league
    league.invite_code = new_invite_code()
    league.save(update_fields=["invite_code"])
    league.memberships.filter(is_barred=True).update(is_barred=False)


@transaction.atomic
def remove(owner: Player | None, league_id: UUID, player_id: int, now: datetime) -> None:
    member = member_of(locked_ownership(owner, league_id).league, player_id)
    if member.is_owner:
        raise Invalid("is_owner", "You cannot remove yourself. Leave the league instead.")
    member.is_barred = True
    _end(member, now)


@transaction.atomic
def hand_over(owner: Player | None, league_id: UUID, player_id: int) -> None:
    ownership = locked_ownership(owner, league_id)
    heir = member_of(ownership.league, player_id)
    if not heir.player.is_active:
        raise Conflict("inactive", "That player can no longer sign in.")
    _pass_ownership(ownership, heir)


@transaction.atomic
def delete(owner: Player | None, league_id: UUID) -> None:
    locked_ownership(owner, league_id).league.delete()


def locked_ownership(owner: Player | None, league_id: UUID) -> Membership:
    _lock(league_id)
    return require_owner(membership_of(owner, league_id))


def drop_webhook(league: League) -> None:
    Webhook.objects.filter(league=league).delete()


def _end(membership: Membership, now: datetime) -> None:
    if membership.is_owner:
        heir = heir_of(membership.league)
        if heir is None:
            membership.league.delete()
            return
        _pass_ownership(membership, heir)
    membership.left_at = now
    membership.save(update_fields=["left_at", "is_barred"])


def _pass_ownership(owner: Membership, heir: Membership) -> None:
    owner.is_owner = False
    owner.save(update_fields=["is_owner"])
    heir.is_owner = True
    heir.save(update_fields=["is_owner"])
    # The channel was the old owner's choice, and the new one could not see where it leads.
    drop_webhook(owner.league)


def _too_many_leagues(player: Player | None) -> Conflict | None:
    if Membership.objects.current().filter(player=player).count() < MAX_LEAGUES:
        return None
    return Conflict(
        "too_many_leagues", f"You can be in at most {MAX_LEAGUES} leagues. Leave one first."
    )


def _with_code(among: QuerySet[League], code: str) -> League:
    try:
        return among.get(invite_code=code.lower())
    except League.DoesNotExist:
        raise Missing(
            "This invitation is mistyped or has been replaced. Ask a member for the current link."
        ) from None


def _lock(league_id: UUID) -> None:
    list(League.objects.held().filter(pk=league_id).values_list("pk"))
