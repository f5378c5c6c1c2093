"""JSON objects and Python dicts that hold a board, such as the lines that `solve --json` prints."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from solver.formats.rows import on_line, quoted

_START = re.compile(r'\{\s*+"[^"\n]{0,100}+"\s*+:')
_BETWEEN = re.compile(r"(?:[\s,\[\]]++|```(?:jsonl?)?|(?:#|//).*+|\w++ ?=)*+")
_PYTHON_KEY = re.compile(r"'(?:boards?|rows|grid|id|puzzles)'\s*+:", re.I)
_PYTHON_TOKEN = re.compile(
    r""""(?:[^"\\\n]|\\.)*+"?|'(?P<string>(?:[^'\\\n]|\\.)*+)(?P<closed>')?"""
    r"|(?P<idle>(?:#|//).*+|,(?=(?:\s|#.*+)*+[\])}]))|\b(?:True|False|None)\b|[()]"
)
_JSON_TOKENS = {"True": "true", "False": "false", "None": "null", "(": "[", ")": "]"}
_JSON_ESCAPES = {"\\'": "'", '"': '\\"'}
_ESCAPE = re.compile(r'\\.|"')
_BOARD_KEYS = ("board", "rows", "grid", "id")
_LIST_KEYS = ("boards", "puzzles")


class Described(NamedTuple):
    number: int
    board: str
    """The board's value, as text for the rest of the parser."""
    wrap: bool
    shapes: object
    black: str | None


def has_objects(text: str) -> bool:
    if _START.search(text):
        return True
    lead = _BETWEEN.match(text)
    return text.startswith("{", lead.end() if lead else 0) and bool(_PYTHON_KEY.search(text))


def read_objects(text: str) -> Iterator[Described]:
    """One object, an array of them, or one to a line."""
    text = _PYTHON_TOKEN.sub(_as_json, text)
    decoder, position, number = json.JSONDecoder(), 0, 1
    while True:
        between = _BETWEEN.match(text, position)
        start = between.end() if between else position
        number += text.count("\n", position, start)
        if start == len(text):
            return
        if text[start] != "{":
            raise on_line(number, f"{quoted(text[start:].splitlines()[0])} is not a JSON object.")
        try:
            value, position = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise on_line(error.lineno, f"This is not valid JSON: {error.msg}.") from None
        except (ValueError, RecursionError):
            raise on_line(number, "This JSON is too deep, or a number in it too long.") from None
        for entry in _entries(value):
            yield _describe(entry, number)
        number += text.count("\n", start, position)


def _as_json(token: re.Match[str]) -> str:
    """Python's spelling as JSON's. No line break is touched, so line numbers hold."""
    if token["closed"]:
        inner = _ESCAPE.sub(lambda found: _JSON_ESCAPES.get(found[0], found[0]), token["string"])
        return f'"{inner}"'
    return "" if token["idle"] else _JSON_TOKENS.get(token[0], token[0])


def _entries(value: dict[str, Any]) -> list[dict[str, Any]]:
    fields = _lowered(value)
    for key in _LIST_KEYS:
        if isinstance(entries := fields.get(key), list):
            return [_lowered(x) if isinstance(x, dict) else {"board": x} for x in entries]
    return [fields]


def _lowered(value: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): item for key, item in value.items()}


def _describe(fields: dict[str, Any], number: int) -> Described:
    values = (fields.get(key) for key in _BOARD_KEYS)
    board = next((value for value in values if isinstance(value, str | list)), None)
    if board is None:
        raise on_line(number, 'This object has no "board" that is text or a list.')
    wrap = fields.get("wrap")
    if wrap not in (True, False, None):
        raise on_line(number, '"wrap" must be true or false.')
    width, height = fields.get("width"), fields.get("height")
    size = (
        f"{width}x{height}\n"
        if type(width) is type(height) is int and min(width, height) > 0 and width * height > 1
        else ""
    )
    if isinstance(board, list):
        is_rows = all(isinstance(row, str) for row in board) and any(len(row) > 1 for row in board)
        is_column = all(row in ("b", "w", "_") for row in board) and "wrap" in fields
        if is_rows or (is_column and not size):
            board = "/".join(board)
        else:
            try:
                board = json.dumps(board, ensure_ascii=False)
            except RecursionError:
                raise on_line(number, "This JSON is too deep.") from None
    symbol = fields.get("black")
    black = symbol if isinstance(symbol, str) and len(symbol) == 1 else None
    return Described(number, size + board, bool(wrap), fields.get("shapes"), black)
