"""Splitting one line into cells."""

import re

from solver.formats.symbols import KNOWN, WORDS, colours_of

MAX_LINE = 20_000
DELIMITER = re.compile(r"[,;|\t]")

_DECORATION = str.maketrans("│┃║¦", "||||", "\"'`")
_COMMENT_MARK = re.compile(r"(?:^|\s)(?:#|//)")
_SHORT_COMMENT = re.compile(r'(?:(?<=[\]})"]),|(?<=[^\s#]{2}) ) ++(?:#|//) ?[a-z]?[0-9]{1,2}$')
_WORD = re.compile(r"[^\W\d_]{3,}+")
_ROW_LABEL = re.compile(
    r"(?:(?:row|line|r) ?[0-9]{1,2} ?[:=.)]?|[0-9]{1,2} ?[:)]|[a-z] ?:|>+"
    r"|[-*•] (?= *+[^\s/*•]{2,}+$)) *+",
    re.I,
)
_NAME = re.compile(r"[^:=/]{1,40}+[:=](?!/)")
_FLOAT = re.compile(r"(?<![^\s,;|/])(-?[01])(?:\.0*+(?:[eE]\+?00?)?|[eE]\+00?)(?![^\s,;|/])")
_BOLD = re.compile(r"\*\*(\w{1,2})\*\*(?= ?\|)")
_LATEX = re.compile(r"[^\s&](?: & [^\s&])++(?: ?\\\\)?")
_ENDING = re.compile(r"<br ?/?>$|(?<=/) \+$|(?<=[bw]{2})\.$")
_COUNTER = re.compile(r"[0-9]{1,2}\.?|[a-zA-Z]")
_LIST_NUMBER = re.compile(r"(?:[0-9]{1,5}[.)]|[-*]) +")

Row = list[str]


def without_comment(line: str) -> str:
    """`#` is also a black token, so it opens a comment only when words follow."""
    if short := _SHORT_COMMENT.search(line):
        return line[: short.start()]
    mark = _COMMENT_MARK.search(line)
    if mark and any(len(set(word)) > 2 for word in _WORD.findall(line, mark.end())):
        # In `. # .  # top row` the comment starts at the last mark before the words.
        first_word = _WORD.search(line, mark.end())
        *_, last = _COMMENT_MARK.finditer(line, 0, first_word.start() if first_word else len(line))
        return line[: last.start()]
    return line


def split_line(line: str) -> list[Row]:
    """The rows on a line: usually one, but a whole board can be written on a single line."""
    line = without_comment(line).replace("\\r", "").replace("\\n", "/")
    line = line.translate(_DECORATION).strip()
    line = _without_markup(line)
    if label := _ROW_LABEL.match(line):
        line = line[label.end() :]
    if name := _NAME.match(line):
        rows = _rows(line[name.end() :])
        if len(rows) > 1:
            return rows
    if "/" in line and (bullet := _LIST_NUMBER.match(line)):
        rows = _rows(line[bullet.end() :])
        if len({len(row) for row in rows}) == 1:
            return rows
    return _rows(line)


def _without_markup(line: str) -> str:
    """Markdown's bold labels, LaTeX's separators, and what ends a line of HTML, code or prose."""
    if "**" in line:
        line = _BOLD.sub(r"\1", line)
    if "&" in line and _LATEX.fullmatch(line):
        return line.replace("&", "").rstrip("\\ ")
    if line.endswith((">", "+")) or (line.endswith(".") and "/" in line and line.count(".") == 1):
        return _ENDING.sub("", line)
    return line


def _rows(line: str) -> list[Row]:
    line = line.strip(" \t,;|/")
    if len(line) > 2 and ("." in line or "+" in line):
        line = _FLOAT.sub(r"\1", line)
    for separator in "/;|":
        if separator in line:
            parts = [_cells(part.strip(" \t,;|")) for part in line.split(separator)]
            if separator == "/" or (sum(map(_is_run_of_cells, parts)) > 1 and all(parts)):
                return parts
    items = _items(line)
    is_rows = len(items) > 1 and not any(map(_is_cell, items)) and not _is_labelled(items)
    if is_rows and _is_run_of_cells(list("".join(items))):
        return [list(item) for item in items]
    return [_cells(line)] if line else []


def _items(text: str) -> list[str]:
    """What stands between separators. Two delimiters in a row leave an empty item."""
    if "," in text or ";" in text or "|" in text:
        text = text.replace("\t", " ")
    return [item for field in DELIMITER.split(text) for item in field.split() or [""]]


def _cells(text: str) -> Row:
    items = _items(text) if text else []
    if len(items) == 1:
        return items if _is_cell(items[0]) else list(items[0])
    if _is_labelled(items):
        return [items[0].rstrip("."), *items[1]]
    return items


def _is_cell(item: str) -> bool:
    return len(item) <= 1 or item.lower() in WORDS


def _is_labelled(items: list[str]) -> bool:
    """As in `3 wbbw`."""
    if len(items) != 2 or _is_cell(items[1]) or not _COUNTER.fullmatch(items[0]):
        return False
    return len(items[0].rstrip(".")) < len(items[1]) and _is_run_of_cells(list(items[1]))


def _is_run_of_cells(cells: Row) -> bool:
    """Two symbols and at most a slip or two, where a word would have more."""
    symbols = colours_of(cells)
    known = sum(cell.lower() in KNOWN for cell in cells)
    return len(cells) > 1 and (len(symbols) <= 2 or (len(symbols) <= 4 and 2 * known > len(cells)))
