"""Telling rows of a board from the sizes, counts, headers and borders around them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby, pairwise

from solver.errors import BoardError
from solver.formats.brackets import END_OF_BOARD, Piece
from solver.formats.cells import MAX_LINE, Row, split_line, without_comment
from solver.formats.flip import read_game_ids
from solver.formats.keys import is_key
from solver.formats.links import read_links
from solver.formats.rows import Reading, on_line
from solver.formats.symbols import HOLE, is_plain
from solver.wording import Grouped, ngettext
from solver.wording import gettext as _

_USUAL_LINE = 50

_SIZE = re.compile(
    r"(?:size\W{0,3})?([1-9][0-9]{0,8})(?: ?[x×] ?|[ ,;\t]{1,9})([1-9][0-9]{0,8})[ ,;:\t]*+", re.I
)
_DATE = re.compile(
    r"(?<![0-9])(?:19|20)[0-9]{2}[-/.][0-9]{1,2}[-/.][0-9]|[0-9][-/.](?:19|20)[0-9]{2}\b"
)
_NUMBER = re.compile(r"([0-9]{1,5})[ ,;\t]*+")
_BORDER = re.compile(r"[\s=|:+\-\u2500-\u257f]*+")
_DRAWN = re.compile(r"[=:\u2500\u2501\u2550]|--\s?\|\s?--")
_FENCE = re.compile(r"`{3,}+ ?([\w+#-]*+)")
_PROMPT = re.compile(r">>> [a-zA-Z]")
_ITEM = re.compile(r"[0-9]{1,3}\.")
_BOARD_LETTERS = re.compile(r"[bw_]/[bw_]")


class Kind(Enum):
    ROWS = auto()
    GAP = auto()
    END = auto()
    TITLE = auto()
    COMMENT = auto()
    HEADER = auto()
    SIZE = auto()
    NUMBER = auto()
    WHOLE_BOARDS = auto()


@dataclass
class Line:
    number: int
    text: str
    kind: Kind
    rows: list[Row] = field(default_factory=list)
    nested: bool = False
    is_damaged: bool = False
    indent: int = 0
    note: str = ""
    figures: tuple[int, ...] = ()
    readings: Sequence[Reading] = ()
    symbols: Counter[str] = field(default_factory=Counter)

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def colours(self) -> set[str]:
        return self.symbols.keys() - {HOLE, ""}

    def set_rows(self, rows: list[Row]) -> None:
        self.kind, self.rows = Kind.ROWS, rows
        self.symbols = Counter([cell.lower() for row in rows for cell in row])


def classify(pieces: Iterable[Piece], most_lines: int, *, wrap: bool) -> list[Line]:
    lines, room = [], most_lines * _USUAL_LINE
    for piece in pieces:
        lines.append(line := _read(piece, wrap))
        room -= len(line.readings) * _USUAL_LINE or len(line.text)
        if room < 0:
            problem = _("There is far more text here than a 32×32 board needs.")
            raise on_line(line.number, problem)
    _mark_figures(lines)
    _mark_terminator(lines)
    return lines


def runs_of(lines: Iterable[Line], *kinds: Kind) -> list[list[Line]]:
    """Each stretch of touching lines of these kinds."""
    return [
        list(run) for is_kind, run in groupby(lines, lambda line: line.kind in kinds) if is_kind
    ]


def neighbours(lines: Sequence[Line]) -> list[tuple[Line, Line]]:
    """Each two touching lines, from the top down and then from the bottom up."""
    return [*pairwise(lines), *pairwise(reversed(lines))]


def counts_up(labels: Sequence[str]) -> bool:
    """Whether these are 1 2 3, 0 1 2, a b c or col1 col2 col3."""
    labels = [label.lower() for label in labels]
    stem = labels[0][:-1]
    return any(
        all(label == stem + name for label, name in zip(labels, names, strict=False))
        for names in (map(str, range(len(labels))), map(str, range(1, len(labels) + 1)))
    ) or all(label == chr(ord("a") + index) for index, label in enumerate(labels))


def _read(piece: Piece, wrap: bool) -> Line:
    number, text = piece.number, piece.text.strip()
    if text == END_OF_BOARD:
        return Line(number, "", Kind.END)
    if not text or _is_fence(text) or (_BORDER.fullmatch(text) and _DRAWN.search(text)):
        return Line(number, text, Kind.GAP)
    try:
        if readings := read_game_ids(text, wrap=wrap) or read_links(text, wrap=wrap):
            return Line(number, text, Kind.WHOLE_BOARDS, readings=readings)
    except BoardError as error:
        raise on_line(number, error) from None
    if len(text) > MAX_LINE:
        raise on_line(
            number,
            ngettext(
                "It has %(count)s character, too many for a 32×32 board.",
                "It has %(count)s characters, too many for a 32×32 board.",
                Grouped(len(text)),
            ),
        )
    if not without_comment(text):
        return Line(number, text, Kind.COMMENT)
    is_dated = _DATE.search(text) and not _BOARD_LETTERS.search(text)
    if is_dated or is_key(text) or _PROMPT.fullmatch(text):
        return Line(number, text, Kind.TITLE)
    rows = split_line(text)
    if not any(rows):
        return Line(number, text, Kind.GAP)
    if len(rows) == 1 and any(
        len(cells) > 2 and counts_up(cells) for cells in (rows[0], rows[0][1:])
    ):
        return Line(number, text, Kind.HEADER)
    line = Line(number, text, Kind.ROWS, nested=piece.nested)
    line.indent = len(piece.text) - len(piece.text.lstrip())
    line.set_rows(rows)
    return line


def _is_fence(text: str) -> bool:
    """Backticks, perhaps with a language. In a chat message the first row can follow them."""
    fence = _FENCE.fullmatch(text)
    return fence is not None and (len(fence[1]) < 2 or not is_plain(set(fence[1].lower())))


def _mark_terminator(lines: list[Line]) -> None:
    """Contest input that gives each board's size ends with a size of nothing."""
    if len(lines) > 2 and lines[-1].text in ("0", "0 0"):
        last, width = lines[-1], next((x.width for x in reversed(lines[:-1]) if x.rows), 0)
        is_sized = any(len(x.figures) == last.width and width in x.figures for x in lines)
        if is_sized and width != last.width:
            last.kind = Kind.END


def _mark_figures(lines: list[Line]) -> None:
    """`4 4` and `2` are a size and a count. `1 1` and `10` are only if they cannot be rows."""
    below: Line | None = None
    filled = [line for line in lines if line.kind not in (Kind.GAP, Kind.END)]
    for index, line in reversed(list(enumerate(filled))):
        above = filled[index - 1] if index and filled[index - 1].number == line.number - 1 else None
        if line.kind is Kind.ROWS and not line.nested and line.text[0] in "123456789sS":
            _mark_figure(line, above, below)
        if line.kind is not Kind.HEADER:
            below = line


def _mark_figure(line: Line, above: Line | None, below: Line | None) -> None:
    beside = [other for other in (above, below) if other and other.kind is Kind.ROWS]
    is_binary = line.colours <= {"0", "1"}
    fits = any(other.width == line.width for other in beside) or (is_binary and not below)
    is_alien = not is_binary and not any(line.colours & other.colours for other in beside)
    if size := _SIZE.fullmatch(line.text):
        figures = (int(size[1]), int(size[2]))
        is_pair = line.width == 2 and is_alien
        if figures != (1, 1) and (not fits or is_pair or "x" in line.symbols):
            line.kind, line.figures = Kind.SIZE, figures
    elif _ITEM.fullmatch(line.text):
        if below and not fits and not line.colours <= below.colours:
            line.kind = Kind.TITLE
    elif (number := _NUMBER.fullmatch(line.text)) and below:
        is_digit = line.width == 1 and is_alien
        if is_digit or (not fits and (is_alien or not above)):
            line.kind, line.figures = Kind.NUMBER, (int(number[1]),)
