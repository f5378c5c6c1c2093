"""Each claim that the first track makes about an example board, against the solver."""

import re
from itertools import combinations, pairwise

import pytest

from puzzles.boards import course_examples as boards
from puzzles.learn import course
from puzzles.learn.teaching import beats_of
from solver import Board, solve
from solver.coach import SIDES, explain, follow, whole_crosses
from solver.geometry import cells_of
from solver.gf2 import solution_lengths
from solver.sure_method import sure_method
from solver.symmetry import has_symmetry

SLUGS = [lesson.slug for lesson in course.TO_PAR.lessons]
every_lesson = pytest.mark.parametrize("slug", SLUGS)


def start_of(beat):
    start = beat["start"]
    return Board.from_rows(start["board"], wrap=start["wrap"], shapes=start.get("shapes"))


def planned(beat):
    return start_of(beat).press(*beat["pressed"], *beat["marked"])


def wanted(beat):
    return [cell for group in beat["wanted"] for cell in group]


def saying(slug, words):
    (beat,) = (beat for beat in beats_of(slug) if words in beat["say"])
    return beat


def black(board, cells):
    return [cell for cell in cells if board.black >> cell & 1]


def left_on_top(board, *guess):
    return black(board.press(*guess), range(board.width))


def answers_in(beat):
    return [*beat["answers"].values(), *filter(None, (one["answer"] for one in beat["choices"]))]


@every_lesson
def test_a_lesson_can_be_followed_to_a_white_board(slug):
    beats = beats_of(slug)
    for beat, following in pairwise(beats):
        ways_on = [one for one in beat["choices"] if one["answer"] is None]
        assert len(ways_on) == (0 if beat["wanted"] else 1)
        assert beat["par"] == solve(start_of(beat)).length
        if beat["wanted"]:
            assert beat["otherwise"]
            assert planned(following) == planned(beat).press(*wanted(beat))
    assert planned(beats[-1]).is_solved
    assert (len(beats[-1]["pressed"]) == beats[-1]["par"]) == (slug != "sure-method")
    assert sum(bool(beat["wanted"]) for beat in beats) >= 3, "the learner does the pressing"


@every_lesson
def test_what_is_said_of_par_and_of_marks_is_true(slug):
    for beat in beats_of(slug):
        say = beat["say"]
        assert len(say) <= 175, "it fits a phone"
        for par in re.findall(r"[Pp]ar (?:is )?(\d+)", say):
            assert int(par) == beat["par"], say
        for count in re.findall(r"(\d+) marks", say):
            assert int(count) == len(beat["marked"]), say
        if re.match(r"Par( again)?[.,]|.*[Tt]hat is par", say):
            assert planned(beat).is_solved
            assert len(beat["pressed"]) == beat["par"]
        if [one["label"] for one in beat["choices"]] == ["Play my marks"]:
            assert sorted(beat["marked"]) == list(solve(start_of(beat)).cells)


@every_lesson
def test_every_count_at_a_ringed_token_is_true(slug):
    numbers = {"no": 0, "one": 1, "two": 2, "three": 3}
    for beat in beats_of(slug):
        shown = start_of(beat).press(*beat["pressed"])
        for said in answers_in(beat):
            if claim := re.match(r"The ringed token is (black|white), \w+ (\w+) mark", said["say"]):
                (token,) = said["clue"]
                turning = set(cells_of(shown.geometry.flips[token])) & set(beat["marked"])
                assert bool(black(shown, [token])) == (claim[1] == "black")
                assert len(turning) == numbers[claim[2]]
                assert bool(black(planned(beat), [token])) != ("needs nothing" in said["say"])
        for cell, said in beat["answers"].items():
            if re.search(r"make (it|the (two )?ringed \w+) black|leave the ringed", said["say"]):
                after = planned(beat).press(*next((g for g in beat["wanted"] if cell in g), [cell]))
                if slug != "symmetry":
                    assert said["clue"] == black(after, said["clue"]) != []


def test_each_example_has_one_shortest_solution():
    assert all(solution_lengths(one)[solve(one).length] == 1 for one in boards.COURSE_EXAMPLES)


def test_the_crosses_are_whole_and_one_is_a_t():
    for board in (boards.TWO_CROSSES, boards.EDGE_CROSSES):
        assert whole_crosses(board) == solve(board).cells
    beat = saying("crosses", "looks like a T")
    assert beat["lights"]["band"] == list(cells_of(start_of(beat).geometry.flips[wanted(beat)[0]]))


def test_the_false_cross_is_made_of_three_others_and_the_tips_are_topmost():
    board, beat = boards.FALSE_CROSS, saying("false-crosses", "perfect cross")
    (false,) = wanted(beat)
    flips = board.geometry.flips
    assert false in whole_crosses(board)
    assert (solve(board).length, solve(board.press(false)).length) == (3, 4)
    assert all(flips[cell] & flips[false] for cell in solve(board).cells)
    for words in ("sticks out", "topmost"):
        beat = saying("false-crosses", words)
        assert wanted(beat) == [cells_of(planned(beat).black)[0] + board.width]
    assert false not in whole_crosses(planned(beat))


def test_at_each_corner_one_press_of_three_turns_no_white_token():
    for words, corner in (("Only the three", 0), ("other black corner", 20)):
        beat = saying("corners", words)
        board, three = planned(beat), beat["lights"]["band"]
        assert black(board, [corner])
        assert three == [c for c, flip in enumerate(board.geometry.flips) if flip >> corner & 1]
        assert wanted(beat) == [cell for cell in three if cell in whole_crosses(board)]
    assert 22 in set(whole_crosses(board)) - set(solve(board).cells)


def test_the_chased_edges_have_no_presses():
    for board, side, count in [
        (boards.FROM_THE_TOP, "top", 2),
        (boards.FROM_THE_LEFT, "left", 1),
        (boards.IN_PENCIL, "top", 1),
        (boards.WHITEST_EDGE, "right", 1),
        (boards.SECOND_EDGE, "left", 2),
    ]:
        line = follow(board, side)
        assert sorted(line.presses) == list(solve(board).cells)
        assert len(black(board, line.edge)) == count


def test_the_pencil_s_questions_have_the_right_answers():
    for words, is_black, ends in [
        ("So you count", True, "Ends white"),
        ("its own token", True, "Ends white"),
        ("This one is white", False, "Ends black"),
    ]:
        beat = saying("pencil", words)
        assert bool(black(start_of(beat), beat["lights"]["clue"])) == is_black
        assert bool(black(planned(beat), beat["lights"]["clue"])) == (ends == "Ends black")
        assert {"label": ends, "answer": None} in beat["choices"]
    assert len(wanted(saying("pencil", "Mark below both"))) == 2


def test_the_whitest_edges_are_as_the_lesson_says():
    for board, whitest in [(boards.WHITEST_EDGE, ["right"]), (boards.SECOND_EDGE, ["top", "left"])]:
        counts = {side: len(black(board, follow(board, side).edge)) for side in SIDES}
        assert [counts.pop(side) for side in whitest] == [1, 2][: len(whitest)]
        assert min(counts.values()) > len(whitest)


def test_the_guesses_are_needed_and_are_the_likeliest():
    for board, technique, likeliest in [
        (boards.ONE_GUESS, "one-guess", [(3,)]),
        (boards.WRONG_GUESS, "one-guess", [(0,), (1,)]),
        (boards.TWO_GUESSES, "two-guesses", [(0, 3)]),
    ]:
        assert explain(board).technique == technique
        guesses = combinations(range(board.width), len(likeliest[0]))
        left = {guess: len(left_on_top(board, *guess)) for guess in guesses}
        assert [left.pop(guess) for guess in likeliest] == list(range(len(likeliest)))
        assert min(left.values()) >= len(likeliest)
    assert left_on_top(boards.TWO_GUESSES) == [0, 1, 2, 3, 4]
    assert saying("two-guesses", "first three rows")["lights"]["band"][0] == 18


def test_the_dropped_line_is_at_par_with_three_rows_to_count():
    beat = saying("dropping-a-line", "What now?")
    assert beat["lights"]["clue"] == [cells_of(planned(beat).black)[0]] == [10]
    assert len(follow(boards.WRONG_GUESS, "top", [0]).presses) > len(beat["marked"]) == beat["par"]


def test_a_guess_that_is_rubbed_out_leaves_a_true_note():
    (note,) = saying("dropping-a-line", "The 5 by the corner")["tried"]
    assert note == {"guesses": [{"kind": "press", "cells": [0]}], "count": 5}
    (note,) = saying("choosing-the-edge", "The note ×7")["tried"]
    assert note == {"guesses": [{"kind": "not", "cells": [0, 1, 2, 3, 4]}], "count": 7}


def test_each_twist_is_chased_from_tokens_that_have_no_presses():
    beats = [beat for beat in beats_of("twists") if beat["wanted"]]
    assert len({start_of(beat).geometry for beat in beats}) == 5
    for beat in beats:
        board, (cell,) = planned(beat), wanted(beat)
        assert cell in solve(board).cells
        assert not set(beat["ruled_out"]) & set(solve(start_of(beat)).cells)
        for clue in beat["lights"].get("clue", []):
            reaching = {one for one, flip in enumerate(board.geometry.flips) if flip >> clue & 1}
            assert black(board, [clue])
            assert cell in reaching
            if not beat["pressed"]:
                assert reaching - set(beat["ruled_out"]) == {cell}
    beat = saying("twists", "four more presses")
    assert len(black(planned(beat), beat["lights"]["band"])) == 4


def test_the_mirrored_board_is_solved_by_halves():
    board, beat = boards.MIRRORED, saying("symmetry", "three pairs")
    assert has_symmetry(board, "mirror")
    assert sum(len(each["wanted"]) for each in beats_of("symmetry")) == 4
    assert left_on_top(board, *wanted(beat)) == []
    for cell, said in beat["answers"].items():
        assert sorted(said["clue"]) == left_on_top(board, cell, 5 - cell) != []


def test_the_rule_that_is_quoted_is_the_one_that_applies():
    beat = saying("sure-method", "if column 3 is black, press columns 2 and 3")
    board = planned(beat)
    (rule,) = (one for one in sure_method(board.geometry).rules if black(board, [one.token]))
    assert (rule.token, rule.presses) == (22, (1, 2))
    assert wanted(beat) == [1, 2]
