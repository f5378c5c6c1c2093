"""JSON and JSON Lines: an array of objects, one object to a line, or {"puzzles": [...]}.

Python's spelling reads too, as do comments, a last comma and `const levels =` in front.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from solver.formats import lit_cells
from solver.formats.encoding import plain
from solver.formats.records import (
    SPELLINGS,
    FileProblem,
    Record,
    Records,
    ValueProblem,
    WithReading,
    bare,
    columns,
    shortened,
)
from solver.formats.rows import at_line, quoted
from solver.wording import gettext as _
from solver.wording import joined

_COMMENT = r"(?:#|//).*+|/\*(?s:.*?)(?:\*/|\Z)"
_GAP = rf"(?:[\s,;]++|```(?:jsonl?)?|{_COMMENT}|(?:[\w.]++ ){{0,2}}[\w.]++ ?=)*+"
_BETWEEN_VALUES = re.compile(rf"{_GAP}(?:(?:\[\s*+)?]{_GAP})*+")
_START = re.compile(
    rf"""{_GAP}(?:\[{_GAP})*+\{{{_GAP}(?:"[^"\n]*+"|'[^'\n]*+')\s*+:|\s*+(?:\[\s*+]|\{{\s*+}})\s*+\Z"""
)
_OBJECT = re.compile(r'\{\s*+"[^"\n]{0,100}+"\s*+:')

_STRING = r""""(?:[^"\\\n]++|\\.)*+"?|'(?P<string>(?:[^'\\\n]++|\\.)*+)"""
_TYPESET = re.compile(rf"{_STRING}'?|(?P<typeset>[“„]++[^“”\"\n]*+[“”]?|[^\x00-\x19\x1b-\x7f“„]++)")
_TOKEN = re.compile(
    rf"{_STRING}(?P<closed>')?|(?P<idle>{_COMMENT}|,(?=(?:\s|(?:#|//).*+)*+[\])}}]))"
    r"|\b(?:True|False|None)\b|[()]|}(?=\s*+{)"
)
_JSON_TOKENS = {"True": "true", "False": "false", "None": "null", "(": "[", ")": "]", "}": "},"}
_JSON_ESCAPES = {"\\'": "'", '"': '\\"'}
_ESCAPE = re.compile(r'\\.|"')

_LIST_KEYS = ("puzzles", "boards", "levels", "data")
_OWN_KEYS = {"grid", "rows", "puzzle"}
_READING_KEYS = ("width", "height", "black")
# Beside a list of puzzles, these hold for each one that does not say otherwise.
_SHARED_KEYS = {"wrap", "shape", "author", *_READING_KEYS}
_PACK_KEYS = {"name": "pack", "title": "pack", "description": "pack_description"}
# An `id` that is a game ID of Flip, or a board's own text.
_BOARD_AS_ID = re.compile(r"[0-9][cr]?(?::|%3A)|[bw_01]/[bw_01]", re.I)
_CUT_SHORT = _("The JSON that begins on line %(line)s is cut short.")
_KEYS_SHOWN = 5
_START_WITHIN = 100_000


def starts_as_json(text: str) -> bool:
    """A bare array of rows is left to the reader of grids, which knows where boards begin."""
    return _START.match(plain(text[:_START_WITHIN])) is not None


def has_objects(text: str) -> bool:
    return starts_as_json(text) or ("{" in text and _OBJECT.search(plain(text)) is not None)


def read(text: str, records: Records) -> None:
    """Objects one to a line are numbered by line, and an array's by their place in it."""
    for line, value in _values(text, records):
        if _listed(value) is None:
            records.add(_record("Line", line, value, records))
            continue
        for item in _puzzles(value, records):
            records.add(_record("Board", len(records.items) + 1, item, records))


def _as_json(text: str) -> str:
    """No line break is touched, so line numbers hold. Nor is any string's content."""
    text = _TYPESET.sub(lambda token: plain(token[0]) if token["typeset"] else token[0], text)
    return _TOKEN.sub(_json_token, text)


def _json_token(token: re.Match[str]) -> str:
    if token["closed"]:
        inner = _ESCAPE.sub(lambda found: _JSON_ESCAPES.get(found[0], found[0]), token["string"])
        return f'"{inner}"'
    return "\n" * token[0].count("\n") if token["idle"] else _JSON_TOKENS.get(token[0], token[0])


def _values(text: str, records: Records) -> Iterator[tuple[int, Any]]:
    # The spare bracket closes an array that was left open, as the head of an export is.
    text = _as_json(text + "\n]")
    decoder, start, end, line = json.JSONDecoder(), 0, 0, 1
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        if text[start] not in '{["':
            stray = quoted(text[start : start + 100].partition("\n")[0])
            raise FileProblem(
                at_line(line, _("%(text)s is not a JSON object. Remove it.") % {"text": stray})
            )
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise FileProblem(_invalid(text, error, line)) from None
        except (ValueError, RecursionError):
            raise FileProblem(
                at_line(line, _("This JSON is nested too deeply, or a number in it is too long."))
            ) from None
        if end == len(text):
            records.cut_short = _CUT_SHORT % {"line": line}
            if not (value and isinstance(value[-1], dict)):
                raise FileProblem(records.cut_short)
        yield line, value


def _invalid(text: str, error: json.JSONDecodeError, first_line: int) -> str:
    if text[error.pos :].strip() in ("", "]"):
        return _CUT_SHORT % {"line": first_line}
    reason = error.msg.removesuffix(" at").removesuffix(" starting")
    # Translators: reason is the JSON parser's own, in English.
    problem = _("This is not valid JSON at column %(column)s. %(reason)s.")
    return at_line(error.lineno, problem % {"column": error.colno, "reason": reason})


def _puzzles(pack: Any, records: Records, *, is_inner: bool = False) -> Iterator[dict[str, Any]]:
    """What a pack lists, itself or in inner packs, each with the keys that the pack shares."""
    outer = _lowered(pack)
    shared = {key: value for key, value in outer.items() if key in _SHARED_KEYS}
    records.ignore(key for key in outer if key not in (*shared, *_LIST_KEYS, *_PACK_KEYS))
    shared |= {name: outer[key] for key, name in _PACK_KEYS.items() if key in outer}
    for item in _listed(pack) or ():
        is_pack = not is_inner and _listed(item) and _OWN_KEYS.isdisjoint(_lowered(item))
        for one in _puzzles(item, records, is_inner=True) if is_pack else [item]:
            own = one if isinstance(one, dict) else {"board": one}
            yield {key: value for key, value in shared.items() if key not in _lowered(own)} | own


def _listed(value: Any) -> list[Any] | None:
    """The puzzles or packs in a value, or None if it is a single puzzle."""
    if isinstance(value, list):
        inner = value[0] if value and isinstance(value[0], list) else ()
        return value if any(isinstance(item, dict) for item in (*value, *inner)) else None
    fields = _lowered(value)
    lists = (fields[key] for key in _LIST_KEYS if _holds_puzzles(key, fields.get(key)))
    return None if "board" in fields else next(lists, None)


def _holds_puzzles(key: str, items: Any) -> bool:
    """`levels` and `data` may as well be numbers or tags, and `data` the rows of one square."""
    if not isinstance(items, list) or key in ("puzzles", "boards"):
        return isinstance(items, list)
    is_square = all(isinstance(row, str | list) and len(row) == len(items) for row in items)
    is_likely = any(isinstance(item, dict) or _could_be_board(item) for item in items)
    return is_likely and not (key == "data" and is_square)


def _lowered(value: Any) -> dict[str, Any]:
    items = value.items() if isinstance(value, dict) else ()
    return {key.strip().casefold(): item for key, item in items}


def _record(unit: str, number: int, item: Any, records: Records) -> Record:
    if not isinstance(item, dict):
        return Record(number, {"board": item}, unit=unit)
    key_of = dict(_known_keys(tuple(item)))
    # `rows` may be a count and `puzzle` a title, with the board under another of its names.
    if not _could_be_board(item.get(key_of.get("board"))) and (key := _board_key(item)):
        key_of["board"] = key
    board_key = bare(key_of.get("board", "rows"))
    if board_key != "board" and type(item.get(key_of.get("board"))) in (int, float):
        del key_of["board"]
    values = {column: item[key] for column, key in key_of.items()}
    try:
        if board_key == "rows" and (board := lit_cells.board_of(_lowered(item))):
            unused = (key for key in item if key not in key_of.values())
            records.ignore(key for key in unused if bare(key) not in lit_cells.KEYS)
            return Record(number, values | {"board": board}, unit=unit, note=lit_cells.NOTE)
    except ValueProblem as error:
        return Record(number, values, str(error), unit)
    reading = {key: value for key, value in _lowered(item).items() if key in _READING_KEYS}
    if reading and isinstance(values.get("board"), str | list):
        values["board"] = WithReading(reading, board=values["board"])
    others = [key for key in item if key not in key_of.values() and bare(key) not in reading]
    records.ignore(others)
    if "board" in values:
        return Record(number, values, unit=unit)
    problem: str = _('This object has no "board".')
    if others:
        advice = _(
            "It has %(keys)s: rename the key "
            'that holds the board to "board", or a list of boards to "puzzles". '
            'Or give "rows" and "columns", with the lit cells under "on".'
        )
        keys = ", ".join(map(shortened, others[:_KEYS_SHOWN]))
        problem = joined(problem, advice % {"keys": keys})
    return Record(number, values, problem, unit)


def _board_key(item: dict[str, Any]) -> str | None:
    for key, value in item.items():
        is_id = bare(key) == "id" and isinstance(value, str) and _BOARD_AS_ID.search(value)
        if is_id or (bare(key) in SPELLINGS["board"] and _could_be_board(value)):
            return key
    return None


def _could_be_board(value: Any) -> bool:
    is_word = isinstance(value, str) and value.isalpha() and len({*value.lower()}) > 2
    return isinstance(value, str | list) and not is_word


@lru_cache(maxsize=32)
def _known_keys(keys: tuple[str, ...]) -> dict[str, str]:
    return {column: keys[places[0]] for column, places in columns(keys).items()}
