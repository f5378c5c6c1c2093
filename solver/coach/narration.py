"""Lines of play as steps, each with its reason."""

from dataclasses import replace

from solver.board import Board
from solver.coach import wording
from solver.coach.search import Finding, is_kept
from solver.coach.steps import Explanation, Line, Step
from solver.coach.sweeps import Sweep, sweeps_of
from solver.geometry import cells_of
from solver.symmetry import symmetries_of
from solver.wording import joined


def narrate(board: Board, found: Finding) -> Explanation:
    steps: list[Step] = []
    symmetry = None
    for name, move in symmetries_of(board).items():
        if name in wording.SYMMETRY and _pairs_up(found.presses, move):
            half = tuple(cell for cell in cells_of(board.geometry.tokens) if cell <= move[cell])
            symmetry, steps = name, [Step("symmetry", wording.SYMMETRY[name], area=half)]
            break
    par = found.presses.bit_count()
    if found.dead_end:
        failed = narrate_line(board, found.dead_end, 0, par)
        steps += [failed.steps[0], replace(failed.steps[-1], tried=failed.presses)]
        steps.append(Step("drop", wording.drop(found.guesses)))
    if found.sweep:
        steps += narrate_line(board, found.sweep, found.presses & found.sweep.edge, par).steps
    else:
        steps += [_cross(board, cell) for cell in cells_of(found.presses)]
    return Explanation(
        found.technique, found.guesses, found.effort, found.dropped, symmetry, tuple(steps)
    )


def narrate_line(board: Board, sweep: Sweep, guessed: int, par: int | None) -> Line:
    """The edge, its guesses and the chase. It is dropped as soon as it needs more than par."""
    geometry, black, edge = board.geometry, board.black, cells_of(sweep.edge)
    steps = [Step("edge", _why_this_edge(board, sweep, guessed), area=edge)]
    for number, cell in enumerate(cells_of(guessed)):
        shape = geometry.flips[cell]
        reasons = [wording.at(wording.ANOTHER_GUESS if number else wording.GUESS, geometry, cell)]
        if 2 * (shape & black).bit_count() > shape.bit_count():
            reasons.append(wording.LIKELY_GUESS)
        if guessed >> cell == 1 and guessed != sweep.edge:
            reasons.append(wording.NO_MORE_GUESSES)
        steps.append(Step("guess", joined(*reasons), cell, edge))
        black ^= shape
    made = guessed.bit_count()
    for cell, clue in sweep.clues:
        if not black >> clue & 1:
            continue
        if par is not None and made >= par:
            steps.append(_dead_end(Board(geometry, black), wording.OVER_PAR, clue))
            break
        steps.append(Step("forced", wording.forced(geometry, cell, clue), cell, clue=clue))
        black ^= geometry.flips[cell]
        made += 1
    else:
        if black:
            steps.append(_dead_end(Board(geometry, black), wording.STRANDED, cells_of(black)[0]))
    return Line(sweep.side, edge, not black, tuple(steps))


def _pairs_up(presses: int, move: tuple[int, ...]) -> bool:
    """Presses that all lie on the mirror's own line gain nothing from it."""
    return is_kept(presses, move) and any(move[cell] != cell for cell in cells_of(presses))


def _why_this_edge(board: Board, sweep: Sweep, guessed: int) -> str:
    if guessed:
        return wording.about_edge(wording.START, sweep)
    reason = wording.about_edge(wording.NO_PRESSES, sweep)
    counts = [(board.black & other.edge).bit_count() for other in sweeps_of(board.geometry)]
    is_whitest = (board.black & sweep.edge).bit_count() == min(counts) < max(counts)
    return joined(reason, wording.WHITEST_EDGE) if is_whitest and sweep.edge else reason


def _cross(board: Board, cell: int) -> Step:
    shape = cells_of(board.geometry.flips[cell])
    return Step("cross", wording.cross(board.geometry, cell), cell, shape)


def _dead_end(reached: Board, sentence: str, clue: int) -> Step:
    reason = wording.at(sentence, reached.geometry, clue)
    return Step("dead-end", reason, area=cells_of(reached.black), clue=clue)
