"""The admin's history: writing the desk's changes to it, and reading it as one list."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.views.main import ChangeList
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.timezone import localtime

from puzzles.core.days import long_date
from puzzles.models import Daily
from puzzles.models.candidates import Batch
from puzzles.models.submissions import Submission
from puzzles.web.identity import staff
from puzzles.web.staff.model_admin import StaffAdmin


def log(request: HttpRequest, objects: Iterable[Model], message: str) -> None:
    LogEntry.objects.log_actions(staff(request).pk, list(objects), CHANGE, message)


def log_days(request: HttpRequest, messages_by_day: dict[date, str]) -> None:
    """A day's row is replaced along with its puzzle, so its history goes by its date."""
    LogEntry.objects.bulk_create(
        LogEntry(
            user=staff(request),
            content_type=ContentType.objects.get_for_model(Daily),
            object_id=day.isoformat(),
            object_repr=long_date(day),
            action_flag=CHANGE,
            change_message=message,
        )
        for day, message in messages_by_day.items()
    )


def of(model: type[Model], object_id: object) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    return entries.filter(object_id=str(object_id)).select_related("user").order_by("-pk")


def author_of(entry: LogEntry) -> str:
    """A deleted account's changes pass to a guest: see `accounts.delete_account`."""
    return "A deleted account" if entry.user.is_guest else str(entry.user)


def visible_to(request: HttpRequest) -> QuerySet[LogEntry]:
    """Changes to what this member of staff may see: a curator does not read moderation."""
    entries = LogEntry.objects.select_related("user", "content_type").order_by("-pk")
    if staff(request).is_superuser:
        return entries
    models = [
        model["model"]
        for app in admin.site.get_app_list(request)
        for model in app["models"]
        if model["admin_url"]
    ]
    if Batch in models:
        # Players' boards wait among the candidates, and have no list of their own.
        models.append(Submission)
    return entries.filter(content_type__in=ContentType.objects.get_for_models(*models).values())


def with_links(entries: Iterable[LogEntry]) -> list[LogEntry]:
    """Give each entry a `link`, which is None if its subject has been deleted."""
    by_model: defaultdict[type[Model] | None, list[LogEntry]] = defaultdict(list)
    for entry in (entries := list(entries)):
        by_model[entry.content_type and entry.content_type.model_class()].append(entry)
    for model, group in by_model.items():
        ids = {entry.object_id for entry in group}
        # A day goes by its date, which is always there.
        if model and model is not Daily:
            ids = {str(row.pk) for row in model._default_manager.filter(pk__in=ids).only("pk")}
        for entry in group:
            vars(entry)["link"] = entry.get_admin_url() if entry.object_id in ids else None
    return entries


@admin.register(LogEntry)
class HistoryAdmin(StaffAdmin[LogEntry]):
    list_display = ["when", "who", "subject", "change"]
    list_display_links = None
    fields = ["action_time", "who", "subject", "change"]
    search_fields = ["object_repr", "change_message", "user__username"]
    ordering = ["-pk"]
    change_list_template = "admin/desk/history.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return visible_to(request)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        found = super().get_changelist_instance(request)
        with_links(found.result_list)
        return found

    @admin.display(ordering="user")
    def who(self, entry: LogEntry) -> str:
        return author_of(entry)

    @admin.display(ordering="action_time")
    def when(self, entry: LogEntry) -> str:
        return format_date(localtime(entry.action_time), "j M Y, H:i")

    @admin.display(description="what")
    def subject(self, entry: LogEntry) -> str:
        if not (url := getattr(entry, "link", None)):
            return str(entry.object_repr)
        return format_html('<a href="{}">{}</a>', url, entry.object_repr)

    def change(self, entry: LogEntry) -> str:
        return "Deleted." if entry.is_deletion() else str(entry.get_change_message())

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: LogEntry | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: LogEntry | None = None) -> bool:
        return False
