"""What a league says in a chat, as plain text."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext

from puzzles.core import days
from puzzles.core.periods import Period, Span
from puzzles.leagues.tables import LeagueDay, SeasonTable
from puzzles.leagues.team_tables import TeamRow
from puzzles.models.league import League
from puzzles.players import names
from puzzles.players.models import Player

# Discord takes 2,000 characters, and Slack 3,000 in a block.
MAX_LENGTH = 2000
# Room for what a service's payload puts around the text and its link.
_WRAPPING = 20
# The heading is never cut, so it must leave room.
_MOST_TEAMS = 10
# What begins a mention or ends a block of code.
_SPECIAL = re.compile("[@<`]")


@dataclass(frozen=True)
class Message:
    heading: Sequence[str]
    rows: Sequence[str]
    link: str

    @property
    def body(self) -> str:
        """With as many rows as leave room for the link."""
        room = MAX_LENGTH - _WRAPPING - _length(self.link)
        for shown in range(len(self.rows), -1, -1):
            body = "\n".join([*self.heading, *self.rows[:shown], *_rest(len(self.rows) - shown)])
            if _length(body) <= room:
                break
        return body

    @property
    def text(self) -> str:
        return f"{self.body}\n{self.link}"


def for_day(
    league: League, table: LeagueDay, site_url: str, unnamed: Collection[int] = ()
) -> Message:
    daily = table.daily
    heading = [
        _as_text(league.name),
        f"{daily} · {days.long_date(daily.date)} · par {daily.puzzle.par}",
    ]
    rows = [
        f"{row.rank}. {_name(row.player, unnamed)} · {_moves(row.score)} · {_points(row.points)}"
        for row in table.rows
        if row.rank
    ]
    if daily.voided_at:
        heading.append(gettext("This day does not count."))
    elif not rows:
        heading.append("Nobody has a ranked result.")
    heading += _teams(table.teams)
    return Message(heading, rows, _link(site_url, "league_day", league.pk, daily.date))


def for_season(
    league: League, table: SeasonTable, site_url: str, unnamed: Collection[int] = ()
) -> Message:
    heading = [_as_text(league.name), _season_name(table.period)]
    heading += [*_team_outcome(table), _outcome(table, unnamed), *_teams(table.teams)]
    rows = [
        f"{row.rank}. {_name(row.player, unnamed)} · {_points(row.points)}"
        for row in table.rows
        if row.rank
    ]
    return Message(heading, rows, _link(site_url, "league_season", league.pk, table.period.first))


def for_test(league: League, site_url: str) -> Message:
    heading = [
        _as_text(league.name),
        "This is a test. Each day’s table and each season’s winner will be posted here.",
    ]
    return Message(heading, [], _link(site_url, "league", league.pk))


def _teams(table: Sequence[TeamRow]) -> list[str]:
    """The teams' table, and a heading for the players' rows that follow it."""
    rows = [
        f"{row.rank}. {_as_text(row.team.name)} · {_points(row.points)}"
        for row in table
        if row.rank
    ]
    if len(rows) > _MOST_TEAMS:
        rows[_MOST_TEAMS:] = ["More teams are in the full table."]
    return ["", "Teams", *rows, "", "Players"] if rows else []


def _team_outcome(table: SeasonTable) -> list[str]:
    winners = table.winning_teams
    if len(winners) > 1:
        return [f"🏆 {len(winners)} teams share the win."]
    return [f"🏆 The winning team is {_as_text(team.name)}." for team in winners]


def _outcome(table: SeasonTable, unnamed: Collection[int]) -> str:
    winners = table.winners
    if len(winners) > 1:
        return f"🏆 {len(winners)} players share the win."
    if winners:
        prize = "cup" if table.period.span == Span.ALL else "season"
        return f"🏆 {_name(winners[0], unnamed)} wins the {prize}."
    if table.finished:
        return "The season has ended with no points scored."
    return (
        "The standings so far:" if any(row.rank for row in table.rows) else "Nobody has scored yet."
    )


def _season_name(period: Period) -> str:
    if period.span == Span.ALL:
        return f"{format_date(period.first, 'j F Y')} to {format_date(period.last, 'j F Y')}"
    if period.span == Span.MONTH:
        return format_date(period.first, "F Y")
    return f"The week of {format_date(period.first, 'j F Y')}"


def _name(player: Player, unnamed: Collection[int]) -> str:
    return names.ANONYMOUS if player.pk in unnamed else _as_text(player.username)


def _as_text(name: str) -> str:
    """It looks the same, but pings nobody and leaves the figures after it in their order."""
    name = _SPECIAL.sub("\\g<0>\N{ZERO WIDTH SPACE}", name)
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def _moves(count: int | None) -> str:
    return "1 move" if count == 1 else f"{count} moves"


def _points(count: float) -> str:
    return "1 point" if count == 1 else f"{count:,g} points"


def _rest(count: int) -> list[str]:
    if count == 1:
        return ["1 more player is in the full table."]
    return [f"{count} more players are in the full table."] if count else []


def _link(site_url: str, route: str, *arguments: object) -> str:
    return site_url.rstrip("/") + reverse(route, args=arguments)


def _length(text: str) -> int:
    """In UTF-16, the strictest way that a service might count."""
    return len(text.encode("utf-16-le")) // 2
