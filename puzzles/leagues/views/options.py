"""The owners' settings: the options, which days count, a cup's decider, and the chat."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.core import days
from puzzles.core.errors import Conflict, Invalid
from puzzles.core.queueing import wake
from puzzles.leagues import cups, options, races, tasks, weekdays
from puzzles.leagues.chat import webhooks
from puzzles.leagues.forms import LanguageForm, WebhookForm
from puzzles.leagues.views.managing import owner_page
from puzzles.models.league import Membership
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, CHAT_TEST

# Signing in again leads back to a form's address with a GET, which only shows the settings.
_form_target = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@owner_page
def settings_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    return _show(request, membership)


@limited(CHANGE)
@_form_target
@owner_page
def weekdays_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _show(request, membership)
    weekdays_only = "weekdays_only" in request.POST
    weekdays.choose(
        membership.player, membership.league_id, timezone.now(), weekdays_only=weekdays_only
    )
    if weekdays_only:
        return _done(request, membership, _("Only weekdays will count next season."))
    return _done(request, membership, _("Weekends will count next season."))


@limited(CHANGE)
@_form_target
@owner_page
def options_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _show(request, membership)
    form = LanguageForm(request.POST)
    if not form.is_valid():
        return _done(
            request, membership, _("The site does not have that language."), messages.ERROR
        )
    switches = {name: name in request.POST for name in options.offered(membership.league)}
    # An empty choice clears the language, but a missing one leaves it.
    language = form.cleaned_data if "language" in request.POST else {}
    options.choose(membership.player, membership.league_id, **switches, **language)
    return _done(request, membership, _("The options are saved."))


@limited(CHANGE)
@_form_target
@owner_page
def decider_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _show(request, membership)
    code = request.POST.get("race", "")
    cups.name_decider(membership.player, membership.league_id, code)
    outcome = _("That race will break any tie.") if code else _("A tie will be shared.")
    return _done(request, membership, outcome)


@limited(CHANGE)
@sensitive_post_parameters("address")
@_form_target
@owner_page
def webhook_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _show(request, membership)
    address, site_url = request.POST.get("address", ""), request.build_absolute_uri("/")
    try:
        webhooks.connect(membership.player, membership.league_id, address, site_url, timezone.now())
    except Invalid as refusal:
        # The address is never written back, so there is no form to keep for Back to send again.
        return _done(request, membership, refusal.detail, messages.ERROR)
    return _done(request, membership, _("The webhook is saved. Send a test to check it."))


@limited(CHAT_TEST)
@_form_target
@owner_page
def webhook_test_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        return _show(request, membership)
    try:
        webhooks.request_test(membership.player, membership.league_id, timezone.now())
    except Conflict as refusal:
        return _done(request, membership, refusal.detail, messages.ERROR)
    wake(tasks.post_to_chats)
    return redirect("league_settings", membership.league_id)


@limited(CHANGE)
@_form_target
@owner_page
def webhook_remove_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method != "POST":
        if not webhooks.host_of(membership.league):
            return _show(request, membership)
        return render(request, "leagues/confirm/remove_webhook.html", {"league": membership.league})
    webhooks.disconnect(membership.player, membership.league_id)
    return _done(request, membership, _("The webhook is removed. Nothing more will be posted."))


def _show(request: HttpRequest, membership: Membership) -> HttpResponse:
    league, now = membership.league, timezone.now()
    context = {
        "league": league,
        "membership": membership,
        "weekdays_only": weekdays.of(league, now),
        "chat": webhooks.state_of(league, now),
        "form": WebhookForm(),
        "language_form": LanguageForm(initial={"kind": league.kind, "language": league.language}),
        "is_upcoming": league.is_upcoming(days.date_at(now)),
        "races": races.all_of(league),
    }
    return render(request, "leagues/settings.html", context)


def _done(
    request: HttpRequest, membership: Membership, message: str, level: int = messages.SUCCESS
) -> HttpResponse:
    messages.add_message(request, level, message)
    return redirect("league_settings", membership.league_id)
