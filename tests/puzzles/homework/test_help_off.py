"""With help off, no route gives a pupil a hint or a solution."""

from datetime import timedelta

import pytest
from django.urls import reverse

from puzzles.core.errors import Withheld
from puzzles.homework import assignments, contents
from puzzles.learn import drills
from puzzles.packs import playing
from puzzles.play import attempts, disclosure
from solver.symmetry import orientations
from tests.api_client import Api, assert_error
from tests.factories import NOON
from tests.homework_factories import give_up, set_work, slip, solve
from tests.pack_factories import make_pack


@pytest.fixture
def work(school):
    return set_work(school.league, allows_help=False)


def lab(player, board):
    return Api(player).post("solve/", {"board": str(board)})


@pytest.mark.parametrize("route", ["hint", "preview", "sure-method"])
def test_the_attempts_own_help_is_refused_and_not_offered(school, work, route):
    attempt, ana = slip(school.ana, work, 1), Api(school.ana)
    assert_error(ana.post(f"attempts/{attempt.pk}/{route}/"), 403, "board_in_play")
    assert not ana.client.get(attempt.get_absolute_url()).context["setup"]["terms"]["help"]
    attempt.refresh_from_db()
    assert not attempt.assisted


def test_a_lessons_drill_has_no_help_until_it_is_passed(school):
    order = {"title": "Crosses", "lessons": ["crosses"], "help": False}
    teacher, ana = Api(school.teacher), Api(school.ana)
    made = teacher.post(f"leagues/{school.league.pk}/assignments/", order)
    assert (made.status_code, made.json()["help"]) == (201, False)
    edit = teacher.client.get(
        reverse("assignment_edit", args=[school.league.pk, made.json()["id"]])
    )
    assert "a drill has no hint or Preview" in edit.text

    drill = drills.attempt_at(school.ana, "crosses", 1, NOON)
    assert ana.post("lessons/crosses/drills/", {"number": 1}).json()["help"] is False
    assert not ana.client.get(drill.get_absolute_url()).context["setup"]["terms"]["help"]
    for route in ("hint", "preview", "sure-method"):
        assert_error(ana.post(f"attempts/{drill.pk}/{route}/"), 403, "board_in_play")
    unset = drills.attempt_at(school.ana, "chase", 1, NOON)
    attempts.add_presses(school.ana, drill.pk, 0, drill.puzzle.solution, NOON)
    again = drills.attempt_at(school.ana, "crosses", 1, NOON, after=drill.pk)
    for attempt in (unset, again):
        assert ana.post(f"attempts/{attempt.pk}/hint/").status_code == 200


def test_turning_help_on_reaches_a_try_in_play(school, work):
    attempt = slip(school.ana, work, 1)
    assignments.change(school.teacher, school.league.pk, work.pk, assignments.Details("Now"))
    assert Api(school.ana).post(f"attempts/{attempt.pk}/hint/").status_code == 200


def test_the_solution_waits_for_par_since_the_best_try_counts(school, work):
    ana = Api(school.ana)
    for attempt in (give_up(school.ana, work, 1), solve(school.ana, work, 1, over_par=1)):
        assert_error(ana.get(f"attempts/{attempt.pk}/review/"), 403, "board_in_play")
        result = ana.client.get(reverse("attempt_result", args=[attempt.pk])).text
        assert "turned help off" in result
        assert "best-solution" not in result
        assert ana.submit(reverse("play_again", args=[attempt.pk])).status_code == 403
    solve(school.ana, work, 1)
    assert ana.get(f"attempts/{attempt.pk}/review/").status_code == 200
    assert lab(school.ana, attempt.puzzle.board).status_code == 200


def test_the_lab_and_practice_decline_it_unbegun_turned_or_partway_even_signed_out(school, work):
    unbegun = list(orientations(work.boards.get(number=2).puzzle.board))[-1]
    partway = attempts.position(slip(school.ana, work, 1))
    for board in (unbegun, partway):
        for player in (school.ana, None):
            assert_error(lab(player, board), 403, "board_in_play")
            assert_error(Api(player).post("practice/", {"board": str(board)}), 403, "board_in_play")
        assert lab(school.teacher, unbegun).status_code == 200


def test_old_homework_keeps_its_board_from_its_pupils_alone(school, work, clock):
    board = work.boards.first().puzzle.board
    clock.shift(timedelta(days=15))
    assert lab(None, board).status_code == 200
    assert lab(school.cy, board).status_code == 403


def test_the_same_board_in_its_pack_or_a_race_gives_nothing_away(school):
    pack = make_pack(2)
    set_work(school.league, contents.from_pack(pack.slug, [2]), allows_help=False)
    free, kept = (playing.start(school.cy, pack, puzzle, NOON) for puzzle in pack.puzzles())
    cy = Api(school.cy)
    assert cy.post(f"attempts/{free.pk}/hint/").status_code == 200
    assert_error(cy.post(f"attempts/{kept.pk}/hint/"), 403, "board_in_play")
    cy.post(f"attempts/{kept.pk}/give-up/")
    assert_error(cy.get(f"attempts/{kept.pk}/review/"), 403, "board_in_play")
    with pytest.raises(Withheld):
        disclosure.decline_own_boards(school.cy, pack.puzzles(), NOON)
    # Anyone can look a pack's board up, so one class does not take it from the rest of the site.
    assert lab(None, kept.puzzle.board).status_code == 200
