"""Where `-` or `_` is a cell, telling it from the dashes of rules and bullets."""

import re
from collections.abc import Sequence

from solver.formats.lines import Kind, Line, runs_of
from solver.formats.rows import on_line
from solver.formats.symbols import HOLE
from solver.wording import gettext as _
from solver.wording import joined

_RULE = re.compile(r"\|?(?:-\|?){3,}+|(?:_ ?){3,}+")
_SEPARATORS = frozenset(" \t,;|│")


def mark_rules(lines: Sequence[Line]) -> None:
    """Dashes are a rule if they stand apart from the boards, or are not spaced as the rows are."""
    runs = runs_of(lines, Kind.ROWS)
    has_grid = any(len(run) > 1 for run in runs)
    is_one_square = {line.width for run in runs for line in run} == {sum(map(len, runs))}
    if not has_grid or is_one_square:
        return
    sized = {line.number + 1 for line in lines if line.kind is Kind.SIZE}
    for run in runs:
        rows = [line for line in run if not _is_rule(line)]
        spacings = {_SEPARATORS.intersection(row.text) for row in rows}
        for line in filter(_is_rule, run):
            is_unlike = all(spacings) and _SEPARATORS.intersection(line.text) not in spacings
            is_spare = bool(rows) and (line.width != rows[0].width or len(rows) % line.width == 0)
            if (len(run) == 1 and line.number not in sized) or (is_unlike and is_spare):
                line.kind = Kind.GAP


def check_dashes(lines: Sequence[Line], width: int) -> list[str]:
    """Notes on a grid that is not square. If it would be without its dashes, it is refused."""
    height = len(lines)
    if all(line.text.startswith("- ") and line.rows[0][0] == "-" for line in lines):
        if width - 1 == height > 2:
            raise on_line(
                lines[0].number,
                _unclear(_("The dashes could be bullets or white tokens."), width, height),
            )
        return [_("The dashes that start the lines were read as white tokens, not as bullets.")]
    rules = [line for line in lines if _is_rule(line)]
    if not rules or len(rules) == height:
        return []
    if HOLE in rules[0].text:
        # A board's own text may hold a row of holes, so this is never refused.
        return [
            _("The underscores on line %(line)s were read as a row, not as a rule.")
            % {"line": rules[0].number}
        ]
    if _are_ruled_squares(lines, width):
        raise on_line(
            rules[0].number,
            _unclear(_("The dashes could be a rule or white tokens."), width, height),
        )
    return [
        _("The dashes on line %(line)s were read as white tokens, not as a rule.")
        % {"line": rules[0].number}
    ]


def _is_rule(line: Line) -> bool:
    return not line.nested and _RULE.fullmatch(line.text) is not None


def _are_ruled_squares(lines: Sequence[Line], width: int) -> bool:
    """Squares with rules around or between them, under a table's head or under every row."""
    sketch = "".join("-" if _is_rule(line) else "r" for line in lines)
    square, ruled = f".{{{width}}}", f"(?:.-){{{width - 1}}}."
    headed = f"|.-.{{{width - 1}}}" if "|" in lines[0].text else ""
    return re.fullmatch(f"-?(?:{square}(?:-{square})*|{ruled}{headed})-?", sketch) is not None


def _unclear(doubt: str, width: int, height: int) -> str:
    advice = _("Remove them, or if they are tokens put the size above the board: %(size)s.")
    return joined(doubt, advice % {"size": f"{width}x{height}"})
