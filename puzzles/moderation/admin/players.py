"""Accounts. Superusers manage them; moderators find and hide them, and see no email address."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import date as date_filter
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.http import require_POST

from puzzles.accounts import lifecycle, ways_in
from puzzles.core import permissions, reasons
from puzzles.core.errors import RuleError
from puzzles.moderation import cases, renaming, superusers, verdicts
from puzzles.moderation.admin import signing_out
from puzzles.moderation.admin.base import ModeratedAdmin, Verdict, state_badge
from puzzles.moderation.admin.player_forms import NewPlayerForm, PasswordForm, PlayerForm
from puzzles.players.models import Player
from puzzles.web.identity import staff
from puzzles.web.staff import drafts
from puzzles.web.staff.model_admin import LONGEST_SEARCH

_NEW_HASH = "tokenflip.password_hash"
_HIDE = Verdict(
    "hide",
    "Hid",
    "A hidden player leaves every table and has no public profile. They can still play, "
    "and they will see the reason.",
    verdicts.hide,
    standard_reasons=reasons.ABOUT_A_NAME + reasons.ABOUT_A_RESULT,
)
_UNHIDE = Verdict(
    "unhide",
    "Unhid",
    "Their results return to every table, those played while hidden too.",
    verdicts.unhide,
    needs_reason=False,
    is_favour=True,
)
_RESET = Verdict(
    "reset",
    "Reset the name of",
    "The player gets a neutral name, sees the reason on every page, and is asked to choose "
    "another. They cannot take this one again.",
    renaming.reset,
    standard_reasons=reasons.ABOUT_A_NAME,
    words="Reset name",
)
_UNRESET = Verdict(
    "unreset",
    "Undid the reset of",
    "The old name comes back. A player who has since chosen another keeps that one.",
    renaming.undo_reset,
    needs_reason=False,
    is_favour=True,
    words="Undo name reset",
)
_DISMISS = Verdict(
    "dismiss",
    "Dismissed the case against",
    "The name stands and leaves the queue. The player is not told.",
    lambda moderator, ids, reason: cases.dismiss_names(moderator, ids, reason, timezone.now()),
    needs_reason=False,
    is_favour=True,
    words="Dismiss reports",
)
_REOPEN = Verdict(
    "reopen",
    "Reopened the case against",
    "The name returns to the queue.",
    cases.reopen_names,
    needs_reason=False,
    is_favour=True,
    words="Reopen reports",
)


@admin.register(Player)
class PlayerAdmin(ModeratedAdmin, UserAdmin[Any]):
    permission = permissions.HIDE
    noun = "player"
    verdicts = (_HIDE, _UNHIDE, _RESET, _UNRESET, _DISMISS, _REOPEN)

    change_form_template = "moderation/player.html"
    add_form_template = "moderation/new_player.html"
    change_user_password_template = "moderation/password.html"
    form = PlayerForm
    add_form = NewPlayerForm
    change_password_form = PasswordForm
    actions = ["hide", "unhide"]
    ordering = ["name_key"]
    search_fields = ["username"]
    search_help_text = "Part of a player’s name"
    list_display = ["username", "standing", "hidden_reason", "joined", "last_played"]
    list_filter = ["is_hidden"]
    filter_titles = {"hidden from public tables": "hidden", "can enter the admin": "staff"}
    address_filters = frozenset(
        {
            "is_hidden__exact",
            "is_staff__exact",
            "is_active__exact",
            "groups__id__exact",
            "groups__isnull",
        }
    )
    filter_horizontal = ()
    fieldsets = [
        (None, {"fields": ["username", "email", "is_active", "is_staff", "is_superuser", "groups"]})
    ]

    def player_id_of(self, subject: Player) -> int:
        return subject.pk

    def verdicts_for(self, subject: Player) -> list[Verdict]:
        possible = {
            _HIDE: not subject.is_hidden,
            _UNHIDE: subject.is_hidden,
            _RESET: renaming.can_reset(subject),
            _UNRESET: subject.name_resets.exists(),
            _DISMISS: cases.is_name_open(subject),
            _REOPEN: cases.is_name_dismissed(subject),
        }
        return [verdict for verdict, applies in possible.items() if applies]

    @admin.action(description="Hide from every table", permissions=["moderate"])
    def hide(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse:
        return self.ask(request, players, _HIDE)

    @admin.action(description="Unhide", permissions=["moderate"])
    def unhide(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse:
        return self.ask(request, players, _UNHIDE)

    @admin.display(ordering="-is_hidden")
    def standing(self, player: Player) -> str:
        if player.is_hidden:
            return state_badge("Hidden", "rejected")
        return state_badge("In the tables", "approved")

    @admin.display(ordering="date_joined")
    def joined(self, player: Player) -> str:
        return date_filter(timezone.localtime(player.date_joined), "j M Y")

    @admin.display(ordering="last_played_at")
    def last_played(self, player: Player) -> str:
        return date_filter(timezone.localtime(player.last_played_at), "j M Y")

    @admin.display(ordering="is_staff")
    def access(self, player: Player) -> str:
        if not player.is_active:
            return "Switched off"
        return "Superuser" if player.is_superuser else "Staff" * player.is_staff

    def case_of(self, request: HttpRequest, subject: Player) -> dict[str, Any]:
        # A refused form has already written its name into the subject.
        stored = Player.objects.get(pk=subject.pk)
        return {
            "title": "Player",
            "stored": stored,
            "standing": self.standing(subject),
            "passkeys": ways_in.passkeys_of(stored),
            "provider": ways_in.provider_name() if ways_in.is_linked(stored) else "",
        }

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.sign_out_view))
        name = "players_player_sign_out"
        return [path("<str:object_id>/sign-out/", view, name=name), *super().get_urls()]

    def sign_out_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        player = self.get_object(request, object_id)
        if not self.has_change_permission(request, player):
            raise PermissionDenied
        if player is None:
            return self._get_obj_does_not_exist_redirect(request, self.opts, object_id)
        signing_out.sign_out(request, player)
        return redirect("admin:players_player_change", player.pk)

    # No permission short of superuser grants these, for each is a way to become one.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return staff(request).is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # A pupil can have none of what the form sets.
        return staff(request).is_superuser and not (obj and obj.is_pupil)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return staff(request).is_superuser

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(is_guest=False)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if staff(request).is_superuser:
            return super().get_fieldsets(request, obj)
        return [(None, {"fields": ["username"]})]

    def get_list_display(self, request: HttpRequest) -> Any:
        private = ["email", "access"] if staff(request).is_superuser else []
        return [*self.list_display, *private]

    def get_list_filter(self, request: HttpRequest) -> Any:
        private = ["is_staff", "groups", "is_active"] if staff(request).is_superuser else []
        return [*self.list_filter, *private]

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        found = super().get_changelist_instance(request)
        if staff(request).is_superuser:
            found.search_help_text = "Part of a name or address"
        return found

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        search_term = search_term[:LONGEST_SEARCH].replace("\0", "\ufffd")
        matches = verdicts.name_contains(search_term)
        if staff(request).is_superuser:
            matches |= Q(email__icontains=search_term.strip().lower())
        return queryset.filter(matches), False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        is_offered = staff(request).is_superuser or lookup == "is_hidden__exact"
        return is_offered and super().lookup_allowed(lookup, value, request)

    def view_on_site(self, obj: Player) -> str:
        return obj.get_absolute_url()

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Django would hash inside its transaction, which on SQLite holds up every press.
        if request.POST.get("password1") and self.has_add_permission(request):
            request.META[_NEW_HASH] = make_password(request.POST["password1"])
        return super().add_view(request, *args, **kwargs)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        if not change:
            form.password_hash = request.META.get(_NEW_HASH, "")
        return super().save_form(request, form, change)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        if self.has_change_permission(request) and self.get_object(request, id) is None:
            return self._get_obj_does_not_exist_redirect(request, self.opts, id)
        return super().user_change_password(request, id, form_url)

    def response_change(self, request: HttpRequest, obj: Player) -> HttpResponse:
        drafts.report_saved(request, f"Saved “{obj}”.")
        if obj == request.user and not obj.is_superuser:
            return redirect("admin:index")
        return self.response_post_save_change(request, obj)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # Only what was edited, so that a moderator's verdict of a moment ago is not undone.
        edited = [name for name in form.changed_data if name != "groups"]
        obj.save(update_fields=edited if change else None)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Attempts cannot be deleted one by one, which must not stop them going with a player."""
        fate = (
            "with every result. Their webhooks go too. A league that they alone own passes to "
            "another member or is deleted if it has none. A class of theirs alone is deleted."
        )
        try:
            superusers.require_one_besides([player.pk for player in objs])
        except RuleError as error:
            return [], {}, set(), [error.detail]
        going = [f"{player}, {fate}" for player in objs]
        return going, {"players": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        lifecycle.delete_account(obj, timezone.now())

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            self.delete_model(request, player)
