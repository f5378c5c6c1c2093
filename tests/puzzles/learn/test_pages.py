import html
import json
import re

import pytest
from django.test import override_settings

from puzzles.boards import examples, scoring
from puzzles.core.queueing import INTERVALS
from puzzles.daily import schedule
from puzzles.learn import course
from puzzles.learn.tasks import take_census
from puzzles.models.census import Census
from solver import Board, solve
from solver.symmetry import canonical_key

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

BY_PAR = {
    4: [1, 16, 120, 560, 1387, 1440, 540, 32],
    5: [
        *(1, 25, 300, 2300, 12650, 53130, 176176, 467104),
        *(982335, 1596279, 1935294, 1684446, 1004934, 383670, 82614, 7350),
    ],
}


def store_censuses():
    for side, by_par in BY_PAR.items():
        Census.objects.create(width=side, height=side, by_par=by_par)


def text_of(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.text)).split())


def boards_within(data):
    if isinstance(data, dict):
        if isinstance(data.get("board"), list):
            yield Board.from_rows(data["board"], wrap=data["wrap"], shapes=data.get("shapes"))
        data = list(data.values())
    if isinstance(data, list):
        for inner in data:
            yield from boards_within(inner)


@pytest.mark.parametrize(
    "technique", ["crosses", "chase", "one-guess", "two-guesses", "deep", "symmetry"]
)
def test_every_technique_has_a_lesson(client, technique):
    page = client.get(f"/learn/{technique}/", follow=True)
    assert page.context["lesson"] in course.TO_PAR.lessons


def test_an_unknown_lesson_is_not_found(client):
    assert client.get("/learn/juggling/").status_code == 404


def test_a_request_never_counts_and_says_what_is_not_ready(client):
    assert text_of(client.get("/learn/census/")).count("This count is not ready") == 2
    assert not Census.objects.exists()
    Census.objects.create(width=4, height=4, by_par=BY_PAR[4])
    assert text_of(client.get("/learn/census/")).count("This count is not ready") == 1


def test_the_task_counts_once_and_the_page_shows_its_figures(client, django_assert_num_queries):
    assert take_census.name in INTERVALS
    take_census()
    assert dict(Census.objects.values_list("width", "by_par")) == BY_PAR
    with django_assert_num_queries(1):
        take_census()
    text = text_of(client.get("/learn/census/"))
    assert "Of 65,536 boards, 4,096 can be solved: one in 16. The commonest par is 5" in text
    assert "Of 33,554,432 boards, 8,388,608 can be solved: one in 4." in text
    assert "10 1,935,294" in text
    assert "One of the 7,350 hardest, at par 15" in text
    assert "not ready" not in text


@pytest.mark.parametrize("board", examples.HARDEST, ids=str)
def test_a_hardest_board_has_the_highest_par_of_its_size(board):
    assert solve(board).length == len(BY_PAR[board.width]) - 1


def test_no_board_on_show_can_be_a_daily(client):
    store_censuses()
    paths = ["/lab/", "/learn/census/", *(lesson.url for lesson in course.LESSONS.values())]
    pages = "".join(client.get(path).text for path in paths)
    shown = [Board.parse(rows) for rows in re.findall('data-hardest="([^"]+)"', pages)]
    assert len(shown) == 2
    for data in re.findall('type="application/json">(.*?)</script>', pages):
        shown += boards_within(json.loads(data))
    unsolved = {board for board in shown if not board.is_solved}
    assert unsolved == set(examples.EXAMPLES) - {examples.WARM_UP}
    assert {canonical_key(board) for board in unsolved} <= schedule.known_keys()


@override_settings(TIME_ZONE="America/New_York")
def test_the_rules_state_this_site_s_day_and_what_it_cannot_prove(client):
    text = text_of(client.get("/rules/"))
    assert "changes at midnight (America/New York)" in text
    assert "Score at par 6 6 7 8 12 24 Points 100 86 75 50 25" in text
    assert "cannot tell whether someone had outside help" in text
    assert "One wrong press, an undo and five right presses score 6" in text
    assert scoring.score([9, 9, 1, 2, 3, 4, 5]) == 6
