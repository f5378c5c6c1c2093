"""Accounts. Superusers manage them; moderators find and hide them, and see no email address."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db.models import Q, QuerySet
from django.forms import CharField
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from puzzles.accounts import lifecycle
from puzzles.core import permissions
from puzzles.moderation import verdicts
from puzzles.moderation.admin.base import ModeratedAdmin, Verdict
from puzzles.players.models import Player
from puzzles.web.identity import staff

_STANDING = (
    "Standing",
    {"fields": ["is_hidden", "hidden_reason", "results", "date_joined", "last_played_at"]},
)
_HIDE = Verdict(
    "hide",
    "Hid",
    "A hidden player leaves every table and has no public profile. They can still play, "
    "and they will see the reason.",
    verdicts.hide,
)
_UNHIDE = Verdict(
    "unhide",
    "Unhid",
    "Their results return to every table, those played while hidden too.",
    verdicts.unhide,
    needs_reason=False,
)


class NewPlayerForm(AdminUserCreationForm):
    class Meta:
        model = Player
        fields = ["username"]
        field_classes = {"username": CharField}

    def clean_username(self) -> str:
        # Player.clean refuses a taken name, by the site's own idea of which names are the same.
        return str(self.cleaned_data["username"])


class PlayerForm(UserChangeForm[Player]):
    class Meta:
        model = Player
        fields = ["username", "email"]
        field_classes = {"username": CharField}

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


@admin.register(Player)
class PlayerAdmin(ModeratedAdmin, UserAdmin[Any]):
    permission = permissions.HIDE
    noun = "player"
    verdicts = (_HIDE, _UNHIDE)

    form = PlayerForm
    add_form = NewPlayerForm
    actions = ["hide", "unhide"]
    ordering = ["name_key"]
    search_fields = ["username"]
    list_display = ["username", "visible", "hidden_reason", "date_joined", "last_played_at"]
    list_filter = ["is_hidden"]
    readonly_fields = _STANDING[1]["fields"]
    fieldsets = [
        (None, {"fields": ["username", "email", "password"]}),
        ("Access", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
        _STANDING,  # type: ignore[list-item]
    ]

    def verdicts_for(self, subject: Player) -> list[Verdict]:
        return [_UNHIDE if subject.is_hidden else _HIDE]

    @admin.action(description="Hide from every table", permissions=["moderate"])
    def hide(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse:
        return self.ask(request, players, _HIDE)

    @admin.action(description="Unhide", permissions=["moderate"])
    def unhide(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse:
        return self.ask(request, players, _UNHIDE)

    @admin.display(boolean=True, description="In the tables", ordering="-is_hidden")
    def visible(self, player: Player) -> bool:
        return not player.is_hidden

    @admin.display(description="Results")
    def results(self, player: Player) -> str:
        results = reverse("admin:puzzles_attempt_changelist", query={"player": player.pk})
        return format_html('<a href="{}">First attempts at dailies</a>', results)

    # No permission short of superuser grants these, for each is a way to become one.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return staff(request).is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return staff(request).is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return staff(request).is_superuser

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(is_guest=False)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if staff(request).is_superuser:
            return super().get_fieldsets(request, obj)
        return [(None, {"fields": ["username"]}), _STANDING]

    def get_list_display(self, request: HttpRequest) -> Any:
        private = ["email", "is_staff"] if staff(request).is_superuser else []
        return [*self.list_display, *private]

    def get_list_filter(self, request: HttpRequest) -> Any:
        private = ["is_staff", "groups", "is_active"] if staff(request).is_superuser else []
        return [*self.list_filter, *private]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        matches = verdicts.name_contains(search_term)
        if staff(request).is_superuser:
            matches |= Q(email__icontains=search_term.strip())
        return queryset.filter(matches), False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # The list takes any field as a filter in its address, which would spell out an email.
        if staff(request).is_superuser:
            return super().lookup_allowed(lookup, value, request)
        return lookup == "is_hidden__exact"

    def view_on_site(self, obj: Player) -> str:
        return obj.get_absolute_url()

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # Only what was edited, so that a moderator's verdict of a moment ago is not undone.
        edited = [name for name in form.changed_data if name != "groups"]
        obj.save(update_fields=edited if change else None)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Attempts cannot be deleted one by one, which must not stop them going with a player."""
        fate = "with every result. Each league that they own passes to another member."
        return [f"{player}, {fate}" for player in objs], {"players": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        lifecycle.delete_account(obj, timezone.now())

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            self.delete_model(request, player)
