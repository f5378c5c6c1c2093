"""/healthz: 503 when a press cannot be saved, and otherwise 200."""

import os
import secrets
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error, transaction
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import Redis, RedisError

from puzzles.accounts import outgoing_mail
from puzzles.core import backups, outside, site, workers
from puzzles.core.pauses import RetryPause
from puzzles.daily import schedule
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in
from tokenflip_site import outages

_DATABASE_DOWN = {
    "database": "down",
    "mail": "unknown",
    "sending": "unknown",
    "backup": "unknown",
    "backup_at": None,
    "worker": "unknown",
    "worker_seen_at": None,
    "days_scheduled": None,
}
# Anyone may ask, and each trial write waits for the disk.
_recently_written = RetryPause(0.25)


@runs_in(pools.HEALTH)
@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = report()
    if parts["database"] != "ok":
        status = "down"
    elif "down" not in parts.values() and parts["days_scheduled"]:
        status = "ok"
    else:
        status = "degraded"
    if site.last_known().is_private:
        parts = {}
    return JsonResponse({"status": status, **parts}, status=503 if status == "down" else 200)


def report() -> dict[str, Any]:
    return {"broker": "ok" if _broker_answers() else "down", **_from_database()}


def unanswered() -> JsonResponse:
    """The report when `healthz` itself is held up."""
    response = JsonResponse({"status": "down", "broker": "unknown", **_DATABASE_DOWN}, status=503)
    add_never_cache_headers(response)
    return response


def _from_database() -> dict[str, Any]:
    now = timezone.now()
    if outages.recently_full.is_on:
        return _DATABASE_DOWN
    try:
        _try_a_write(now)
        site.recent()
        seen_at, days = workers.last_seen(), schedule.days_scheduled(now)
        mail, is_paused = _mail(now), outside.is_paused()
        backup = _backup(now)
    except Error as error:
        outages.note_failure(error)
        return _DATABASE_DOWN
    return {
        "database": "ok",
        "mail": mail,
        "sending": "paused" if is_paused else "ok",
        **backup,
        "worker": "ok" if workers.is_recent(seen_at, now) else "down",
        "worker_seen_at": seen_at,
        "days_scheduled": days,
    }


def _mail(now: datetime) -> str:
    if not settings.MAIL_ENABLED:
        return "off"
    return "down" if outgoing_mail.failure(now) else "ok"


def _backup(now: datetime) -> dict[str, Any]:
    latest = backups.state()
    if settings.BACKUP_DIR is None:
        state = "off"
    elif backups.failure(now, latest):
        state = "down"
    else:
        state = "ok" if latest.made_at else "pending"
    return {"backup": state, "backup_at": latest.made_at}


def _try_a_write(now: datetime) -> None:
    """A commit that reaches the disk, and leaves nothing behind."""
    if not _recently_written.is_on:
        with transaction.atomic():
            Session.objects.create(session_key=secrets.token_hex(16), expire_date=now).delete()
        _recently_written.begin()


def _broker_answers() -> bool:
    if not settings.REDIS_URL:
        return os.access(settings.DATA_DIR / "queue", os.W_OK)
    try:
        with Redis.from_url(
            settings.REDIS_URL, socket_timeout=0.25, socket_connect_timeout=0.25
        ) as redis:
            return bool(redis.ping())
    except RedisError:
        return False
