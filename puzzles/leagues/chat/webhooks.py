"""Adding, testing and removing a league's webhook, which only its owners may do."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext

from puzzles.core import days, owed
from puzzles.core.errors import Conflict
from puzzles.leagues import memberships
from puzzles.leagues.chat import addresses
from puzzles.models.chat import WORTH_RETRYING, PostKind, Webhook
from puzzles.models.league import League, Membership
from puzzles.players.models import Player


@dataclass(frozen=True)
class WebhookState:
    webhook: Webhook
    waiting: int
    next_try_at: datetime | None
    is_testing: bool
    is_neglected: bool

    @property
    def is_retrying(self) -> bool:
        return bool(self.waiting) and self.webhook.last_delivery in WORTH_RETRYING


def host_of(league: League) -> str | None:
    """Where the league posts, which those who are named there may know."""
    webhook = Webhook.objects.filter(league=league).first()
    return webhook.host if webhook else None


def state_of(league: League, now: datetime) -> WebhookState | None:
    webhook = Webhook.objects.filter(league=league).first()
    if webhook is None:
        return None
    posts = list(webhook.posts.all())
    next_try_at = min(
        (max(post.due_at, webhook.quiet_until or post.due_at) for post in posts), default=None
    )
    return WebhookState(
        webhook,
        len(posts),
        next_try_at,
        is_testing=any(post.kind == PostKind.TEST for post in posts),
        is_neglected=next_try_at is not None and now - next_try_at > owed.OVERDUE_AFTER,
    )


@transaction.atomic
def connect(
    owner: Player | None, league_id: UUID, address: str, site_url: str, now: datetime
) -> None:
    """Posts begin with the day that is open. Any that are waiting go to the new address."""
    ownership = memberships.locked_ownership(owner, league_id)
    league = ownership.league
    url = addresses.checked(address).url
    if replaced := Webhook.objects.filter(league=league).exclude(address=url).first():
        replaced.consents.clear()
    fresh = {
        "address": url,
        "site_url": site_url,
        "added_at": now,
        "added_by": ownership,
        "quiet_until": None,
        "last_delivery": "",
        "last_kind": "",
        "last_status": None,
        "last_tried_at": None,
        "is_paused": False,
    }
    Webhook.objects.update_or_create(
        league=league,
        defaults=fresh,
        create_defaults=fresh | {"next_day": days.oldest_open_date(now)},
    )


@transaction.atomic
def disconnect(owner: Player | None, league_id: UUID) -> None:
    Webhook.objects.filter(league=memberships.locked_ownership(owner, league_id).league).delete()


def carry_over(old: League, new: League, stays: Mapping[int, Membership], now: datetime) -> None:
    """Post the next cup to the same chat. `stays` has each new stay by the id of the old one."""
    webhook = Webhook.objects.filter(league=old).first()
    if webhook is None or (webhook.added_by_id and webhook.added_by_id not in stays):
        return
    copy = Webhook.objects.create(
        league=new,
        address=webhook.address,
        site_url=webhook.site_url,
        added_at=now,
        added_by=stays.get(webhook.added_by_id or 0),
        next_day=days.oldest_open_date(now),
    )
    copy.consents.set(stays[each.pk] for each in webhook.consents.all() if each.pk in stays)


@transaction.atomic
def request_test(owner: Player | None, league_id: UUID, now: datetime) -> None:
    """Asking again before the test has gone still makes one post."""
    league = memberships.locked_ownership(owner, league_id).league
    webhook = Webhook.objects.filter(league=league).first()
    if webhook is None:
        raise Conflict("no_webhook", gettext("There is no webhook to test. Add one first."))
    webhook.posts.get_or_create(
        kind=PostKind.TEST, defaults={"day": days.date_at(now), "asked_at": now, "due_at": now}
    )
