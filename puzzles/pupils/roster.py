"""What a class's teachers do with the accounts that they made.

Each change locks the pupils, then the class, and checks again that the teacher still teaches it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext

from puzzles.core import locks
from puzzles.core.errors import Conflict, Invalid, Missing
from puzzles.leagues import memberships
from puzzles.models.league import League, LeagueQuerySet, Membership
from puzzles.models.pupils import Pupil
from puzzles.players.models import Player
from puzzles.players.names import name_key
from puzzles.pupils import allowed, codes, dismissing, pupil_names
from puzzles.races import nicknames


@dataclass(frozen=True)
class Card:
    """The only place where a code is ever held whole."""

    player: Player
    name: str
    code: str


def class_taught(teacher: Player | None, league_id: UUID) -> League:
    return require_teacher(memberships.membership_of(teacher, league_id))


def require_teacher(membership: Membership) -> League:
    league = memberships.require_owner(membership).league
    if not league.is_class:
        raise Conflict("not_a_class", gettext("Only a class has pupils."))
    return league


def classes_of(teacher: Player) -> LeagueQuerySet:
    taught = teacher.memberships.filter(is_owner=True).values("league")
    return League.objects.filter(pk__in=taught, kind=League.Kind.CLASS).order_by("name")


def pupils_of(league: League) -> QuerySet[Pupil]:
    return league.pupils.select_related("player").order_by("name_key")


def pupil_in(league: League, player_id: int) -> Pupil:
    return pupils_in(league, [player_id])[0]


def pupils_in(league: League, player_ids: Collection[int]) -> list[Pupil]:
    found = [pupil for pupil in pupils_of(league) if pupil.pk in player_ids]
    if len(found) != len(set(player_ids)):
        raise Missing(gettext("That pupil is not in this class."))
    return found


def require_room(league: League, newcomers: int) -> None:
    room = memberships.MAX_MEMBERS - memberships.competitors_of(league).count()
    if newcomers > room:
        detail = ngettext(
            "A class holds %(count)d pupil. Places left: %(room)d. Names to add: %(names)d.",
            "A class holds %(count)d pupils. Places left: %(room)d. Names to add: %(names)d.",
            memberships.MAX_MEMBERS,
        )
        counts = {"count": memberships.MAX_MEMBERS, "room": room, "names": newcomers}
        raise Conflict("league_full", detail % counts)


def add(teacher: Player | None, league_id: UUID, names: Sequence[str], now: datetime) -> list[Card]:
    """All or none. A name that the class has is refused, so a resent request makes nobody twice."""
    names = [name for name in names if name.strip()]
    require_room(class_taught(teacher, league_id), len(names))
    allowed.require_new_pupils()
    if not names:
        raise Invalid("no_names", gettext("There are no names to add."))
    names = pupil_names.told_apart(map(pupil_names.clean, names))
    new_codes = _new_codes(len(names))
    cards = []
    with transaction.atomic():
        league = _held(teacher, league_id)
        require_room(league, len(names))
        _require_free(league, names)
        for name, (code, digest) in zip(names, new_codes, strict=True):
            player = Player.objects.create_pupil()
            league.pupils.create(
                player=player, name=name, name_key=name_key(name), code_digest=digest
            )
            memberships.admit(league, player, now)
            cards.append(Card(player, name, code))
    return cards


def replace_cards(
    teacher: Player | None, league_id: UUID, held: Mapping[int, int | None]
) -> list[Card]:
    """End these pupils' codes and sign-ins. `held` has the number of each card, where known."""
    pupils_in(class_taught(teacher, league_id), held)
    new_codes = _new_codes(len(held))
    cards = []
    with transaction.atomic():
        locks.lock_players(held)
        pupils = pupils_in(_held(teacher, league_id), held)
        for pupil, (code, digest) in zip(pupils, new_codes, strict=True):
            if held[pupil.pk] not in (None, pupil.card_number):
                detail = gettext("These cards were made already, and they still work.")
                raise Conflict("already_replaced", detail)
            pupil.code_digest = digest
            pupil.card_number += 1
            pupil.save(update_fields=["code_digest", "card_number"])
            # Django ends every session when this changes, and it is a new random value each time.
            pupil.player.set_unusable_password()
            pupil.player.save(update_fields=["password"])
            cards.append(Card(pupil.player, pupil.name, code))
    return cards


@transaction.atomic
def rename(teacher: Player | None, league_id: UUID, player_id: int, name: str) -> None:
    pupil = _held_pupil(teacher, league_id, player_id)
    pupil.name = pupil_names.clean(name)
    if name_key(pupil.name) != pupil.name_key:
        _require_free(pupil.league, [pupil.name])
    pupil.name_key = name_key(pupil.name)
    pupil.save(update_fields=["name", "name_key"])
    nicknames.rename_in_league(pupil.player, pupil.league, pupil.name)


@transaction.atomic
def move(
    teacher: Player | None, league_id: UUID, player_ids: Collection[int], to: UUID, now: datetime
) -> League:
    """To another of the teacher's classes. Cards and play go along, and the name leaves."""
    locks.lock_players(player_ids)
    held = {one: _held(teacher, one) for one in sorted({league_id, to})}
    old, new = held[league_id], held[to]
    pupils = pupils_in(old, player_ids)
    require_room(new, len(pupils))
    _require_free(new, [pupil.name for pupil in pupils])
    for pupil in pupils:
        memberships.end_stay(_stay_of(pupil), now)
        nicknames.rename_in_league(pupil.player, old, pupil.player.username)
        pupil.league = new
        pupil.save(update_fields=["league"])
        memberships.admit(new, pupil.player, now)
        nicknames.rename_in_league(pupil.player, new, pupil.name)
    return new


@transaction.atomic
def delete(
    teacher: Player | None, league_id: UUID, player_ids: Collection[int], now: datetime
) -> None:
    locks.lock_players(player_ids)
    pupils = pupils_in(_held(teacher, league_id), player_ids)
    dismissing.dismiss([pupil.player for pupil in pupils], now)


@transaction.atomic
def offer_accounts(
    teacher: Player | None, league_id: UUID, player_ids: Collection[int], *, is_offered: bool
) -> None:
    """The pupil finishes the handover, so that no teacher ever knows their password."""
    locks.lock_players(player_ids)
    pupils = pupils_in(_held(teacher, league_id), player_ids)
    if is_offered:
        allowed.require_handover()
    Pupil.objects.filter(pk__in=[pupil.pk for pupil in pupils]).update(is_offered=is_offered)


def _held(teacher: Player | None, league_id: UUID) -> League:
    return require_teacher(memberships.locked_membership(teacher, league_id))


def _held_pupil(teacher: Player | None, league_id: UUID, player_id: int) -> Pupil:
    player = pupil_in(class_taught(teacher, league_id), player_id).player
    locks.lock_players([player.pk])
    return pupil_in(_held(teacher, league_id), player_id)


def _stay_of(pupil: Pupil) -> Membership:
    return memberships.membership_of(pupil.player, pupil.league_id)


def _new_codes(count: int) -> list[tuple[str, str]]:
    """Each with its digest. Hashing is too slow for a transaction."""
    return [(code, codes.digest(code)) for code in (codes.new_code() for _ in range(count))]


def _require_free(league: League, names: Sequence[str]) -> None:
    if namesake := league.pupils.filter(name_key__in=[name_key(name) for name in names]).first():
        detail = gettext(
            "%(league)s already has a pupil called %(name)s. Add an initial to tell them apart."
        )
        raise Conflict("name_taken", detail % {"league": league, "name": namesake.name})
