"""Words on the line of a row: a label before it, or a remark after it."""

import re
from collections.abc import Iterator, Sequence

from solver.formats.cells import DELIMITER, Row
from solver.formats.lines import Kind, Line, neighbours, runs_of
from solver.formats.rows import on_line, quoted
from solver.formats.symbols import HOLE, colours_of, is_plain
from solver.wording import gettext as _
from solver.wording import ngettext

_CELL = re.compile(r"[^\s,;|\"'`]")
_OWN_TEXT = re.compile(r"(?<!\S)[bw_]{2,}+(?:/[bw_]{2,}+)++(?!\S)")
_REMARK = re.compile(r"\s*+(?:[#%;(<←]|//|-- )")
_LABEL = re.compile(r"(?:board|grid|input) ?[:=]|\"{3}|'{3}", re.I)
_CAPTION = re.compile(
    r"(?:\w++ )?(?:level|puzzle|board|grid|game|round|stage|case|test|problem|day|week|year|date"
    r"|no|number|id|par|press|moves|score|difficulty|rating|solution|answer)\W{0,3}",
    re.I,
)
_ROW_OR_TITLE = _(
    "%(text)s could be a row or part of a title. Remove the words beside it, "
    "or if the line is a title, part it from the board with a blank line."
)
_FIGURES = re.compile(r"\b(?:(?:19|20)[0-9]{2}|[0-9]{1,2}:[0-9]{2}|[0-9]{1,4} of [0-9]{1,4})$")


def keep_rows_with_remarks(lines: Sequence[Line]) -> None:
    """`Board: wbbb` or `wwbb (par 3)`, touching rows like it, is a row and not a title."""
    for line in lines:
        if line.kind is Kind.TITLE and "/" in line.text:
            _keep_board(line)
    for run in runs_of(lines, Kind.ROWS, Kind.TITLE, Kind.COMMENT):
        if all(line.kind is Kind.ROWS for line in run):
            continue
        rows = [line for line in run if _is_row(line)]
        symbols = {symbol for row in rows for symbol in row.colours}
        for neighbour, line in neighbours(run):
            if line.kind is not Kind.ROWS and _is_row(neighbour):
                _keep_row(line, neighbour.width, len(rows), symbols)
        height = sum(map(_is_row, run))
        for neighbour, line in neighbours(run):
            if line.kind is not Kind.ROWS and _is_row(neighbour):
                _refuse_likely_row(line, neighbour.width, height % neighbour.width == 0, symbols)


def _is_row(line: Line) -> bool:
    return line.kind is Kind.ROWS and len(line.rows) == 1 and line.width > 1


def _keep_board(line: Line) -> None:
    """A board's own text among words. With delimiters the line may be a table's, so is left."""
    found = _OWN_TEXT.findall(line.text)
    if len(found) == 1 and not DELIMITER.search(line.text):
        rows = [list(row) for row in found[0].split("/")]
        _keep(line, rows, found[0], line.text.replace(found[0], "").strip())


def _keep_row(line: Line, width: int, height: int, symbols: set[str]) -> None:
    for text, remark, is_marked in _ends(line.text, width):
        cells = _CELL.findall(text)
        colours = colours_of(cells)
        # `Level 101` and `*** Easy ***` are titles, whatever stands below them.
        is_caption = (text.isdigit() and remark.isalpha()) or text in remark
        is_likely = is_marked or colours == {"b", "w"} or height + 1 == width
        if line.kind is Kind.COMMENT:
            # A row may start with `#`, but so do headings and whole rows commented out.
            is_likely = is_marked and line.text.startswith(text) and colours <= symbols
        if is_likely and not is_caption and (colours <= symbols or is_plain(colours | symbols)):
            _keep(line, [cells], text, remark)
            return


def _refuse_likely_row(line: Line, width: int, is_spare: bool, symbols: set[str]) -> None:
    """Skipping what may be a row would shrink the board. `is_spare`: it is square without it."""
    if _FIGURES.search(line.text):  # A year, a time or `1 of 10`.
        return
    for length in (width, width + 1, width - 1):
        for text, remark, is_marked in _ends(line.text, length):
            cells = [cell.lower() for cell in _CELL.findall(text)]
            if line.kind is Kind.COMMENT and not (line.text.startswith(text) and len({*cells}) > 1):
                continue
            if text in remark or (not is_marked and _is_caption(text, remark, is_spare)):
                continue
            slips = abs(length - width) + sum(cell not in {*symbols, HOLE} for cell in cells)
            is_labelled = is_marked or remark.endswith((":", "="))
            is_near = slips == 1 and length > 2 and (is_labelled or not is_spare)
            if slips == 0:
                raise on_line(line.number, _ROW_OR_TITLE % {"text": quoted(text)})
            if is_near and line.kind is Kind.TITLE:
                raise on_line(line.number, _nearly_a_row(quoted(text), length, width))


def _is_caption(text: str, remark: str, is_spare: bool) -> bool:
    """`Level 101` anywhere; `Monday 101` or `Try this ...` beside a complete square."""
    is_number = text.isdigit() and text[0] != "0" and " " not in remark
    is_ornament = not text.strip(".*")
    return _CAPTION.fullmatch(remark) is not None or (is_spare and (is_number or is_ornament))


def _nearly_a_row(text: str, length: int, width: int) -> str:
    if length == width:
        return _(
            "%(text)s looks like a row, but has a third symbol. Correct it, "
            "or if the line is a title, part it from the board with a blank line."
        ) % {"text": text}
    return ngettext(
        "%(text)s looks like a row, but has %(count)s cell, not %(width)s. Correct it, "
        "or if the line is a title, part it from the board with a blank line.",
        "%(text)s looks like a row, but has %(count)s cells, not %(width)s. Correct it, "
        "or if the line is a title, part it from the board with a blank line.",
        length,
        text=text,
        width=width,
    )


def _keep(line: Line, rows: list[Row], text: str, remark: str) -> None:
    line.set_rows(rows)
    line.text, line.note = (
        text,
        _("On line %(line)s, %(text)s was skipped.")
        % {"line": line.number, "text": quoted(remark)},
    )


def _ends(text: str, width: int) -> Iterator[tuple[str, str, bool]]:
    """The first `width` cells and the last, with the rest and whether that is marked as such."""
    places = [cell.start() for cell in _CELL.finditer(text)]
    if len(places) <= width:
        return
    row, rest = text[: places[width - 1] + 1], text[places[width - 1] + 1 :]
    if rest[0] in " \t(<":
        yield row, rest.strip(), _REMARK.match(rest) is not None
    rest, row = text[: places[-width]], text[places[-width] :]
    if rest[-1] in " \t:=\"'":
        yield row, rest.strip(), _LABEL.search(rest) is not None
