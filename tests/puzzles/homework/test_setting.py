from datetime import timedelta

import pytest
from django.urls import reverse

from puzzles.accounts import lifecycle
from puzzles.daily import schedule
from puzzles.homework import assignments, contents
from puzzles.homework.player_data import PLAYER_DATA
from puzzles.leagues import memberships
from puzzles.models.assignments import Assignment
from puzzles.packs import editing
from puzzles.play import practice
from puzzles.pupils import roster
from tests.api_client import Api, assert_error
from tests.factories import NOON, TODAY, make_player
from tests.homework_factories import set_work, slip, solve
from tests.league_factories import make_league
from tests.pack_factories import make_pack
from tests.pupil_factories import client_of


def post(school, **body):
    return Api(school.teacher).post(f"leagues/{school.league.pk}/assignments/", body)


def test_a_pupil_plays_a_packs_boards_through_the_api_and_the_teacher_sees_it(school):
    pack = make_pack(3)
    made = post(school, title="Corners", pack=pack.slug, numbers=[3, 1], due="2027-02-05")
    assert made.status_code == 201
    path, ana = f"assignments/{made.json()['id']}/", Api(school.ana)
    attempt = ana.post(f"{path}boards/1/").json()
    third = pack.puzzles()[2]
    assert "/".join(attempt["board"]) == third.rows
    assert ana.post(f"{path}boards/1/").json()["id"] == attempt["id"]
    ana.press(attempt, third.solution)
    assert ana.post(f"{path}boards/1/").json()["id"] != attempt["id"]
    assert_error(ana.post(f"{path}boards/3/"), 404, "not_found")

    rows = Api(school.teacher).get(path).json()["results"]
    assert [row["name"] for row in rows] == ["Ana", "Bo", "Cy"]
    assert [(item["state"], item["moves"], item["stars"]) for item in rows[0]["items"]] == [
        ("solved", third.par, 3),
        ("new", None, 0),
    ]
    assert ana.get(path).json()["results"] == rows[:1]
    assert_error(Api(make_player("stranger")).get(path), 404, "not_found")
    assert_error(ana.post(f"leagues/{school.league.pk}/assignments/"), 403, "not_owner")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "invalid"),
        ({"lessons": ["crosses"], "count": 1, "difficulty": "easy"}, "invalid"),
        ({"lessons": ["crosses"], "due": "Friday"}, "invalid"),
        ({"lessons": []}, "bad_lessons"),
        ({"lessons": ["juggling"]}, "bad_lessons"),
        ({"lessons": ["crosses"], "title": "\u200b"}, "bad_title"),
        ({"lessons": ["crosses"], "pupils": []}, "bad_pupils"),
        ({"lessons": ["crosses"], "pupils": [10**30]}, "bad_pupils"),
        ({"pack": "nothing"}, "bad_pack"),
        ({"count": 51, "difficulty": "easy"}, "bad_count"),
        ({"count": 1, "difficulty": "fiendish"}, "bad_difficulty"),
    ],
)
def test_a_bad_order_is_refused_by_its_cause_and_sets_nothing(school, body, code):
    assert_error(post(school, **{"title": "Work"} | body), 400, code)
    assert not Assignment.objects.exists()


def test_a_board_that_has_not_opened_cannot_be_set(school):
    pack = make_pack(3)
    editing.set_opening(pack, TODAY, True, NOON)
    assert_error(post(school, title="Soon", pack=pack.slug, numbers=[2]), 400, "bad_boards")
    assert post(school, title="Now", pack=pack.slug).json()["count"] == 1


def test_only_a_class_has_homework(school):
    school.league = make_league(school.teacher)
    assert_error(post(school, title="Work", lessons=["crosses"]), 409, "not_a_class")


def test_work_for_some_is_hidden_from_the_rest_and_work_for_all_reaches_a_newcomer(school):
    some = set_work(school.league, 1, pupils=[school.bo.pk])
    everyone = set_work(school.league, 1)
    (late,) = roster.add(school.teacher, school.league.pk, ["Dee"], NOON)
    assert set(Assignment.objects.set_for(school.bo)) == {some, everyone}
    assert list(Assignment.objects.set_for(late.player)) == [everyone]
    assert_error(Api(school.ana).post(f"assignments/{some.pk}/boards/1/"), 404, "not_found")
    rows = Api(school.teacher).get(f"assignments/{some.pk}/").json()["results"]
    assert [row["name"] for row in rows] == ["Bo"]


def test_the_form_sent_twice_sets_one_assignment_and_a_past_date_sets_none(school):
    teacher, pack = client_of(school.teacher), make_pack(3)
    url = reverse(
        "assignment_new", args=[school.league.pk], query={"from": "pack", "pack": pack.slug}
    )
    key = teacher.get(url).context["form"]["key"].value()
    form = {"key": key, "title": "Two", "numbers": [1, 3], "who": "all"}
    assert "That day has passed." in teacher.post(url, form | {"due": "2027-02-02"}).text
    assert "Choose at least one pupil." in teacher.post(url, form | {"who": "some"}).text
    assert teacher.post(url, form).url == teacher.post(url, form).url
    work = Assignment.objects.get()
    assert (work.boards.count(), work.allows_help) == (2, False)
    assert teacher.post(url, form | {"numbers": [2]}).url != work.get_absolute_url()


def test_a_teacher_changes_overdue_work_without_moving_its_date(school, clock):
    work = set_work(school.league, 1, due=TODAY, allows_help=False)
    clock.shift(timedelta(days=3))
    form = {"title": "Renamed", "due": TODAY, "allows_help": "on", "who": "some"}
    url = reverse("assignment_edit", args=[school.league.pk, work.pk])
    client_of(school.teacher).post(url, form | {"pupils": [school.cy.pk]})
    work.refresh_from_db()
    assert (work.title, work.due, work.allows_help) == ("Renamed", TODAY, True)
    assert not Assignment.objects.set_for(school.ana).exists()


def test_a_board_in_play_outlasts_its_homework(school):
    work = set_work(school.league, allows_help=False)
    attempt, ana = slip(school.ana, work, 1), Api(school.ana)
    address = [school.league.pk, work.pk]
    for _ in range(2):
        assert client_of(school.teacher).post(reverse("assignment_delete", args=address)).url
    assert ana.post(f"attempts/{attempt.pk}/give-up/").status_code == 200
    result = ana.client.get(reverse("attempt_result", args=[attempt.pk])).text
    assert "no longer part of your homework" in result
    stale = ana.submit(reverse("assignment_play", args=[*address, 2]))
    assert stale.url == reverse("assignments", args=[school.league.pk])


def test_set_boards_survive_the_sweep_and_their_pack_and_never_become_dailies(school):
    pack = make_pack(1)
    work = set_work(school.league, contents.from_pack(pack.slug))
    editing.withdraw(pack)
    practice.discard_unplayed(NOON + timedelta(days=2))
    assert solve(school.ana, work, 1).puzzle.key in schedule.pack_keys()


def test_a_download_has_the_homework_and_deletion_leaves_no_row(school):
    work = set_work(school.league, pupils=[school.ana.pk, school.cy.pk])
    attempt = solve(school.cy, work, 2)
    data = PLAYER_DATA.download(school.cy)
    assert [one["title"] for one in data["assignments"]] == ["For Friday"]
    assert data["assignment_attempts"] == [
        {"attempt": attempt.pk, "assignment": work.pk, "number": 2}
    ]
    lifecycle.delete_account(school.cy, NOON)
    assert [member.player for member in work.chosen.all()] == [school.ana]
    memberships.delete(school.teacher, school.league.pk)
    assert not Assignment.objects.exists()


def test_a_pupil_lands_on_what_is_due_first_and_carries_on_where_they_stopped(school):
    set_work(school.league, 1, "Some day")
    soon = set_work(school.league, 3, "Soon", due=TODAY)
    done = set_work(school.league, 1, "Finished", due=TODAY)
    solve(school.ana, done, 1)
    slip(school.ana, soon, 2)
    page = client_of(school.ana).get(school.league.get_absolute_url()).text
    assert page.index("Soon") < page.index("Carry on with board 2") < page.index("Some day")
    assert "Finished" not in page


def test_a_result_leads_to_the_next_unsolved_board(school):
    work = set_work(school.league, 3)
    solve(school.ana, work, 1)
    result = client_of(school.ana).get(
        reverse("attempt_result", args=[solve(school.ana, work, 3).pk])
    )
    assert reverse("assignment_play", args=[school.league.pk, work.pk, 2]) in result.text
    assert "2 of 3 done" in result.text


def test_a_lesson_leads_on_through_its_homework(school):
    work = set_work(school.league, contents.lessons(["corners", "order"]))
    ana, query = client_of(school.ana), f"?homework={work.pk}"
    assert f'data-next="/learn/order/{query}"' in ana.get(f"/learn/corners/{query}").text
    assert f'data-next="{work.get_absolute_url()}"' in ana.get(f"/learn/order/{query}").text
    assignments.delete(school.teacher, school.league.pk, work.pk)
    assert 'data-next="/learn/chase/"' in ana.get(f"/learn/corners/{query}").text
