"""A season as a CSV file or as text for a chat, for the page and the API alike."""

from django.http import HttpRequest, HttpResponse

from puzzles.core import spreadsheets
from puzzles.leagues.chat import messages
from puzzles.leagues.tables import SeasonTable
from puzzles.models.league import League
from puzzles.web.csv_files import csv_response


def season_csv(league: League, table: SeasonTable) -> HttpResponse:
    header = ["rank", "player", "points", *(day.date for day in table.days)]
    rows = (
        [
            row.rank,
            spreadsheets.as_text(row.player.username),
            row.points,
            *(result.points if result else None for result in row.results),
        ]
        for row in table.rows
    )
    return csv_response(f"{table.period.first} {league.name}", [header, *rows])


def standings_text(request: HttpRequest, league: League, table: SeasonTable) -> str:
    return messages.for_season(league, table, request.build_absolute_uri("/")).text
