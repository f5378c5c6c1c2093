"""What a league says in a chat, as plain text."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext

from puzzles.core import days
from puzzles.core.periods import Period, Span
from puzzles.leagues.tables import LeagueDay, SeasonTable
from puzzles.leagues.team_tables import TeamRow
from puzzles.leagues.wording import points_in_words
from puzzles.models.league import League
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
    par = gettext("par %(par)s") % {"par": daily.puzzle.par}
    heading = [
        _as_text(league.name),
        f"{daily} · {days.long_date(daily.date)} · {par}",
    ]
    rows = [
        _row(
            row.rank,
            _name(row.player, unnamed),
            _moves(row.score or 0),
            points_in_words(row.points),
        )
        for row in table.rows
        if row.rank
    ]
    if daily.voided_at:
        heading.append(gettext("This day does not count."))
    elif not rows:
        heading.append(gettext("Nobody has a ranked result."))
    heading += _teams(table.teams)
    return Message(heading, rows, _link(site_url, "league_day", league.pk, daily.date))


def for_season(
    league: League, table: SeasonTable, site_url: str, unnamed: Collection[int] = ()
) -> Message:
    heading = [_as_text(league.name), _season_name(table.period)]
    heading += [*_team_outcome(table), _outcome(table, unnamed), *_teams(table.teams)]
    rows = [
        _row(row.rank, _name(row.player, unnamed), points_in_words(row.points))
        for row in table.rows
        if row.rank
    ]
    return Message(heading, rows, _link(site_url, "league_season", league.pk, table.period.first))


def for_test(league: League, site_url: str) -> Message:
    heading = [
        _as_text(league.name),
        gettext("This is a test. Each day’s table and each season’s winner will be posted here."),
    ]
    return Message(heading, [], _link(site_url, "league", league.pk))


def _teams(table: Sequence[TeamRow]) -> list[str]:
    """The teams' table, and a heading for the players' rows that follow it."""
    rows = [
        _row(row.rank, _as_text(row.team.name), points_in_words(row.points))
        for row in table
        if row.rank
    ]
    if len(rows) > _MOST_TEAMS:
        rows[_MOST_TEAMS:] = [gettext("More teams are in the full table.")]
    return ["", gettext("Teams"), *rows, "", gettext("Players")] if rows else []


def _team_outcome(table: SeasonTable) -> list[str]:
    winners = table.winning_teams
    if len(winners) > 1:
        shared = ngettext(
            "%(count)d team shares the win.", "%(count)d teams share the win.", len(winners)
        )
        return ["🏆 " + shared % {"count": len(winners)}]
    won = gettext("The winning team is %(name)s.")
    return ["🏆 " + won % {"name": _as_text(team.name)} for team in winners]


def _outcome(table: SeasonTable, unnamed: Collection[int]) -> str:
    winners, is_cup = table.winners, table.period.span == Span.ALL
    if len(winners) > 1:
        shared = ngettext(
            "%(count)d player shares the win.", "%(count)d players share the win.", len(winners)
        )
        return "🏆 " + shared % {"count": len(winners)}
    if winners:
        won = gettext("%(name)s wins the cup.") if is_cup else gettext("%(name)s wins the season.")
        return "🏆 " + won % {"name": _name(winners[0], unnamed)}
    if table.finished and is_cup:
        return gettext("The cup is over, and nobody scored.")
    if table.finished:
        return gettext("The season has ended with no points scored.")
    return (
        gettext("The standings so far:")
        if any(row.rank for row in table.rows)
        else gettext("Nobody has scored yet.")
    )


def _season_name(period: Period) -> str:
    if period.span == Span.ALL:
        # Translators: a cup's first and last dates.
        return gettext("%(first)s to %(last)s") % {
            "first": date_format(period.first),
            "last": date_format(period.last),
        }
    if period.span == Span.MONTH:
        return date_format(period.first, "YEAR_MONTH_FORMAT")
    return gettext("The week of %(day)s") % {"day": date_format(period.first)}


def _name(player: Player, unnamed: Collection[int]) -> str:
    return gettext("Anonymous") if player.pk in unnamed else _as_text(player.username)


def _as_text(name: str) -> str:
    """It looks the same, but pings nobody and leaves the figures after it in their order."""
    name = _SPECIAL.sub("\\g<0>\N{ZERO WIDTH SPACE}", name)
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def _row(rank: int, *cells: str) -> str:
    return f"{rank}. {' · '.join(cells)}"


def _moves(count: int) -> str:
    return ngettext("%(count)s move", "%(count)s moves", count) % {"count": count}


def _rest(count: int) -> list[str]:
    rest = ngettext(
        "%(count)d more player is in the full table.",
        "%(count)d more players are in the full table.",
        count,
    )
    return [rest % {"count": count}] if count else []


def _link(site_url: str, route: str, *arguments: object) -> str:
    return site_url.rstrip("/") + reverse(route, args=arguments)


def _length(text: str) -> int:
    """In UTF-16, the strictest way that a service might count."""
    return len(text.encode("utf-16-le")) // 2
