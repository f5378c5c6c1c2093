import csv
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from puzzles.homework import contents, progress
from puzzles.leagues import memberships
from puzzles.learn import drills
from puzzles.learn import progress as course
from puzzles.models import Attempt
from puzzles.play import attempts, hints
from puzzles.pupils import roster
from tests.factories import NOON, TODAY, at, days_ago, make_puzzle, play
from tests.homework_factories import give_up, set_work, slip, solve
from tests.pupil_factories import client_of


def grid_of(school, work, now=NOON):
    return progress.seen_by(memberships.membership_of(school.teacher, school.league.pk), work, now)


def url(name, work, *more):
    return reverse(name, args=[work.league_id, work.pk, *more])


def test_the_grid_says_who_is_done_stuck_or_not_begun_and_where(school):
    work = set_work(school.league, 3)
    give_up(school.ana, work, 2)
    for number in (1, 2, 3):
        solve(school.ana, work, number)
    give_up(school.bo, work, 3)
    solve(school.teacher, work, 1)
    grid = grid_of(school, work)
    assert [(str(row.player), row.status) for row in grid.rows] == [
        ("Ana", "done"),
        ("Bo", "stuck"),
        ("Cy", "new"),
    ]
    assert (grid.hardest.item.number, grid.hardest.stuck) == (3, 1)
    slip(school.cy, work, 1)
    assert grid_of(school, work, NOON + timedelta(minutes=9)).rows[2].status == "working"
    assert grid_of(school, work, NOON + timedelta(minutes=10)).rows[2].status == "stuck"


def test_the_best_try_counts_and_only_a_first_solve_after_the_due_date_is_late(school):
    work, after = set_work(school.league, 1, due=TODAY), at(days_ago(-1), 0)
    solve(school.ana, work, 1, over_par=3, now=at(TODAY, 23, 59))
    best = solve(school.ana, work, 1, over_par=1, now=after)
    give_up(school.ana, work, 1, after)
    hints.record_hint(school.bo, slip(school.bo, work, 1).pk, NOON)
    attempt = school.bo.attempts.get()
    attempts.add_presses(school.bo, attempt.pk, 1, attempt.presses + attempt.puzzle.solution, after)
    ana, bo, cy = grid_of(school, work, after).rows
    assert (ana.marks[0].moves, ana.stars, ana.is_late) == (best.score, 2, False)
    assert (bo.status, bo.is_late, bo.marks[0].had_help) == ("done", True, True)
    assert cy.is_late
    cell = client_of(school.teacher).get(url("assignment_cell", work, school.ana.pk, 1))
    assert cell.url == reverse("pupil_try", args=[school.league.pk, best.pk])


def test_lessons_are_marked_from_the_course(school):
    work = set_work(school.league, contents.lessons(["crosses", "order"]))
    steps = [("crosses", 1), ("crosses", 2), ("crosses", 3), ("order", 0)]
    course.record(school.ana, [{"lesson": slug, "step": step} for slug, step in steps], NOON)
    latest = None
    for _ in range(3):
        latest = drills.attempt_at(school.cy, "crosses", 1, NOON, after=latest).pk
    assert [row.status for row in grid_of(school, work).rows] == ["done", "new", "stuck"]
    teacher = client_of(school.teacher)
    assert "“Crosses” has stopped 1 pupil." in teacher.get(work.get_absolute_url()).text
    cell = teacher.get(url("assignment_cell", work, school.cy.pk, 1), follow=True)
    assert teacher.get(cell.context["setup"]["result_url"]).status_code == 200


def test_a_poll_brings_only_the_rows_that_changed(school):
    work, teacher = set_work(school.league), client_of(school.teacher)
    seen = ".".join(re.findall('data-version="(.+?)"', teacher.get(work.get_absolute_url()).text))
    give_up(school.bo, work, 2)
    answer = teacher.get(url("assignment_changes", work), {"seen": seen}).json()
    ana, bo, cy = (row["html"] for row in answer["rows"])
    assert (ana, cy) == (None, None)
    assert "Gave up" in bo
    assert "Board 2 has stopped 1 pupil." in answer["summary"]


def test_names_stay_text_in_the_page_and_the_file(school):
    roster.rename(school.teacher, school.league.pk, school.ana.pk, "=1+<b>")
    work, teacher = set_work(school.league, 1), client_of(school.teacher)
    moves = solve(school.ana, work, 1).score
    assert "=1+&lt;b&gt;" in teacher.get(work.get_absolute_url()).text
    text = teacher.get(url("assignment_csv", work)).content.decode("utf-8-sig")
    header, first, second, _ = csv.reader(text.splitlines())
    assert header[:7] == [
        *("name", "status", "late", "solved", "stars", "board 1 state", "board 1 moves")
    ]
    assert first == ["'=1+<b>", "done", "no", "1", "3", "solved", str(moves), "3", "no"]
    assert second == ["Bo", "new", "no", "0", "0", "new", "", "0", "no"]


def test_the_queries_do_not_grow_with_the_class_or_the_work(school):
    teacher = client_of(school.teacher)

    def counts(work):
        addresses = [
            *(url(name, work) for name in ("assignment", "assignment_changes", "assignment_csv")),
            reverse("api:assignment", args=[work.pk]),
            reverse("assignments", args=[school.league.pk]),
            reverse("pupil_history", args=[school.league.pk, school.ana.pk]),
        ]
        teacher.get(addresses[0])
        for address in addresses:
            with CaptureQueriesContext(connection) as queries:
                assert teacher.get(address).status_code == 200
            yield len(queries)

    small = set_work(school.league, 1)
    solve(school.ana, small, 1)
    before = list(counts(small))
    cards = roster.add(school.teacher, school.league.pk, ["Dee", "Eli", "Fay", "Gus"], NOON)
    large = set_work(school.league, 4)
    for player in (school.ana, *(card.player for card in cards)):
        solve(player, large, 1)
        give_up(player, large, 3)
    assert list(counts(large)) == before


def test_a_try_in_play_is_shown_beside_how_to_find_it_and_is_left_in_play(school):
    work, teacher = set_work(school.league, allows_help=False), client_of(school.teacher)
    attempt = slip(school.ana, work, 1)
    page = teacher.get(url("assignment_cell", work, school.ana.pk, 1), follow=True)
    assert page.context["setup"]["attempt"]["presses"] == attempt.presses
    panel = teacher.get(page.context["setup"]["result_url"]).text
    assert "Still playing, after 1 move." in panel
    assert "How to find it" in panel
    attempt.refresh_from_db()
    assert not attempt.has_ended


@pytest.mark.parametrize("route", ["pupil_try", "pupil_try_result"])
def test_presses_on_todays_board_wait_until_the_teacher_has_played_it(school, route):
    daily = play(school.ana, school.daily)
    again = attempts.start(school.ana, school.daily.puzzle, Attempt.Kind.PRACTICE, NOON)
    teacher = client_of(school.teacher)
    addresses = [reverse(route, args=[school.league.pk, one.pk]) for one in (daily, again)]
    assert [teacher.get(address).status_code for address in addresses] == [403, 403]
    play(school.teacher, school.daily)
    assert [teacher.get(address).status_code for address in addresses] == [200, 200]


def test_an_invited_account_shows_only_this_classs_homework(school):
    work, teacher = set_work(school.league), client_of(school.teacher)
    for player, sees_all in ((school.ana, True), (school.cy, False)):
        homework = solve(player, work, 1)
        own = attempts.start(player, make_puzzle(), Attempt.Kind.PRACTICE, NOON)
        history = teacher.get(reverse("pupil_history", args=[school.league.pk, player.pk])).text
        assert str(homework.pk) in history
        assert (str(own.pk) in history) == sees_all
        watched = teacher.get(reverse("pupil_try", args=[school.league.pk, own.pk]))
        assert watched.status_code == (200 if sees_all else 404)
    memberships.leave(school.cy, school.league.pk, NOON)
    assert (
        teacher.get(reverse("pupil_try", args=[school.league.pk, homework.pk])).status_code == 404
    )


def test_a_pupil_opens_none_of_the_teachers_pages(school):
    work, bo = set_work(school.league), client_of(school.bo)
    attempt, league = solve(school.ana, work, 1), school.league.pk
    addresses = [
        *(url(f"assignment_{page}", work) for page in ("changes", "csv", "edit", "delete")),
        url("assignment_cell", work, school.ana.pk, 1),
        reverse("assignment_new", args=[league]),
        reverse("pupil_history", args=[league, school.ana.pk]),
        *(reverse(name, args=[league, attempt.pk]) for name in ("pupil_try", "pupil_try_result")),
    ]
    assert {bo.get(address).status_code for address in addresses} == {403}
    assert bo.delete(reverse("api:assignment", args=[work.pk])).status_code == 403
    assert "Ana" not in bo.get(work.get_absolute_url()).text
