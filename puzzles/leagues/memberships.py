"""Who is in a league, and who may change it. `owners` changes who runs it.

Every change holds the league's row, so limits and ownership survive simultaneous requests.
"""

from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from puzzles.core import class_names, days, locks
from puzzles.core.errors import Conflict, Invalid, Missing, RuleError, Withheld
from puzzles.core.screening import clean_public_label
from puzzles.models.chat import Webhook
from puzzles.models.league import MAX_NAME_LENGTH, JoinRequest, League, Membership, new_invite_code
from puzzles.players.models import Player

# A class's teachers come on top.
MAX_MEMBERS = 200
MAX_LEAGUES = 30
REMOVED = gettext_lazy(
    "You were removed as a member. "
    "You need a new link to return, and only someone who runs it can make one."
)


def membership_of(player: Player | None, league_id: UUID) -> Membership:
    """To anyone outside it, a league does not exist."""
    memberships = Membership.objects.current().select_related("league", "player")
    try:
        return memberships.get(league=league_id, player=player)
    except Membership.DoesNotExist:
        raise Missing(_("There is no such league, cup or class of yours.")) from None


def last_stay(player: Player | None, league_id: UUID) -> Membership | None:
    return Membership.objects.filter(league=league_id, player=player).order_by("pk").last()


def require_owner(membership: Membership) -> Membership:
    if not membership.is_owner:
        if membership.league.is_class:
            raise Withheld("not_owner", _("Only a teacher of this class can do that."))
        raise Withheld("not_owner", _("Only an owner can do that."))
    return membership


def require_tables(membership: Membership) -> Membership:
    if not membership.sees_tables:
        raise Withheld("table_hidden", _("Your teacher has hidden the tables of this class."))
    return membership


def members_of(league: League) -> QuerySet[Membership]:
    """The owners, then the others, each from the longest-standing."""
    members = league.memberships.current().select_related("player")
    return members.order_by("-is_owner", "joined_at", "pk")


def named_members(league: League) -> list[Membership]:
    """With pupils' names, so only for the league's own members to see."""
    members = list(members_of(league))
    class_names.reveal(league, (member.player for member in members))
    return members


def owners_of(league: League) -> QuerySet[Membership]:
    """Those who run it. In a class, the teachers."""
    return members_of(league).filter(is_owner=True)


def competitors_of(league: League) -> QuerySet[Membership]:
    """Those who are in its tables: everyone but a class's teachers."""
    return members_of(league).filter(competes=True)


def unhidden_players(league: League) -> list[Player]:
    """A hidden player is on no table."""
    players = [member.player for member in named_members(league) if member.competes]
    return [player for player in players if not player.is_hidden]


def anonymous_leavers(league: League) -> set[int]:
    """Finished seasons still name them, but their profiles and solves are closed to the league."""
    stays = league.memberships.filter(player__stays_anonymous=True)
    gone = stays.exclude(player__in=league.memberships.current().values("player"))
    return set(gone.values_list("player", flat=True))


def member_of(league: League, player_id: int) -> Membership:
    try:
        return members_of(league).get(player__pk=player_id)
    except Membership.DoesNotExist:
        raise Missing(_("That player is not a member.")) from None


def co_owners(owner: Membership) -> QuerySet[Membership]:
    """The other owners who can sign in."""
    return owners_of(owner.league).filter(player__is_active=True).exclude(pk=owner.pk)


def heir_of(league: League) -> Membership | None:
    """Who takes over from the last owner: the longest-standing member who can sign in.

    A class never passes to one of those who are taught in it.
    """
    if league.is_class:
        return None
    others = members_of(league).filter(is_owner=False)
    return others.order_by("-player__is_active", "joined_at", "pk").first()


def invited_to(code: str) -> League:
    return _with_code(League.objects.all(), code)


def refusal(player: Player | None, league: League, now: datetime) -> RuleError | None:
    """Why this newcomer cannot join, if they cannot. None stands for someone yet to sign up."""
    if league.is_over(days.date_at(now)):
        return Conflict("cup_over", _("This cup is over, so nobody can join it."))
    if league.memberships.filter(player=player, is_barred=True).exists():
        return Withheld("removed", str(REMOVED))
    if competitors_of(league).count() >= MAX_MEMBERS:
        # Translators: “it” is a league, cup or class.
        detail = ngettext(
            "It is full, with %(count)d member.", "It is full, with %(count)d members.", MAX_MEMBERS
        )
        return Conflict("league_full", detail % {"count": MAX_MEMBERS})
    return _too_many_leagues(player, now)


def reason_to_stay(membership: Membership) -> Conflict | None:
    league = membership.league
    is_last_teacher = league.is_class and membership.is_owner and not co_owners(membership).exists()
    if is_last_teacher and competitors_of(league).exists():
        return Conflict(
            "last_teacher",
            _("You are the only teacher of this class. Add another teacher, or delete the class."),
        )
    return None


@transaction.atomic
def create(
    player: Player,
    name: str,
    season: str,
    now: datetime,
    *,
    weekdays_only: bool = False,
    **options: Any,
) -> Membership:
    """`options` are fields of `League`. `founding` checks those that a player sends."""
    name = clean_public_label(name, MAX_NAME_LENGTH)
    locks.lock_player(player)
    if error := _too_many_leagues(player, now):
        raise error
    league = League(name=name, season=season, created_at=now, **options)
    if weekdays_only:
        league.weekdays_only_from = {date.min.isoformat(): True}
    if league.is_class:
        league.needs_approval = True
    league.save()
    return league.memberships.create(
        player=player, is_owner=True, competes=not league.is_class, joined_at=now
    )


@transaction.atomic
def join(
    player: Player, code: str, now: datetime, team_id: int | None = None
) -> Membership | JoinRequest:
    """Joining twice is harmless. If the owners approve newcomers, this only asks them."""
    locks.lock_player(player)
    league = _with_code(League.objects.held(), code)
    if membership := members_of(league).filter(player=player).first():
        return membership
    if league.requests.filter(player=player, is_declined=True).exists():
        raise Withheld("declined", _("You asked to join, and the answer was no."))
    if team_id is not None and not (league.members_pick_teams and team_id in league.teams_on()):
        raise Conflict("no_such_team", _("You cannot pick that team. The teams may have changed."))
    if not league.needs_approval:
        return admit(league, player, now, team_id)
    if error := refusal(player, league, now):
        raise error
    if league.requests.filter(is_declined=False).exclude(player=player).count() >= MAX_MEMBERS:
        raise Conflict("too_many_waiting", _("Too many people are waiting to join. Try later."))
    return league.requests.update_or_create(
        player=player,
        defaults={"team_id": team_id},
        create_defaults={"team_id": team_id, "asked_at": now},
    )[0]


def admit(league: League, player: Player, now: datetime, team_id: int | None = None) -> Membership:
    """Seat a newcomer with no link or approval. The caller holds the league's row."""
    if error := refusal(player, league, now):
        raise error
    league.requests.filter(player=player).delete()
    team_from = {days.date_at(now).isoformat(): team_id} if team_id else {}
    return league.memberships.create(player=player, joined_at=now, team_from=team_from)


@transaction.atomic
def leave(player: Player | None, league_id: UUID, now: datetime) -> None:
    membership = locked_membership(player, league_id)
    if error := reason_to_stay(membership):
        raise error
    end_stay(membership, now)


@transaction.atomic
def leave_all(player: Player, now: datetime) -> None:
    memberships = Membership.objects.current().filter(player=player)
    for league_id in memberships.order_by("league").values_list("league", flat=True):
        _lock(league_id)
    for membership in memberships.select_related("league"):
        end_stay(membership, now)
    JoinRequest.objects.filter(player=player).delete()


@transaction.atomic
def rename(owner: Player | None, league_id: UUID, name: str) -> None:
    league = locked_ownership(owner, league_id).league
    ended = league.memberships.filter(left_at__isnull=False, league_name_at_leaving="")
    ended.update(league_name_at_leaving=league.name)
    if name != league.name:
        league.name = clean_public_label(name, MAX_NAME_LENGTH)
    league.save(update_fields=["name"])


@transaction.atomic
def replace_link(owner: Player | None, league_id: UUID) -> None:
    league = locked_ownership(owner, league_id).league
    league.invite_code = new_invite_code()
    league.save(update_fields=["invite_code"])
    league.memberships.filter(is_barred=True).update(is_barred=False)
    league.requests.all().delete()


@transaction.atomic
def remove(owner: Player | None, league_id: UUID, player_id: int, now: datetime) -> None:
    ownership = locked_ownership(owner, league_id)
    member = member_of(ownership.league, player_id)
    if member == ownership:
        raise Invalid("is_owner", _("You cannot remove yourself. Leave instead."))
    require_own_account(member)
    member.is_barred = True
    end_stay(member, now)


@transaction.atomic
def delete(owner: Player | None, league_id: UUID) -> None:
    locked_ownership(owner, league_id).league.delete()


def locked_membership(player: Player | None, league_id: UUID) -> Membership:
    _lock(league_id)
    return membership_of(player, league_id)


def locked_ownership(owner: Player | None, league_id: UUID) -> Membership:
    return require_owner(locked_membership(owner, league_id))


def webhook_of(owner: Membership) -> QuerySet[Webhook]:
    """It goes with this owner: the channel was their choice, and nobody else sees which it is."""
    return Webhook.objects.filter(Q(added_by=owner) | Q(added_by=None), league=owner.league_id)


def end_stay(membership: Membership, now: datetime) -> None:
    """The caller holds the league's row. A league that is left with nobody to run it is deleted."""
    league = membership.league
    if membership.is_owner:
        if not co_owners(membership).exists() and (heir := heir_of(league)):
            heir.is_owner = True
            heir.save(update_fields=["is_owner"])
        demote(membership)
        if not owners_of(league).exists():
            league.delete()
            return
    membership.left_at = now
    membership.save(update_fields=["left_at", "is_barred"])


def demote(owner: Membership) -> None:
    owner.is_owner = False
    owner.save(update_fields=["is_owner"])
    webhook_of(owner).delete()


def require_own_account(member: Membership) -> None:
    if member.player.is_pupil:
        raise Conflict("is_pupil", _("A pupil can only be moved, handed over or deleted."))


def _too_many_leagues(player: Player | None, now: datetime) -> Conflict | None:
    """Cups that are over do not count."""
    stays = Membership.objects.current().filter(player=player)
    if stays.exclude(league__ends_on__lt=days.date_at(now)).count() < MAX_LEAGUES:
        return None
    return Conflict(
        "too_many_leagues",
        ngettext(
            "You can be in at most %(count)d league. Leave one first.",
            "You can be in at most %(count)d leagues. Leave one first.",
            MAX_LEAGUES,
        )
        % {"count": MAX_LEAGUES},
    )


def _with_code(among: QuerySet[League], code: str) -> League:
    try:
        return among.get(invite_code=code.lower())
    except League.DoesNotExist:
        raise Missing(
            _(
                "This invitation is mistyped or has been replaced. "
                "Ask a member for the current link."
            )
        ) from None


def _lock(league_id: UUID) -> None:
    list(League.objects.held().filter(pk=league_id).values_list("pk"))
