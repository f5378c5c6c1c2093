"""The admin's Site tab: the details, the announcement, the three pages and the blocked words."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils import timezone

from puzzles.core import days, outside, site
from puzzles.desk.admin import base, history
from puzzles.models.abuse import BlockedWords
from puzzles.models.league import new_invite_code
from puzzles.models.site import SiteDetails, SitePage
from puzzles.owner.admin.forms import BlockedWordsForm, DetailsForm, PageForm
from puzzles.owner.views import pages
from puzzles.web.staff import drafts

CHANGES_LISTED = 10


@admin.register(SiteDetails)
class SiteAdmin(base.DeskAdmin[SiteDetails]):
    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", details_page, "sitedetails_changelist", "view_sitedetails"),
            self.route("<int:pk>/change/", find_details, "sitedetails_change", "view_sitedetails"),
            self.route("pages/<slug:page>/", text_page, "sitepage", "view_sitedetails"),
            self.route("blocked-words/", words_page, "blocked_words", "view_sitedetails"),
            self.route("new-invitation/", new_invitation, "new_invitation", "change_sitedetails"),
            self.route("resume-sending/", resume_sending, "resume_sending", "change_sitedetails"),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@contextmanager
def _editing(request: HttpRequest) -> Iterator[SiteDetails]:
    """Holds off other saves between a form's check for conflicts and its own."""
    base.require(request, "change_sitedetails")
    with transaction.atomic():
        yield SiteDetails.objects.select_for_update().get_or_create(pk=SiteDetails.ONLY)[0]


def details_page(request: HttpRequest) -> HttpResponse:
    stored = site.details()
    form = DetailsForm(instance=stored)
    if request.method == "POST":
        with _editing(request) as details:
            form = DetailsForm(request.POST, instance=details)
            if form.is_valid():
                _save_details(request, form)
                return redirect("admin:puzzles_sitedetails_changelist")
    return base.page(
        request,
        "site",
        "The site",
        form=form,
        invitation=_invitation(request, stored),
        has_provider=bool(settings.OIDC),
        announcing=_state_of_announcement(stored),
        pages=[pages.page_of(slug) for slug in SitePage.Slug.values],
        changes=history.of(SiteDetails, SiteDetails.ONLY)[:CHANGES_LISTED],
    )


def _invitation(request: HttpRequest, details: SiteDetails) -> str:
    if details.sign_up != SiteDetails.SignUp.INVITATION or not details.invite_code:
        return ""
    return request.build_absolute_uri(reverse("site_invitation", args=[details.invite_code]))


@base.action
def new_invitation(request: HttpRequest) -> None:
    with _editing(request) as details:
        details.invite_code = new_invite_code()
        details.save(update_fields=["invite_code"])
        history.log(request, [details], "Replaced the invitation.")
    messages.success(request, "The invitation is replaced. The old link no longer works.")


@base.action
def resume_sending(request: HttpRequest) -> None:
    if outside.resume():
        history.log(request, [site.details()], "Resumed sending after a restore.")
    messages.success(request, "Mail, chat posts and reminders are being sent again.")


def find_details(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect("admin:puzzles_sitedetails_changelist")


def _save_details(request: HttpRequest, form: DetailsForm) -> None:
    labels = {field.name: field.verbose_name for field in SiteDetails._meta.fields}
    changes = [
        f"{labels[name]} from {_quoted(old)} to {_quoted(new)}"
        for name, old in form.initial.items()
        if old != (new := getattr(form.instance, name))
    ]
    if changes:
        history.log(request, [form.save()], f"Changed {'; '.join(changes)}.")
    drafts.report_saved(
        request, "The site’s details are saved." if changes else "Nothing was changed."
    )


def _quoted(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"“{value}”" if value else "nothing"


def _state_of_announcement(details: SiteDetails) -> str:
    today = days.date_at(timezone.now())
    if not details.announcement:
        return ""
    if details.announces_on(today):
        return "Showing"
    return "Scheduled" if (details.announced_from or today) > today else "Ended"


def text_page(request: HttpRequest, page: str) -> HttpResponse:
    if page not in SitePage.Slug.values:
        raise Http404
    stored = pages.page_of(page)
    form, text = PageForm(instance=stored), pages.text_of(stored)
    if request.method == "POST":
        with _editing(request) as details:
            form = PageForm(request.POST, instance=pages.page_of(page))
            if form.is_valid() and "preview" not in request.POST:
                drafts.report_saved(request, _save_page(request, details, form))
                return redirect("admin:puzzles_sitepage", page)
        if "text" in form.cleaned_data:
            text = form.cleaned_data["text"] or pages.standard_text(page)
    return base.page(
        request,
        "site_page",
        str(stored),
        form=form,
        page=stored,
        is_unsaved=text != pages.text_of(stored),
        html=pages.as_html(text, site.name()),
    )


def _save_page(request: HttpRequest, details: SiteDetails, form: PageForm) -> str:
    page = pages.save(form.instance.slug, form.cleaned_data["text"])
    if pages.text_of(page) == form.initial["text"]:
        return "Nothing was changed."
    if page.text:
        history.log(request, [details], f"Changed the {page} page.")
        return f"The {page} page is saved."
    history.log(request, [details], f"Gave the {page} page its standard text.")
    return f"The {page} page has the standard text again."


def words_page(request: HttpRequest) -> HttpResponse:
    form = BlockedWordsForm(instance=BlockedWords.current())
    if request.method == "POST":
        with _editing(request) as details:
            form = BlockedWordsForm(request.POST, instance=BlockedWords.current())
            if form.is_valid():
                if form.has_changed():
                    form.save()
                    history.log(request, [details], "Changed the blocked words.")
                drafts.report_saved(request, "The blocked words are saved.")
                return redirect("admin:puzzles_blocked_words")
    return base.page(request, "blocked_words", "Blocked words", form=form)
