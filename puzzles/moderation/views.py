"""The pages on which a player reports something from a profile or from a day's table."""

from datetime import date, datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_lazy, ngettext
from django.views.decorators.http import require_http_methods

from puzzles.core.errors import RuleError, Vanished
from puzzles.daily import schedule
from puzzles.leaderboards import profiles
from puzzles.models.abuse import MAX_REASON_LENGTH
from puzzles.moderation import reporting
from puzzles.players.models import Player
from puzzles.standings.day_table import PAGE_SIZE, DayTable, Row
from puzzles.web.decorators import account_page
from puzzles.web.forms import bound
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import REPORT
from puzzles.web.paging import requested_page, rows_before
from puzzles.web.tags import clock

Options = list[tuple[str, str]]
_DAY, _NUMBER = "[0-9]{4}-[0-9]{2}-[0-9]{2}", "[0-9]{1,18}"


class ReportForm(forms.Form):
    # Not a choice field, since the table may have moved on by the time that the form is sent.
    subject = forms.RegexField(
        f"^(name {_NUMBER}|result {_DAY} {_NUMBER}|anonymous {_DAY} {_NUMBER} {_NUMBER})$",
        label=gettext_lazy("What do you want to report?"),
        widget=forms.Select,
    )
    reason = forms.CharField(
        label=gettext_lazy("What is wrong with it?"),
        max_length=MAX_REASON_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )

    def clean_subject(self) -> tuple[str, list[Any]]:
        kind, *parts = self.cleaned_data["subject"].split()
        try:
            return kind, [date.fromisoformat(part) if "-" in part else int(part) for part in parts]
        except ValueError:
            raise forms.ValidationError(gettext("That result is not on the table.")) from None


@limited(REPORT)
@require_http_methods(["GET", "HEAD", "POST"])
@account_page
def player_page(request: HttpRequest, reporter: Player, player_id: int) -> HttpResponse:
    player = profiles.public_player(player_id, reporter)
    if player == reporter:
        messages.info(request, gettext("You cannot report yourself."))
        return redirect(player)
    names = [] if player.is_pupil else [(f"name {player.pk}", player.username)]
    results = [
        (
            f"result {result.date} {player.pk}",
            _described(date_format(result.date, "BRIEF_DATE_FORMAT"), result),
        )
        for result in profiles.history_of(player, reporter, timezone.now())
        if result.rank
    ]
    return _page(request, reporter, names, results, player.get_absolute_url())


@limited(REPORT)
@require_http_methods(["GET", "HEAD", "POST"])
@account_page
def table_page(request: HttpRequest, reporter: Player, day: date) -> HttpResponse:
    """It offers the rows of the page of the table that the player came from."""
    table = DayTable.of(schedule.published_daily(day, timezone.now()))
    page = requested_page(request, table.count, PAGE_SIZE)
    rows = table.rows(rows_before(page), viewer=reporter)
    others = [row for row in rows if row.player_id != reporter.pk]
    names = [(f"name {row.player_id}", row.player) for row in others if row.player_id]
    results = [(_key_of(row, day), _described(row.player, row)) for row in others]
    query = {"page": page.number} if page.number > 1 else None
    return _page(
        request, reporter, names, results, reverse("leaderboard_day", args=[day], query=query)
    )


def _key_of(row: Row, day: date) -> str:
    if row.player_id:
        return f"result {day} {row.player_id}"
    return f"anonymous {day} {row.score} {row.elapsed_ms}"


def _described(title: str, result: Row | profiles.Result) -> str:
    count = result.score or 0
    return ngettext(
        # Translators: A result. title is a player’s name or a date, and time is like 1:05.
        "%(title)s: %(count)s move in %(time)s",
        "%(title)s: %(count)s moves in %(time)s",
        count,
    ) % {"title": title, "count": count, "time": clock(result.elapsed_ms or 0)}


def _page(
    request: HttpRequest, reporter: Player, names: Options, results: Options, back: str
) -> HttpResponse:
    form = bound(ReportForm, request)
    if form.is_valid():
        try:
            _send(
                reporter, form.cleaned_data["subject"], form.cleaned_data["reason"], timezone.now()
            )
        except Vanished:
            raise
        except RuleError as refusal:
            form.add_error("subject", refusal.detail)
        else:
            messages.success(request, gettext("Thank you. The moderators have your report."))
            return redirect(back)
    groups = [(gettext("A name"), names), (gettext("A result"), results)]
    form.fields["subject"].widget.choices = [("", "—"), *(group for group in groups if group[1])]
    offered = names + results
    if len(offered) == 1:
        form.initial["subject"] = offered[0][0]
    context = {"form": form, "back": back, "has_options": bool(offered)}
    return render(request, "moderation/report.html", context)


def _send(reporter: Player, subject: tuple[str, list[Any]], reason: str, now: datetime) -> None:
    match subject:
        case "name", [player_id]:
            reporting.report_name(reporter, player_id, reason, now)
        case "result", [day, player_id]:
            reporting.report_result(reporter, player_id, day, reason, now)
        case "anonymous", [day, score, elapsed_ms]:
            reporting.report_anonymous_result(reporter, day, score, elapsed_ms, reason, now)
