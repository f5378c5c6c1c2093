"""Recording the posts that chats are owed, and delivering them from a worker."""

import logging
from datetime import date, datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import translation

from puzzles.core import days, owed
from puzzles.core.errors import Missing
from puzzles.leagues import seasons, tables
from puzzles.leagues.chat import consent, messages, sending
from puzzles.models.chat import WORTH_RETRYING, ChatPost, Delivery, PostKind, Webhook
from puzzles.models.league import League

logger = logging.getLogger(__name__)

BATCH = 100
RETRIES = owed.Retries(timedelta(seconds=30), timedelta(hours=1), give_up_after=timedelta(days=1))
# Someone is watching for a test, and has no use for it later.
TEST_RETRIES = owed.Retries(timedelta(seconds=15), timedelta(minutes=1), timedelta(minutes=10))


def owe_closed_days(now: datetime) -> bool:
    """For a batch of webhooks, and say whether there may be more."""
    open_day = days.oldest_open_date(now)
    behind = Webhook.objects.filter(next_day__lt=open_day).values_list("league", flat=True)
    batch = list(behind[:BATCH])
    for league_id in batch:
        with transaction.atomic():
            # As for every change to a league, so that the webhook cannot go meanwhile.
            league = League.objects.held().filter(pk=league_id).first()
            if webhook := Webhook.objects.filter(league=league, next_day__lt=open_day).first():
                _owe(webhook, open_day, now)
    return len(batch) == BATCH


def _owe(webhook: Webhook, open_day: date, now: datetime) -> None:
    """Only the newest day and season, so that a site which was off floods no chat."""
    league, closed_day = webhook.league, open_day - days.ONE_DAY
    season = seasons.last_ended(league, open_day)
    posts = [(PostKind.DAY, closed_day)] if seasons.counts(league, closed_day) else []
    if season and season.last >= webhook.next_day:
        posts.append((PostKind.SEASON, season.last))
    for kind, day in [] if webhook.is_paused else posts:
        webhook.posts.create(kind=kind, day=day, asked_at=now, due_at=now)
    webhook.next_day = open_day
    webhook.save(update_fields=["next_day"])


def post_next(now: datetime) -> bool:
    """Try one post, and say whether there was one. Tests go ahead of the night's queue."""
    posts = ChatPost.objects.exclude(webhook__quiet_until__gt=now).select_related("webhook__league")
    queues = (
        (posts.filter(kind=PostKind.TEST), TEST_RETRIES),
        (posts.exclude(kind=PostKind.TEST), RETRIES),
    )
    make, give_up = partial(_try, now=now), partial(_give_up, now=now)
    return any(
        owed.try_next(queue, retries, now, make=make, give_up=give_up) for queue, retries in queues
    )


def _try(post: ChatPost, now: datetime) -> bool:
    """Whether the post is done with."""
    # A class's chat may be read by those from whom its table is hidden.
    if (post.webhook.is_paused or post.webhook.league.hides_table) and post.kind != PostKind.TEST:
        return True
    with translation.override(post.webhook.league.language_in_use):
        try:
            message = _message(post, now)
        except Missing:
            # The day had no puzzle, or was over before the league began.
            return True
        reply = sending.send(post.webhook.address, message, post.webhook.site_url, now)
    _record(post, reply, now)
    return reply.delivery not in WORTH_RETRYING


def _message(post: ChatPost, now: datetime) -> messages.Message:
    league, site_url = post.webhook.league, post.webhook.site_url
    unnamed = consent.unnamed_players(league)
    if post.kind == PostKind.DAY:
        return messages.for_day(league, tables.day_table(league, post.day, now), site_url, unnamed)
    if post.kind == PostKind.SEASON:
        table = tables.season_table(league, post.day, now)
        return messages.for_season(league, table, site_url, unnamed)
    return messages.for_test(league, site_url)


def _give_up(post: ChatPost, now: datetime) -> None:
    # After any try, the reason why it failed says more.
    if not post.tries:
        _record(post, sending.Reply(Delivery.EXPIRED), now)


def _record(post: ChatPost, reply: sending.Reply, now: datetime) -> None:
    webhook, delivery = post.webhook, reply.delivery
    if delivery != Delivery.DELIVERED:
        logger.warning("A league's post to %s failed. %s", webhook.host, delivery.label)
    is_paused = reply.is_lasting or (webhook.is_paused and delivery != Delivery.DELIVERED)
    # No row matches if the owner has given another address meanwhile.
    Webhook.objects.filter(pk=webhook.pk, added_at=webhook.added_at).update(
        last_delivery=delivery,
        last_kind=post.kind,
        last_status=reply.status,
        last_tried_at=now,
        quiet_until=reply.retry_at,
        is_paused=is_paused,
    )
