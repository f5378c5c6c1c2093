"""A season as a CSV file or as text for a chat, for the page and the API alike."""

import csv
import re

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from puzzles.core import spreadsheets
from puzzles.leagues.chat import messages
from puzzles.leagues.tables import SeasonTable
from puzzles.models.league import League


def season_csv(league: League, table: SeasonTable) -> HttpResponse:
    # Without the characters that some file system refuses.
    name = re.sub(r'[\\/:*?"<>|%]', "_", league.name)
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(
        content_disposition_header(True, f"{table.period.first} {name}.csv")
    )
    # Excel reads a file without this mark in its own local encoding.
    response.write("\N{BYTE ORDER MARK}")
    writer = csv.writer(response)
    writer.writerow(["rank", "player", "points", *(day.date for day in table.days)])
    for row in table.rows:
        by_day = (result.points if result else None for result in row.results)
        writer.writerow([row.rank, spreadsheets.as_text(row.player.username), row.points, *by_day])
    return response


def standings_text(request: HttpRequest, league: League, table: SeasonTable) -> str:
    return messages.for_season(league, table, request.build_absolute_uri("/")).text
