"""A table as a CSV download. People's text in it must have been through `spreadsheets.as_text`."""

import csv
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def csv_response(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    # Without the characters that some file system refuses.
    name = re.sub(r'[\\/:*?"<>|%]', "_", name)
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.csv"))
    # Excel reads a file without this mark in its own local encoding.
    response.write("\N{BYTE ORDER MARK}")
    csv.writer(response).writerows(rows)
    return response
