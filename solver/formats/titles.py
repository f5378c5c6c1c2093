"""Telling titles from rows. Dropping a row changes the board, so a line in doubt is a row."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from solver.formats.cells import DELIMITER
from solver.formats.lines import Kind, Line, neighbours
from solver.formats.symbols import HOLE, KNOWN, WORDS, is_plain

_RULE = re.compile(r"[-+*~ ]{3,}+")
_COMMON = frozenset("bw01x#.-") | WORDS


def mark_titles(lines: Sequence[Line]) -> None:
    for line, neighbour in neighbours(lines):
        _keep_damaged_row(line, neighbour)
    everywhere = _alphabet([line for line in lines if line.kind is Kind.ROWS])
    is_titled = False
    for is_rows, group in groupby(lines, key=lambda line: line.kind is Kind.ROWS):
        run = list(group)
        if is_rows:
            alphabet = (_alphabet(run) if len(run) > 1 else everywhere) or everywhere
            _mark_between_boards(run, alphabet, is_titled=is_titled)
            _mark_run(run, alphabet)
        is_titled = run[-1].kind not in (Kind.GAP, Kind.END)


def _keep_damaged_row(line: Line, neighbour: Line) -> None:
    """A spreadsheet's `#DIV/0!` or date in one cell does not make its row a comment or a title."""
    if line.kind not in (Kind.ROWS, Kind.TITLE, Kind.COMMENT) or is_plain(line.colours or {"?"}):
        return
    delimiter = DELIMITER.search(neighbour.text)
    if not delimiter or len(neighbour.rows) != 1 or not is_plain(neighbour.colours):
        return
    cells = [cell.strip(" \"'") for cell in line.text.split(delimiter[0])]
    sound = sum(cell.lower() in KNOWN for cell in cells)
    if len(cells) == neighbour.width and 2 * sound >= len(cells):
        line.set_rows([cells])
        line.is_damaged = True


def _alphabet(lines: Sequence[Line]) -> set[str]:
    """The two symbols most used by lines that could be nothing but rows."""
    counts: Counter[str] = Counter()
    for line in lines:
        if len(line.colours) <= 2 and not _RULE.fullmatch(line.text) and not _is_prose(line):
            counts.update(line.symbols)
    del counts[HOLE], counts[""]
    return {symbol for symbol, _ in counts.most_common(2)}


def _is_prose(line: Line) -> bool:
    """It has a word that is no colour. Cells such as `red` and `blue` come round again."""
    words = [count for cell, count in line.symbols.items() if len(cell) > 1 and cell not in WORDS]
    return bool(words) and max(words) == 1


def _layout(line: Line) -> tuple[int, int, str]:
    delimiter = DELIMITER.search(line.text)
    return len(line.rows), line.width, delimiter[0] if delimiter else " " * (" " in line.text)


def _mark_between_boards(run: list[Line], alphabet: set[str], *, is_titled: bool) -> None:
    """A line that parts whole boards is a title, even if it is as wide as their rows."""
    places = [i for i, line in enumerate(run) if line.colours - alphabet and not _is_fixed(line)]
    parts = [run[above + 1 : below] for above, below in pairwise([-1, *places, len(run)])]
    boards = [part for part in parts if part]
    wordy = {place for place in places if _is_wordy(run[place], alphabet)}
    are_whole = all(map(_is_square, boards)) or (wordy and _are_alike(boards, len(run)))
    is_series = len(boards) > 1 and (is_titled or not parts[0]) and are_whole
    for place, (above, below) in zip(places, pairwise(parts), strict=True):
        line, beside = run[place], [part for part in (above, below) if part]
        if place in wordy and beside and (is_series or all(map(_is_square, beside))):
            line.kind = Kind.TITLE
        elif is_series and below and (above or (place == 0 and not is_titled)):
            # `b1001` could be a row with a slip, so it takes a longer series than `lvl01` does.
            slips = sum(line.symbols[symbol] for symbol in line.colours - alphabet)
            if len(boards) > 2 or slips > 1 or line.width != boards[0][0].width:
                line.kind = Kind.TITLE


def _is_square(rows: list[Line]) -> bool:
    return len(rows) == rows[0].width > 1


def _are_alike(boards: list[list[Line]], lines: int) -> bool:
    """They are of one size, and not the pieces of one square with damaged rows."""
    (width, height), *other_sizes = {(rows[0].width, len(rows)) for rows in boards}
    return not other_sizes and height > 1 and lines - width not in (0, 1)


def _is_fixed(line: Line) -> bool:
    return line.nested or line.is_damaged


def _is_wordy(line: Line, alphabet: set[str]) -> bool:
    is_board = len(line.rows) > 1 and len(line.colours) <= 2
    return not (is_board or _is_mostly(line, alphabet)) and (
        _is_prose(line) or len(line.colours) > 2
    )


def _mark_run(run: list[Line], alphabet: set[str]) -> None:
    rows: list[Line] = []
    doubtful: list[Line] = []
    for line in run:
        if line.kind is Kind.ROWS:
            (rows if _is_fixed(line) or _is_mostly(line, alphabet) else doubtful).append(line)
    layouts = {_layout(line) for line in rows}
    for line in doubtful:
        fits = _layout(line) in layouts
        if _RULE.fullmatch(line.text):
            if len(alphabet | line.colours) > 2 or (alphabet and rows and not fits):
                line.kind = Kind.GAP
        elif fits:
            # Anywhere but on top it may be a damaged row.
            is_foreign = not line.colours & alphabet
            if line is run[0] and is_foreign and (_is_prose(line) or len(line.colours) > 3):
                line.kind = Kind.TITLE
        elif set(line.text.lower()) <= alphabet | {" "}:
            continue
        elif not is_plain(line.colours) and not (len(line.rows) > 1 and len(line.colours) <= 2):
            line.kind = Kind.TITLE


def _is_mostly(line: Line, alphabet: set[str]) -> bool:
    """Half or more of its characters are the board's, so it is a row, perhaps with a slip in it."""
    usual = alphabet | {HOLE}
    if _RULE.fullmatch(line.text):
        return line.colours <= usual
    if len(alphabet) < 2:
        usual |= _COMMON
    matching = sum(count for symbol, count in line.symbols.items() if symbol in usual)
    others = sum(
        count * len(symbol) for symbol, count in line.symbols.items() if symbol not in usual
    )
    return matching >= others and (matching > 1 or not others or line.width > 2)
