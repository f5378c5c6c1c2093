"""Three ways to the shortest solution, behind one function."""

from solver.board import Board
from solver.errors import OptionError
from solver.geometry import cells_of
from solver.gf2 import eliminate, find_witness
from solver.methods import bfs, combinations, linear
from solver.methods.search import Found, Search
from solver.result import Result

METHODS: dict[str, Search] = {
    "gf2": linear.search,
    "bfs": bfs.search,
    "combinations": combinations.search,
}
GOALS = ("white", "either")


def solve(
    board: Board, method: str = "gf2", *, goal: str = "white", budget: int | None = None
) -> Result:
    """The fewest presses that turn the board all white or, for the goal `either`, one colour.

    `budget` caps the states that `bfs` or `combinations` may visit on the way to each colour.
    """
    search = METHODS.get(method)
    if search is None:
        raise OptionError(f"The method is one of {', '.join(METHODS)}, not {method!r}.")
    if goal == "either":
        return _solve_either(board, method, budget)
    if goal != "white":
        raise OptionError(f"The goal is one of {', '.join(GOALS)}, not {goal!r}.")
    presses, visited, proven = search(board, budget)
    if presses is None:
        return Result(board, None, 0, method, True, find_witness(board), visited)
    solutions = eliminate(board.geometry).solutions
    return Result(board, cells_of(presses), solutions, method, proven, None, visited)


def _solve_either(board: Board, method: str, budget: int | None) -> Result:
    search = METHODS[method]
    found: dict[str, Found] = {
        "white": search(board, budget),
        "black": search(board.inverted(), budget),
    }
    visited = sum(each.states_visited for each in found.values())
    ways = {colour: each.presses for colour, each in found.items() if each.presses is not None}
    if not ways:
        witness = find_witness(board, "either")
        return Result(board, None, 0, method, True, witness, visited, "either")
    reaches = min(ways, key=lambda colour: ways[colour].bit_count())
    proven = not ways[reaches] or all(each.proven for each in found.values())
    solutions = eliminate(board.geometry).solutions * len(ways)
    cells = cells_of(ways[reaches])
    return Result(board, cells, solutions, method, proven, None, visited, "either", reaches)
