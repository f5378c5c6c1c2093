"""The export formats. Later releases must read these, so add to them and change nothing."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from puzzles.core import spreadsheets

COLUMNS = (
    *("board", "date", "title", "author", "wrap", "shapes", "par", "difficulty", "shape"),
    "public_note",
)

Described = dict[str, Any]


@dataclass(frozen=True)
class Format:
    label: str
    content_type: str
    spell: Callable[..., str]

    def write(self, puzzles: Iterable[Described], columns: Sequence[str] = COLUMNS) -> bytes:
        return self.spell(puzzles, columns).encode()


def _as_csv(puzzles: Iterable[Described], columns: Sequence[str] = COLUMNS) -> str:
    # Without the byte-order mark, Excel takes the file for the local code page.
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(puzzle.get(column)) for column in columns] for puzzle in puzzles)
    return text.getvalue()


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        # Spreadsheets would translate "true" into their own language, and save that.
        return "yes" if value else "no"
    if isinstance(value, list):
        return json.dumps(value, separators=(",", ":"))
    return "" if value is None else spreadsheets.as_text(str(value))


def _as_json(puzzles: Iterable[Described], columns: Sequence[str] = COLUMNS) -> str:
    return "[" + ",".join(f"\n  {_object(puzzle, columns)}" for puzzle in puzzles) + "\n]\n"


def _as_json_lines(puzzles: Iterable[Described], columns: Sequence[str] = COLUMNS) -> str:
    return "".join(f"{_object(puzzle, columns)}\n" for puzzle in puzzles)


def _object(puzzle: Described, columns: Sequence[str]) -> str:
    stated = {column: puzzle[column] for column in columns if puzzle.get(column) not in (None, "")}
    return json.dumps(stated, ensure_ascii=False)


FORMATS = {
    "csv": Format("CSV, for spreadsheets", "text/csv; charset=utf-8", _as_csv),
    "json": Format("JSON", "application/json", _as_json),
    "jsonl": Format("JSON Lines", "application/jsonl", _as_json_lines),
}
