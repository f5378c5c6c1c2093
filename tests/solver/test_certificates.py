from dataclasses import replace

import pytest
from hypothesis import given

from solver import Board, Geometry, ProofError, solve
from solver.certificates import check, check_witness
from solver.geometry import cells_of
from solver.methods import bfs
from solver.proofs import certify, verify
from tests.solver.strategies import SAMPLE, all_black, boards, every_solution

RESULT = solve(SAMPLE)
GOOD = certify(RESULT)
QUIET = GOOD.quiet_patterns
CORNER = Board.parse("bwwww/wwwww/wwwww/wwwww/wwwww")


@pytest.mark.parametrize(
    ("forgery", "cause"),
    [
        ({"solution": GOOD.solution ^ 1}, "does not turn"),
        ({"solution": GOOD.solution | 1 << 16}, "not a token"),
        ({"solution": -1}, "not a token"),
        ({"solution": GOOD.solution ^ QUIET[0]}, "shortens"),
        ({"quiet_patterns": QUIET[1:]}, "all of them"),
        ({"quiet_patterns": (QUIET[1], *QUIET[1:])}, "independent"),
        ({"quiet_patterns": (0, *QUIET[1:])}, "independent"),
        ({"quiet_patterns": (QUIET[0] ^ 1, *QUIET[1:])}, "changes the board"),
        ({"independent_presses": GOOD.independent_presses[1:]}, "all of them"),
        (
            {"quiet_patterns": QUIET[1:], "independent_presses": GOOD.independent_presses * 2},
            "all of them",
        ),
        (
            {"quiet_patterns": (), "independent_presses": (*GOOD.independent_presses, *QUIET)},
            "all of them",
        ),
    ],
)
def test_a_forged_certificate_is_rejected(forgery, cause):
    check(SAMPLE, GOOD)
    with pytest.raises(ProofError, match=cause):
        check(SAMPLE, replace(GOOD, **forgery))


@given(boards(solvable=True, max_cells=12))
def test_exactly_the_shortest_solutions_pass(board):
    certificate = certify(solve(board))
    for solution in every_solution(board)[:40]:
        claim = replace(certificate, solution=solution)
        if solution.bit_count() == certificate.solution.bit_count():
            check(board, claim)
        else:
            with pytest.raises(ProofError, match="shortens"):
                check(board, claim)


@pytest.mark.parametrize(
    ("board", "witness", "cause"),
    [
        (CORNER, (0,), "turns an odd number"),
        (CORNER, (), "are black"),
        (CORNER, (25,), "not a token"),
        (CORNER, (-1,), "not a token"),
        (all_black(5), solve(CORNER).witness, "are black"),
    ],
)
def test_a_false_witness_is_rejected(board, witness, cause):
    with pytest.raises(ProofError, match=cause):
        check_witness(board, witness)


def test_a_witness_against_either_colour_must_rule_out_both():
    # No press turns the first two tokens.
    board = Board.from_rows(["bww"], shapes=[[2], [2], [2]])
    check_witness(board, [0])
    with pytest.raises(ProofError, match="are white"):
        check_witness(board, [0], "either")
    assert solve(board, goal="either").witness == (0, 1)


@pytest.mark.parametrize(
    ("forged", "cause"),
    [
        (replace(RESULT, cells=cells_of(GOOD.solution ^ QUIET[0])), "shortens"),
        (replace(RESULT, cells=(2, 9, 14, 14)), "twice"),
        (replace(RESULT, cells=(-2, 9, 14)), "not a token"),
        (replace(RESULT, cells=None), "are black"),
        (replace(solve(CORNER), solutions=4), "number of solutions"),
        (replace(RESULT, solutions=8), "number of solutions"),
        (replace(RESULT, reaches="black"), "does not turn"),
        (replace(solve(all_black(4)), goal="either", solutions=32), "other colour"),
        (replace(solve(all_black(4), goal="either"), goal="white"), "does not turn"),
        (solve(all_black(20, wrap=True)), "no proven solution"),
        (replace(solve(all_black(20, wrap=True)), proven=True), "too many"),
    ],
)
def test_a_forged_result_is_rejected(forged, cause):
    with pytest.raises(ProofError, match=cause):
        verify(forged)


def test_breadth_first_search_would_catch_what_a_faulty_checker_missed(monkeypatch):
    monkeypatch.setattr("solver.proofs.check", lambda board, certificate: None)
    with pytest.raises(ProofError, match="Breadth-first"):
        verify(replace(RESULT, cells=cells_of(GOOD.solution ^ QUIET[0])))


def test_a_board_too_large_to_search_is_verified_by_its_certificate():
    board = all_black(9)
    assert board.geometry.size > bfs.MAX_CELLS
    verify(solve(board))


def test_no_presses_are_shortest_on_any_geometry():
    verify(solve(Board(Geometry(20, 20, wrap=True))))
