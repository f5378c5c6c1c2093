"""JSON and JSON Lines: an array of objects, one object to a line, or {"puzzles": [...]}."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from puzzles.desk.transfer.files.records import FileProblem, Record, Records, WithReading, columns

_GAP = r"(?:[\s,]++|//[^\n]*+)*+"
_BETWEEN_VALUES = re.compile(_GAP)
_START = re.compile(rf'{_GAP}(?:\[\s*+)?\{{\s*+["\'}}]|\s*+\[\s*+\]\s*+\Z')
_LIST_KEYS = {"puzzles", "boards", "levels", "data"}
# These tell the solver how to read the board beside them.
_READING_KEYS = ("width", "height", "black")
# Beside a list of puzzles, these hold for each one that does not say otherwise.
_SHARED_KEYS = {"wrap", "author", *_READING_KEYS}


def starts_as_json(text: str) -> bool:
    """A bare array of rows is left to the solver, which knows where its boards begin."""
    return _START.match(text) is not None


def read(text: str, records: Records) -> None:
    """Objects one to a line are numbered by line, and an array's by their place in it."""
    for line, value in _values(text):
        listed = _listed(value)
        if listed is None:
            records.add(_record(line, value, records))
            continue
        outer = _lowered(value) if isinstance(value, dict) else {}
        shared = {key: item for key, item in outer.items() if key in _SHARED_KEYS}
        records.ignore(key for key in outer if key not in _SHARED_KEYS | _LIST_KEYS)
        for item in listed:
            own = item if isinstance(item, dict) else {"board": item}
            inherited = {key: item for key, item in shared.items() if key not in _lowered(own)}
            records.add(_record(len(records.items) + 1, inherited | own, records))


def _values(text: str) -> Iterator[tuple[int, Any]]:
    decoder, start, end, line = json.JSONDecoder(), 0, 0, 1
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise FileProblem(_invalid(text, error, line)) from None
        except (ValueError, RecursionError):
            raise FileProblem(
                f"Line {line}: the JSON is nested too deeply, or has too long a number."
            ) from None
        yield line, value


def _invalid(text: str, error: json.JSONDecodeError, first_line: int) -> str:
    before, after = text[: error.pos].rstrip(), text[error.pos :].strip()
    if not after:
        return f"The JSON that begins on line {first_line} is cut short."
    reason = error.msg.removesuffix(" at").removesuffix(" starting")
    if before.endswith(",") and after[0] in "]}":
        reason = f"Remove the comma before {after[0]}"
    return f"Line {error.lineno}, column {error.colno} is not valid JSON. {reason}."


def _listed(value: Any) -> list[Any] | None:
    if isinstance(value, list):
        return value if not value or any(isinstance(item, dict) for item in value) else None
    if isinstance(value, dict) and "board" not in (fields := _lowered(value)):
        for key, item in fields.items():
            if key in _LIST_KEYS and isinstance(item, list):
                return item
    return None


def _lowered(value: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().casefold(): item for key, item in value.items()}


def _record(number: int, item: Any, records: Records) -> Record:
    if not isinstance(item, dict):
        return Record(number, {"board": item})
    key_of = dict(_known_keys(tuple(item)))
    if "board" not in key_of and ":" in str(item.get("id")):
        key_of["board"] = "id"  # A game ID of Flip.
    values = {column: item[key] for column, key in key_of.items()}
    reading = {key: item[key] for key in item if key.strip().casefold() in _READING_KEYS}
    if reading and values.get("board") and isinstance(values["board"], str | list):
        values["board"] = WithReading(reading | {"board": values["board"]})
    records.ignore(key for key in item if key not in key_of.values() and key not in reading)
    return Record(number, values)


@lru_cache(maxsize=32)
def _known_keys(keys: tuple[str, ...]) -> dict[str, str]:
    return {column: keys[places[0]] for column, places in columns(keys).items()}
