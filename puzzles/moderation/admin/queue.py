"""The Reports tab: everything that waits for a moderator, and the latest verdicts to undo."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from puzzles.core import anonymity
from puzzles.models import Attempt
from puzzles.models.abuse import Report
from puzzles.moderation import cases
from puzzles.moderation.admin.base import ModeratedAdmin
from puzzles.players.models import Player
from puzzles.web.identity import staff

LATEST_VERDICTS = 20
# By how a verdict's note in the log begins.
_UNDONE_BY = {
    "Hidden": "unhide",
    "Struck": "restore",
    "Name reset": "unreset",
    "Dismissed": "reopen",
    "Approved": "reopen",
    # An undoing is listed too, or the verdict that it undid would seem to stand.
    **dict.fromkeys(("Unhidden", "Restored", "Name restored", "Reopened"), ""),
}


@admin.register(Report)
class QueueAdmin(admin.ModelAdmin[Report]):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.queue_view)
        return [path("", view, name="puzzles_report_changelist")]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return isinstance(request.user, Player) and anonymity.is_moderator(request.user)

    has_module_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def queue_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = self.admin_site.each_context(request) | {
            "title": "Reports",
            "cases": cases.waiting_for(staff(request)),
            "most_shown": cases.MOST_SHOWN,
            "latest": self._latest_verdicts(request),
        }
        return TemplateResponse(request, "moderation/queue.html", context)

    def _latest_verdicts(self, request: HttpRequest) -> list[tuple[LogEntry, str]]:
        """Each with the address that undoes it, while this moderator can."""
        pages: dict[int, ModeratedAdmin] = {}
        for model, kind in ContentType.objects.get_for_models(Player, Attempt).items():
            page = self.admin_site.get_model_admin(model)
            if isinstance(page, ModeratedAdmin) and page.has_moderate_permission(request):
                pages[kind.pk] = page
        begins = rf"^({'|'.join(_UNDONE_BY)})(:|$)"
        entries = LogEntry.objects.filter(content_type__in=pages, change_message__regex=begins)
        latest = []
        offered = set()
        for entry in entries.select_related("user").order_by("-pk")[:LATEST_VERDICTS]:
            undo = _undo_address(request, pages[entry.content_type_id or 0], entry)
            # An undo applies to the newest verdict of its kind.
            latest.append((entry, "" if undo in offered else undo))
            offered.add(undo)
        return latest


def _undo_address(request: HttpRequest, page: ModeratedAdmin, entry: LogEntry) -> str:
    verb = _UNDONE_BY[entry.change_message.partition(":")[0]]
    subject = page.get_object(request, entry.object_id or "") if verb else None
    if subject is None or page.player_id_of(subject) == request.user.pk:
        return ""
    if verb not in (verdict.verb for verdict in page.verdicts_for(subject)):
        return ""
    route = f"admin:{page.opts.app_label}_{page.opts.model_name}_moderate"
    return reverse(route, args=[subject.pk, verb], query={"from": "queue"})
