"""/healthz: 503 without a database, since play needs nothing else, and otherwise 200."""

import os
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import Redis, RedisError

from puzzles.core import workers
from puzzles.daily import schedule
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in


@runs_in(pools.HEALTH)
@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    report = {"broker": "ok" if _broker_answers() else "down", **_from_database()}
    if report["database"] != "ok":
        status = "down"
    elif report["broker"] == report["worker"] == "ok" and report["days_scheduled"]:
        status = "ok"
    else:
        status = "degraded"
    return JsonResponse({"status": status, **report}, status=503 if status == "down" else 200)


def _from_database() -> dict[str, Any]:
    now = timezone.now()
    try:
        seen_at, days = workers.last_seen(), schedule.days_scheduled(now)
    except Error:
        return {
            "database": "down",
            "worker": "unknown",
            "worker_seen_at": None,
            "days_scheduled": None,
        }
    return {
        "database": "ok",
        "worker": "ok" if workers.is_recent(seen_at, now) else "down",
        "worker_seen_at": seen_at,
        "days_scheduled": days,
    }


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
