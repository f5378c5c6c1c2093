"""What every one of Django's own lists and forms needs on this site."""

from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import BadRequest
from django.core.paginator import Page, Paginator
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from puzzles.web.staff import drafts, returning, search
from puzzles.web.staff.conflicts import ConflictCheckedForm
from puzzles.web.staff.fields import TickedField, can_be_id

M = TypeVar("M", bound=Model)

LONGEST_SEARCH = 254


class ForgivingPaginator(Paginator[Any]):
    """Dealing with the rows of the last page leaves its address past the end."""

    def page(self, number: int | str) -> Page[Any]:
        return super().page(max(1, min(int(number), self.num_pages)))


class StaffAdmin(admin.ModelAdmin[M]):
    paginator = ForgivingPaginator
    form: type[forms.ModelForm[Any]] = ConflictCheckedForm
    delete_confirmation_template = delete_selected_confirmation_template = "admin/desk/delete.html"
    # The filters that an address may hold. Django would take any field, secret or not.
    address_filters: frozenset[str] = frozenset()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        is_too_large = value.strip().lstrip("+-").replace("_", "").isdecimal() and len(value) > 18
        return lookup in self.address_filters and not is_too_large

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not all(can_be_id(self.model, pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise BadRequest
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, *args, **kwargs)
        with transaction.atomic():
            if object_id and can_be_id(self.model, object_id):
                self.lock(object_id)
            return super().changeform_view(request, object_id, *args, **kwargs)

    def lock(self, object_id: str) -> None:
        """Hold off other saves between a form's check for conflicts and its own."""
        list(self.model._default_manager.select_for_update(no_key=True).filter(pk=object_id))

    def message_user(
        self,
        request: HttpRequest,
        message: Any,
        level: int | str = messages.INFO,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if level == messages.SUCCESS:
            drafts.report_saved(request, message)
        else:
            super().message_user(request, message, level, *args, **kwargs)

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: Any) -> HttpResponse:
        messages.success(request, f"Deleted “{obj_display}”.")
        return redirect(returning.current_tab(request))

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        found = super().get_changelist_instance(request)
        found.page_num = max(1, min(found.page_num, found.paginator.num_pages))
        return found

    def action_checkbox(self, obj: M) -> SafeString:
        # After Back, a browser would put ticks back by their place, where other rows may now be.
        attributes = {"class": "action-select", "aria-label": f"Tick {obj}", "autocomplete": "off"}
        box = forms.CheckboxInput(attributes, check_test=lambda value: False)
        return box.render(ACTION_CHECKBOX_NAME, str(obj.pk))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        words = search_term[:LONGEST_SEARCH]
        return queryset.filter(search.has_every_word(words, self.search_fields)), False

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(db_field, request, form_class=TickedField, **kwargs)

    def _get_obj_does_not_exist_redirect(
        self, request: HttpRequest, opts: Any, object_id: str
    ) -> HttpResponse:
        messages.warning(request, f"That {opts.verbose_name} is no longer there.")
        return redirect(returning.current_tab(request))
