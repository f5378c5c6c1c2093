"""A season as a CSV file or as text for a chat, for the page and the API alike."""

from django.http import HttpRequest, HttpResponse

from puzzles.core import spreadsheets
from puzzles.leagues.chat import consent, messages
from puzzles.leagues.tables import SeasonTable
from puzzles.models.league import League
from puzzles.web.csv_files import csv_response


def season_csv(league: League, table: SeasonTable) -> HttpResponse:
    header = ["rank", "player", "points", *(day.date for day in table.days)]
    header += ["team"] if table.teams else []
    rows = (
        [
            row.rank,
            spreadsheets.as_text(str(row.player)),
            row.points,
            *(result.points if result else None for result in row.results),
            *([spreadsheets.as_text(row.team or "")] if table.teams else []),
        ]
        for row in table.rows
    )
    return csv_response(f"{table.period.first} {league.name}", [header, *rows])


def standings_text(request: HttpRequest, league: League, table: SeasonTable) -> str:
    """It is meant for a chat, so it names only those whom a post would."""
    unnamed = consent.unnamed_players(league)
    return messages.for_season(league, table, request.build_absolute_uri("/"), unnamed).text
