"""Confirming an answer by routes that do not depend on how it was found."""

from solver.certificates import Certificate, check, check_witness
from solver.errors import ProofError
from solver.geometry import mask_of
from solver.gf2 import eliminate
from solver.methods import bfs, solve
from solver.result import Result


def certify(result: Result) -> Certificate:
    """The certificate for a solution. One that reaches black is about the inverted board."""
    if result.cells is None or not result.proven:
        raise ProofError("There is no proven solution to certify.")
    if not all(map(result.board.geometry.has_token, result.cells)):
        raise ProofError("The solution presses a cell that is not a token.")
    if len(set(result.cells)) < len(result.cells):
        raise ProofError("The solution presses a cell twice.")
    elimination = eliminate(result.board.geometry)
    return Certificate(
        mask_of(result.cells), elimination.quiet_patterns, elimination.independent_presses
    )


def verify(result: Result) -> None:
    """Raise ProofError unless the result is right: its witness, or its length and its count."""
    if result.cells is None:
        check_witness(result.board, result.witness or (), result.goal)
        if result.solutions:
            raise ProofError("The number of solutions is wrong.")
        return
    board = result.board.inverted() if result.reaches == "black" else result.board
    certificate = certify(result)
    check(board, certificate)
    is_searchable = board.geometry.tokens.bit_count() <= bfs.MAX_CELLS
    if is_searchable and bfs.is_within(board, len(result.cells) - 1):
        raise ProofError("Breadth-first search finds a shorter solution.")
    solutions = 1 << len(certificate.quiet_patterns)
    if result.goal == "either":
        other = solve(board.inverted())
        if result.cells:
            verify(other)
        if other.cells is not None and len(other.cells) < len(result.cells):
            raise ProofError("The other colour takes fewer presses.")
        solutions += other.solutions
    elif result.reaches != "white":
        raise ProofError("The solution does not turn the board white.")
    if result.solutions != solutions:
        raise ProofError("The number of solutions is wrong.")
