"""The answer to a scrape: every web process's counts, and the site's state at this moment."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from django.http import HttpResponse
from django.utils import timezone
from kombu.exceptions import OperationalError
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from prometheus_client.registry import Collector
from redis import RedisError

from puzzles.core import queueing
from tokenflip_site import health
from tokenflip_site.celery import app
from tokenflip_site.metrics import folder


def response() -> HttpResponse:
    registry = CollectorRegistry()
    registry.register(_SiteState())
    if counts := folder.in_use():
        _forget_streams_of_the_dead(counts)
        MultiProcessCollector(registry, str(counts))  # type: ignore[no-untyped-call]
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _forget_streams_of_the_dead(counts: Path) -> None:
    for file in counts.glob("gauge_livesum_*.db"):
        pid = int(file.stem.rpartition("_")[2])
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                continue
        # Another process may be answering a scrape too.
        with suppress(FileNotFoundError):
            mark_process_dead(pid, str(counts))  # type: ignore[no-untyped-call]


class _SiteState(Collector):
    """What is not known, such as the age of a backup that was never made, is left out."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        state, now = health.report(), timezone.now()
        up = GaugeMetricFamily("tokenflip_up", "Whether a part of the site works.", labels=["part"])
        for part in ("database", "broker", "worker", "mail", "backup"):
            if state[part] in ("ok", "down"):
                up.add_metric([part], state[part] == "ok")
        yield up
        if (days := state["days_scheduled"]) is not None:
            yield GaugeMetricFamily("tokenflip_days_scheduled", "Days ahead with a puzzle.", days)
        if made_at := state["backup_at"]:
            age = (now - made_at).total_seconds()
            yield GaugeMetricFamily("tokenflip_backup_age_seconds", "Since the last backup.", age)
        if state["broker"] == "ok":
            yield _queue_ages(now.timestamp())


def _queue_ages(now: float) -> GaugeMetricFamily:
    ages = GaugeMetricFamily(
        "tokenflip_queue_age_seconds", "How long the oldest job has waited.", labels=["queue"]
    )
    with suppress(OperationalError, RedisError, OSError), app.connection_for_read() as broker:
        for queue in (queueing.MAIN_QUEUE, queueing.OUTSIDE_QUEUE):
            since = broker.default_channel.waiting_since(queue)
            ages.add_metric([queue], max(0, now - since) if since else 0)
    return ages
