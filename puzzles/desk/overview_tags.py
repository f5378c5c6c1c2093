"""The admin's front page. Its view is Django's, so what the desk adds comes from a tag."""

from typing import Any

from django import template
from django.conf import settings
from django.utils import timezone

from puzzles.accounts import outgoing_mail
from puzzles.core import backups, days, outside, workers
from puzzles.daily import schedule
from puzzles.desk import curation, planning
from puzzles.desk.admin import base, history
from puzzles.models import Daily, Puzzle
from puzzles.models.candidates import Batch
from puzzles.models.submissions import Submission

register = template.Library()

RECENT_CHANGES = 8


@register.simple_tag(takes_context=True)
def overview(context: template.Context) -> dict[str, Any]:
    request, now = context["request"], timezone.now()
    seen_at = workers.last_seen()
    unverified = Puzzle.objects.filter(status=Puzzle.Status.PENDING).count()
    unmade = sum(batch.wanted - batch.made for batch in Batch.objects.running())
    uncounted = Daily.objects.being_recounted().count()
    library = Puzzle.objects.library()
    week = []
    if request.user.has_perm("puzzles.view_daily"):
        week = planning.days_from(days.date_at(now), 7, now)
    return {
        "days_scheduled": schedule.days_scheduled(now),
        "first_open_day": curation.open_days(1, now)[0],
        "unverified": unverified,
        "unmade": unmade,
        "uncounted": uncounted,
        "pending_jobs": unverified + unmade + uncounted,
        "failed": library.filter(status=Puzzle.Status.FAILED).count(),
        "worker_seen_at": seen_at,
        "worker_is_alive": workers.is_recent(seen_at, now),
        "to_review": library.filter(review=Puzzle.Review.CANDIDATE).count(),
        "submitted": Submission.objects.waiting().count(),
        "ready": planning.ready().count(),
        "week": week,
        "boards": base.Boards.on_page(request, [day.puzzle for day in week]),
        "changes": history.with_links(history.visible_to(request)[:RECENT_CHANGES]),
        "backups_are_on": settings.BACKUP_DIR is not None,
        "backup_at": backups.state().made_at,
        "backup_failure": backups.failure(now),
        "sending_is_paused": outside.is_paused(),
        "mail_failure": outgoing_mail.failure(now),
    }
