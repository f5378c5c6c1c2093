"""Answers as lines of plain text."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from decimal import Decimal
from textwrap import wrap

from solver.board import Board
from solver.census import Census
from solver.coach import TECHNIQUES, Explanation, ExplanationJson, Step, explain
from solver.coach.wording import at
from solver.geometry import Geometry
from solver.repair import repair
from solver.result import Result
from solver.shapes import shape_name, twists

_LINE = 78
_BAR = 40
_MOST_BARS = 50


def draw(board: Board, marked: Collection[int] = ()) -> list[str]:
    """The board under its column numbers, with brackets round the marked cells."""
    lines = ["  " + "".join(f"{column:>3}" for column in range(1, board.width + 1))]
    for y, row in enumerate(board.rows):
        cells = (
            f"[{symbol}]" if y * board.width + x in marked else f" {symbol} "
            for x, symbol in enumerate(row)
        )
        lines.append(f"{y + 1:>2} {''.join(cells)}".rstrip())
    return lines


def heading_of(board: Board) -> str:
    shape = shape_name(board.geometry)
    shaped = {"cross": "", None: " with its own flip shapes"}.get(shape, f" with the {shape} shape")
    return f"{board.geometry}{shaped} (b is black, w is white)"


def describe_result(result: Result, notes: Sequence[str], *, verified: bool = False) -> list[str]:
    board = result.board
    lines = [heading_of(board)]
    lines += draw(board, set(result.cells or result.witness or ()))
    lines += [f"Note: {note}" for note in notes]
    lines += _solved(result) if result.solvable else _unsolvable(result)
    if result.method != "gf2":
        lines.append(f"States visited by {result.method}: {result.states_visited:,}")
    if verified:
        lines.append("The independent checker accepts the proof.")
    return lines


def explanation_json(result: Result) -> ExplanationJson | None:
    """None for a board that is unsolvable or past the coach's budget."""
    explanation = _explain(result)
    return explanation.as_json() if explanation else None


def describe_explanation(result: Result) -> list[str]:
    """The coach's steps in words. An unsolvable board has none."""
    if not result.cells:
        return []
    if (explanation := _explain(result)) is None:
        return ["How to find it: this board is past the coach's budget."]
    technique = TECHNIQUES[explanation.technique]
    heading = f"How to find it: {technique.label.lower()}, with an effort of {explanation.effort}."
    lines = [heading, technique.description]
    for number, step in enumerate(explanation.steps, 1):
        text = _step_in_words(result.board, step)
        lines += wrap(text, _LINE, initial_indent=f"{number:>3}. ", subsequent_indent="     ")
    return lines


def describe_census(geometry: Geometry, census: Census) -> list[str]:
    one_in = census.boards // census.solvable
    share = "all" if one_in == 1 else f"1 in {_figure(one_in)}, {100 / one_in:.4g}%"
    lines = [
        f"{geometry}: {_figure(census.boards)} boards, "
        f"of which {_figure(census.solvable)} are solvable ({share})."
    ]
    if census.by_length is None or census.hardest is None:
        return [*lines, *wrap(census.left_out or "", _LINE)]
    hardest = f"A hardest board, of par {census.longest}:"
    return [*lines, "", *_chart(census.by_length), "", hardest, *draw(census.hardest)]


def _explain(result: Result) -> Explanation | None:
    if not (result.solvable and result.proven):
        return None
    if result.reaches == "white":
        return explain(result.board, result.length)
    explanation = explain(result.board.inverted(), result.length)
    swap = Step("swap", "The goal is all black, so swap the two colours before you read on.")
    return explanation and replace(explanation, steps=(swap, *explanation.steps))


def _step_in_words(board: Board, step: Step) -> str:
    """With the cells that a page would show on the board."""

    def listed(cells: Sequence[int]) -> str:
        return "; ".join(at("column {column}, row {row}", board.geometry, cell) for cell in cells)

    if step.tried:
        return f"That forces {listed(step.tried)}. {step.reason}"
    if step.kind == "forced" and step.cell is not None:
        return f"{step.reason} Press {listed([step.cell])}."
    if step.kind == "edge" and step.area and twists(board.geometry):
        return f"{step.reason} The edge is {listed(step.area)}."
    return step.reason


def _solved(result: Result) -> list[str]:
    if not result.cells:
        return [f"Already all {result.reaches}: 0 presses."]
    presses = "1 press turns" if result.length == 1 else f"{result.length} presses turn"
    claim = "proven shortest" if result.proven else "not proven shortest"
    among = (
        "the only solution"
        if result.solutions == 1
        else f"of {_figure(result.solutions)} solutions"
    )
    heading = f"{presses} it all {result.reaches} ({claim}{',' * (result.solutions == 1)} {among})."
    return [heading, *_positions("Press (column, row):", result.board, result.cells)]


def _unsolvable(result: Result) -> list[str]:
    either = result.goal == "either"
    reason = (
        "Unsolvable. Every press turns an even number of the marked tokens, while an odd number "
        f"of them are black{' and an odd number white' * either}."
    )
    return [
        *wrap(reason, _LINE),
        *_positions("Witness (column, row):", result.board, result.witness or ()),
        *_positions("Solvable after turning only:", result.board, repair(result.board)),
    ]


def _positions(label: str, board: Board, cells: Sequence[int]) -> list[str]:
    listed = ", ".join("({},{})".format(*board.geometry.position(cell)) for cell in cells)
    return wrap(f"{label} {listed}", _LINE, subsequent_indent="  ")


def _chart(by_length: Sequence[int]) -> list[str]:
    step = -(-len(by_length) // _MOST_BARS)
    bars = {}
    for first in range(0, len(by_length), step):
        last = min(first + step, len(by_length)) - 1
        bars[str(first) if first == last else f"{first}–{last}"] = sum(by_length[first : last + 1])
    tallest = max(bars.values())
    left = max(3, *map(len, bars))
    right = max(6, *(len(_figure(count)) for count in bars.values()))
    return [f"{'Par':>{left}}  {'Boards':>{right}}"] + [
        f"{par:>{left}}  {_figure(count):>{right}}  {'█' * (_BAR * count // tallest) or '▏'}"
        for par, count in bars.items()
    ]


def _figure(count: int) -> str:
    """In full while that is readable. JSON always has every digit."""
    if count < 10**15:
        return f"{count:,}"
    return f"2^{count.bit_length() - 1}" if count.bit_count() == 1 else f"{Decimal(count):.3e}"
